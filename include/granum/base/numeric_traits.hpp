// std::numeric_limits as one constant a trait, which kernels may read. A trait that a type lacks has no `value`.
#pragma once

#include <granum/base/half.hpp>

#include <limits>
#include <type_traits>

namespace granum::detail {

template <class T>
concept RealNumber = std::is_floating_point_v<T> || is_float16<std::remove_cv_t<T>>;
template <class T>
concept Number = RealNumber<T> || std::is_integral_v<T>;

}  // namespace granum::detail

// Defined in Experimental, where clients specialise them.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define GRANUM_TRAIT(name, Kind, member)                                            \
  namespace Experimental {                                                          \
  template <class T>                                                                \
  struct name {};                                                                   \
  template <granum::detail::Kind T>                                                 \
  struct name<T> {                                                                  \
    static constexpr auto value = std::numeric_limits<std::remove_cv_t<T>>::member; \
  };                                                                                \
  template <class T>                                                                \
  inline constexpr auto name##_v = name<T>::value;                                  \
  }                                                                                 \
  using Experimental::name;                                                         \
  using Experimental::name##_v
// NOLINTEND(bugprone-macro-parentheses)

namespace Kokkos {

GRANUM_TRAIT(infinity, RealNumber, infinity());
GRANUM_TRAIT(finite_min, Number, lowest());
GRANUM_TRAIT(finite_max, Number, max());
GRANUM_TRAIT(epsilon, RealNumber, epsilon());
GRANUM_TRAIT(round_error, RealNumber, round_error());
GRANUM_TRAIT(norm_min, RealNumber, min());
GRANUM_TRAIT(denorm_min, RealNumber, denorm_min());
GRANUM_TRAIT(quiet_NaN, RealNumber, quiet_NaN());
GRANUM_TRAIT(signaling_NaN, RealNumber, signaling_NaN());
GRANUM_TRAIT(digits, Number, digits);
GRANUM_TRAIT(digits10, Number, digits10);
GRANUM_TRAIT(radix, Number, radix);
GRANUM_TRAIT(max_digits10, RealNumber, max_digits10);
GRANUM_TRAIT(min_exponent, RealNumber, min_exponent);
GRANUM_TRAIT(min_exponent10, RealNumber, min_exponent10);
GRANUM_TRAIT(max_exponent, RealNumber, max_exponent);
GRANUM_TRAIT(max_exponent10, RealNumber, max_exponent10);

}  // namespace Kokkos

#undef GRANUM_TRAIT
