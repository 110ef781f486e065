// Kokkos::Experimental::OffsetView: a View whose indices begin anywhere.
#pragma once

#include <granum/base/array.hpp>
#include <granum/containers/errors.hpp>
#include <granum/containers/view_adaptor.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/view/subview.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace granum::detail {

// One index for each dimension, from a list in braces or an Array. Takes any length, so that a wrong one is reported.
struct IndexList {
  template <class... Indices>
    requires(sizeof...(Indices) <= max_rank && (std::is_convertible_v<Indices, std::int64_t> && ...))
  KOKKOS_FUNCTION IndexList(Indices... given) : indices{std::int64_t(given)...}, count(sizeof...(Indices)) {}

  template <class List>
    requires requires(const List& list) { list.size(); }
  KOKKOS_FUNCTION IndexList(const List& list) : indices{}, count(list.size()) {
    for (std::size_t r = 0; r < count && r < max_rank; ++r) {
      if constexpr (requires { list[r]; }) indices[r] = list[r];
      else indices[r] = list.begin()[r];
    }
  }

  std::int64_t indices[max_rank];
  std::size_t count;
};

// The first and the last index of a dimension.
struct IndexRange {
  IndexRange() = default;
  template <class First, class Last>
  IndexRange(First first, Last last)
      : begin(std::int64_t(first)), end(std::int64_t(std::uint64_t(last) + 1)), count(1) {}
  template <class Pair>
    requires requires(const Pair& range) { range.second; }
  IndexRange(const Pair& range) : IndexRange(range.first, range.second) {}

  std::int64_t begin = 0, end = 0;
  std::size_t count = 0;  // zero if not given
};

}  // namespace granum::detail

namespace Kokkos::Experimental {

using index_list_type = std::initializer_list<std::int64_t>;

template <class DataType, class... Properties>
class OffsetView
    : public granum::detail::ViewAdaptor<ViewTraits<DataType, Properties...>, View<DataType, Properties...>> {
  using Traits = ViewTraits<DataType, Properties...>;
  using Stored = View<DataType, Properties...>;
  using Base = granum::detail::ViewAdaptor<Traits, Stored>;
  using List = granum::detail::IndexList;
  using Range = granum::detail::IndexRange;

  template <class Data>
  using With =
      OffsetView<Data, typename Traits::array_layout, typename Traits::device_type, typename Traits::memory_traits>;

 public:
  using typename Base::pointer_type;
  using typename Base::reference_type;
  using array_layout = typename Traits::array_layout;
  static constexpr granum::detail::RankConstant<Traits::rank> rank{};
  static constexpr unsigned Rank = Traits::rank;
  using begins_type = Array<std::int64_t, Rank>;
  using view_type = typename Stored::type;

  using type = With<typename Traits::data_type>;
  using array_type = type;
  using const_type = With<typename Traits::const_data_type>;
  using non_const_type = With<typename Traits::non_const_data_type>;
  template <class Memory>
  using impl_in = OffsetView<typename Traits::non_const_data_type, array_layout, Memory>;
  using host_mirror_type = impl_in<typename Traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  OffsetView() = default;

  // ---- Allocating. `where` is a label or view_alloc's options, and each range includes its last index.

  template <class Where>
    requires(granum::detail::LabelLike<const Where&> || requires { Where::has_label; })
  explicit OffsetView(const Where& where, Range r0, Range r1 = {}, Range r2 = {}, Range r3 = {}, Range r4 = {},
                      Range r5 = {}, Range r6 = {}, Range r7 = {}) {
    List first, last;
    for (const Range& range : {r0, r1, r2, r3, r4, r5, r6, r7}) {
      if (range.count == 0) break;
      first.indices[first.count++] = range.begin;
      last.indices[last.count++] = range.end;
    }
    if constexpr (granum::detail::LabelLike<const Where&>) check_bounds(where, first, last);
    else check_bounds(granum::detail::label_in(where), first, last);
    *this = OffsetView(Stored(where, layout_between(first, last)), first);
  }

  // The layout is deduced so that a range in braces is never taken for one.
  template <class Where, std::same_as<array_layout> Layout>
    requires(granum::detail::LabelLike<const Where&> || !Where::has_pointer)
  explicit OffsetView(const Where& where, const Layout& layout, const List& first)
      : OffsetView(Stored(where, layout), first) {}

  // ---- Sharing memory. Here `ends` are exclusive.

  KOKKOS_FUNCTION OffsetView(pointer_type data, const List& first, const List& ends) {
    KOKKOS_IF_ON_HOST((check_bounds({}, first, ends);))
    *this = OffsetView(Stored(data, layout_between(first, ends)), first);
  }

  template <class Wrapped, std::same_as<array_layout> Layout>
    requires(Wrapped::has_pointer)
  KOKKOS_FUNCTION explicit OffsetView(const Wrapped& wrapped, const Layout& layout, const List& first)
      : OffsetView(Stored(wrapped, layout), first) {}

  template <class... Other>
    requires std::is_convertible_v<View<Other...>, Stored>
  KOKKOS_FUNCTION OffsetView(const View<Other...>& view) : Base(view) {}

  template <class... Other>
    requires std::is_convertible_v<View<Other...>, Stored>
  KOKKOS_FUNCTION OffsetView(const View<Other...>& view, const List& first) : Base(view) {
    if (first.count != Rank)
      Kokkos::abort(
          "An OffsetView needs one first index for each dimension. Known as: "
          "Kokkos::Experimental::OffsetView ERROR: begins.size() != Rank");
    if constexpr (Rank > 0)
      for (unsigned r = 0; r != Rank; ++r) begins_[r] = first.indices[r];
  }

  template <class... Other>
    requires std::is_convertible_v<View<Other...>, Stored>
  KOKKOS_FUNCTION OffsetView(const OffsetView<Other...>& other) : Base(other.impl_view()), begins_(other.begins()) {}

  // ---- Elements and shape

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank, "Kokkos::OffsetView: the number of indices must equal the rank");
    return at(std::index_sequence_for<Indices...>{}, indices...);
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](const Index& index) const {
    return (*this)(index);
  }

  template <class Dimension>
  KOKKOS_FUNCTION std::int64_t begin([[maybe_unused]] const Dimension& r) const {
    if constexpr (Rank > 0)
      if (std::size_t(r) < Rank) return begins_[std::size_t(r)];
    return 0;
  }
  template <class Dimension>
  KOKKOS_FUNCTION std::int64_t end(const Dimension& r) const {
    return begin(r) + std::int64_t(this->extent(r));
  }
  KOKKOS_FUNCTION begins_type begins() const { return begins_; }
  KOKKOS_FUNCTION constexpr array_layout layout() const { return this->view_.layout(); }
  KOKKOS_FUNCTION view_type view() const { return this->view_; }

  granum::detail::Strided impl_strided() const { return this->view_.impl_strided(); }

  template <class Target, class Options>
  Target impl_shaped(const Options& options) const {
    return Target(options, layout(), begins_);
  }

 private:
  template <std::size_t... r, class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type at(std::index_sequence<r...>, Indices... indices) const {
    return this->view_((std::int64_t(indices) - begins_[r])...);
  }

  static void check_bounds(std::string_view label, const List& first, const List& ends) {
    granum::detail::check_offset_bounds(label, Rank, first.indices, first.count, ends.indices, ends.count);
  }

  KOKKOS_FUNCTION static array_layout layout_between(const List& first, const List& ends) {
    static_assert(array_layout::is_extent_constructible, "Kokkos::OffsetView: this layout needs a layout object");
    array_layout layout;
    for (unsigned r = 0; r != Rank; ++r) layout.dimension[r] = std::size_t(ends.indices[r] - first.indices[r]);
    return layout;
  }

  begins_type begins_{};
};

template <class T>
inline constexpr bool is_offset_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_offset_view_v<OffsetView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_offset_view_v<const T> = is_offset_view_v<T>;
template <class T>
struct is_offset_view : std::bool_constant<is_offset_view_v<T>> {};

template <class... Arguments>
KOKKOS_FUNCTION constexpr unsigned rank(const OffsetView<Arguments...>& /*view*/) {
  return OffsetView<Arguments...>::Rank;
}

template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const OffsetView<Left...>& a, const OffsetView<Right...>& b) {
  for (unsigned r = 0; r != OffsetView<Left...>::Rank; ++r)
    if (a.begin(r) != b.begin(r)) return false;
  return a.impl_view() == b.impl_view();
}

template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const OffsetView<Left...>& a, const View<Right...>& b) {
  return a.impl_view() == b;
}

}  // namespace Kokkos::Experimental

namespace granum::detail {

// The slice in the indices of the View beneath.
template <class T>
KOKKOS_FUNCTION auto shifted(const T& slice, [[maybe_unused]] std::int64_t begin) {
  if constexpr (slice_kind<T> == SliceKind::all) {
    return slice;
  } else if constexpr (slice_kind<T> == SliceKind::index) {
    return std::int64_t(slice) - begin;
  } else {
    const Slice range = slice_from(slice, 0);
    return Kokkos::make_pair(std::int64_t(range.first) - begin, std::int64_t(range.last) - begin);
  }
}

template <class... Arguments>
KOKKOS_FUNCTION auto with_begins(const Kokkos::View<Arguments...>& view, const IndexList& begins) {
  return Kokkos::Experimental::OffsetView<Arguments...>(view, begins);
}

template <class Parent, std::size_t... r, class... Slices>
KOKKOS_FUNCTION auto offset_subview(const Parent& parent, std::index_sequence<r...>, const Slices&... slices) {
  IndexList begins;
  [[maybe_unused]] const auto add = [&begins](SliceKind kind, std::int64_t begin) {
    if (kind != SliceKind::index) begins.indices[begins.count++] = kind == SliceKind::all ? begin : 0;
  };
  (add(slice_kind<Slices>, parent.begin(r)), ...);
  return with_begins(Kokkos::subview(parent.impl_view(), detail::shifted(slices, parent.begin(r))...), begins);
}

}  // namespace granum::detail

namespace Kokkos {

// A dimension that is taken whole keeps its indices. One that is cut begins at zero.
template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subview(const Experimental::OffsetView<Arguments...>& parent, Slices... slices) {
  return granum::detail::offset_subview(parent, std::index_sequence_for<Slices...>{}, slices...);
}

namespace Experimental {
using Kokkos::subview;
}

}  // namespace Kokkos
