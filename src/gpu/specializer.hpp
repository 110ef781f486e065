// Runs hot kernels in versions that have their launches' integers as constants. See docs/specialization.md.
#pragma once

#include <granum/backend/shapes.hpp>
#include <granum/runtime/settings.hpp>

#include <optional>
#include <vector>

#include "../specialize/tuner.hpp"
#include "gpu_queue.hpp"

// From then on, the runtime loads machine code and launches it like any other kernel.
#if defined(KOKKOS_ENABLE_CUDA) && CUDART_VERSION >= 12080
#define GRANUM_CAN_SPECIALIZE
#endif

namespace granum::detail {

inline bool asks_to_specialize(const Kokkos::InitializationSettings& settings) {
  return settings.has_specialize() && settings.get_specialize() != "off";
}

void start_specializer(const Kokkos::InitializationSettings& settings);
// All kernels have ended.
void stop_specializer();

// One for each kernel that has become hot, on each device.
std::vector<specialize::Summary> specialized_kernels();

// Lasts for one launch, which it may time. It never fails: the general kernel is always an answer.
class KernelVersion {
 public:
  KernelVersion(const GpuQueue& queue, const Launch& launch, const void* general,
                const specialize::Arguments& arguments);
  KernelVersion(const KernelVersion&) = delete;
  KernelVersion& operator=(const KernelVersion&) = delete;
  ~KernelVersion();

  const void* function() const { return function_; }

 private:
  [[maybe_unused]] const GpuQueue& queue_;
  [[maybe_unused]] const void* general_;
  const void* function_;
  std::optional<specialize::Lap> lap_;
  [[maybe_unused]] gpu::Event start_ = nullptr;
};

}  // namespace granum::detail
