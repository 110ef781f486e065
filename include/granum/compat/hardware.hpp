// Kokkos's queries about the machine.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/vendor/intrinsics.hpp>

#include <cstdint>
#include <ctime>

// Granum leaves thread placement to OpenMP, so these answer as Kokkos does when it is built without hwloc.
namespace Kokkos::hwloc {

inline bool available() { return false; }
inline bool can_bind_threads() { return false; }
inline unsigned get_available_numa_count() { return 1; }
inline unsigned get_available_cores_per_numa() { return 1; }
inline unsigned get_available_threads_per_core() { return 1; }

}  // namespace Kokkos::hwloc

namespace Kokkos::Impl {

// A count that keeps growing, in no particular unit.
KOKKOS_INLINE_FUNCTION std::uint64_t clock_tic() noexcept {
#if defined(GRANUM_DEVICE_PASS)
  return granum::detail::gpu::clock();
#else
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return std::uint64_t(time.tv_sec) * 1000000000 + std::uint64_t(time.tv_nsec);
#endif
}

}  // namespace Kokkos::Impl
