// Combining the lanes of a simd value.
#pragma once

#include <granum/simd/math.hpp>

#include <functional>

namespace granum::detail {

// How to combine whole simd values by `Op`, and its identity. Kernels may not call the standard's function objects.
template <class Op>
struct LaneJoin {};

struct Least {};
struct Greatest {};

#define GRANUM_LANE_JOIN(Op, combined, neutral)                                  \
  template <>                                                                    \
  struct LaneJoin<Op> {                                                          \
    template <class Simd>                                                        \
    KOKKOS_FORCEINLINE_FUNCTION static Simd join(const Simd& a, const Simd& b) { \
      return combined;                                                           \
    }                                                                            \
    template <class T>                                                           \
    KOKKOS_FORCEINLINE_FUNCTION static constexpr T identity() {                  \
      return Kokkos::reduction_identity<T>::neutral();                           \
    }                                                                            \
  }
GRANUM_LANE_JOIN(std::plus<>, a + b, sum);
GRANUM_LANE_JOIN(std::multiplies<>, (a * b), prod);
GRANUM_LANE_JOIN(std::bit_and<>, (a & b), band);
GRANUM_LANE_JOIN(std::bit_or<>, a | b, bor);
GRANUM_LANE_JOIN(std::bit_xor<>, a ^ b, bor);
GRANUM_LANE_JOIN(Least, Kokkos::min(a, b), min);
GRANUM_LANE_JOIN(Greatest, Kokkos::max(a, b), max);
#undef GRANUM_LANE_JOIN

template <class Op, class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION T joined_by_halves(const Kokkos::Experimental::basic_simd<T, Abi>& x) {
  constexpr int half = Abi::impl_count / 2;
  if constexpr (half == 0) {
    return x[0];
  } else {
    using Half = Kokkos::Experimental::simd<T, half>;
    const Half low([&](std::size_t i) { return x[i]; }), high([&](std::size_t i) { return x[half + i]; });
    return joined_by_halves<Op>(LaneJoin<Op>::join(low, high));
  }
}

template <class Op, class T>
concept WithIdentity = requires { LaneJoin<Op>::template identity<T>(); };

}  // namespace granum::detail

namespace Kokkos::Experimental {

GRANUM_MAY_CALL_HOST
template <class T, class Abi, class Op = std::plus<>>
  requires(granum::detail::WithIdentity<Op, T> || std::is_invocable_v<Op&, T, T>)
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& x, [[maybe_unused]] Op op = {}) {
  if constexpr (granum::detail::WithIdentity<Op, T>) {
    return granum::detail::joined_by_halves<Op>(x);
  } else {
    T result = x[0];
    for (std::size_t i = 1; i < x.size(); ++i) result = op(result, x[i]);
    return result;
  }
}

template <class T, class Abi, class Op>
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask,
                                     Op op, std::type_identity_t<T> identity) {
  if (Experimental::none_of(mask)) return identity;
  return Experimental::reduce(Experimental::condition(mask, x, basic_simd<T, Abi>(identity)), op);
}

template <class T, class Abi, granum::detail::WithIdentity<T> Op = std::plus<>>
KOKKOS_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask,
                                     Op op = {}) {
  const basic_simd<T, Abi> identity(granum::detail::LaneJoin<Op>::template identity<T>());
  return Experimental::reduce(Experimental::condition(mask, x, identity), op);
}

template <class T, class Abi, class... Mask>
KOKKOS_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& x, const Mask&... mask) {
  return Experimental::reduce(x, mask..., granum::detail::Least{});
}

template <class T, class Abi, class... Mask>
KOKKOS_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& x, const Mask&... mask) {
  return Experimental::reduce(x, mask..., granum::detail::Greatest{});
}

}  // namespace Kokkos::Experimental
