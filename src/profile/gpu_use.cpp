#include "gpu_use.hpp"

#include <granum/backend/spaces.hpp>
#include <granum/base/integers.hpp>

namespace granum::detail {

GpuUse gpu_use_of([[maybe_unused]] const GpuLaunch& launch) {
#if defined(KOKKOS_ENABLE_CUDA)
  const auto check = [](cudaError_t status) { check_cuda(status, "inspecting a kernel for the profiler"); };
  cudaFuncAttributes attributes{};
  int device = 0, blocks = 0, most_threads = 0, warp = 0;
  check(cudaFuncGetAttributes(&attributes, launch.function));
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, launch.function, int(launch.block_threads),
                                                      launch.shared_bytes));
  check(cudaGetDevice(&device));
  check(cudaDeviceGetAttribute(&most_threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
  check(cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, device));
  const int resident = blocks * round_up(int(launch.block_threads), warp);
  return {attributes.numRegs, attributes.localSizeBytes, double(resident) / most_threads};
#else
  return {};
#endif
}

}  // namespace granum::detail
