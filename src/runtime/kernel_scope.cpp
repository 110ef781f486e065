#include <granum/runtime/kernel_scope.hpp>
#include <granum/runtime/lifetime.hpp>

#include <string>
#include <vector>

#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

namespace {

// g++ writes "[with Functor = F; Tag = T; Policy = P]", and clang "[Functor = F, Tag = T, Policy = P]".
std::string_view argument_in(std::string_view signature, std::string_view name, std::string_view next) {
  const std::size_t found = signature.find(name);
  if (found == std::string_view::npos) return {};
  const std::size_t first = found + name.size(), last = next.empty() ? signature.size() - 1 : signature.rfind(next) - 2;
  return signature.substr(first, last - first);
}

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

std::string kernel_name(std::string_view label, std::string_view signature) {
  if (!label.empty()) return std::string(label);
  const std::string functor = readable_functor(argument_in(signature, "Functor = ", "Tag = "));
  const std::string_view tag = argument_in(signature.substr(signature.rfind("Tag = ")), "Tag = ", "Policy = ");
  return tag == "void" ? functor : text(functor, '/', tag);
}

[[noreturn]] void fail_not_running(Pattern pattern, std::string_view label, std::string_view signature) {
  const char* const call = pattern == Pattern::For      ? "parallel_for"
                           : pattern == Pattern::Reduce ? "parallel_reduce"
                                                        : "parallel_scan";
  std::string_view policy = argument_in(signature, "Policy = ", "");
  policy = policy.substr(0, policy.find('<'));
  policy.remove_prefix(policy.rfind(':') + 1);
  abort_with(text("Kokkos ERROR: attempting to call ", call,
                  Kokkos::is_finalized() ? "() **after** Kokkos::finalize()" : "() **before** Kokkos::initialize()",
                  " was called. Concerns ", label.empty() ? "no-label" : label, " with exec policy ", policy, '.'));
}

}  // namespace

KernelScope::KernelScope(Pattern pattern, std::string_view label, const char* signature, Queue& queue)
    : pattern_(pattern) {
  if (!Kokkos::is_initialized()) fail_not_running(pattern, label, signature);
  if (!tools_listening) return;
  id_ = announce_kernel_begin(pattern, kernel_name(label, signature), queue);
  announced_ = true;
}

KernelScope::~KernelScope() {
  if (announced_) announce_kernel_end(pattern_, id_);
}

}  // namespace granum::detail
