// The functions of <bit>, for kernels.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/vendor/intrinsics.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

template <std::size_t size>
struct ByteArray {
  unsigned char bytes[size];
};

template <class T>
concept UnsignedWord =
    std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short> || std::is_same_v<T, unsigned> ||
    std::is_same_v<T, unsigned long> || std::is_same_v<T, unsigned long long>;

template <class T>
inline constexpr int bits_in = 8 * sizeof(T);

// What a GPU counts bits in.
template <class T>
using Widened = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;

}  // namespace granum::detail

namespace Kokkos {

template <class To, class From>
  requires(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>)
KOKKOS_FORCEINLINE_FUNCTION constexpr To bit_cast(const From& from) noexcept {
#if defined(GRANUM_DEVICE_PASS) && defined(__NVCC__)
  // nvcc 13.0 stops with an internal error if the source is an array, so its elements are cast one by one.
  if constexpr (std::is_array_v<From>) {
    constexpr std::size_t each = sizeof(from[0]);
    granum::detail::ByteArray<sizeof(From)> copy{};
    for (std::size_t i = 0; i < std::extent_v<From>; ++i) {
      const auto element = Kokkos::bit_cast<granum::detail::ByteArray<each>>(from[i]);
      for (std::size_t k = 0; k < each; ++k) copy.bytes[i * each + k] = element.bytes[k];
    }
    return __builtin_bit_cast(To, copy);
  } else
#endif
    return __builtin_bit_cast(To, from);
}

template <class T>
  requires std::is_integral_v<T>
KOKKOS_FUNCTION constexpr T byteswap(T value) noexcept {
  auto bits = static_cast<unsigned long long>(value);
  bits = (bits & 0x00ff00ff00ff00ffULL) << 8 | (bits >> 8 & 0x00ff00ff00ff00ffULL);
  bits = (bits & 0x0000ffff0000ffffULL) << 16 | (bits >> 16 & 0x0000ffff0000ffffULL);
  return T((bits << 32 | bits >> 32) >> (64 - granum::detail::bits_in<T>));
}

template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int popcount(T x) noexcept {
#if defined(GRANUM_DEVICE_PASS)
  if (!__builtin_is_constant_evaluated()) return granum::detail::gpu::popcount(granum::detail::Widened<T>(x));
  int count = 0;
  for (; x != 0; x &= x - 1) ++count;
  return count;
#else
  return __builtin_popcountll(x);
#endif
}

template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int bit_width(T x) noexcept {
#if defined(GRANUM_DEVICE_PASS)
  if (!__builtin_is_constant_evaluated()) return granum::detail::gpu::bit_width(granum::detail::Widened<T>(x));
  int width = 0;
  for (; x != 0; x >>= 1) ++width;
  return width;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int countr_zero(T x) noexcept {
  KOKKOS_IF_ON_DEVICE((return Kokkos::popcount(T(~x & (x - 1)));))
  KOKKOS_IF_ON_HOST((return x == 0 ? granum::detail::bits_in<T> : __builtin_ctzll(x);))
}

template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int countl_zero(T x) noexcept {
  return granum::detail::bits_in<T> - Kokkos::bit_width(x);
}
template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int countl_one(T x) noexcept {
  return Kokkos::countl_zero(T(~x));
}
template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr int countr_one(T x) noexcept {
  return Kokkos::countr_zero(T(~x));
}
template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr bool has_single_bit(T x) noexcept {
  return x != 0 && (x & (x - 1)) == 0;
}
template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr T bit_ceil(T x) noexcept {
  return x <= 1 ? T(1) : T(T(1) << Kokkos::bit_width(T(x - 1)));
}
template <granum::detail::UnsignedWord T>
KOKKOS_FUNCTION constexpr T bit_floor(T x) noexcept {
  return x == 0 ? T(0) : T(T(1) << (Kokkos::bit_width(x) - 1));
}

template <granum::detail::UnsignedWord T>
[[nodiscard]] KOKKOS_FUNCTION constexpr T rotl(T x, int count) noexcept {
  constexpr unsigned width = granum::detail::bits_in<T>;
#if defined(GRANUM_DEVICE_PASS) && defined(__clang__) && !defined(__NVCC__) && __clang_major__ < 20
  // The count of a 64-bit rotation that this clang recognises is not reduced modulo 64, so hide that it is one.
  return T(x << unsigned(count) % width ^ x >> 1 >> ~unsigned(count) % width);
#else
  return T(x << unsigned(count) % width | x >> (0 - unsigned(count)) % width);
#endif
}
template <granum::detail::UnsignedWord T>
[[nodiscard]] KOKKOS_FUNCTION constexpr T rotr(T x, int count) noexcept {
  return Kokkos::rotl(x, -(count % granum::detail::bits_in<T>));
}

// The functions above use the hardware's instructions already.
namespace Experimental {

template <class To, class From>
KOKKOS_FUNCTION auto bit_cast_builtin(const From& from) noexcept -> decltype(Kokkos::bit_cast<To>(from)) {
  return Kokkos::bit_cast<To>(from);
}

#define GRANUM_BUILTIN(name)                                                                      \
  template <class... Args>                                                                        \
  KOKKOS_FUNCTION auto name##_builtin(Args... args) noexcept -> decltype(Kokkos::name(args...)) { \
    return Kokkos::name(args...);                                                                 \
  }
GRANUM_BUILTIN(byteswap)
GRANUM_BUILTIN(popcount)
GRANUM_BUILTIN(bit_width)
GRANUM_BUILTIN(countr_zero)
GRANUM_BUILTIN(countl_zero)
GRANUM_BUILTIN(countr_one)
GRANUM_BUILTIN(countl_one)
GRANUM_BUILTIN(has_single_bit)
GRANUM_BUILTIN(bit_ceil)
GRANUM_BUILTIN(bit_floor)
GRANUM_BUILTIN(rotl)
GRANUM_BUILTIN(rotr)
#undef GRANUM_BUILTIN

}  // namespace Experimental
}  // namespace Kokkos
