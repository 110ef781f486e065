// Kokkos::Experimental::basic_simd, and choosing between two of them by a mask.
#pragma once

#include <granum/base/half.hpp>
#include <granum/base/reduction_identity.hpp>
#include <granum/simd/transfers.hpp>

#include <limits>

namespace granum::detail {

template <class From, class To>
inline constexpr bool keeps_every_value =
    std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits &&
    (std::is_integral_v<From> || std::is_floating_point_v<To>)&&(std::is_unsigned_v<From> || std::is_signed_v<To>);

}  // namespace granum::detail

namespace Kokkos::Experimental {

// Aligned accesses are no faster than unaligned ones to the same address, so the flags change nothing.
template <class... Flags>
struct simd_flags {};
struct simd_alignment_vector_aligned {};
using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default{};
inline constexpr vector_aligned_tag simd_flag_aligned{};

template <class T, class Abi>
class basic_simd {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "the lanes of a simd type are integers, float or double");
  static constexpr int count = Abi::impl_count;
  using Lanes = granum::detail::Lanes<T, count>;
  using Transfers = granum::detail::Transfers<T, Abi>;

 public:
  using value_type = T;
  using abi_type = Abi;
  using mask_type = basic_simd_mask<T, Abi>;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t size() { return count; }

  basic_simd() = default;
  template <class U>
    requires std::is_convertible_v<const U&, T>
  KOKKOS_FORCEINLINE_FUNCTION basic_simd(const U& value)
      : impl_lanes(granum::detail::broadcast(T(value), std::make_index_sequence<count>{})) {}
  template <granum::detail::LaneGenerator<T> G>
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd(G&& generator)  // NOLINT(*-forwarding-reference-overload)
      : impl_lanes(granum::detail::generated_values<T>(generator, std::make_index_sequence<count>{})) {}
  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION explicit(!granum::detail::keeps_every_value<U, T>)
      basic_simd(const basic_simd<U, Abi>& other)
      : impl_lanes(granum::detail::converted<T, U, count>(other.impl_lanes)) {}

  // The pointer is deduced, since a literal zero is a value to broadcast.
  template <granum::detail::Arithmetic U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd(const U* from, simd_flags<Flags...> = {})
      : impl_lanes(Transfers::load(from)) {}
  template <granum::detail::Arithmetic U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION basic_simd(const U* from, const mask_type& mask, simd_flags<Flags...> = {})
      : impl_lanes(Transfers::load(from, mask)) {}

  KOKKOS_FORCEINLINE_FUNCTION static basic_simd impl_from(const Lanes& lanes) {
    basic_simd result;
    result.impl_lanes = lanes;
    return result;
  }

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    impl_lanes = Transfers::load(from);
  }
  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    Transfers::store(to, impl_lanes);
  }

  KOKKOS_FORCEINLINE_FUNCTION T operator[](std::size_t i) const { return impl_lanes[i]; }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator+() const { return *this; }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator-() const { return impl_from(-impl_lanes); }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator~() const { return impl_from(~impl_lanes); }

#define GRANUM_ARITHMETIC(op, Right, right)                                                 \
  KOKKOS_FORCEINLINE_FUNCTION friend basic_simd operator op(const basic_simd& a, Right b) { \
    return impl_from(a.impl_lanes op right);                                                \
  }                                                                                         \
  KOKKOS_FORCEINLINE_FUNCTION basic_simd& operator op##=(Right b) { return *this = *this op b; }
#define GRANUM_LANEWISE(op) GRANUM_ARITHMETIC(op, const basic_simd&, b.impl_lanes)
#define GRANUM_COMPARISON(op)                                                                          \
  KOKKOS_FORCEINLINE_FUNCTION friend mask_type operator op(const basic_simd& a, const basic_simd& b) { \
    return mask_type::impl_from(a.impl_lanes op b.impl_lanes);                                         \
  }
  GRANUM_LANEWISE(+)
  GRANUM_LANEWISE(-)
  GRANUM_LANEWISE(*)
  GRANUM_LANEWISE(/)
  GRANUM_LANEWISE(%)
  GRANUM_LANEWISE(&)
  GRANUM_LANEWISE(|)
  GRANUM_LANEWISE(^)
  GRANUM_LANEWISE(<<)
  GRANUM_LANEWISE(>>)
  GRANUM_ARITHMETIC(<<, int, b)
  GRANUM_ARITHMETIC(>>, int, b)
  GRANUM_COMPARISON(==)
  GRANUM_COMPARISON(!=)
  GRANUM_COMPARISON(<)
  GRANUM_COMPARISON(<=)
  GRANUM_COMPARISON(>)
  GRANUM_COMPARISON(>=)
#undef GRANUM_ARITHMETIC
#undef GRANUM_LANEWISE
#undef GRANUM_COMPARISON

  alignas(count * sizeof(T)) Lanes impl_lanes;
};

template <class T, int count = 0>
using simd = basic_simd<T, granum::detail::SimdAbi<T, count>>;

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(const std::type_identity_t<basic_simd_mask<T, Abi>>& mask,
                                                         const basic_simd<T, Abi>& yes, const basic_simd<T, Abi>& no) {
  if constexpr (granum::detail::is_vector<T, Abi::impl_count>)
    return basic_simd<T, Abi>::impl_from(mask.impl_lanes ? yes.impl_lanes : no.impl_lanes);
  else return basic_simd<T, Abi>([&](std::size_t i) { return mask[i] ? yes[i] : no[i]; });
}

template <granum::detail::Arithmetic T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T condition(bool flag, const T& yes, const T& no) {
  return flag ? yes : no;
}

}  // namespace Kokkos::Experimental

template <class T, class Abi>
struct Kokkos::reduction_identity<Kokkos::Experimental::basic_simd<T, Abi>> {
  KOKKOS_FUNCTION static Experimental::basic_simd<T, Abi> sum() { return 0; }
  KOKKOS_FUNCTION static Experimental::basic_simd<T, Abi> prod() { return 1; }
};
