// The radix sort that an instance offers.
#pragma once

#include <granum/runtime/queue.hpp>

#include <cstddef>

namespace granum::detail {

inline constexpr const char* sort_label = "Kokkos::sort";

// Stands in for the values of a sort that has none.
struct NoValues {};

// The caller's elements, whatever their real type.
template <class T>
struct [[gnu::may_alias]] RadixWord {
  T bits;
};

// A stable sort of unsigned keys by their low `key_bits`. The result is left in `keys` and `values`.
struct RadixJob {
  std::size_t count;
  int key_bytes, key_bits;  // a power of two of bytes, from the space's `impl_least_radix_bytes` to 8
  int value_bytes;          // 0, 4 or 8
  void *keys, *spare_keys, *values, *spare_values;
};

void sort_on_queue(Queue& queue, const RadixJob& job);

}  // namespace granum::detail
