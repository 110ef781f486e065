// The functions of <cmath>, with the same overloads on the host and in kernels. Those of long double are host-only.
//
// All are templates, even where no type is deduced. The C library's then win a tie, so that a using-declaration or
// using-directive never makes a call ambiguous.
#pragma once

#include <granum/base/numeric_traits.hpp>

#include <cmath>
#include <cstdlib>
#include <type_traits>

namespace granum::detail {

template <class T>
concept Integral = std::is_integral_v<T>;

template <class... Ts>
concept WithLongDouble = (Number<Ts> && ...) && (std::is_same_v<Ts, long double> || ...);
template <class... Ts>
concept WithoutLongDouble = (Number<Ts> && ...) && !WithLongDouble<Ts...>;

template <class... Ts>
inline constexpr bool fit_in_float = ((RealNumber<Ts> && sizeof(Ts) <= 4) && ...);

// The type that a function of several arguments computes in, and the one that it returns.
template <class... Ts>
using Computed = std::conditional_t<fit_in_float<Ts...>, float, double>;
template <class T, class... Ts>
using Promoted = std::conditional_t<is_float16<T> && (std::is_same_v<T, Ts> && ...), T, Computed<T, Ts...>>;

// For what the C library lacks, or a GPU's does.
namespace own_math {

#define GRANUM_FOR_EACH_WIDTH(X) \
  X(KOKKOS_FORCEINLINE_FUNCTION, float, f) X(KOKKOS_FORCEINLINE_FUNCTION, double, ) X(inline, long double, l)

#if defined(GRANUM_DEVICE_PASS)
KOKKOS_FORCEINLINE_FUNCTION float rsqrtf(float x) { return ::rsqrtf(x); }
KOKKOS_FORCEINLINE_FUNCTION double rsqrt(double x) { return ::rsqrt(x); }
KOKKOS_FORCEINLINE_FUNCTION float hypot3(float x, float y, float z) { return ::norm3df(x, y, z); }
KOKKOS_FORCEINLINE_FUNCTION double hypot3(double x, double y, double z) { return ::norm3d(x, y, z); }
#else
KOKKOS_FORCEINLINE_FUNCTION float rsqrtf(float x) { return 1 / ::sqrtf(x); }
KOKKOS_FORCEINLINE_FUNCTION double rsqrt(double x) { return 1 / ::sqrt(x); }
KOKKOS_FORCEINLINE_FUNCTION float hypot3(float x, float y, float z) { return std::hypot(x, y, z); }
KOKKOS_FORCEINLINE_FUNCTION double hypot3(double x, double y, double z) { return std::hypot(x, y, z); }
#endif
inline long double rsqrtl(long double x) { return 1 / ::sqrtl(x); }

#define GRANUM_RECIPROCAL(Where, T, suffix) \
  Where T rcp##suffix(T x) { return 1 / x; }
GRANUM_FOR_EACH_WIDTH(GRANUM_RECIPROCAL)
#undef GRANUM_RECIPROCAL

}  // namespace own_math
}  // namespace granum::detail

namespace Kokkos {

// A function of one floating-point argument `x`. `Result` is a macro of x's type; `more` and `passed` are any further
// parameters and arguments, in parentheses and after a comma.
#define GRANUM_AT_WIDTH(Where, T, suffix, from, name, Result, more, passed) \
  template <int = 0>                                                        \
  Where Result(T) name(T x GRANUM_UNWRAP more) {                            \
    return from::name##suffix(x GRANUM_UNWRAP passed);                      \
  }                                                                         \
  template <int = 0>                                                        \
  Where Result(T) name##suffix(T x GRANUM_UNWRAP more) {                    \
    return from::name##suffix(x GRANUM_UNWRAP passed);                      \
  }
#define GRANUM_OF_ONE(from, name, Result, more, passed)                                    \
  GRANUM_AT_WIDTH(KOKKOS_FORCEINLINE_FUNCTION, float, f, from, name, Result, more, passed) \
  GRANUM_AT_WIDTH(inline, long double, l, from, name, Result, more, passed)                \
  template <int = 0>                                                                       \
  KOKKOS_FORCEINLINE_FUNCTION Result(double) name(double x GRANUM_UNWRAP more) {           \
    return from::name(x GRANUM_UNWRAP passed);                                             \
  }                                                                                        \
  template <granum::detail::Integral T>                                                    \
  KOKKOS_FORCEINLINE_FUNCTION Result(double) name(T x GRANUM_UNWRAP more) {                \
    return from::name(double(x) GRANUM_UNWRAP passed);                                     \
  }                                                                                        \
  template <int bits>                                                                      \
  KOKKOS_FORCEINLINE_FUNCTION Result(granum::detail::Float16<bits>)                        \
      name(granum::detail::Float16<bits> x GRANUM_UNWRAP more) {                           \
    return from::name##f(float(x) GRANUM_UNWRAP passed);                                   \
  }
#define GRANUM_SAME(T) T
#define GRANUM_INT(T) int
#define GRANUM_LONG(T) long
#define GRANUM_LONG_LONG(T) long long
#define GRANUM_UNARY(name) GRANUM_OF_ONE(, name, GRANUM_SAME, (), ())

GRANUM_UNARY(fabs)
GRANUM_UNARY(exp)
GRANUM_UNARY(exp2)
GRANUM_UNARY(expm1)
GRANUM_UNARY(log)
GRANUM_UNARY(log10)
GRANUM_UNARY(log2)
GRANUM_UNARY(log1p)
GRANUM_UNARY(sqrt)
GRANUM_UNARY(cbrt)
GRANUM_UNARY(sin)
GRANUM_UNARY(cos)
GRANUM_UNARY(tan)
GRANUM_UNARY(asin)
GRANUM_UNARY(acos)
GRANUM_UNARY(atan)
GRANUM_UNARY(sinh)
GRANUM_UNARY(cosh)
GRANUM_UNARY(tanh)
GRANUM_UNARY(asinh)
GRANUM_UNARY(acosh)
GRANUM_UNARY(atanh)
GRANUM_UNARY(erf)
GRANUM_UNARY(erfc)
GRANUM_UNARY(tgamma)
GRANUM_UNARY(lgamma)
GRANUM_UNARY(ceil)
GRANUM_UNARY(floor)
GRANUM_UNARY(trunc)
GRANUM_UNARY(round)
GRANUM_UNARY(nearbyint)
GRANUM_UNARY(rint)
GRANUM_UNARY(logb)
GRANUM_OF_ONE(granum::detail::own_math, rsqrt, GRANUM_SAME, (), ())
GRANUM_OF_ONE(granum::detail::own_math, rcp, GRANUM_SAME, (), ())
GRANUM_OF_ONE(, ilogb, GRANUM_INT, (), ())
GRANUM_OF_ONE(, lround, GRANUM_LONG, (), ())
GRANUM_OF_ONE(, lrint, GRANUM_LONG, (), ())
GRANUM_OF_ONE(, llround, GRANUM_LONG_LONG, (), ())
GRANUM_OF_ONE(, llrint, GRANUM_LONG_LONG, (), ())
GRANUM_OF_ONE(, frexp, GRANUM_SAME, (, int* exponent), (, exponent))
GRANUM_OF_ONE(, ldexp, GRANUM_SAME, (, int exponent), (, exponent))
GRANUM_OF_ONE(, scalbn, GRANUM_SAME, (, int exponent), (, exponent))
GRANUM_OF_ONE(, scalbln, GRANUM_SAME, (, long exponent), (, exponent))

#define GRANUM_OF_TWO(name, more, passed)                                                                   \
  GRANUM_AT_WIDTH(KOKKOS_FORCEINLINE_FUNCTION, float, f, , name, GRANUM_SAME, (, float y GRANUM_REST more), \
                  (, y GRANUM_REST passed))                                                                 \
  GRANUM_AT_WIDTH(inline, long double, l, , name, GRANUM_SAME, (, long double y GRANUM_REST more),          \
                  (, y GRANUM_REST passed))                                                                 \
  template <int = 0>                                                                                        \
  KOKKOS_FORCEINLINE_FUNCTION double name(double x, double y GRANUM_UNWRAP more) {                          \
    return ::name(x, y GRANUM_UNWRAP passed);                                                               \
  }                                                                                                         \
  template <class X, class Y>                                                                               \
    requires granum::detail::WithoutLongDouble<X, Y>                                                        \
  KOKKOS_FORCEINLINE_FUNCTION granum::detail::Promoted<X, Y> name(X x, Y y GRANUM_UNWRAP more) {            \
    using T = granum::detail::Computed<X, Y>;                                                               \
    return Kokkos::name(T(x), T(y) GRANUM_UNWRAP passed);                                                   \
  }                                                                                                         \
  template <class X, class Y>                                                                               \
    requires granum::detail::WithLongDouble<X, Y>                                                           \
  long double name(X x, Y y GRANUM_UNWRAP more) {                                                           \
    return ::name##l(x, y GRANUM_UNWRAP passed);                                                            \
  }
#define GRANUM_REST(...) __VA_ARGS__

GRANUM_OF_TWO(fmod, (), ())
GRANUM_OF_TWO(remainder, (), ())
GRANUM_OF_TWO(fmax, (), ())
GRANUM_OF_TWO(fmin, (), ())
GRANUM_OF_TWO(fdim, (), ())
GRANUM_OF_TWO(pow, (), ())
GRANUM_OF_TWO(hypot, (), ())
GRANUM_OF_TWO(atan2, (), ())
GRANUM_OF_TWO(copysign, (), ())
GRANUM_OF_TWO(nextafter, (), ())
GRANUM_OF_TWO(remquo, (, int* quotient), (, quotient))

template <int bits>
KOKKOS_FUNCTION granum::detail::Float16<bits> nextafter(granum::detail::Float16<bits> x,
                                                        granum::detail::Float16<bits> y) {
  using T = granum::detail::Float16<bits>;
  if (x == y) return y;
  if (!(x < y) && !(x > y)) return x + y;
  if (x == 0) return T::from_bits((y.bits() & T::sign_bit) | 1);
  return T::from_bits((x < y) == (x > 0) ? x.bits() + 1 : x.bits() - 1);
}

// Host-only, as the direction is a long double.
template <granum::detail::Arithmetic T>
auto nexttoward(T x, long double y) {
  return std::nexttoward(x, y);
}
using ::nexttowardf, ::nexttowardl;

GRANUM_AT_WIDTH(KOKKOS_FORCEINLINE_FUNCTION, float, f, , modf, GRANUM_SAME, (, float* whole), (, whole))
GRANUM_AT_WIDTH(inline, long double, l, , modf, GRANUM_SAME, (, long double* whole), (, whole))
template <int = 0>
KOKKOS_FORCEINLINE_FUNCTION double modf(double x, double* whole) {
  return ::modf(x, whole);
}

GRANUM_AT_WIDTH(KOKKOS_FORCEINLINE_FUNCTION, float, f, , fma, GRANUM_SAME, (, float y, float z), (, y, z))
GRANUM_AT_WIDTH(inline, long double, l, , fma, GRANUM_SAME, (, long double y, long double z), (, y, z))
template <int = 0>
KOKKOS_FORCEINLINE_FUNCTION double fma(double x, double y, double z) {
  return ::fma(x, y, z);
}

#define GRANUM_OF_THREE(name, narrow)                                                 \
  template <class X, class Y, class Z>                                                \
    requires granum::detail::WithoutLongDouble<X, Y, Z>                               \
  KOKKOS_FORCEINLINE_FUNCTION granum::detail::Promoted<X, Y, Z> name(X x, Y y, Z z) { \
    using T = granum::detail::Computed<X, Y, Z>;                                      \
    return narrow(T(x), T(y), T(z));                                                  \
  }                                                                                   \
  template <class X, class Y, class Z>                                                \
    requires granum::detail::WithLongDouble<X, Y, Z>                                  \
  long double name(X x, Y y, Z z) {                                                   \
    using T = long double;                                                            \
    return std::name(T(x), T(y), T(z));                                               \
  }
GRANUM_OF_THREE(fma, Kokkos::fma)
GRANUM_OF_THREE(hypot, granum::detail::own_math::hypot3)

#define GRANUM_ABSOLUTE(Where, T, function) \
  template <int = 0>                        \
  Where T abs(T x) {                        \
    return function(x);                     \
  }
GRANUM_ABSOLUTE(KOKKOS_FORCEINLINE_FUNCTION, int, ::abs)
GRANUM_ABSOLUTE(KOKKOS_FORCEINLINE_FUNCTION, long, ::labs)
GRANUM_ABSOLUTE(KOKKOS_FORCEINLINE_FUNCTION, long long, ::llabs)
GRANUM_ABSOLUTE(KOKKOS_FORCEINLINE_FUNCTION, float, ::fabsf)
GRANUM_ABSOLUTE(KOKKOS_FORCEINLINE_FUNCTION, double, ::fabs)
GRANUM_ABSOLUTE(inline, long double, ::fabsl)
template <int bits>
KOKKOS_FORCEINLINE_FUNCTION granum::detail::Float16<bits> abs(granum::detail::Float16<bits> x) {
  return Kokkos::fabs(x);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define GRANUM_CLASSIFY(Where, T, suffix)                          \
  template <int = 0>                                               \
  Where T nan##suffix(const char* payload) {                       \
    return ::nan##suffix(payload);                                 \
  }                                                                \
  template <int = 0>                                               \
  Where bool isnan(T x) {                                          \
    return std::isnan(x);                                          \
  }                                                                \
  template <int = 0>                                               \
  Where bool isinf(T x) {                                          \
    return std::isinf(x);                                          \
  }                                                                \
  template <int = 0>                                               \
  Where bool isfinite(T x) {                                       \
    return std::isfinite(x);                                       \
  }                                                                \
  template <int = 0>                                               \
  Where bool signbit(T x) {                                        \
    return std::signbit(x);                                        \
  }                                                                \
  template <int = 0>                                               \
  Where bool isnormal(T x) {                                       \
    return std::isfinite(x) && ::fabs##suffix(x) >= norm_min_v<T>; \
  }                                                                \
  template <int = 0>                                               \
  Where int fpclassify(T x) {                                      \
    return std::isnan(x)         ? FP_NAN                          \
           : std::isinf(x)       ? FP_INFINITE                     \
           : x == 0              ? FP_ZERO                         \
           : Kokkos::isnormal(x) ? FP_NORMAL                       \
                                 : FP_SUBNORMAL;                   \
  }
GRANUM_FOR_EACH_WIDTH(GRANUM_CLASSIFY)
// NOLINTEND(bugprone-macro-parentheses)

// The 16-bit types convert to float, where only their subnormal numbers change class.
template <int bits>
KOKKOS_FUNCTION int fpclassify(granum::detail::Float16<bits> x) {
  const unsigned size = x.bits() & ~x.sign_bit;
  return size != 0 && size < x.smallest_normal ? FP_SUBNORMAL : Kokkos::fpclassify(float(x));
}
template <int bits>
KOKKOS_FUNCTION bool isnormal(granum::detail::Float16<bits> x) {
  return Kokkos::fpclassify(x) == FP_NORMAL;
}

#define GRANUM_CLASSIFY_INTEGER(name)          \
  template <granum::detail::Integral T>        \
  KOKKOS_FORCEINLINE_FUNCTION auto name(T x) { \
    return Kokkos::name(double(x));            \
  }
GRANUM_CLASSIFY_INTEGER(isnan)
GRANUM_CLASSIFY_INTEGER(isinf)
GRANUM_CLASSIFY_INTEGER(isfinite)
GRANUM_CLASSIFY_INTEGER(signbit)
GRANUM_CLASSIFY_INTEGER(isnormal)
GRANUM_CLASSIFY_INTEGER(fpclassify)

// Testing for NaN first keeps the comparison from raising FE_INVALID.
#define GRANUM_COMPARISON(name, if_unordered, otherwise)                                                      \
  template <class X, class Y>                                                                                 \
    requires granum::detail::WithoutLongDouble<X, Y>                                                          \
  KOKKOS_FORCEINLINE_FUNCTION bool name(X x, Y y) {                                                           \
    [[maybe_unused]] const auto a = granum::detail::Computed<X, Y>(x), b = granum::detail::Computed<X, Y>(y); \
    return Kokkos::isnan(a) || Kokkos::isnan(b) ? (if_unordered) : (otherwise);                               \
  }                                                                                                           \
  template <class X, class Y>                                                                                 \
    requires granum::detail::WithLongDouble<X, Y>                                                             \
  bool name(X x, Y y) {                                                                                       \
    return std::name(static_cast<long double>(x), static_cast<long double>(y));                               \
  }
GRANUM_COMPARISON(isgreater, false, a > b)
GRANUM_COMPARISON(isgreaterequal, false, a >= b)
GRANUM_COMPARISON(isless, false, a < b)
GRANUM_COMPARISON(islessequal, false, a <= b)
GRANUM_COMPARISON(islessgreater, false, a != b)
GRANUM_COMPARISON(isunordered, true, false)

}  // namespace Kokkos

#undef GRANUM_FOR_EACH_WIDTH
#undef GRANUM_AT_WIDTH
#undef GRANUM_OF_ONE
#undef GRANUM_SAME
#undef GRANUM_INT
#undef GRANUM_LONG
#undef GRANUM_LONG_LONG
#undef GRANUM_UNARY
#undef GRANUM_OF_TWO
#undef GRANUM_REST
#undef GRANUM_OF_THREE
#undef GRANUM_ABSOLUTE
#undef GRANUM_CLASSIFY
#undef GRANUM_CLASSIFY_INTEGER
#undef GRANUM_COMPARISON
