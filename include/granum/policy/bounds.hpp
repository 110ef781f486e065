// Converting a user's bounds to a policy's index type.
#pragma once

#include <granum/runtime/errors.hpp>

#include <type_traits>

namespace granum::detail {

template <class T>
constexpr bool is_negative([[maybe_unused]] T value) {
  if constexpr (std::is_signed_v<T>) return value < T(0);
  else return false;
}

// Aborts if the conversion would change the value. `dimension` is negative for a RangePolicy.
template <class Index, class Bound>
Index checked_bound(const Bound& bound, [[maybe_unused]] int dimension) {
  if constexpr (std::is_enum_v<Bound>) {
    return checked_bound<Index>(std::underlying_type_t<Bound>(bound), dimension);
  } else {
    const auto index = static_cast<Index>(bound);
    if constexpr (std::is_integral_v<Bound> && !std::is_same_v<Bound, Index>)
      if (static_cast<Bound>(index) != bound || is_negative(index) != is_negative(bound))
        fail_bound_conversion(dimension, bound);
    return index;
  }
}

}  // namespace granum::detail
