// Every launch takes the general kernel, in a build that cannot specialise.
#include "../runtime/messages.hpp"
#include "specializer.hpp"

#if !defined(GRANUM_CAN_SPECIALIZE)

namespace granum::detail {

void start_specializer(const Kokkos::InitializationSettings& settings) {
  if (asks_to_specialize(settings)) warn("Warning: kernels are not specialized: that needs CUDA 12.8 or later.");
}

void stop_specializer() {}

std::vector<specialize::Summary> specialized_kernels() { return {}; }

KernelVersion::KernelVersion(const GpuQueue& queue, const Launch& /*launch*/, const void* general,
                             const specialize::Arguments& /*arguments*/)
    : queue_(queue), general_(general), function_(general) {}

KernelVersion::~KernelVersion() = default;

}  // namespace granum::detail

#endif
