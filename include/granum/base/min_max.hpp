// min, max, minmax and clamp for kernels.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/base/pair.hpp>

#include <initializer_list>

namespace granum::detail {

struct IsLess {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr bool operator()(const T& a, const T& b) const {
    return a < b;
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FORCEINLINE_FUNCTION constexpr const T& min(const T& a, const T& b, Less less = {}) {
  return less(b, a) ? b : a;
}

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FORCEINLINE_FUNCTION constexpr const T& max(const T& a, const T& b, Less less = {}) {
  return less(a, b) ? b : a;
}

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FUNCTION constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Less less = {}) {
  if (less(b, a)) return {b, a};
  return {a, b};
}

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FUNCTION constexpr const T& clamp(const T& value, const T& low, const T& high, Less less = {}) {
  KOKKOS_EXPECTS(!less(high, low))
  return less(value, low) ? low : less(high, value) ? high : value;
}

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FUNCTION constexpr T min(std::initializer_list<T> values, Less less = {}) {
  const T* best = values.begin();
  for (const T* next = best + 1; next != values.end(); ++next)
    if (less(*next, *best)) best = next;
  return *best;
}

template <class T, class Less = granum::detail::IsLess>
KOKKOS_FUNCTION constexpr T max(std::initializer_list<T> values, Less less = {}) {
  const T* best = values.begin();
  for (const T* next = best + 1; next != values.end(); ++next)
    if (less(*best, *next)) best = next;
  return *best;
}

// The first of the smallest, and the last of the largest.
template <class T, class Less = granum::detail::IsLess>
KOKKOS_FUNCTION constexpr pair<T, T> minmax(std::initializer_list<T> values, Less less = {}) {
  const T *low = values.begin(), *high = low;
  for (const T* next = low + 1; next != values.end(); ++next) {
    if (less(*next, *low)) low = next;
    if (!less(*next, *high)) high = next;
  }
  return {*low, *high};
}

}  // namespace Kokkos
