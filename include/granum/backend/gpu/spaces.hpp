// The spaces of the one GPU back end that a build has.
#pragma once

#include <granum/base/config.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <granum/backend/gpu/cuda_spaces.hpp>
#elif defined(KOKKOS_ENABLE_HIP)
#include <granum/backend/gpu/hip_spaces.hpp>
#else
#include <granum/backend/gpu/simulated_spaces.hpp>
#endif

namespace granum::detail {

using GpuSpace = Kokkos::DefaultExecutionSpace;

}  // namespace granum::detail
