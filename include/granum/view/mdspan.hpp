// Views as mdspans: the natural Kokkos::mdspan, and any other type shaped like std::mdspan.
#pragma once

#include <granum/view/conversion.hpp>
#include <granum/view/mapping.hpp>
#include <mdspan/mdspan.hpp>

#include <array>
#include <type_traits>
#include <utility>

namespace granum::detail {

template <class Layout>
using natural_layout_t =
    std::conditional_t<std::is_same_v<Layout, Kokkos::LayoutLeft>, Kokkos::Experimental::layout_left_padded<>,
                       std::conditional_t<std::is_same_v<Layout, Kokkos::LayoutRight>,
                                          Kokkos::Experimental::layout_right_padded<>, Kokkos::layout_stride>>;

template <class ViewExtents>
struct NaturalExtents;
template <std::size_t... fixed>
struct NaturalExtents<Extents<0, fixed...>> {
  using type = Kokkos::extents<std::size_t, fixed...>;
};
template <unsigned dynamic, std::size_t... fixed>
  requires(dynamic > 0)
struct NaturalExtents<Extents<dynamic, fixed...>>
    : NaturalExtents<Extents<dynamic - 1, Kokkos::dynamic_extent, fixed...>> {};

template <class Natural, class Layout, class Extents, std::size_t... dimension>
KOKKOS_FUNCTION constexpr Natural natural_mapping(
    [[maybe_unused]] const Mapping<Layout, Extents, std::index_sequence<dimension...>>& map) {
  static_assert(!ClientLayout<Layout>, "Kokkos::View: a layout of the program's own has no mdspan");
  constexpr std::size_t rank = sizeof...(dimension);
  [[maybe_unused]] const typename Natural::extents_type extents{map.extent(dimension)...};
  if constexpr (rank == 0) return Natural();
  else if constexpr (!Dense<Layout>) return Natural(Kokkos::mdspan_non_standard, extents, {map.stride(dimension)...});
  else if constexpr (rank == 1) return Natural(extents);
  else return Natural(extents, map.stride(std::is_same_v<Layout, Kokkos::LayoutLeft> ? 1 : rank - 2));
}

template <class M>
inline constexpr bool is_kokkos_mdspan = false;
template <class... Arguments>
inline constexpr bool is_kokkos_mdspan<Kokkos::mdspan<Arguments...>> = true;

// Views have these members too, but own their memory.
template <class M>
concept MdspanShaped = !requires { typename M::memory_space; } && requires(const M& span) {
  typename M::mapping_type;
  typename M::extents_type;
  span.data_handle();
  span.mapping();
};

template <class M, std::size_t... dimension>
KOKKOS_FUNCTION constexpr Geometry geometry_of_mdspan([[maybe_unused]] const M& span,
                                                      std::index_sequence<dimension...>) {
  return {{std::size_t(span.extent(dimension))...}, {std::size_t(span.stride(dimension))...}};
}

template <class Map, std::size_t... dimension>
KOKKOS_FUNCTION constexpr Geometry geometry_of_mapping([[maybe_unused]] const Map& map,
                                                       std::index_sequence<dimension...>) {
  return {{map.extents().extent(dimension)...}, {map.stride(dimension)...}};
}

// A strided mapping takes the strides and a padded one the second-smallest; the caller checks what comes out.
template <class M, class View, std::size_t... dimension>
KOKKOS_FUNCTION constexpr typename M::mapping_type foreign_mapping([[maybe_unused]] const View& view,
                                                                   std::index_sequence<dimension...>) {
  using Map = typename M::mapping_type;
  using Index = typename M::index_type;
  using Strides = std::array<Index, sizeof...(dimension)>;
  constexpr bool is_left = std::is_same_v<typename View::array_layout, Kokkos::LayoutLeft>;
  const typename M::extents_type extents{Index(view.extent(dimension))...};
  if constexpr (std::is_constructible_v<Map, decltype(extents), Strides>)
    return Map(extents, Strides{Index(view.stride(dimension))...});
  else if constexpr (sizeof...(dimension) > 1 && std::is_constructible_v<Map, decltype(extents), Index>)
    return Map(extents, Index(view.stride(is_left ? 1 : sizeof...(dimension) - 2)));
  else return Map(extents);
}

template <class M, class View, class Dimensions>
KOKKOS_FUNCTION constexpr typename M::mapping_type mapping_for(const View& view, Dimensions dimensions) {
  if constexpr (is_kokkos_mdspan<M>) return typename M::mapping_type(view.mapping());
  else return detail::foreign_mapping<M>(view, dimensions);
}

template <class M, class View, class Dimensions>
KOKKOS_FUNCTION M convert_to_mdspan(const View& view, Dimensions dimensions) {
  M span(view.data(), detail::mapping_for<M>(view, dimensions));
  if (detail::mismatch<true>(view.impl_mapping(), detail::geometry_of_mdspan(span, dimensions)).quantity != nullptr)
    Kokkos::abort("Kokkos::View: the mdspan's layout cannot express this View's extents and strides");
  return span;
}

}  // namespace granum::detail
