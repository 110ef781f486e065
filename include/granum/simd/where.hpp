// Kokkos::Experimental::where: the lanes of a value that a mask picks.
#pragma once

#include <granum/simd/memory.hpp>
#include <granum/simd/reductions.hpp>

namespace Kokkos::Experimental {

template <class Mask, class Value>
class const_where_expression {
 public:
  KOKKOS_FORCEINLINE_FUNCTION const_where_expression(const Mask& mask, const Value& value)
      : mask_(mask), value_(value) {}

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    Experimental::simd_unchecked_store(value_, to, mask_);
  }
  template <class U, class Indices>
  KOKKOS_FORCEINLINE_FUNCTION void scatter_to(U* to, const Indices& indices) const {
    Experimental::unchecked_scatter_to(value_, to, mask_, indices);
  }

  KOKKOS_FORCEINLINE_FUNCTION const Mask& impl_mask() const { return mask_; }
  KOKKOS_FORCEINLINE_FUNCTION const Value& impl_value() const { return value_; }

 private:
  Mask mask_;
  const Value& value_;
};

template <class Mask, class Value>
class where_expression : public const_where_expression<Mask, Value> {
 public:
  KOKKOS_FORCEINLINE_FUNCTION where_expression(const Mask& mask, Value& value)
      : const_where_expression<Mask, Value>(mask, value), target_(value) {}

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION void operator=(const U& other) const {
    target_ = Experimental::condition(this->impl_mask(), Value(other), target_);
  }
  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) const {
    *this = Value(from, this->impl_mask());
  }
  template <class U, class Indices>
  KOKKOS_FORCEINLINE_FUNCTION void gather_from(const U* from, const Indices& indices) const {
    *this = Experimental::unchecked_gather_from<Value>(from, this->impl_mask(), indices);
  }

 private:
  Value& target_;
};

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const typename basic_simd<T, Abi>::mask_type& mask, basic_simd<T, Abi>& value) {
  return {mask, value};
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION const_where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const typename basic_simd<T, Abi>::mask_type& mask, const basic_simd<T, Abi>& value) {
  return {mask, value};
}

template <granum::detail::Arithmetic T>
KOKKOS_FORCEINLINE_FUNCTION where_expression<bool, T> where(bool flag, T& value) {
  return {flag, value};
}

template <class Mask, class Value, class Op = std::plus<>>
KOKKOS_FORCEINLINE_FUNCTION auto reduce(const const_where_expression<Mask, Value>& picked,
                                        typename Value::value_type identity = 0, Op op = {}) {
  return Experimental::reduce(picked.impl_value(), picked.impl_mask(), op, identity);
}

template <class Mask, class Value>
KOKKOS_FORCEINLINE_FUNCTION auto hmin(const const_where_expression<Mask, Value>& picked) {
  return Experimental::reduce_min(picked.impl_value(), picked.impl_mask());
}

template <class Mask, class Value>
KOKKOS_FORCEINLINE_FUNCTION auto hmax(const const_where_expression<Mask, Value>& picked) {
  return Experimental::reduce_max(picked.impl_value(), picked.impl_mask());
}

}  // namespace Kokkos::Experimental
