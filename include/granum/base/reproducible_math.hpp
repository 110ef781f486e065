// exp, log, sin and cos with the same bits on every machine, which math libraries do not promise. They use only
// operations that IEEE 754 rounds correctly, and spell out each fused one.
#pragma once

#include <granum/base/math.hpp>

#include <cstdint>

namespace granum::detail {

template <int n>
inline constexpr double factorial = n * factorial<n - 1>;
template <>
inline constexpr double factorial<0> = 1;

// 1/n! + y/(n + step)! + y^2/(n + 2 step)! + ... up to 1/last!
template <int n, int step, int last>
KOKKOS_FORCEINLINE_FUNCTION double factorial_series(double y) {
  constexpr double coefficient = 1 / factorial<n>;
  if constexpr (n == last) return coefficient;
  else return Kokkos::fma(y, factorial_series<n + step, step, last>(y), coefficient);
}

// 1/n + y/(n + 2) + y^2/(n + 4) + ... up to 1/last
template <int n, int last>
KOKKOS_FORCEINLINE_FUNCTION double odd_series(double y) {
  if constexpr (n == last) return 1.0 / n;
  else return Kokkos::fma(y, odd_series<n + 2, last>(y), 1.0 / n);
}

// Each constant is the sum of its parts.
inline constexpr double ln2_high = 0x1.62e42fefa39efp-1, ln2_low = 0x1.abc9e3b39803fp-56;
inline constexpr double half_pi_high = 0x1.921fb54442d18p0, half_pi_middle = 0x1.1a62633145c07p-54,
                        half_pi_low = -0x1.f1976b7ed8fbcp-110;

// The sine of x plus that many quarter turns.
KOKKOS_INLINE_FUNCTION double turned_sine(double x, int extra_quarters) {
  if (!(Kokkos::fabs(x) <= 0x1p45)) return __builtin_nan("");  // Beyond that, the quotient below is too coarse.
  const double quarters = Kokkos::rint(x * (1 / half_pi_high));
  double r = Kokkos::fma(-quarters, half_pi_high, x);
  r = Kokkos::fma(-quarters, half_pi_low, Kokkos::fma(-quarters, half_pi_middle, r));
  const double y = -r * r;
  const auto quadrant = std::uint64_t(std::int64_t(quarters) + extra_quarters) % 4;
  const double value =
      quadrant % 2 == 0 ? Kokkos::fma(r * y, factorial_series<3, 2, 17>(y), r) : factorial_series<0, 2, 18>(y);
  return quadrant < 2 ? value : -value;
}

}  // namespace granum::detail

namespace granum::reproducible {

KOKKOS_INLINE_FUNCTION double exp(double x) {
  if (Kokkos::isnan(x)) return __builtin_nan("");
  x = Kokkos::fmin(Kokkos::fmax(x, -750.0), 750.0);  // Both ends are out of range already.
  const double twos = Kokkos::rint(x * (1 / detail::ln2_high));
  const double r = Kokkos::fma(-twos, detail::ln2_low, Kokkos::fma(-twos, detail::ln2_high, x));
  // In two steps, of which only the second can round.
  const int half = int(twos) / 2;
  return Kokkos::ldexp(detail::factorial_series<0, 1, 14>(r), half) * Kokkos::ldexp(1.0, int(twos) - half);
}

KOKKOS_INLINE_FUNCTION double log(double x) {
  if (!(x > 0)) return x == 0 ? -__builtin_inf() : __builtin_nan("");
  if (Kokkos::isinf(x)) return x;
  int twos = 0;
  double near_one = Kokkos::frexp(x, &twos);
  if (near_one < 0.7071) {
    near_one *= 2;
    --twos;
  }
  // log(1 + f) = 2 atanh(s), and 2s = f - sf keeps the rounding of s out of the leading term.
  const double f = near_one - 1, s = f / (f + 2), y = s * s;
  const double rest = Kokkos::fma(s, Kokkos::fma(2 * y, detail::odd_series<3, 23>(y), -f), twos * detail::ln2_low);
  return Kokkos::fma(double(twos), detail::ln2_high, f + rest);
}

// Both give a NaN beyond 2^45 in magnitude.
KOKKOS_INLINE_FUNCTION double sin(double x) { return x == 0 ? x : detail::turned_sine(x, 0); }
KOKKOS_INLINE_FUNCTION double cos(double x) { return detail::turned_sine(x, 1); }

}  // namespace granum::reproducible
