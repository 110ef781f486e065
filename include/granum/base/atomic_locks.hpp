// Locks for the objects that no atomic instruction covers. An object's address picks its lock from one table for the
// host and one for each GPU.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/base/warp.hpp>

#include <cstdint>
#include <new>

namespace granum::detail {

inline constexpr int host_lock_bits = 10, gpu_lock_bits = 16;

KOKKOS_FORCEINLINE_FUNCTION unsigned lock_index(const void* object, int bits) {
  return unsigned(reinterpret_cast<std::uintptr_t>(object) * 0x9e3779b97f4a7c15ULL >> (64 - bits));
}

class HostLock {
 public:
  explicit HostLock(const void* object) noexcept;
  HostLock(const HostLock&) = delete;
  HostLock& operator=(const HostLock&) = delete;
  ~HostLock() { __atomic_store_n(taken_, 0, __ATOMIC_RELEASE); }

 private:
  unsigned* taken_;
};

void yield_host_thread() noexcept;

// For loops that wait for another thread, which may need this one's core.
KOKKOS_FORCEINLINE_FUNCTION void let_others_run() {
  GRANUM_IF_ON_GPU((return gpu::sleep(32);))
  KOKKOS_IF_ON_HOST((yield_host_thread();))
}

#if defined(GRANUM_HAS_GPU)
// Asks the runtime to keep a device variable aimed at each GPU's table.
class GpuLockUser {
 public:
  explicit GpuLockUser(const void* symbol) noexcept;
  GpuLockUser(const GpuLockUser&) = delete;
  GpuLockUser& operator=(const GpuLockUser&) = delete;
  ~GpuLockUser();

 private:
  const void* symbol_;
};
#endif

#if defined(GRANUM_HAS_KERNELS)
// Without relocatable device code, source files cannot share a device variable. So each has its own pointer.
static GRANUM_DEVICE_VARIABLE unsigned* gpu_locks;
static const GpuLockUser gpu_lock_user(&gpu_locks);

// A lane does its work inside the loop, so that it never waits for the lock while another of its warp holds it.
template <class T, class Change>
GRANUM_DEVICE_FUNCTION T update_under_gpu_lock(T* object, const Change& change) {
  unsigned* const taken = gpu_locks + lock_index(object, gpu_lock_bits);
  const ActiveLanes lanes;
  Backoff backoff;
  alignas(T) unsigned char before[sizeof(T)];  // T may have no default constructor
  for (bool is_pending = true; lanes.any(is_pending);) {
    const bool has_lock = is_pending && gpu::exchange(taken, 1U) == 0;
    if (has_lock) {
      gpu::fence();
      *object = change(*new (before) T(*object));
      gpu::fence();
      gpu::exchange(taken, 0U);
      is_pending = false;
    }
    if (!lanes.any(has_lock)) backoff.sleep();
  }
  T* const found = reinterpret_cast<T*>(before);
  T result = static_cast<T&&>(*found);
  found->~T();
  return result;
}
#endif

}  // namespace granum::detail
