// What a GPU's threads do with those that happen to run beside them, for any vendor.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/vendor/intrinsics.hpp>

#if defined(GRANUM_HAS_KERNELS) || defined(GRANUM_SIMULATES_BLOCKS)

namespace granum::detail {

GRANUM_DEVICE_FUNCTION unsigned thread_in_block() {
  return gpu::thread_index().y * gpu::block_size().x + gpu::thread_index().x;
}
GRANUM_DEVICE_FUNCTION unsigned threads_in_block() { return gpu::block_size().y * gpu::block_size().x; }

// The lanes of a warp that arrived together. They all make the same calls. A loop that waits for another thread should
// end by their vote: in lock step that keeps the lane with the lock running, and elsewhere it brings the lanes together
// again, so that they share their trips to memory.
class ActiveLanes {
 public:
  __attribute__((always_inline)) GRANUM_DEVICE_FUNCTION ActiveLanes() : mask_(gpu::active_lanes()) {}

  GRANUM_DEVICE_FUNCTION unsigned count() const { return unsigned(gpu::popcount(mask_)); }
  GRANUM_DEVICE_FUNCTION bool any(bool holds) const { return gpu::any(mask_, holds); }

  // Whether the lane just below this one names the same address.
  GRANUM_DEVICE_FUNCTION bool follows_another(const void* address) const {
    const auto own = reinterpret_cast<unsigned long long>(address);
    const unsigned lane = gpu::lane();
    const unsigned long long low = gpu::shuffle(mask_, unsigned(own), lane - 1),
                             high = gpu::shuffle(mask_, unsigned(own >> 32), lane - 1);
    return (high << 32 | low) == own && (mask_ << 1 >> lane & 1) != 0;
  }

  // Adds one for each lane, with a single atomic operation for each counter, and returns what this lane found.
  GRANUM_DEVICE_FUNCTION unsigned fetch_increment(unsigned* counter) const {
    const gpu::LaneMask peers = gpu::matching_lanes(mask_, reinterpret_cast<unsigned long long>(counter));
    const auto rank = unsigned(gpu::popcount(peers & ((gpu::LaneMask{1} << gpu::lane()) - 1)));
    const auto leader = unsigned(gpu::popcount(~peers & (peers - 1)));
    const unsigned first = rank == 0 ? gpu::fetch_add(counter, unsigned(gpu::popcount(peers))) : 0;
    return gpu::shuffle(peers, first, leader) + rank;
  }

 private:
  gpu::LaneMask mask_;
};

// Doubles up to 65 µs.
class Backoff {
 public:
  GRANUM_DEVICE_FUNCTION void sleep() {
    gpu::sleep(nanoseconds_);
    if (nanoseconds_ < 1U << 16) nanoseconds_ *= 2;
  }

 private:
  unsigned nanoseconds_ = 32;
};

}  // namespace granum::detail

#endif
