// Kokkos::pair: std::pair for kernels.
#pragma once

#include <granum/base/macros.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos {

template <class T1, class T2>
struct pair {
  using first_type = T1;
  using second_type = T2;

  T1 first;
  T2 second;

  pair() = default;
  KOKKOS_FUNCTION constexpr pair(const T1& a, const T2& b) : first(a), second(b) {}
  template <class U1, class U2>
  KOKKOS_FUNCTION constexpr pair(const pair<U1, U2>& other) : first(other.first), second(other.second) {}
  template <class U1, class U2>
  KOKKOS_FUNCTION constexpr pair(const std::pair<U1, U2>& other) : first(other.first), second(other.second) {}

  // Also assigns through a pair of references, as `tie` needs.
  template <class U1, class U2>
  KOKKOS_FUNCTION constexpr pair& operator=(const pair<U1, U2>& other) {
    first = other.first;
    second = other.second;
    return *this;
  }

  std::pair<T1, T2> to_std_pair() const { return {first, second}; }

  KOKKOS_FUNCTION friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  KOKKOS_FUNCTION friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  KOKKOS_FUNCTION friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  KOKKOS_FUNCTION friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  KOKKOS_FUNCTION friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};

template <class T1, class T2>
KOKKOS_DEDUCTION_GUIDE pair(T1, T2) -> pair<T1, T2>;
template <class T1, class T2>
KOKKOS_DEDUCTION_GUIDE pair(std::pair<T1, T2>) -> pair<T1, T2>;

template <class T1, class T2>
KOKKOS_FUNCTION constexpr pair<T1, T2> make_pair(T1 a, T2 b) {
  return {a, b};
}

template <class T1, class T2>
KOKKOS_FUNCTION constexpr pair<T1&, T2&> tie(T1& a, T2& b) {
  return {a, b};
}

}  // namespace Kokkos
