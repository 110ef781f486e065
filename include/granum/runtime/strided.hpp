// The untyped description of a View that the runtime allocates, copies, fills and complains about.
#pragma once

#include <cstddef>

namespace granum::detail {

class Memory;
struct Allocation;

inline constexpr int max_rank = 8;

// Extents, and strides in elements, of any rank.
struct Geometry {
  std::size_t extent[max_rank];
  std::size_t stride[max_rank];
};

struct Strided : Geometry {
  void* data;
  std::size_t element_size;
  int rank;
  Memory* memory;
  const Allocation* allocation;  // null if unmanaged
};

}  // namespace granum::detail
