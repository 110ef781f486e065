// The checks that every access goes through.
#pragma once

#include "conflicts.hpp"
#include "private_memory.hpp"

namespace granum::detail::sanitizer {

// `region` is what lies at the access's address, if anything does.
void check_in_kernel(Region* region, const Access& access);
void check_on_host(Region* region, const Access& access);

// These two serve both sides and copies. The first reports freed memory and the guard zones.
bool is_within_allocation(const Region& region, const Access& access);
void report_wrong_side(const Region* region, const Access& access, const std::string& memory, std::string note = "");

[[gnu::always_inline]] inline bool needs_no_host_check(const Region* region, const Span& span) {
  if (has_pending_host_targets.load(std::memory_order_relaxed)) return false;
  return region == nullptr || (region->sides == host_side && !region->is_freed && region->holds(span) &&
                               region->mirror_state.load(std::memory_order_relaxed) == MirrorState::no_mirror);
}

inline void check(const Access& access) {
  if (thread_mode == Mode::unchecked || access.bytes == 0) return;
  Region* const region = region_at(access.first);
  if (thread_mode == Mode::host) {
    if (!needs_no_host_check(region, access)) check_on_host(region, access);
  } else if (!private_memory.is_known_to_hold(access.first)) {
    check_in_kernel(region, access);
  }
}

}  // namespace granum::detail::sanitizer
