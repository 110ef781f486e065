// Mathematical functions of simd values. Each is also named in Experimental, where argument-dependent lookup finds it.
#pragma once

#include <granum/base/math.hpp>
#include <granum/base/min_max.hpp>
#include <granum/simd/simd.hpp>

namespace Kokkos {

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> min(const Experimental::basic_simd<T, Abi>& a,
                                                                 const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(b < a, b, a);
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> max(const Experimental::basic_simd<T, Abi>& a,
                                                                 const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(a < b, b, a);
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> copysign(
    const Experimental::basic_simd<T, Abi>& size, const std::type_identity_t<Experimental::basic_simd<T, Abi>>& sign) {
  namespace detail = granum::detail;
  using Simd = Experimental::basic_simd<T, Abi>;
  if constexpr (std::is_floating_point_v<T> && detail::is_vector<T, Abi::impl_count>) {
    using Bits = detail::Lanes<detail::MaskLane<T>, Abi::impl_count>;
    constexpr detail::MaskLane<T> sign_bit = detail::below_all<detail::MaskLane<T>>;
    return Simd::impl_from(
        detail::Lanes<T, Abi::impl_count>((Bits(size.impl_lanes) & ~sign_bit) | (Bits(sign.impl_lanes) & sign_bit)));
  } else {
    return Simd([&](std::size_t i) { return Kokkos::copysign(size[i], sign[i]); });
  }
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> abs(const Experimental::basic_simd<T, Abi>& x) {
  if constexpr (std::is_floating_point_v<T>) return Kokkos::copysign(x, 0);
  else if constexpr (std::is_signed_v<T>) return Kokkos::max(x, -x);
  else return x;
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> fma(
    const Experimental::basic_simd<T, Abi>& x, const std::type_identity_t<Experimental::basic_simd<T, Abi>>& y,
    const std::type_identity_t<Experimental::basic_simd<T, Abi>>& z) {
  using Simd = Experimental::basic_simd<T, Abi>;
  using Native = granum::detail::Instructions<T, Abi::impl_count>;
  if constexpr (std::is_integral_v<T>) return x * y + z;
  else if constexpr (requires { &Native::fma; })
    return Simd::impl_from(Native::fma(x.impl_lanes, y.impl_lanes, z.impl_lanes));
  else return Simd([&](std::size_t i) { return Kokkos::fma(x[i], y[i], z[i]); });
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> hypot(const Experimental::basic_simd<T, Abi>& x,
                                                                   const Experimental::basic_simd<T, Abi>& y,
                                                                   const Experimental::basic_simd<T, Abi>& z) {
  return Experimental::basic_simd<T, Abi>([&](std::size_t i) { return Kokkos::hypot(x[i], y[i], z[i]); });
}

// Integers give doubles, as they do in <cmath>.
#define GRANUM_OF_ONE(name, of_lane)                                                                         \
  template <class T, class Abi>                                                                              \
  KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<granum::detail::Computed<T>, Abi> name(               \
      const Experimental::basic_simd<T, Abi>& x) {                                                           \
    using Result = Experimental::basic_simd<granum::detail::Computed<T>, Abi>;                               \
    using Native = granum::detail::Instructions<granum::detail::Computed<T>, Abi::impl_count>;               \
    if constexpr (requires { &Native::name; }) return Result::impl_from(Native::name(Result(x).impl_lanes)); \
    else return Result([&](std::size_t i) { return Kokkos::of_lane(x[i]); });                                \
  }                                                                                                          \
  namespace Experimental {                                                                                   \
  using Kokkos::name;                                                                                        \
  }
#define GRANUM_UNARY(name) GRANUM_OF_ONE(name, name)
#define GRANUM_BINARY(name)                                                                                         \
  template <class T, class Abi>                                                                                     \
  KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> name(                                                \
      const Experimental::basic_simd<T, Abi>& x, const std::type_identity_t<Experimental::basic_simd<T, Abi>>& y) { \
    return Experimental::basic_simd<T, Abi>([&](std::size_t i) { return Kokkos::name(x[i], y[i]); });               \
  }                                                                                                                 \
  namespace Experimental {                                                                                          \
  using Kokkos::name;                                                                                               \
  }

GRANUM_OF_ONE(round, nearbyint)  // Halves go to even, as in Kokkos and in the processors.
GRANUM_UNARY(floor)
GRANUM_UNARY(ceil)
GRANUM_UNARY(trunc)
GRANUM_UNARY(sqrt)
GRANUM_UNARY(cbrt)
GRANUM_UNARY(exp)
GRANUM_UNARY(exp2)
GRANUM_UNARY(expm1)
GRANUM_UNARY(log)
GRANUM_UNARY(log2)
GRANUM_UNARY(log10)
GRANUM_UNARY(log1p)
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
GRANUM_BINARY(pow)
GRANUM_BINARY(hypot)
GRANUM_BINARY(atan2)

#undef GRANUM_OF_ONE
#undef GRANUM_UNARY
#undef GRANUM_BINARY

namespace Experimental {
using Kokkos::abs, Kokkos::copysign, Kokkos::fma, Kokkos::max, Kokkos::min;
}

}  // namespace Kokkos
