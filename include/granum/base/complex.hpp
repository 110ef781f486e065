// Kokkos::complex and its arithmetic.
#pragma once

#include <granum/base/math.hpp>
#include <granum/base/reduction_identity.hpp>

#include <complex>
#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>

namespace Kokkos {
template <class T>
class complex;
}

namespace granum::detail {

#if defined(KOKKOS_ENABLE_COMPLEX_ALIGN)
inline constexpr std::size_t parts_aligned_together = 2;
#else
inline constexpr std::size_t parts_aligned_together = 1;
#endif

template <class Real, class T>
concept RealFor = std::is_convertible_v<const Real&, T>;

// The type of the parts when a complex<T> meets a `Real`, which may be a proxy such as an element of an Atomic View.
template <class T, class Real>
using MixedPart = typename std::conditional_t<std::is_arithmetic_v<Real> && std::is_arithmetic_v<T>,
                                              std::common_type<T, Real>, std::type_identity<T>>::type;

}  // namespace granum::detail

namespace Kokkos {

template <class T>
class alignas(granum::detail::parts_aligned_together * alignof(T)) complex {
  static_assert(!std::is_integral_v<T> && std::is_same_v<T, std::remove_cv_t<T>>,
                "Kokkos::complex takes a floating-point type without const or volatile");

 public:
  using value_type = T;

  complex() = default;
  KOKKOS_FUNCTION constexpr complex(const T& re) noexcept : re_(re) {}
  KOKKOS_FUNCTION constexpr complex(const T& re, const T& im) noexcept : re_(re), im_(im) {}
  template <granum::detail::RealFor<T> U>
  KOKKOS_FUNCTION constexpr complex(const complex<U>& z) noexcept : re_(T(z.real())), im_(T(z.imag())) {}
  // As an array, since kernels may not call std::complex's members.
  KOKKOS_FUNCTION complex(const std::complex<T>& z) noexcept
      : re_(reinterpret_cast<const T*>(&z)[0]), im_(reinterpret_cast<const T*>(&z)[1]) {}

  KOKKOS_FUNCTION constexpr complex& operator=(const T& re) noexcept { return *this = complex(re); }
  operator std::complex<T>() const noexcept { return {re_, im_}; }

  KOKKOS_FUNCTION constexpr T& real() noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T& imag() noexcept { return im_; }
  KOKKOS_FUNCTION constexpr T real() const noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T imag() const noexcept { return im_; }
  KOKKOS_FUNCTION constexpr void real(T re) noexcept { re_ = re; }
  KOKKOS_FUNCTION constexpr void imag(T im) noexcept { im_ = im; }

  KOKKOS_FUNCTION constexpr complex& operator+=(const T& x) noexcept { return *this = {re_ + x, im_}; }
  KOKKOS_FUNCTION constexpr complex& operator-=(const T& x) noexcept { return *this = {re_ - x, im_}; }
  KOKKOS_FUNCTION constexpr complex& operator*=(const T& x) noexcept { return *this = {re_ * x, im_ * x}; }
  KOKKOS_FUNCTION constexpr complex& operator/=(const T& x) noexcept { return *this = {re_ / x, im_ / x}; }
  KOKKOS_FUNCTION constexpr complex& operator+=(const complex& z) noexcept {
    return *this = {re_ + z.re_, im_ + z.im_};
  }
  KOKKOS_FUNCTION constexpr complex& operator-=(const complex& z) noexcept {
    return *this = {re_ - z.re_, im_ - z.im_};
  }
  KOKKOS_FUNCTION constexpr complex& operator*=(const complex& z) noexcept {
    return *this = {re_ * z.re_ - im_ * z.im_, re_ * z.im_ + im_ * z.re_};
  }
  // Smith's method: dividing through by the larger part keeps the intermediate results in range.
  KOKKOS_FUNCTION constexpr complex& operator/=(const complex& z) noexcept {
    if (z.im_ == T(0)) return *this /= z.real();
    const bool real_leads = (z.re_ < T(0) ? -z.re_ : z.re_) >= (z.im_ < T(0) ? -z.im_ : z.im_);
    const T large = real_leads ? z.re_ : z.im_, small = real_leads ? z.im_ : z.re_;
    const T ratio = small / large, scale = large + small * ratio;
    if (real_leads) return *this = {(re_ + im_ * ratio) / scale, (im_ - re_ * ratio) / scale};
    return *this = {(re_ * ratio + im_) / scale, (im_ * ratio - re_) / scale};
  }

  template <std::size_t i>
  KOKKOS_FUNCTION constexpr const T& impl_part() const noexcept {
    static_assert(i < 2, "a complex number has two parts");
    return i == 0 ? re_ : im_;
  }

 private:
  // pykokkos-base specialises this one, to learn the members' offsets by these names.
  template <std::size_t i, class U>
  friend KOKKOS_FUNCTION constexpr const U&& get(const complex<U>&& z) noexcept;

  T re_{}, im_{};
};

template <std::size_t i, class T>
KOKKOS_FUNCTION constexpr const T& get(const complex<T>& z) noexcept {
  return z.template impl_part<i>();
}
template <std::size_t i, class T>
KOKKOS_FUNCTION constexpr T& get(complex<T>& z) noexcept {
  return const_cast<T&>(z.template impl_part<i>());
}
template <std::size_t i, class T>
KOKKOS_FUNCTION constexpr T&& get(complex<T>&& z) noexcept {
  return static_cast<T&&>(Kokkos::get<i>(z));
}
template <std::size_t i, class T>
KOKKOS_FUNCTION constexpr const T&& get(const complex<T>&& z) noexcept {
  return static_cast<const T&&>(Kokkos::get<i>(z));
}

template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator+(const complex<T>& z) noexcept {
  return z;
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator-(const complex<T>& z) noexcept {
  return {-z.real(), -z.imag()};
}

// `real_first` is the result for a real `x` on the left of a complex `z`.
#define GRANUM_COMPLEX_OPERATOR(op, assignment, real_first)                                                      \
  template <class A, class B>                                                                                    \
  KOKKOS_FUNCTION constexpr complex<std::common_type_t<A, B>> operator op(const complex<A>& a,                   \
                                                                          const complex<B>& b) noexcept {        \
    using Z = complex<std::common_type_t<A, B>>;                                                                 \
    return Z(a) assignment Z(b);                                                                                 \
  }                                                                                                              \
  template <class A, granum::detail::RealFor<A> B>                                                               \
  KOKKOS_FUNCTION constexpr complex<granum::detail::MixedPart<A, B>> operator op(const complex<A>& a,            \
                                                                                 const B& b) noexcept {          \
    using T = granum::detail::MixedPart<A, B>;                                                                   \
    return complex<T>(a) assignment T(b);                                                                        \
  }                                                                                                              \
  template <class B, granum::detail::RealFor<B> A>                                                               \
  KOKKOS_FUNCTION constexpr complex<granum::detail::MixedPart<B, A>> operator op(const A& a,                     \
                                                                                 const complex<B>& b) noexcept { \
    using T = granum::detail::MixedPart<B, A>;                                                                   \
    const T x = T(a);                                                                                            \
    complex<T> z = b;                                                                                            \
    return real_first;                                                                                           \
  }
GRANUM_COMPLEX_OPERATOR(+, +=, z += x)
GRANUM_COMPLEX_OPERATOR(-, -=, -z += x)
GRANUM_COMPLEX_OPERATOR(*, *=, z *= x)
GRANUM_COMPLEX_OPERATOR(/, /=, complex<T>(x) /= z)
#undef GRANUM_COMPLEX_OPERATOR

template <class A, class B>
KOKKOS_FUNCTION complex<std::common_type_t<A, B>> operator*(const std::complex<A>& a, const complex<B>& b) noexcept {
  return complex<A>(a) * b;
}

template <class A, class B>
KOKKOS_FUNCTION constexpr bool operator==(const complex<A>& a, const complex<B>& b) noexcept {
  return a.real() == b.real() && a.imag() == b.imag();
}
template <class A, class B>
KOKKOS_FUNCTION bool operator==(const complex<A>& a, const std::complex<B>& b) noexcept {
  return a == complex<B>(b);
}
template <class A, granum::detail::RealFor<A> B>
KOKKOS_FUNCTION constexpr bool operator==(const complex<A>& a, const B& b) noexcept {
  return a.real() == granum::detail::MixedPart<A, B>(b) && a.imag() == A(0);
}

template <class T>
std::ostream& operator<<(std::ostream& out, const complex<T>& z) {
  return out << std::complex<T>(z.real(), z.imag());
}
template <class T>
std::istream& operator>>(std::istream& in, complex<T>& z) {
  if (std::complex<T> read; in >> read) z = read;
  return in;
}

template <class T>
struct reduction_identity<complex<T>> {
  KOKKOS_FUNCTION static constexpr complex<T> sum() noexcept { return T(0); }
  KOKKOS_FUNCTION static constexpr complex<T> prod() noexcept { return T(1); }
};

}  // namespace Kokkos

template <class T>
struct std::tuple_size<Kokkos::complex<T>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t i, class T>
struct std::tuple_element<i, Kokkos::complex<T>> {
  static_assert(i < 2, "a complex number has two parts");
  using type = T;
};
