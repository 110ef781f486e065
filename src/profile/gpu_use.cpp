#include "gpu_use.hpp"

#include <granum/base/integers.hpp>

#if defined(GRANUM_HAS_GPU)
#include "../gpu/devices.hpp"
#endif

namespace granum::detail {

GpuUse gpu_use_of([[maybe_unused]] const GpuLaunch& launch) {
#if defined(GRANUM_HAS_GPU)
  const DeviceLimits& device = use_device(gpu::current_device()).limits;
  const gpu::KernelAttributes attributes = gpu::attributes_of(launch.function);
  const unsigned blocks = gpu::resident_blocks(launch.function, launch.block_threads, launch.shared_bytes);
  const unsigned resident = blocks * round_up(launch.block_threads, device.warp_size);
  return {int(attributes.registers), attributes.local_bytes, double(resident) / device.threads_per_multiprocessor};
#else
  return {};
#endif
}

}  // namespace granum::detail
