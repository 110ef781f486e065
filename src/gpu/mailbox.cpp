#include "mailbox.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

#include "gpu_queue.hpp"

namespace granum::detail {

void Mailbox::open(std::size_t value_bytes) {
  data_ = memory_.reserve(value_offset + std::max<std::size_t>(value_bytes, 256), queue_, "Kokkos::gpu::mailbox");
  *flag() = 0;
}

bool Mailbox::is_posted_soon() const {
  const std::atomic_ref posted(*flag());
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  for (unsigned spins = 1; posted.load(std::memory_order_acquire) == 0; ++spins)
    if (spins % 1024 == 0 && std::chrono::steady_clock::now() > deadline) return false;
  return true;
}

}  // namespace granum::detail
