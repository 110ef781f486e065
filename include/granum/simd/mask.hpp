// The widths of simd types, and Kokkos::Experimental::basic_simd_mask.
#pragma once

#include <granum/simd/lanes.hpp>
#include <granum/simd/neon.hpp>
#include <granum/simd/x86.hpp>

namespace Kokkos::Experimental {

namespace simd_abi {

template <int count>
struct fixed_size {
  static_assert(count > 0 && (count & (count - 1)) == 0, "the width of a simd type must be a power of two");
  static constexpr int impl_count = count;
};

using scalar = fixed_size<1>;

}  // namespace simd_abi

template <class T, class Abi>
class basic_simd;

}  // namespace Kokkos::Experimental

namespace granum::detail {

template <class T>
inline constexpr int host_width = register_bytes == 0 ? 1 : register_bytes / int(sizeof(T));

// With a GPU, the default type has to suit its kernels, in which each thread is a lane already.
#if defined(GRANUM_HAS_GPU)
template <class T>
inline constexpr int default_width = 1;
#else
template <class T>
inline constexpr int default_width = host_width<T>;
#endif

template <class T, int count>
using SimdAbi = Kokkos::Experimental::simd_abi::fixed_size<count == 0 ? default_width<T> : count>;

}  // namespace granum::detail

namespace Kokkos::Experimental {

template <class T, class Abi>
class basic_simd_mask {
  static constexpr int count = Abi::impl_count;
  using Lane = granum::detail::MaskLane<T>;
  using Lanes = granum::detail::Lanes<Lane, count>;

 public:
  using value_type = bool;
  using simd_type = basic_simd<T, Abi>;
  using abi_type = Abi;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t size() { return count; }

  basic_simd_mask() = default;
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd_mask(bool value)
      : impl_lanes(granum::detail::broadcast(Lane(value ? -1 : 0), std::make_index_sequence<count>{})) {}
  template <granum::detail::LaneGenerator<bool> G>
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd_mask(G&& generator)  // NOLINT(*-forwarding-reference-overload)
      : impl_lanes(granum::detail::generated_flags<Lane>(generator, std::make_index_sequence<count>{})) {}
  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask(const basic_simd_mask<U, Abi>& other)
      : impl_lanes(granum::detail::converted<Lane, granum::detail::MaskLane<U>, count>(other.impl_lanes)) {}

  // Compilers differ on whether a comparison's lanes are long or long long.
  template <class Flags>
  KOKKOS_FORCEINLINE_FUNCTION static basic_simd_mask impl_from(const Flags& flags) {
    basic_simd_mask mask;
    mask.impl_lanes = Lanes(flags);
    return mask;
  }

  KOKKOS_FORCEINLINE_FUNCTION bool operator[](std::size_t i) const { return impl_lanes[i] != 0; }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator!() const { return impl_from(~impl_lanes); }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator~() const { return !*this; }

#define GRANUM_LOGIC(op, lanes)                                                                                        \
  KOKKOS_FORCEINLINE_FUNCTION friend basic_simd_mask operator op(const basic_simd_mask& x, const basic_simd_mask& y) { \
    const Lanes &a = x.impl_lanes, &b = y.impl_lanes;                                                                  \
    return impl_from(lanes);                                                                                           \
  }
  GRANUM_LOGIC(&&, (a & b))
  GRANUM_LOGIC(&, (a & b))
  GRANUM_LOGIC(||, a | b)
  GRANUM_LOGIC(|, a | b)
  GRANUM_LOGIC(^, a ^ b)
  GRANUM_LOGIC(!=, a ^ b)
  GRANUM_LOGIC(==, ~(a ^ b))
  GRANUM_LOGIC(<, (~a & b))
  GRANUM_LOGIC(<=, ~a | b)
  GRANUM_LOGIC(>, (a & ~b))
  GRANUM_LOGIC(>=, a | ~b)
#undef GRANUM_LOGIC

  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask& operator&=(const basic_simd_mask& other) {
    return *this = *this & other;
  }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask& operator|=(const basic_simd_mask& other) {
    return *this = *this | other;
  }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask& operator^=(const basic_simd_mask& other) {
    return *this = *this ^ other;
  }

  alignas(count * sizeof(T)) Lanes impl_lanes;
};

template <class T, int count = 0>
using simd_mask = basic_simd_mask<T, granum::detail::SimdAbi<T, count>>;

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool any_of(const basic_simd_mask<T, Abi>& mask) {
  using Native = granum::detail::Instructions<granum::detail::MovedAs<T>, Abi::impl_count>;
  if constexpr (requires { &Native::mask_bits; }) {
    return Native::mask_bits(mask.impl_lanes) != 0;
  } else {
    granum::detail::MaskLane<T> any = 0;
    for (int i = 0; i < Abi::impl_count; ++i) any |= mask.impl_lanes[i];
    return any != 0;
  }
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool none_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(mask);
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool all_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(!mask);
}

// So that one template serves plain numbers too.
KOKKOS_FORCEINLINE_FUNCTION constexpr bool any_of(bool flag) { return flag; }
KOKKOS_FORCEINLINE_FUNCTION constexpr bool none_of(bool flag) { return !flag; }
KOKKOS_FORCEINLINE_FUNCTION constexpr bool all_of(bool flag) { return flag; }

}  // namespace Kokkos::Experimental
