// Recognises and builds types shaped like std::mdspan, without including any.
#pragma once

#include <granum/view/mapping.hpp>

#include <array>
#include <type_traits>
#include <utility>

namespace granum::detail {

template <class M>
concept MdspanShaped = requires(const M& span) {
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

// A strided mapping takes the strides and a padded one the second-smallest; the caller checks what comes out.
template <class M, class T, std::size_t... dimension>
KOKKOS_FUNCTION constexpr M make_mdspan(T* data, [[maybe_unused]] const Geometry& geometry,
                                        [[maybe_unused]] std::size_t pitch, std::index_sequence<dimension...>) {
  using Map = typename M::mapping_type;
  using Index = typename M::index_type;
  using Strides = std::array<Index, sizeof...(dimension)>;
  const typename M::extents_type extents{Index(geometry.extent[dimension])...};
  if constexpr (std::is_constructible_v<Map, decltype(extents), Strides>)
    return M(data, Map(extents, Strides{Index(geometry.stride[dimension])...}));
  else if constexpr (sizeof...(dimension) > 1 && std::is_constructible_v<Map, decltype(extents), Index>)
    return M(data, Map(extents, Index(pitch)));
  else return M(data, Map(extents));
}

}  // namespace granum::detail
