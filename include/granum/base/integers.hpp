// Small integer helpers that kernels may call, unlike their standard counterparts.
#pragma once

#include <granum/base/macros.hpp>

#include <type_traits>

namespace granum::detail {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

// Rounds up, and is right even for a numerator at its type's limit.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T divide_up(T numerator, T denominator) {
  return numerator / denominator + T(numerator % denominator != 0);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T round_up(T value, T multiple) {
  return divide_up(value, multiple) * multiple;
}

// Splits the fastest index off a flat one. The last dimension takes what is left, which saves a division.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T take_index(T& flat, std::type_identity_t<T> extent, bool is_last) {
  if (is_last) return flat;
  const T index = flat % extent;
  flat /= extent;
  return index;
}

template <class T>
struct Share {
  T first, last;
};

// Part `rank` of [0, count) cut into `parts` contiguous pieces whose lengths differ by at most one.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr Share<T> share_of(T count, T rank, T parts) {
  const T length = count / parts, longer = count % parts, first = rank * length + lesser(rank, longer);
  return {first, T(first + length + T(rank < longer))};
}

}  // namespace granum::detail
