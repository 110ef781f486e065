// Slices of a View.
#pragma once

#include <granum/base/pair.hpp>
#include <granum/view/view.hpp>

#include <initializer_list>
#include <type_traits>
#include <utility>

namespace Kokkos {

struct ALL_t {
  KOKKOS_FUNCTION constexpr ALL_t operator()() const { return {}; }
  KOKKOS_FUNCTION constexpr bool operator==(const ALL_t&) const { return true; }
};

inline constexpr ALL_t ALL{};

}  // namespace Kokkos

namespace granum::detail {

enum class SliceKind { index, range, all };

template <class T>
inline constexpr SliceKind slice_kind = std::is_same_v<std::remove_cvref_t<T>, Kokkos::ALL_t>        ? SliceKind::all
                                        : std::is_convertible_v<T, std::size_t> || std::is_enum_v<T> ? SliceKind::index
                                                                                                     : SliceKind::range;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr Slice slice_from([[maybe_unused]] const T& slice,
                                                       [[maybe_unused]] std::size_t extent) {
  if constexpr (slice_kind<T> == SliceKind::all) return {0, extent, true};
  else if constexpr (slice_kind<T> == SliceKind::index) return {std::size_t(slice), std::size_t(slice) + 1, false};
  else if constexpr (requires { slice.first; }) return {std::size_t(slice.first), std::size_t(slice.second), true};
  else return {std::size_t(slice.begin()[0]), std::size_t(slice.begin()[1]), true};
}

// What the slices' types say about the result.
struct SubviewShape {
  unsigned rank = 0, dynamic = 0;
  std::size_t fixed[max_rank]{};
  bool stays_left = true, stays_right = true;
};

// A dense layout survives if the fastest dimension is kept, and either at most one other is, whose stride becomes the
// pitch, or the kept dimensions are the fastest ones and only the slowest of them is cut. As in Kokkos, LayoutLeft may
// have its fastest one cut as well.
constexpr bool stays_dense(const SliceKind* kinds, int count, int kept, bool from_left) {
  const auto kind = [=](int position) { return kinds[from_left ? position : count - 1 - position]; };
  if (kept == 0) return true;
  if (kind(0) == SliceKind::index) return false;
  if (kept <= 2) return true;
  for (int position = from_left ? 1 : 0; position < kept - 1; ++position)
    if (kind(position) != SliceKind::all) return false;
  return kind(kept - 1) != SliceKind::index;
}

template <class Extents, SliceKind... kind>
constexpr SubviewShape subview_shape() {
  constexpr int count = sizeof...(kind);
  const SliceKind kinds[count + 1]{kind...};
  SubviewShape shape;
  for (int r = 0; r < count; ++r) {
    if (kinds[r] == SliceKind::index) continue;
    shape.fixed[shape.rank++] = Extents::static_extent(r);
    // Run-time extents come first, so one makes all before it run-time too.
    if (kinds[r] == SliceKind::range || r < int(Extents::rank_dynamic)) shape.dynamic = shape.rank;
  }
  shape.stays_left = stays_dense(kinds, count, int(shape.rank), true);
  shape.stays_right = stays_dense(kinds, count, int(shape.rank), false);
  return shape;
}

template <class Parent, class... Slices>
struct Subview {
  using Traits = typename Parent::traits;
  static_assert(sizeof...(Slices) == Traits::rank, "subview requires one argument for each source View rank");

  static constexpr SubviewShape shape = subview_shape<typename Traits::dimension, slice_kind<Slices>...>();

  template <std::size_t... r>
  static auto extents(std::index_sequence<r...>) -> Extents<shape.dynamic, shape.fixed[shape.dynamic + r]...>;

  using ParentLayout = typename Traits::array_layout;
  static constexpr bool keeps_layout = (std::is_same_v<ParentLayout, Kokkos::LayoutLeft> && shape.stays_left) ||
                                       (std::is_same_v<ParentLayout, Kokkos::LayoutRight> && shape.stays_right);

  using type =
      Kokkos::View<data_type_t<typename Traits::value_type,
                               decltype(extents(std::make_index_sequence<shape.rank - shape.dynamic>{}))>,
                   std::conditional_t<keeps_layout, ParentLayout, Kokkos::LayoutStride>, typename Traits::device_type,
                   Kokkos::MemoryTraits<(Traits::memory_traits::impl_value & ~unsigned(Kokkos::Aligned))>>;

  KOKKOS_FORCEINLINE_FUNCTION static type of(const Parent& parent, const Slices&... arguments) {
    return cut(parent, std::index_sequence_for<Slices...>{}, arguments...);
  }

 private:
  template <std::size_t... r>
  KOKKOS_FORCEINLINE_FUNCTION static type cut(const Parent& parent, std::index_sequence<r...>,
                                              const Slices&... arguments) {
    [[maybe_unused]] const Slice slices[sizeof...(r) + 1]{slice_from(arguments, parent.extent(r))...};
    Geometry kept{};
    [[maybe_unused]] int rank = 0;
    ((slices[r].is_range
          ? (kept.extent[rank] = slices[r].last - slices[r].first, kept.stride[rank++] = parent.stride(r))
          : 0),
     ...);

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    constexpr bool always_check = true;
#else
    constexpr bool always_check = false;
#endif
    if ((always_check || parent.impl_track().counts_copies()) && !(fits(slices[r], parent.extent(r)) && ...) &&
        parent.size() != 0) {
      KOKKOS_IF_ON_HOST((fail_subview_bounds(parent.impl_strided(), slices);))
      KOKKOS_IF_ON_DEVICE((Kokkos::abort("A kernel takes a subview beyond a View's extents. Known as: "
                                         "Kokkos::subview bounds error (label=\"**UNAVAILABLE**\")");))
    }
    const std::size_t offset = (std::size_t{0} + ... + (slices[r].first * parent.stride(r)));
    return type(parent.data() + offset, mapping_with_gaps<typename type::array_layout, typename type::map_type>(kept),
                parent.impl_track());
  }

  KOKKOS_FORCEINLINE_FUNCTION static bool fits(const Slice& slice, std::size_t extent) {
    return slice.first == slice.last || (slice.first < slice.last && slice.last <= extent);
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <class Parent, class... Slices>
using Subview = typename granum::detail::Subview<Parent, Slices...>::type;

template <class DataType, class... Properties, class... Slices>
KOKKOS_FORCEINLINE_FUNCTION auto subview(const View<DataType, Properties...>& parent, Slices... slices) {
  return granum::detail::Subview<View<DataType, Properties...>, Slices...>::of(parent, slices...);
}

}  // namespace Kokkos
