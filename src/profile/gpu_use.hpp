// Asks the GPU's runtime what a kernel takes.
#pragma once

#include <cstddef>

#include "figures.hpp"

namespace granum::detail {

struct GpuLaunch {
  const void* function;
  unsigned block_threads;
  std::size_t shared_bytes;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 16 sees the 0 that the compiler compares with
  auto operator<=>(const GpuLaunch&) const = default;
};

// On the current device.
GpuUse gpu_use_of(const GpuLaunch& launch);

}  // namespace granum::detail
