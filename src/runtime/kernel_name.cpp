#include "kernel_name.hpp"

#include <vector>

#include "messages.hpp"

namespace granum::detail {

namespace {

// nvcc wraps a lambda in a long type that holds __nv_dl_tag<type of the function, its address, number of the lambda>.
std::string readable_functor(std::string_view type) {
  constexpr std::string_view opening = "__nv_dl_tag<";
  const std::size_t tag = type.find(opening);
  if (tag == std::string_view::npos) return std::string(type);
  std::vector<std::string_view> arguments;
  std::size_t first = tag + opening.size();
  for (std::size_t at = first, depth = 1; at < type.size() && depth > 0; ++at) {
    depth += type[at] == '<' || type[at] == '(';
    depth -= type[at] == '>' || type[at] == ')';
    if (depth > 1 || (depth == 1 && type[at] != ',')) continue;
    arguments.push_back(type.substr(first, at - first));
    first = at + 2;
  }
  if (arguments.size() < 3) return std::string(type);
  return text("lambda ", arguments.back(), " in ", arguments[1].substr(arguments[1].starts_with('&') ? 1 : 0));
}

}  // namespace

// g++ writes "[with Functor = F; Tag = T; Policy = P]", and clang "[Functor = F, Tag = T, Policy = P]".
std::string_view argument_in(std::string_view signature, std::string_view name, std::string_view next) {
  const std::size_t found = signature.find(name);
  if (found == std::string_view::npos) return {};
  const std::size_t first = found + name.size(), last = next.empty() ? signature.size() - 1 : signature.rfind(next) - 2;
  return signature.substr(first, last - first);
}

std::string kernel_name(std::string_view label, const char* spelling) {
  if (!label.empty() || spelling == nullptr) return std::string(label);
  const std::string_view signature = spelling;
  const std::string functor = readable_functor(argument_in(signature, "Functor = ", "Tag = "));
  const std::string_view tag = argument_in(signature.substr(signature.rfind("Tag = ")), "Tag = ", "Policy = ");
  return tag == "void" ? functor : text(functor, '/', tag);
}

}  // namespace granum::detail
