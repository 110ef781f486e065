// half_t and bhalf_t: 16-bit floating point, with the same bits on the host and in kernels.
#pragma once

#include <granum/base/exposed.hpp>
#include <granum/base/reduction_identity.hpp>
#include <granum/vendor/intrinsics.hpp>

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false

namespace granum::detail {

template <class T>
concept Arithmetic = std::is_arithmetic_v<T>;

namespace exposed {

// Computes in float, which has enough digits that rounding twice gives the correctly rounded result.
template <int fraction_bits>
class Float16 {
  template <class T>
  using Mixed = std::conditional_t<std::is_floating_point_v<T>, T, Float16>;
  template <class T>
  using Wide = std::conditional_t<std::is_floating_point_v<T>, T, float>;

 public:
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr unsigned sign_bit = 0x8000, smallest_normal = 1U << fraction_bits,
                            infinite = sign_bit - smallest_normal;

  Float16() = default;
  template <Arithmetic T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr Float16(T value) noexcept : bits_(encode(value)) {}
  template <int other>
  KOKKOS_FUNCTION constexpr explicit Float16(Float16<other> value) noexcept : Float16(float(value)) {}

  KOKKOS_FUNCTION static constexpr Float16 from_bits(unsigned bits) noexcept { return {std::uint16_t(bits), nullptr}; }
  KOKKOS_FUNCTION constexpr unsigned bits() const noexcept { return bits_; }

  KOKKOS_FORCEINLINE_FUNCTION constexpr operator float() const noexcept {
    if constexpr (fraction_bits == 7) {
      return __builtin_bit_cast(float, bits() << 16);
    } else {
#if defined(GRANUM_DEVICE_PASS)
      if (!__builtin_is_constant_evaluated()) return gpu::half_to_float(bits_);
#endif
      const unsigned size = bits() & ~sign_bit;
      const unsigned wide = size < smallest_normal ? __builtin_bit_cast(unsigned, float(size) * 0x1p-24F)
                                                   : (size << 13) + ((size >= infinite ? 224U : 112U) << 23);
      return __builtin_bit_cast(float, wide | (bits() & sign_bit) << 16);
    }
  }

  KOKKOS_FUNCTION constexpr Float16 operator+() const { return *this; }
  KOKKOS_FUNCTION constexpr Float16 operator-() const { return from_bits(bits() ^ sign_bit); }
  KOKKOS_FUNCTION constexpr Float16& operator++() { return *this += 1; }
  KOKKOS_FUNCTION constexpr Float16& operator--() { return *this -= 1; }
  KOKKOS_FUNCTION constexpr Float16 operator++(int) {
    const Float16 before = *this;
    ++*this;
    return before;
  }
  KOKKOS_FUNCTION constexpr Float16 operator--(int) {
    const Float16 before = *this;
    --*this;
    return before;
  }

  // With a wider floating-point type the result has that type; with an integer, this one. Comparisons convert to float.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define GRANUM_HALF_OPERATOR(op, assignment)                                                                  \
  KOKKOS_FUNCTION friend constexpr Float16 operator op(Float16 a, Float16 b) { return float(a) op float(b); } \
  template <Arithmetic T>                                                                                     \
  KOKKOS_FUNCTION friend constexpr Mixed<T> operator op(Float16 a, T b) {                                     \
    return Wide<T>(a) op Wide<T>(b);                                                                          \
  }                                                                                                           \
  template <Arithmetic T>                                                                                     \
  KOKKOS_FUNCTION friend constexpr Mixed<T> operator op(T a, Float16 b) {                                     \
    return Wide<T>(a) op Wide<T>(b);                                                                          \
  }                                                                                                           \
  KOKKOS_FUNCTION constexpr Float16& operator assignment(Float16 b) { return *this = *this op b; }            \
  template <Arithmetic T>                                                                                     \
  KOKKOS_FUNCTION constexpr Float16& operator assignment(T b) {                                               \
    return *this = *this op b;                                                                                \
  }
  GRANUM_HALF_OPERATOR(+, +=)
  GRANUM_HALF_OPERATOR(-, -=)
  GRANUM_HALF_OPERATOR(*, *=)
  GRANUM_HALF_OPERATOR(/, /=)
#undef GRANUM_HALF_OPERATOR
  // NOLINTEND(bugprone-macro-parentheses)

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Float16& value) {
    if (double wide = 0; in >> wide) value = wide;
    return in;
  }

 private:
  KOKKOS_FUNCTION constexpr Float16(std::uint16_t pattern, decltype(nullptr)) : bits_(pattern) {}

  // To nearest, and ties to even.
  template <class T>
  KOKKOS_FUNCTION static constexpr std::uint16_t encode(T value) {
#if defined(GRANUM_DEVICE_PASS)
    if constexpr (std::is_same_v<T, float> && gpu::narrows_floats_to<fraction_bits>)
      if (!__builtin_is_constant_evaluated()) return gpu::narrow_float<fraction_bits>(value);
#endif
    constexpr std::uint64_t unit = std::uint64_t{1} << 52;
    const auto wide = __builtin_bit_cast(std::uint64_t, double(value));
    const unsigned sign = unsigned(wide >> 48) & sign_bit;
    const int exponent = int(wide >> 52 & 0x7ff) - 1023 + bias;
    if (wide << 1 > 0x7ff * unit << 1) return std::uint16_t(sign | infinite | smallest_normal / 2);
    if (exponent > 2 * bias) return std::uint16_t(sign | infinite);
    if (exponent < -fraction_bits) return std::uint16_t(sign);
    const int dropped = 52 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    const std::uint64_t digits = wide % unit + unit;
    const auto kept = unsigned((digits + (std::uint64_t{1} << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped);
    // The leading digit, and any carry out of it, add to the exponent.
    return std::uint16_t(sign | (kept + (exponent < 1 ? 0 : unsigned(exponent - 1) << fraction_bits)));
  }

  std::uint16_t bits_ = 0;
};

}  // namespace exposed

template <class T>
inline constexpr bool is_float16 = false;
template <int fraction_bits>
inline constexpr bool is_float16<Float16<fraction_bits>> = true;

}  // namespace granum::detail

template <int fraction_bits>
struct std::numeric_limits<granum::detail::Float16<fraction_bits>> : std::numeric_limits<float> {
 private:
  using T = granum::detail::Float16<fraction_bits>;

 public:
  static constexpr bool is_iec559 = fraction_bits == 10;
  static constexpr int digits = fraction_bits + 1, digits10 = is_iec559 ? 3 : 2, max_digits10 = is_iec559 ? 5 : 4;
  static constexpr int min_exponent = 2 - T::bias, max_exponent = T::bias + 1;
  static constexpr int min_exponent10 = is_iec559 ? -4 : -37, max_exponent10 = is_iec559 ? 4 : 38;

  KOKKOS_FUNCTION static constexpr T min() noexcept { return T::from_bits(T::smallest_normal); }
  KOKKOS_FUNCTION static constexpr T max() noexcept { return T::from_bits(T::infinite - 1); }
  KOKKOS_FUNCTION static constexpr T lowest() noexcept { return -max(); }
  KOKKOS_FUNCTION static constexpr T epsilon() noexcept {
    return T::from_bits((T::bias - fraction_bits) << fraction_bits);
  }
  KOKKOS_FUNCTION static constexpr T round_error() noexcept { return T::from_bits((T::bias - 1) << fraction_bits); }
  KOKKOS_FUNCTION static constexpr T infinity() noexcept { return T::from_bits(T::infinite); }
  KOKKOS_FUNCTION static constexpr T quiet_NaN() noexcept { return T::from_bits(T::infinite | T::smallest_normal / 2); }
  KOKKOS_FUNCTION static constexpr T signaling_NaN() noexcept {
    return T::from_bits(T::infinite | T::smallest_normal / 4);
  }
  KOKKOS_FUNCTION static constexpr T denorm_min() noexcept { return T::from_bits(1); }
};

namespace Kokkos {

template <int fraction_bits>
struct reduction_identity<granum::detail::Float16<fraction_bits>> {
  using T = granum::detail::Float16<fraction_bits>;
  KOKKOS_FUNCTION static constexpr T sum() noexcept { return 0; }
  KOKKOS_FUNCTION static constexpr T prod() noexcept { return 1; }
  KOKKOS_FUNCTION static constexpr T min() noexcept {
    return T::from_bits(granum::detail::uses_infinity<float> ? T::infinite : T::infinite - 1);
  }
  KOKKOS_FUNCTION static constexpr T max() noexcept { return -min(); }
};

namespace Experimental {

using half_t = granum::detail::Float16<10>;
using bhalf_t = granum::detail::Float16<7>;

template <class T>
KOKKOS_FUNCTION constexpr half_t cast_to_half(T value) {
  return half_t(value);
}
template <class T>
KOKKOS_FUNCTION constexpr bhalf_t cast_to_bhalf(T value) {
  return bhalf_t(value);
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_half(half_t value) {
  return T(value);
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_bhalf(bhalf_t value) {
  return T(value);
}

}  // namespace Experimental
}  // namespace Kokkos
