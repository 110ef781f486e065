// HIP and its three memory spaces.
#pragma once

#include <granum/backend/gpu/space_base.hpp>

namespace Kokkos {

class HIPSpace : public granum::detail::GpuMemorySpaceBase<HIPSpace, HIP, granum::detail::GpuMemoryKind::device> {
 public:
  static constexpr const char* name() { return "HIP"; }
};

class HIPManagedSpace
    : public granum::detail::GpuMemorySpaceBase<HIPManagedSpace, HIP, granum::detail::GpuMemoryKind::managed> {
 public:
  static constexpr const char* name() { return "HIPManaged"; }
};

class HIPHostPinnedSpace : public granum::detail::GpuMemorySpaceBase<HIPHostPinnedSpace, DefaultHostExecutionSpace,
                                                                     granum::detail::GpuMemoryKind::pinned> {
 public:
  static constexpr const char* name() { return "HIPHostPinned"; }
};

class HIP : public granum::detail::GpuSpaceBase<HIP> {
 public:
  using memory_space = HIPSpace;
  using device_type = Device<HIP, memory_space>;
  using GpuSpaceBase::GpuSpaceBase;

  static constexpr const char* name() { return "HIP"; }
  hipStream_t hip_stream() const { return granum::detail::stream_of(impl_queue()); }
  int hip_device() const { return granum::detail::device_of(impl_queue()); }
  static const hipDeviceProp_t& hip_device_prop() { return granum::detail::properties_of(impl_default_queue()); }
};

// Their names in Kokkos 3, which clients still use.
namespace Experimental {

using Kokkos::HIP;
using Kokkos::HIPHostPinnedSpace;
using Kokkos::HIPManagedSpace;
using Kokkos::HIPSpace;

}  // namespace Experimental

}  // namespace Kokkos

namespace granum::detail {

using GpuDeviceSpace = Kokkos::HIPSpace;

}  // namespace granum::detail
