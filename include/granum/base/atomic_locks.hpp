// Locks for the objects that no atomic instruction covers. An object's address picks its lock from one table for the
// host and one for each GPU.
#pragma once

#include <granum/base/macros.hpp>

#include <cstdint>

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
  KOKKOS_IF_ON_DEVICE((__nanosleep(32);))
  KOKKOS_IF_ON_HOST((yield_host_thread();))
}

#if defined(KOKKOS_ENABLE_CUDA)
// Asks the runtime to keep a __device__ pointer aimed at each GPU's table.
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

#if defined(GRANUM_COMPILING_CUDA)
// Without relocatable device code, source files cannot share a __device__ variable. So each has its own pointer.
static __device__ unsigned* gpu_locks;
static const GpuLockUser gpu_lock_user(&gpu_locks);

// Threads of a warp may wait for each other here, as they are scheduled independently since Volta.
class GpuLock {
 public:
  GRANUM_DEVICE_FUNCTION explicit GpuLock(const void* object) : taken_(gpu_locks + lock_index(object, gpu_lock_bits)) {
    for (unsigned pause = 32; atomicExch(taken_, 1U) != 0; pause = min(2 * pause, 1U << 16)) __nanosleep(pause);
    __threadfence();
  }
  GpuLock(const GpuLock&) = delete;
  GpuLock& operator=(const GpuLock&) = delete;
  GRANUM_DEVICE_FUNCTION ~GpuLock() {
    __threadfence();
    atomicExch(taken_, 0U);
  }

 private:
  unsigned* taken_;
};
#endif

}  // namespace granum::detail
