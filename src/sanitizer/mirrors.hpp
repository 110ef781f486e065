// Warns of a mirror whose changes never reach the device. One that the host goes on to read may be its workspace, so
// that draws a warning only if a kernel has meanwhile read the View that it mirrors.
#pragma once

#include "regions.hpp"

namespace granum::detail::sanitizer {

void note_mirror_change(Region& mirror, const Access& access);

inline void note_mirror_access(Region& region, const Access& access) {
  const MirrorState state = region.mirror_state.load(std::memory_order_relaxed);
  if (state == MirrorState::no_mirror) return;
  if (state != MirrorState::unchanged)
    region.mirror_state.store(stores(access.kind) ? MirrorState::written : MirrorState::read_back,
                              std::memory_order_relaxed);
  else if (stores(access.kind)) note_mirror_change(region, access);
}

// When a mirror or its source is freed, and at the end.
void forget_mirrors(Region& freed);
void forget_all_mirrors();

}  // namespace granum::detail::sanitizer
