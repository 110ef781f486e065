// The elementary functions of a complex number. The branch cuts are those of <complex>.
#pragma once

#include <granum/base/complex.hpp>
#include <granum/base/numeric_traits.hpp>

namespace granum::detail {

template <class T>
using RealPart = std::conditional_t<std::is_integral_v<T>, double, T>;

template <class T>
KOKKOS_FUNCTION constexpr Kokkos::complex<T> times_i(const Kokkos::complex<T>& z) {
  return {-z.imag(), z.real()};
}
template <class T>
KOKKOS_FUNCTION constexpr Kokkos::complex<T> over_i(const Kokkos::complex<T>& z) {
  return {z.imag(), -z.real()};
}

}  // namespace granum::detail

namespace Kokkos {

template <class T>
KOKKOS_FUNCTION constexpr T real(const complex<T>& z) noexcept {
  return z.real();
}
template <class T>
KOKKOS_FUNCTION constexpr T imag(const complex<T>& z) noexcept {
  return z.imag();
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> conj(const complex<T>& z) noexcept {
  return {z.real(), -z.imag()};
}
template <granum::detail::Number T>
KOKKOS_FUNCTION constexpr granum::detail::RealPart<T> real(T x) noexcept {
  return x;
}
template <granum::detail::Number T>
KOKKOS_FUNCTION constexpr granum::detail::RealPart<T> imag(T) noexcept {
  return 0;
}
template <granum::detail::Number T>
KOKKOS_FUNCTION constexpr complex<granum::detail::RealPart<T>> conj(T x) noexcept {
  return granum::detail::RealPart<T>(x);
}

template <class T>
KOKKOS_FUNCTION T abs(const complex<T>& z) {
  return Kokkos::hypot(z.real(), z.imag());
}
template <class T>
KOKKOS_FUNCTION T arg(const complex<T>& z) {
  return Kokkos::atan2(z.imag(), z.real());
}
template <class T>
KOKKOS_FUNCTION constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
KOKKOS_FUNCTION complex<T> polar(const T& size, const T& angle = T()) {
  if (angle == T(0)) return {size, angle};  // even for an infinite size
  return {size * Kokkos::cos(angle), size * Kokkos::sin(angle)};
}

template <class T>
KOKKOS_FUNCTION complex<T> exp(const complex<T>& z) {
  return Kokkos::polar(Kokkos::exp(z.real()), z.imag());
}
template <class T>
KOKKOS_FUNCTION complex<T> exp(const std::complex<T>& z) {
  return Kokkos::exp(complex<T>(z));
}
template <class T>
KOKKOS_FUNCTION complex<T> log(const complex<T>& z) {
  return {Kokkos::log(Kokkos::abs(z)), Kokkos::arg(z)};
}
template <class T>
KOKKOS_FUNCTION complex<T> log10(const complex<T>& z) {
  return Kokkos::log(z) / Kokkos::log(T(10));
}

// Only the larger part comes from a root, as the smaller would suffer cancellation.
template <class T>
KOKKOS_FUNCTION complex<T> sqrt(const complex<T>& z) {
  const T large = Kokkos::sqrt(Kokkos::abs(z) / 2 + Kokkos::abs(z.real()) / 2);
  if (large == T(0)) return {large, z.imag()};
  const T small = Kokkos::abs(z.imag()) / (2 * large);
  if (z.real() < T(0)) return {small, Kokkos::copysign(large, z.imag())};
  return {large, Kokkos::copysign(small, z.imag())};
}

template <class A, class B>
KOKKOS_FUNCTION complex<std::common_type_t<A, B>> pow(const complex<A>& base, const complex<B>& power) {
  using Z = complex<std::common_type_t<A, B>>;
  if (base == A(0)) return power == B(0) ? Z(1) : Z(0);
  return Kokkos::exp(power * Kokkos::log(Z(base)));
}
template <class A, granum::detail::Arithmetic B>
KOKKOS_FUNCTION complex<std::common_type_t<A, granum::detail::RealPart<B>>> pow(const complex<A>& base, B power) {
  using T = std::common_type_t<A, granum::detail::RealPart<B>>;
  return Kokkos::polar(Kokkos::pow(Kokkos::abs(complex<T>(base)), T(power)), T(power) * Kokkos::arg(complex<T>(base)));
}
template <granum::detail::Arithmetic A, class B>
KOKKOS_FUNCTION complex<std::common_type_t<granum::detail::RealPart<A>, B>> pow(A base, const complex<B>& power) {
  return Kokkos::pow(complex<granum::detail::RealPart<A>>(base), power);
}

template <class T>
KOKKOS_FUNCTION complex<T> sinh(const complex<T>& z) {
  return {Kokkos::sinh(z.real()) * Kokkos::cos(z.imag()), Kokkos::cosh(z.real()) * Kokkos::sin(z.imag())};
}
template <class T>
KOKKOS_FUNCTION complex<T> cosh(const complex<T>& z) {
  return {Kokkos::cosh(z.real()) * Kokkos::cos(z.imag()), Kokkos::sinh(z.real()) * Kokkos::sin(z.imag())};
}
// Written in functions that stay bounded, so that a large real part gives 1 rather than inf / inf.
template <class T>
KOKKOS_FUNCTION complex<T> tanh(const complex<T>& z) {
  const T h = Kokkos::tanh(z.real()), t = Kokkos::tan(z.imag()), c = 1 / Kokkos::cosh(z.real());
  return complex<T>(h * (1 + t * t), t * c * c) / (1 + h * h * t * t);
}
template <class T>
KOKKOS_FUNCTION complex<T> sin(const complex<T>& z) {
  return granum::detail::over_i(Kokkos::sinh(granum::detail::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> cos(const complex<T>& z) {
  return Kokkos::cosh(granum::detail::times_i(z));
}
template <class T>
KOKKOS_FUNCTION complex<T> tan(const complex<T>& z) {
  return granum::detail::over_i(Kokkos::tanh(granum::detail::times_i(z)));
}

// Kahan's forms in two square roots, which have no cancellation near zero or far from it.
template <class T>
KOKKOS_FUNCTION complex<T> asin(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(T(1) - z), b = Kokkos::sqrt(T(1) + z);
  return {Kokkos::atan2(z.real(), (a * b).real()), Kokkos::asinh((Kokkos::conj(a) * b).imag())};
}
template <class T>
KOKKOS_FUNCTION complex<T> acos(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(T(1) - z), b = Kokkos::sqrt(T(1) + z);
  return {2 * Kokkos::atan2(a.real(), b.real()), Kokkos::asinh((Kokkos::conj(b) * a).imag())};
}
template <class T>
KOKKOS_FUNCTION complex<T> acosh(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(z - T(1)), b = Kokkos::sqrt(z + T(1));
  return {Kokkos::asinh((Kokkos::conj(a) * b).real()), 2 * Kokkos::atan2(a.imag(), b.real())};
}
template <class T>
KOKKOS_FUNCTION complex<T> asinh(const complex<T>& z) {
  return granum::detail::over_i(Kokkos::asin(granum::detail::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> atanh(const complex<T>& z) {
  const T x = Kokkos::abs(z.real()), y = z.imag();
  return {Kokkos::copysign(Kokkos::log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4, z.real()),
          Kokkos::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}
template <class T>
KOKKOS_FUNCTION complex<T> atan(const complex<T>& z) {
  return granum::detail::over_i(Kokkos::atanh(granum::detail::times_i(z)));
}

}  // namespace Kokkos
