// When one View may be seen as another: what the types settle, and what is left for run time.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/view/mapping.hpp>
#include <granum/view/traits.hpp>

#include <type_traits>

namespace granum::detail {

// With `always`, `From` must also fix each extent that `To` fixes.
template <class To, class From>
constexpr bool static_extents_agree(bool always) {
  for (std::size_t r = To::rank_dynamic; r != To::rank; ++r)
    if (To::static_extent(r) != From::static_extent(r) && (always || From::static_extent(r) != 0)) return false;
  return true;
}

template <class To, class From>
concept LayoutConverts = std::is_same_v<typename To::array_layout, typename From::array_layout> ||
                         std::is_same_v<typename To::array_layout, Kokkos::LayoutStride> ||
                         (Dense<typename To::array_layout> &&
                          (To::rank <= 1 || std::is_same_v<typename From::array_layout, Kokkos::LayoutStride>));

// Both are ViewTraits.
template <class To, class From>
concept ViewConverts =
    To::rank == From::rank &&
    (std::is_same_v<typename To::value_type, typename From::value_type> ||
     std::is_same_v<typename To::value_type,
                    const typename From::value_type>)&&space_assignable<typename To::memory_space,
                                                                        typename From::memory_space> &&
    LayoutConverts<To, From> && static_extents_agree<typename To::dimension, typename From::dimension>(false);

struct Mismatch {
  const char* quantity = nullptr;  // null if there is none
  int dimension = 0;
  std::size_t needed = 0, found = 0;
};

// The first thing about `from` that mapping `to`, made from it, could not take over. Empty Views always fit.
template <bool check_strides, class Layout, class Extents, class Dimensions>
KOKKOS_FORCEINLINE_FUNCTION constexpr Mismatch mismatch(const Mapping<Layout, Extents, Dimensions>& to,
                                                        const Geometry& from) {
  Mismatch first;
  for (int r = int(Extents::rank) - 1; r >= 0; --r) {
    if (from.extent[r] == 0) return {};
    if (check_strides && from.extent[r] > 1 && to.stride(r) != from.stride[r])
      first = {"stride", r, to.stride(r), from.stride[r]};
    if (to.extent(r) != from.extent[r]) first = {"extent", r, to.extent(r), from.extent[r]};
  }
  return first;
}

template <class To, class From>
inline constexpr bool strides_need_check = !std::is_same_v<typename To::array_layout, Kokkos::LayoutStride> &&
                                           std::is_same_v<typename From::array_layout, Kokkos::LayoutStride>;

}  // namespace granum::detail

namespace Kokkos {

template <class To, class From>
inline constexpr bool is_always_assignable_v = [] {
  using A = typename std::remove_cvref_t<To>::traits;
  using B = typename std::remove_cvref_t<From>::traits;
  if constexpr (granum::detail::ViewConverts<A, B>)
    return granum::detail::static_extents_agree<typename A::dimension, typename B::dimension>(true);
  else return false;
}();
template <class To, class From>
struct is_always_assignable : std::bool_constant<is_always_assignable_v<To, From>> {};

template <class... To, class... From>
KOKKOS_FUNCTION constexpr bool is_assignable(const View<To...>& /*to*/, [[maybe_unused]] const View<From...>& from) {
  namespace detail = granum::detail;
  using A = ViewTraits<To...>;
  using B = ViewTraits<From...>;
  if constexpr (detail::ViewConverts<A, B>) {
    const detail::Geometry geometry = detail::geometry_of(from.impl_mapping());
    const detail::Mapping<typename A::array_layout, typename A::dimension> mapping(geometry);
    return detail::mismatch<detail::strides_need_check<A, B>>(mapping, geometry).quantity == nullptr;
  } else {
    return false;
  }
}

}  // namespace Kokkos
