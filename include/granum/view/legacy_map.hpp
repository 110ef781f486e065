// What View::impl_map() returns: the members of Kokkos 4's mapping with which EKAT slices a View by hand.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/view/mapping.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail::exposed {

template <class Pointer, class Layout, class Map>
struct LegacyMap {
  static constexpr std::size_t padded = std::is_same_v<Layout, Kokkos::LayoutLeft> ? 1 : 0;

  struct Offset {
    Map mapping;
    std::size_t m_stride;  // of the dimension `padded`

    // Indices beyond the rank add nothing.
    template <class... Indices>
    KOKKOS_FORCEINLINE_FUNCTION std::size_t operator()(Indices... indices) const {
      std::size_t offset = 0, r = 0;
      ((offset += std::size_t(indices) * (r == padded ? m_stride : mapping.stride(r)), ++r), ...);
      return offset;
    }
  };

  KOKKOS_FORCEINLINE_FUNCTION LegacyMap(Pointer first, const Map& mapping)
      : data(first), m_impl_offset{mapping, mapping.stride(padded)} {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION auto& reference(Indices... indices) const {
    return data[m_impl_offset(indices...)];
  }

  KOKKOS_FORCEINLINE_FUNCTION std::size_t stride_0() const { return m_impl_offset(1); }

  // With the stride that the client has set.
  KOKKOS_FUNCTION Map edited_mapping() const {
    Geometry geometry = geometry_of(m_impl_offset.mapping);
    geometry.stride[padded] = m_impl_offset.m_stride;
    const Map edited = mapping_with_gaps<Layout, Map>(geometry);
    if (geometry.extent[padded] > 1 && edited.stride(padded) != m_impl_offset.m_stride)
      Kokkos::abort("Kokkos::View: a View of this type cannot hold the stride that was set through impl_map()");
    return edited;
  }

  Pointer data;
  Offset m_impl_offset;
};

}  // namespace granum::detail::exposed
