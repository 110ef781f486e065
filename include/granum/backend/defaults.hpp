// Which spaces the configuration makes the default.
#pragma once

#include <granum/base/config.hpp>

namespace granum {

class Emulator;
class EmulatorSharedSpace;
class EmulatorHostPinnedSpace;
class SimulatedGpu;
class SimulatedManagedSpace;
class SimulatedHostPinnedSpace;

}  // namespace granum

namespace Kokkos {

class Serial;
class OpenMP;
class Cuda;
class HostSpace;
class CudaSpace;
class CudaUVMSpace;
class CudaHostPinnedSpace;
class HIP;
class HIPSpace;
class HIPManagedSpace;
class HIPHostPinnedSpace;

#if defined(KOKKOS_ENABLE_OPENMP)
using DefaultHostExecutionSpace = OpenMP;
#else
using DefaultHostExecutionSpace = Serial;
#endif

#if defined(KOKKOS_ENABLE_CUDA)
using DefaultExecutionSpace = Cuda;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_HIP)
using DefaultExecutionSpace = HIP;
using SharedSpace = HIPManagedSpace;
using SharedHostPinnedSpace = HIPHostPinnedSpace;
#elif defined(GRANUM_ENABLE_SIMULATED_GPU)
using DefaultExecutionSpace = granum::SimulatedGpu;
using SharedSpace = granum::SimulatedManagedSpace;
using SharedHostPinnedSpace = granum::SimulatedHostPinnedSpace;
#elif defined(GRANUM_ENABLE_EMULATOR)
using DefaultExecutionSpace = granum::Emulator;
using SharedSpace = granum::EmulatorSharedSpace;
using SharedHostPinnedSpace = granum::EmulatorHostPinnedSpace;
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
