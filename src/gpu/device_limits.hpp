// All that the planner knows of a device.
#pragma once

#include <cstddef>
#include <cstdint>

namespace granum::detail {

struct DeviceLimits {
  unsigned warp_size;
  unsigned multiprocessors;
  unsigned threads_per_multiprocessor, blocks_per_multiprocessor;
  std::size_t shared_per_multiprocessor;
  std::size_t shared_per_block;          // for a kernel that has asked
  std::size_t default_shared_per_block;  // for any other
  std::size_t reserved_shared_per_block;
  std::size_t cache_bytes, memory_bytes;
  std::uint64_t threads_per_grid = UINT64_MAX;
};

}  // namespace granum::detail
