// Large copies between pageable memory and a device. The driver passes them through a pinned buffer on one thread;
// here several threads do that, each with two buffers, and the program's memory stays as it is.
#pragma once

#include "gpu_queue.hpp"

namespace granum::detail {

// Below this, starting the threads costs more than they gain.
inline constexpr std::size_t least_staged_bytes = 8 << 20;

// Complete on return; or false, having done nothing, if there are no threads or buffers to spare.
bool try_staged_transfer(const GpuQueue& queue, const CopyPlan& plan);

void free_staging_buffers();

}  // namespace granum::detail
