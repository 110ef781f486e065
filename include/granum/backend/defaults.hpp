// Which spaces the configuration makes the default.
#pragma once

#include <granum/base/config.hpp>

namespace Kokkos {

class Serial;
class OpenMP;
class Cuda;
class HostSpace;
class CudaUVMSpace;
class CudaHostPinnedSpace;

#if defined(KOKKOS_ENABLE_OPENMP)
using DefaultHostExecutionSpace = OpenMP;
#else
using DefaultHostExecutionSpace = Serial;
#endif

#if defined(KOKKOS_ENABLE_CUDA)
using DefaultExecutionSpace = Cuda;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
#else
using DefaultExecutionSpace = DefaultHostExecutionSpace;
using SharedSpace = HostSpace;
using SharedHostPinnedSpace = HostSpace;
#endif

#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

}  // namespace Kokkos
