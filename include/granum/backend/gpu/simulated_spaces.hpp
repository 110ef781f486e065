// The spaces of the simulated GPU, on which the engine's own kernels run without any.
#pragma once

#include <granum/backend/gpu/space_base.hpp>

namespace granum {

class SimulatedSpace : public detail::GpuMemorySpaceBase<SimulatedSpace, SimulatedGpu, detail::GpuMemoryKind::device> {
 public:
  static constexpr const char* name() { return "Simulated"; }
};

class SimulatedManagedSpace
    : public detail::GpuMemorySpaceBase<SimulatedManagedSpace, SimulatedGpu, detail::GpuMemoryKind::managed> {
 public:
  static constexpr const char* name() { return "SimulatedManaged"; }
};

class SimulatedHostPinnedSpace
    : public detail::GpuMemorySpaceBase<SimulatedHostPinnedSpace, Kokkos::DefaultHostExecutionSpace,
                                        detail::GpuMemoryKind::pinned> {
 public:
  static constexpr const char* name() { return "SimulatedHostPinned"; }
};

class SimulatedGpu : public detail::GpuSpaceBase<SimulatedGpu> {
 public:
  using memory_space = SimulatedSpace;
  using device_type = Kokkos::Device<SimulatedGpu, memory_space>;
  using GpuSpaceBase::GpuSpaceBase;

  static constexpr const char* name() { return "SimulatedGpu"; }
};

}  // namespace granum

namespace granum::detail {

using GpuDeviceSpace = SimulatedSpace;

}  // namespace granum::detail
