#include <granum/runtime/kernel_scope.hpp>
#include <granum/runtime/lifetime.hpp>

#include <string>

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

std::string kernel_name(std::string_view label, std::string_view signature) {
  if (!label.empty()) return std::string(label);
  const std::string_view functor = argument_in(signature, "Functor = ", "Tag = ");
  const std::string_view tag = argument_in(signature.substr(signature.rfind("Tag = ")), "Tag = ", "Policy = ");
  return tag == "void" ? std::string(functor) : text(functor, '/', tag);
}

[[noreturn]] void fail_not_running(Pattern pattern, std::string_view label, std::string_view signature) {
  const char* const call = pattern == Pattern::For      ? "parallel_for"
                           : pattern == Pattern::Reduce ? "parallel_reduce"
                                                        : "parallel_scan";
  abort_with(text("Kokkos ERROR: attempting to call ", call,
                  Kokkos::is_finalized() ? "() **after** Kokkos::finalize()" : "() **before** Kokkos::initialize()",
                  " was called. Concerns ", label.empty() ? "no-label" : label, " with exec policy ",
                  argument_in(signature, "Policy = ", ""), '.'));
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
