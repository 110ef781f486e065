// Taking one of a few resources, such as tokens or random states, on a GPU whose warps run in lock step.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/base/warp.hpp>

#if defined(GRANUM_HAS_KERNELS)

namespace granum::detail {

// A lane cannot use what it has until its whole warp goes on. Two warps that each held a part would wait for ever, so
// the lanes keep theirs only if all have one. `try_take` ends after a bounded search.
template <class TryTake, class GiveBack>
GRANUM_DEVICE_FUNCTION void take_in_lock_step(unsigned resources, const TryTake& try_take, const GiveBack& give_back,
                                              const char* too_few) {
  const ActiveLanes lanes;
  if (lanes.count() > resources) Kokkos::abort(too_few);
  for (Backoff backoff;; backoff.sleep()) {
    const bool has_one = try_take();
    if (!lanes.any(!has_one)) return;
    if (has_one) give_back();
    // Warps that failed together must not try again together.
    gpu::sleep(32 * (gpu::hardware_slot() / gpu::warp_size() % 61));
  }
}

}  // namespace granum::detail

#endif
