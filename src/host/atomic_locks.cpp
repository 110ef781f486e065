#include <granum/base/atomic_locks.hpp>

#include <thread>

namespace granum::detail {

namespace {

struct alignas(64) PaddedLock {
  unsigned taken;
};

PaddedLock host_locks[1 << host_lock_bits];

}  // namespace

HostLock::HostLock(const void* object) noexcept : taken_(&host_locks[lock_index(object, host_lock_bits)].taken) {
  while (__atomic_exchange_n(taken_, 1, __ATOMIC_ACQUIRE) != 0)
    for (int spins = 0; __atomic_load_n(taken_, __ATOMIC_RELAXED) != 0; ++spins)
      if (spins > 256) yield_host_thread();
}

void yield_host_thread() noexcept { std::this_thread::yield(); }

}  // namespace granum::detail
