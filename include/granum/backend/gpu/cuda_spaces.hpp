// Cuda and its three memory spaces.
#pragma once

#include <granum/backend/gpu/space_base.hpp>

namespace Kokkos {

class CudaSpace : public granum::detail::GpuMemorySpaceBase<CudaSpace, Cuda, granum::detail::GpuMemoryKind::device> {
 public:
  static constexpr const char* name() { return "Cuda"; }
};

class CudaUVMSpace
    : public granum::detail::GpuMemorySpaceBase<CudaUVMSpace, Cuda, granum::detail::GpuMemoryKind::managed> {
 public:
  static constexpr const char* name() { return "CudaUVM"; }
};

class CudaHostPinnedSpace : public granum::detail::GpuMemorySpaceBase<CudaHostPinnedSpace, DefaultHostExecutionSpace,
                                                                      granum::detail::GpuMemoryKind::pinned> {
 public:
  static constexpr const char* name() { return "CudaHostPinned"; }
};

class Cuda : public granum::detail::GpuSpaceBase<Cuda> {
 public:
#if defined(KOKKOS_ENABLE_CUDA_UVM)
  using memory_space = CudaUVMSpace;
#else
  using memory_space = CudaSpace;
#endif
  using device_type = Device<Cuda, memory_space>;
  using GpuSpaceBase::GpuSpaceBase;

  static constexpr const char* name() { return "Cuda"; }
  cudaStream_t cuda_stream() const { return granum::detail::stream_of(impl_queue()); }
  int cuda_device() const { return granum::detail::device_of(impl_queue()); }
  const cudaDeviceProp& cuda_device_prop() const { return granum::detail::properties_of(impl_queue()); }
};

}  // namespace Kokkos

namespace granum::detail {

using GpuDeviceSpace = Kokkos::CudaSpace;

}  // namespace granum::detail
