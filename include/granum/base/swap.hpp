// A swap that kernels may call.
#pragma once

#include <granum/base/macros.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

template <class T>
  requires std::is_move_constructible_v<T> && std::is_move_assignable_v<T>
KOKKOS_FUNCTION constexpr void kokkos_swap(T& a, T& b) noexcept(
    std::is_nothrow_move_constructible_v<T>&& std::is_nothrow_move_assignable_v<T>) {
  T kept(static_cast<T&&>(a));
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(kept);
}

template <class T, std::size_t size>
  requires std::is_array_v<T> || requires(T& element) { kokkos_swap(element, element); }
KOKKOS_FUNCTION constexpr void kokkos_swap(T (&a)[size], T (&b)[size]) noexcept(std::is_nothrow_swappable_v<T>) {
  for (std::size_t i = 0; i < size; ++i) kokkos_swap(a[i], b[i]);
}

}  // namespace Kokkos
