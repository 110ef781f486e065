#include <granum/runtime/kernel_scope.hpp>
#include <granum/runtime/lifetime.hpp>

#include <string>

#include "kernel_name.hpp"
#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

namespace {

[[noreturn]] void fail_not_running(Pattern pattern, std::string_view label, std::string_view signature) {
  const char* const call = pattern == Pattern::For      ? "parallel_for"
                           : pattern == Pattern::Reduce ? "parallel_reduce"
                                                        : "parallel_scan";
  std::string_view policy = argument_in(signature, "Policy = ", "");
  policy = policy.substr(0, policy.find('<'));
  policy.remove_prefix(policy.rfind(':') + 1);
  const std::string kernel = label.empty() ? text("An unlabelled ", call) : text("The ", call, " \"", label, '"');
  abort_with(
      cause_then_phrase(text(kernel, " is dispatched ", while_not_running()),
                        text("Kokkos ERROR: attempting to call ", call, "()", not_running_phrase(), ". Concerns ",
                             label.empty() ? "no-label" : label, " with exec policy ", policy, '.')));
}

}  // namespace

KernelScope::KernelScope(Pattern pattern, std::string_view label, const char* signature, Queue& queue)
    : pattern_(pattern) {
  if (!Kokkos::is_initialized()) fail_not_running(pattern, label, signature);
  GRANUM_IF_SANITIZED(if (label.empty()) sanitizer::name_next_kernel(kernel_name(label, signature)));
  if (!tools_listening) return;
  id_ = announce_kernel_begin(pattern, kernel_name(label, signature), queue);
  announced_ = true;
}

KernelScope::~KernelScope() {
  if (announced_) announce_kernel_end(pattern_, id_);
}

}  // namespace granum::detail
