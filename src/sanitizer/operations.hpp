// The kernels, copies and fills that nobody has waited for. Each has in fact run to its end when it was launched, so
// the cells already show what it touches, and a missing wait is found at the access that comes too early.
#pragma once

#include <atomic>
#include <string>

#include "symbols.hpp"

namespace granum::detail::sanitizer {

struct Operation {
  std::uint32_t instance;
  bool is_kernel;
  std::string label;
  Trace launched_at;
  Stamp first = 0, last = ~Stamp{0};
  Span host_target{};              // ordinary host memory that it writes, which has no cells
  bool only_moves_values = false;  // as a copy does, which may read what was never written

  // Such as `kernel "push"`.
  std::string name() const;
};

// The kernel with which deep_copy assigns elements.
inline constexpr std::string_view view_copy_label = "Kokkos::ViewCopy";

inline constexpr Stamp never = ~Stamp{0};

// For the host's threads to read without the lock: when the oldest pending operation began, and whether any has a
// host target.
inline std::atomic<Stamp> oldest_pending{never};
inline std::atomic<bool> has_pending_host_targets{false};

void add_pending(Operation operation);
// The instance's operations that began by `stamp` are complete.
void note_wait(std::uint32_t instance, Stamp stamp = never);
// Freeing host memory waits for them.
void forget_copies_into(const Span& freed);

// Instances have non-zero numbers, so the default leaves none out.
Stamp oldest_pending_except(std::uint32_t instance);
const Operation* pending_at(Stamp stamp, std::uint32_t except_instance = 0);
const Operation* pending_copy_into(const Span& span, std::uint32_t except_instance = 0);

}  // namespace granum::detail::sanitizer
