// From indices to offsets. A mapping depends on the layout and the extents only.
#pragma once

#include <granum/runtime/strided.hpp>
#include <granum/view/extents.hpp>
#include <granum/view/layouts.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace granum::detail {

// Each specialisation is default-constructible, constructible from its layout and from a Geometry, and has `offset`,
// `extent`, `stride`, `span` and `layout`.
template <class Layout, class Extents, class Dimensions = std::make_index_sequence<Extents::rank>>
class Mapping;

KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t given_or_zero(std::size_t extent) {
  return extent == KOKKOS_INVALID_INDEX ? 0 : extent;
}

template <class Layout>
concept Dense = std::is_same_v<Layout, Kokkos::LayoutLeft> || std::is_same_v<Layout, Kokkos::LayoutRight>;

template <class Layout>
concept ClientLayout = !Dense<Layout> && !std::is_same_v<Layout, Kokkos::LayoutStride>;

// The fastest dimension has unit stride and may be padded; the others follow without gaps. Their strides are stored,
// since a kernel that multiplied the extents would have to keep the products in registers.
template <Dense Layout, class Extents, std::size_t... dimension>
class Mapping<Layout, Extents, std::index_sequence<dimension...>> {
  static constexpr std::size_t rank = Extents::rank, dynamic = Extents::rank_dynamic;
  static constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>, has_pitch = rank > 1;
  static constexpr std::size_t fastest = is_left || !has_pitch ? 0 : rank - 1;
  static constexpr std::size_t second = is_left || !has_pitch ? 1 : rank - 2;
  // A stride that is another one times a fixed extent is not worth a word, unless it comes before one that is.
  static constexpr std::size_t strides = !has_pitch                  ? 0
                                         : dynamic < 2               ? 1
                                         : is_left && dynamic < rank ? dynamic
                                                                     : rank - 1;

 public:
  KOKKOS_FORCEINLINE_FUNCTION constexpr Mapping() { set_pitch(Extents::static_extent(fastest)); }

  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Mapping(const std::size_t* extents) {
    for (std::size_t r = 0; r != dynamic; ++r) words_[r] = extents[r];
    set_pitch(extent(fastest));
  }

  KOKKOS_FUNCTION constexpr explicit Mapping(const Layout& layout) {
    for (std::size_t r = 0; r != dynamic; ++r) words_[r] = given_or_zero(layout.dimension[r]);
    // Clients edit the extents of a layout that they took from a View, and leave its stride as it was.
    const std::size_t pitch = given_or_zero(layout.stride);
    set_pitch(pitch > extent(fastest) ? pitch : extent(fastest));
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Mapping(const Geometry& geometry) : Mapping(geometry.extent) {
    set_pitch(geometry.stride[second]);
  }

  // Only impl_map() can leave gaps in LayoutRight's first dimension. A conversion refuses them, and a slice keeps them.
  KOKKOS_FORCEINLINE_FUNCTION constexpr void keep_gaps([[maybe_unused]] const Geometry& geometry) {
    if constexpr (!is_left && rank > 2 && strides == rank - 1)
      if (extent(0) > 1) words_[dynamic + strides - 1] = geometry.stride[0];
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t offset(Indices... indices) const {
    return (std::size_t{0} + ... + (std::size_t(indices) * fixed_stride<dimension>()));
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    if constexpr (dynamic > 0)
      if (r < dynamic) return words_[r];
    return Extents::static_extent(r);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t stride([[maybe_unused]] std::size_t r) const {
    std::size_t found = 0;
    ((found = r == dimension ? fixed_stride<dimension>() : found), ...);
    return found;
  }

  KOKKOS_FUNCTION constexpr std::size_t span() const {
    return ((extent(dimension) == 0) || ...) ? 0 : offset(extent(dimension) - 1 ...) + 1;
  }

  KOKKOS_FUNCTION constexpr Layout layout() const {
    Layout layout(extent(dimension)...);
    // Also without padding: clients shorten the extents of this, to wrap a block of the View.
    if constexpr (has_pitch) layout.stride = words_[dynamic];
    return layout;
  }

  // Lengthens long rows to a whole number of cache lines.
  constexpr void pad(std::size_t element_size) {
    constexpr std::size_t line = 64;
    const std::size_t per_line = line / element_size, length = extent(fastest);
    if (line % element_size == 0 && length > 4 * per_line && length + per_line > length)
      set_pitch((length + per_line - 1) / per_line * per_line);
  }

 private:
  template <std::size_t r>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t fixed_stride() const {
    constexpr std::size_t faster = is_left ? r - 1 : r + 1, steps_from_second = is_left ? r - second : second - r;
    if constexpr (r == fastest) return 1;
    else if constexpr (r == second || faster < dynamic) return words_[dynamic + steps_from_second];
    else return fixed_stride<faster>() * Extents::static_extent(faster);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr void set_pitch([[maybe_unused]] std::size_t pitch) {
    GRANUM_UNROLL
    for (std::size_t step = 0; step != strides; ++step) {
      words_[dynamic + step] = pitch;
      pitch *= extent(is_left ? second + step : second - step);
    }
  }

  // The run-time extents, then the strides from the second-fastest dimension on. The gdb script reads these.
  std::size_t words_[dynamic + strides > 0 ? dynamic + strides : 1]{};
};

template <class Extents, std::size_t... dimension>
class Mapping<Kokkos::LayoutStride, Extents, std::index_sequence<dimension...>> {
  static constexpr std::size_t rank = Extents::rank, dynamic = Extents::rank_dynamic;

 public:
  constexpr Mapping() = default;

  KOKKOS_FUNCTION constexpr explicit Mapping(const Kokkos::LayoutStride& layout)
      : Mapping(Geometry{{given_or_zero(layout.dimension[dimension])...}, {layout.stride[dimension]...}}) {}

  KOKKOS_FORCEINLINE_FUNCTION constexpr explicit Mapping([[maybe_unused]] const Geometry& geometry)
      : words_{geometry.stride[dimension]...} {
    for (std::size_t r = 0; r != dynamic; ++r) words_[rank + r] = geometry.extent[r];
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t offset(Indices... indices) const {
    return (std::size_t{0} + ... + (std::size_t(indices) * words_[dimension]));
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    if constexpr (dynamic > 0)
      if (r < dynamic) return words_[rank + r];
    return Extents::static_extent(r);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t stride([[maybe_unused]] std::size_t r) const {
    if constexpr (rank > 0)
      if (r < rank) return words_[r];
    return 0;
  }

  KOKKOS_FUNCTION constexpr std::size_t span() const {
    return ((extent(dimension) == 0) || ...) ? 0 : offset(extent(dimension) - 1 ...) + 1;
  }

  KOKKOS_FUNCTION constexpr Kokkos::LayoutStride layout() const {
    Kokkos::LayoutStride layout;
    ((layout.dimension[dimension] = extent(dimension), layout.stride[dimension] = stride(dimension)), ...);
    return layout;
  }

 private:
  // The strides, then the run-time extents.
  std::size_t words_[rank == 0 ? 1 : rank + dynamic]{};
};

template <class Layout, class Extents, std::size_t... dimension>
KOKKOS_FORCEINLINE_FUNCTION constexpr Geometry geometry_of(
    [[maybe_unused]] const Mapping<Layout, Extents, std::index_sequence<dimension...>>& mapping) {
  return {{mapping.extent(dimension)...}, {mapping.stride(dimension)...}};
}

template <class Layout, class Map>
KOKKOS_FORCEINLINE_FUNCTION constexpr Map mapping_with_gaps(const Geometry& geometry) {
  Map mapping(geometry);
  if constexpr (Dense<Layout>) mapping.keep_gaps(geometry);
  return mapping;
}

template <class Layout, class Extents, std::size_t... dimension>
KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t size_of(
    [[maybe_unused]] const Mapping<Layout, Extents, std::index_sequence<dimension...>>& mapping) {
  return (std::size_t{1} * ... * mapping.extent(dimension));
}

}  // namespace granum::detail
