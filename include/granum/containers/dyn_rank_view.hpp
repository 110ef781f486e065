// Kokkos::DynRankView: a View whose rank, at most 7, is chosen at run time.
#pragma once

#include <granum/containers/view_adaptor.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/copy/resize.hpp>
#include <granum/view/subview.hpp>

#include <type_traits>
#include <utility>

namespace granum::detail {

inline constexpr unsigned max_dynamic_rank = 7;

// Every layout is held as strides. A dense View of rank 7 could not express the padding of a lower rank.
template <class Traits>
using dyn_rank_storage_t =
    Kokkos::View<dynamic_data_type_t<typename Traits::value_type, max_dynamic_rank>, Kokkos::LayoutStride,
                 typename Traits::device_type, typename Traits::memory_traits>;

// Extents beyond the rank are one.
struct RankedGeometry {
  Geometry geometry;
  unsigned rank;

  KOKKOS_FUNCTION constexpr RankedGeometry(const Geometry& given, unsigned given_rank)
      : geometry(given), rank(given_rank) {
    for (unsigned r = rank; r != max_rank; ++r) geometry.extent[r] = geometry.stride[r] = 1;
  }

  // The rank is the number of extents that the layout was given.
  template <class Layout>
  KOKKOS_FUNCTION constexpr explicit RankedGeometry(const Layout& layout) : RankedGeometry({}, 0) {
    for (; rank != max_dynamic_rank && layout.dimension[rank] != KOKKOS_INVALID_INDEX; ++rank)
      geometry.extent[rank] = layout.dimension[rank];
    if constexpr (Dense<Layout>) {
      constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>;
      std::size_t step = 1;
      for (unsigned position = 0; position != (is_left ? max_dynamic_rank : rank); ++position) {
        const unsigned r = is_left ? position : rank - 1 - position;
        geometry.stride[r] = step;
        step *= position == 0 ? greater(geometry.extent[r], given_or_zero(layout.stride)) : geometry.extent[r];
      }
    } else {
      for (unsigned r = 0; r != rank; ++r) geometry.stride[r] = layout.stride[r];
    }
  }

  template <class Layout>
  KOKKOS_FUNCTION constexpr Layout layout(unsigned dimensions) const {
    Layout result;
    for (unsigned r = 0; r != dimensions; ++r) {
      result.dimension[r] = geometry.extent[r];
      if constexpr (!Dense<Layout>) result.stride[r] = geometry.stride[r];
    }
    if constexpr (Dense<Layout>) {
      constexpr bool is_left = std::is_same_v<Layout, Kokkos::LayoutLeft>;
      if (rank > 1 && geometry.stride[is_left ? 1 : rank - 2] != geometry.extent[is_left ? 0 : rank - 1])
        result.stride = geometry.stride[is_left ? 1 : rank - 2];
    }
    return result;
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <class DataType, class... Properties>
class DynRankView
    : public granum::detail::ViewAdaptor<ViewTraits<DataType, Properties...>,
                                         granum::detail::dyn_rank_storage_t<ViewTraits<DataType, Properties...>>> {
  using Traits = ViewTraits<DataType, Properties...>;
  using Stored = granum::detail::dyn_rank_storage_t<Traits>;
  using Base = granum::detail::ViewAdaptor<Traits, Stored>;
  using Ranked = granum::detail::RankedGeometry;
  static constexpr unsigned max_rank = granum::detail::max_dynamic_rank;

  template <class Data>
  using With =
      DynRankView<Data, typename Traits::array_layout, typename Traits::device_type, typename Traits::memory_traits>;

  template <class Other>
  static constexpr bool takes =
      granum::detail::ViewConverts<typename Stored::traits, typename granum::detail::dyn_rank_storage_t<Other>::traits>;

 public:
  using typename Base::pointer_type;
  using typename Base::reference_type;
  using array_layout = typename Traits::array_layout;
  using drvtraits = Traits;
  using view_type = View<granum::detail::dynamic_data_type_t<DataType, max_rank>, Properties...>;
  using element_type = typename Traits::value_type;
  using index_type = typename Traits::size_type;
  using rank_type = std::size_t;
  using reference = reference_type;
  using data_handle_type = pointer_type;

  using type = With<typename Traits::data_type>;
  using array_type = type;
  using const_type = With<typename Traits::const_data_type>;
  using non_const_type = With<typename Traits::non_const_data_type>;
  template <class Memory>
  using impl_in = DynRankView<typename Traits::non_const_data_type, array_layout, Memory>;
  using host_mirror_type = impl_in<typename Traits::host_mirror_space>;
  using HostMirror = host_mirror_type;

  DynRankView() = default;

  // ---- `shape` is a layout, or as many extents as the rank is to be

  template <granum::detail::LabelLike Label, class... Shape>
    requires(!std::is_convertible_v<Label, pointer_type> && granum::detail::ShapeFor<view_type, Shape...>)
  explicit DynRankView(Label&& label, Shape... shape) : DynRankView(view_alloc(label), shape...) {}

  template <class... Options, class... Shape>
    requires(!Impl::ViewCtorProp<Options...>::has_pointer && granum::detail::ShapeFor<view_type, Shape...>)
  explicit DynRankView(const Impl::ViewCtorProp<Options...>& options, Shape... shape)
      : Base(Stored(options, strides_of(shape...))), rank_(ranked(shape...).rank) {}

  template <class... Options, class... Shape>
    requires(Impl::ViewCtorProp<Options...>::has_pointer && granum::detail::ShapeFor<view_type, Shape...>)
  KOKKOS_FUNCTION explicit DynRankView(const Impl::ViewCtorProp<Options...>& wrapped, Shape... shape)
      : Base(Stored(wrapped, strides_of(shape...))), rank_(ranked(shape...).rank) {}

  template <class... Shape>
    requires granum::detail::ShapeFor<view_type, Shape...>
  KOKKOS_FUNCTION explicit DynRankView(pointer_type data, Shape... shape)
      : Base(Stored(data, strides_of(shape...))), rank_(ranked(shape...).rank) {}

  template <class Space, class... Shape>
  KOKKOS_FUNCTION explicit DynRankView(const ScratchMemorySpace<Space>& scratch, Shape... shape)
      : Base(Stored(scratch, strides_of(shape...))), rank_(ranked(shape...).rank) {}

  // ---- Sharing another's memory

  template <class... Other>
    requires takes<ViewTraits<Other...>>
  KOKKOS_FUNCTION DynRankView(const DynRankView<Other...>& other) : DynRankView(other.impl_view(), other.rank()) {}

  template <class... Other>
    requires(takes<ViewTraits<Other...>> && ViewTraits<Other...>::rank <= max_rank)
  KOKKOS_FUNCTION DynRankView(const View<Other...>& view) : DynRankView(view, ViewTraits<Other...>::rank) {}

  // The first `its_rank` dimensions of a View.
  template <class... Other>
    requires takes<ViewTraits<Other...>>
  KOKKOS_FUNCTION DynRankView(const View<Other...>& view, std::size_t its_rank) : rank_(unsigned(its_rank)) {
    if (its_rank > granum::detail::lesser<std::size_t>(ViewTraits<Other...>::rank, max_rank))
      Kokkos::abort("Kokkos::DynRankView: the rank asked for is greater than the View's");
    const Ranked shape(granum::detail::geometry_of(view.impl_mapping()), rank_);
    if constexpr (granum::detail::Dense<array_layout>) check_is_dense(shape);
    this->view_ = Stored(view.data(), typename Stored::map_type(shape.geometry), {});
    if constexpr (Traits::is_managed) this->view_ = Stored(view.data(), this->view_.impl_mapping(), view.impl_track());
  }

  // ---- Elements. Indices beyond the rank must be zero, and missing ones are.

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) <= max_rank, "Kokkos::DynRankView takes at most 7 indices");
    return this->view_.access(indices...);
  }
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    return (*this)(indices...);
  }

  // Above rank 1, counts through the elements in memory order.
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](const Index& index) const {
    if (rank_ <= 1) return (*this)(index);
    using Flat = View<typename Traits::value_type*, typename Traits::device_type, typename Traits::memory_traits>;
    return Flat(this->data(), this->span())(index);
  }

  // ---- Shape

  KOKKOS_FUNCTION constexpr std::size_t rank() const { return rank_; }
  KOKKOS_FUNCTION constexpr array_layout layout() const {
    return Ranked(granum::detail::geometry_of(this->view_.impl_mapping()), rank_).template layout<array_layout>(rank_);
  }

  KOKKOS_FUNCTION view_type DownCast() const { return this->view_; }
  KOKKOS_FUNCTION view_type ConstDownCast() const { return this->view_; }
  KOKKOS_FUNCTION auto mapping() const { return DownCast().mapping(); }

  template <class... Shape>
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(Shape... shape) {
    return Stored::required_allocation_size(strides_of(shape...));
  }
  template <class... Shape>
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size(Shape... shape) {
    return Stored::shmem_size(strides_of(shape...));
  }

  granum::detail::Strided impl_strided() const {
    granum::detail::Strided strided = this->view_.impl_strided();
    strided.rank = int(rank_);
    return strided;
  }

  template <class Target, class Options>
  Target impl_shaped(const Options& options) const {
    return this->is_allocated() ? Target(options, layout()) : Target();
  }

  template <class Options, class... Shape>
  void impl_resize(const Options& options, Shape... shape) {
    granum::detail::resize_view(options, this->view_, strides_of(shape...));
    rank_ = ranked(shape...).rank;
  }
  template <class Options, class... Shape>
  void impl_realloc(const Options& options, Shape... shape) {
    granum::detail::realloc_view(options, this->view_, strides_of(shape...));
    rank_ = ranked(shape...).rank;
  }

 private:
  KOKKOS_FUNCTION static constexpr Ranked ranked(const array_layout& layout) { return Ranked(layout); }

  template <granum::detail::SizeLike... Sizes>
  KOKKOS_FUNCTION static constexpr Ranked ranked(Sizes... extents) {
    static_assert(array_layout::is_extent_constructible || sizeof...(Sizes) == 0,
                  "Kokkos::DynRankView: extents alone do not describe this layout; pass a layout object");
    // A signed -1 would pass for "not given". Its neighbour is as impossible, and the allocator reports that.
    const array_layout layout((std::size_t(extents) - (std::is_signed_v<Sizes> && std::size_t(extents) + 1 == 0))...);
    if (layout.dimension[max_rank] != KOKKOS_INVALID_INDEX) Kokkos::abort("Kokkos::DynRankView: the rank is at most 7");
    return Ranked(layout);
  }

  template <class... Shape>
  KOKKOS_FUNCTION static constexpr LayoutStride strides_of(Shape... shape) {
    return ranked(shape...).template layout<LayoutStride>(max_rank);
  }

  KOKKOS_FUNCTION static void check_is_dense(const Ranked& shape) {
    const Ranked dense(shape.template layout<array_layout>(shape.rank));
    bool fits = true;
    for (unsigned r = 0; r != shape.rank; ++r) {
      if (shape.geometry.extent[r] == 0) return;
      fits = fits && (shape.geometry.extent[r] == 1 || shape.geometry.stride[r] == dense.geometry.stride[r]);
    }
    if (!fits)
      Kokkos::abort("Kokkos::DynRankView Assignment: the source's strides do not fit the destination's layout");
  }

  unsigned rank_ = 0;
};

template <class T>
inline constexpr bool is_dyn_rank_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dyn_rank_view_v<DynRankView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dyn_rank_view_v<const T> = is_dyn_rank_view_v<T>;
template <class T>
struct is_dyn_rank_view : std::bool_constant<is_dyn_rank_view_v<T>> {};

template <class... Arguments>
KOKKOS_FUNCTION constexpr std::size_t rank(const DynRankView<Arguments...>& view) {
  return view.rank();
}

template <class... Left, class... Right>
KOKKOS_FUNCTION bool operator==(const DynRankView<Left...>& a, const DynRankView<Right...>& b) {
  return std::is_same_v<typename ViewTraits<Left...>::array_layout, typename ViewTraits<Right...>::array_layout> &&
         a.rank() == b.rank() && a.impl_view() == b.impl_view();
}

template <class Parent, class... Slices>
using Subdynrankview = DynRankView<typename Parent::value_type, LayoutStride, typename Parent::device_type,
                                   MemoryTraits<(Parent::memory_traits::impl_value & ~unsigned(Aligned))>>;

// Slices beyond the rank do not count, and dimensions without a slice are taken at index zero.
template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subdynrankview(const DynRankView<Arguments...>& parent, Slices... slices) {
  namespace detail = granum::detail;
  if constexpr (sizeof...(Slices) < detail::max_dynamic_rank) {
    return subdynrankview(parent, slices..., 0);
  } else {
    std::size_t kept = 0, r = 0;
    ((kept += r++ < parent.rank() && detail::slice_kind<Slices> != detail::SliceKind::index), ...);
    return Subdynrankview<DynRankView<Arguments...>>(subview(parent.impl_view(), slices...), kept);
  }
}

template <class... Arguments, class... Slices>
KOKKOS_FUNCTION auto subview(const DynRankView<Arguments...>& parent, Slices... slices) {
  return subdynrankview(parent, slices...);
}

template <class... Arguments, class... Shape>
void resize(DynRankView<Arguments...>& view, Shape... shape) {
  view.impl_resize(granum::detail::options_from(), shape...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Shape>
void resize(const Options& options, DynRankView<Arguments...>& view, Shape... shape) {
  view.impl_resize(granum::detail::options_from(options), shape...);
}

template <class... Arguments, class... Shape>
void realloc(DynRankView<Arguments...>& view, Shape... shape) {
  view.impl_realloc(granum::detail::options_from(), shape...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Shape>
void realloc(const Options& options, DynRankView<Arguments...>& view, Shape... shape) {
  view.impl_realloc(granum::detail::options_from(options), shape...);
}

namespace Impl {

template <unsigned rank, class DataType, class... Properties>
KOKKOS_FUNCTION auto as_view_of_rank_n(const DynRankView<DataType, Properties...>& view) {
  if (view.rank() != rank) Kokkos::abort("Kokkos::DynRankView: converting to a View of another rank");
  using Result = View<granum::detail::dynamic_data_type_t<DataType, rank>, Properties...>;
  return Result(view.data(), typename Result::map_type(view.layout()), view.impl_view().impl_track());
}

}  // namespace Impl

}  // namespace Kokkos
