// Layouts that clients define, by specialising Kokkos::Impl::ViewOffset.
#pragma once

#include <granum/view/mapping.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::Impl {

template <class Dimension, class Layout, class Enable = void>
struct ViewOffset;

// Named in clients' specialisations, for subviews. Here a subview of such a layout is a LayoutStride View instead.
template <unsigned parent_rank, unsigned rank>
struct SubviewExtents;

}  // namespace Kokkos::Impl

namespace granum::detail {

// The `Dimension` that a ViewOffset holds.
template <class Extents>
struct NumberedExtents {
  static constexpr unsigned rank = Extents::rank, rank_dynamic = Extents::rank_dynamic;

  std::size_t N0, N1, N2, N3, N4, N5, N6, N7;

  KOKKOS_FUNCTION constexpr NumberedExtents() : NumberedExtents(0, 0, 0, 0, 0, 0, 0, 0) {}
  KOKKOS_FUNCTION constexpr NumberedExtents(std::size_t n0, std::size_t n1, std::size_t n2, std::size_t n3,
                                            std::size_t n4, std::size_t n5, std::size_t n6, std::size_t n7)
      : N0(pick(0, n0)),
        N1(pick(1, n1)),
        N2(pick(2, n2)),
        N3(pick(3, n3)),
        N4(pick(4, n4)),
        N5(pick(5, n5)),
        N6(pick(6, n6)),
        N7(pick(7, n7)) {}

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    const std::size_t all[] = {N0, N1, N2, N3, N4, N5, N6, N7};
    return r < max_rank ? pick(r, all[r]) : 1;
  }

 private:
  KOKKOS_FUNCTION static constexpr std::size_t pick(std::size_t r, std::size_t given) {
    return Extents::static_extent(r) != 0 ? Extents::static_extent(r) : given_or_zero(given);
  }
};

template <ClientLayout Layout, class Extents, std::size_t... dimension>
class Mapping<Layout, Extents, std::index_sequence<dimension...>> {
  using Offset = Kokkos::Impl::ViewOffset<NumberedExtents<Extents>, Layout, void>;

 public:
  static constexpr bool is_irregular = !Offset::is_regular::value;

  Mapping() = default;
  KOKKOS_FUNCTION explicit Mapping(const Layout& layout) : offset_(std::integral_constant<unsigned, 0>{}, layout) {}
  KOKKOS_FUNCTION explicit Mapping(const std::size_t* extents) : Mapping(Layout(extents[dimension]...)) {}
  KOKKOS_FUNCTION explicit Mapping(const Geometry& geometry) : Mapping(geometry.extent) {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION std::size_t offset(Indices... indices) const {
    return offset_(std::size_t(indices)...);
  }
  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const { return offset_.m_dim.extent(r); }
  KOKKOS_FUNCTION std::size_t stride(std::size_t r) const {
    std::size_t strides[max_rank + 1]{};
    offset_.stride(strides);
    return r < max_rank ? strides[r] : 0;
  }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return offset_.span(); }
  KOKKOS_FUNCTION constexpr Layout layout() const { return offset_.layout(); }

 private:
  Offset offset_;
};

}  // namespace granum::detail
