// Kokkos::View: a pointer, a mapping and a share in an allocation.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/base/integers.hpp>
#include <granum/base/legacy_hooks.hpp>
#include <granum/base/sanitizer_hooks.hpp>
#include <granum/runtime/errors.hpp>
#include <granum/view/access.hpp>
#include <granum/view/atomic_reference.hpp>
#include <granum/view/conversion.hpp>
#include <granum/view/elements.hpp>
#include <granum/view/given_extents.hpp>
#include <granum/view/legacy_map.hpp>
#include <granum/view/mapping.hpp>
#include <granum/view/mdspan.hpp>
#include <granum/view/options.hpp>
#include <granum/view/traits.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>

namespace granum::detail {

template <class Parent, class... Slices>
struct Subview;

}  // namespace granum::detail

namespace Kokkos {

template <class DataType, class... Properties>
class View : public ViewTraits<DataType, Properties...> {
 public:
  using traits = ViewTraits<DataType, Properties...>;
  using typename traits::array_layout;
  using typename traits::device_type;
  using typename traits::execution_space;
  using typename traits::memory_space;
  using typename traits::memory_traits;
  using typename traits::value_type;

  static constexpr granum::detail::RankConstant<traits::rank> rank{};
  static constexpr granum::detail::RankConstant<traits::rank_dynamic> rank_dynamic{};

  using pointer_type = value_type*;
  using reference_type =
      std::conditional_t<memory_traits::is_atomic, granum::detail::AtomicReference<value_type>, value_type&>;
  static constexpr bool reference_type_is_lvalue_reference = !memory_traits::is_atomic;
  using element_type = value_type;
  using data_handle_type = pointer_type;
  using reference = reference_type;
  using index_type = typename traits::size_type;
  using rank_type = std::size_t;
  using extents_type = typename granum::detail::NaturalExtents<typename traits::dimension>::type;
  using layout_type = granum::detail::natural_layout_t<array_layout>;
  using mapping_type = typename layout_type::template mapping<extents_type>;
  using accessor_type = default_accessor<value_type>;
  using mdspan_type = mdspan<value_type, extents_type, layout_type>;
  using map_type = granum::detail::Mapping<array_layout, typename traits::dimension>;

 private:
  using Tracker = granum::detail::Counted<granum::detail::Allocation>;
  using Dimensions = std::make_index_sequence<traits::rank>;
  // At rank 0 and 1 the two dense layouts are the same thing.
  using UniformLayout =
      std::conditional_t<(traits::rank == 0 || (traits::rank == 1 && granum::detail::Dense<array_layout>)), LayoutLeft,
                         array_layout>;
  template <class Data, class Memory>
  using Uniform = View<Data, UniformLayout, Device<execution_space, Memory>, memory_traits>;
  template <class T>
  using AllDynamic = granum::detail::dynamic_data_type_t<T, traits::rank>;
  static constexpr bool has_hooks = !std::is_same_v<typename traits::hooks_policy, Experimental::EmptyViewHooks>;
  template <class Data>
  using With =
      std::conditional_t<has_hooks, View<Data, array_layout, device_type, typename traits::hooks_policy, memory_traits>,
                         View<Data, array_layout, device_type, memory_traits>>;

 public:
  using type = With<typename traits::data_type>;
  using array_type = type;
  using const_type = With<typename traits::const_data_type>;
  using non_const_type = With<typename traits::non_const_data_type>;
  using host_mirror_type = View<typename traits::non_const_data_type, array_layout,
                                Device<DefaultHostExecutionSpace, typename traits::host_mirror_space::memory_space>>;
  using HostMirror = host_mirror_type;

  using uniform_type = Uniform<typename traits::data_type, memory_space>;
  using uniform_const_type = Uniform<typename traits::const_data_type, memory_space>;
  using uniform_runtime_type = Uniform<AllDynamic<value_type>, memory_space>;
  using uniform_runtime_const_type = Uniform<AllDynamic<const value_type>, memory_space>;
  using uniform_nomemspace_type = Uniform<typename traits::data_type, AnonymousSpace>;
  using uniform_const_nomemspace_type = Uniform<typename traits::const_data_type, AnonymousSpace>;
  using uniform_runtime_nomemspace_type = Uniform<AllDynamic<value_type>, AnonymousSpace>;
  using uniform_runtime_const_nomemspace_type = Uniform<AllDynamic<const value_type>, AnonymousSpace>;

  View() = default;

  // ---- Allocating

  template <granum::detail::LabelLike Label, granum::detail::SizeLike... Sizes>
    requires(!std::is_convertible_v<Label, pointer_type>)
  explicit View(Label&& label, Sizes... extents) : map_(mapping_from(label, extents...)) {
    allocate<granum::detail::Construction::parallel>(label, execution_space(), false);
  }

  template <granum::detail::LabelLike Label>
    requires(!std::is_convertible_v<Label, pointer_type>)
  explicit View(Label&& label, const array_layout& layout) : map_(mapping_from(label, layout)) {
    allocate<granum::detail::Construction::parallel>(label, execution_space(), false);
  }

  template <class... Options, granum::detail::SizeLike... Sizes>
  explicit View(const Impl::ViewCtorProp<Options...>& options, Sizes... extents)
      : map_(mapping_from(granum::detail::label_in(options), extents...)) {
    allocate(options);
  }

  template <class... Options>
  explicit View(const Impl::ViewCtorProp<Options...>& options, const array_layout& layout)
      : map_(mapping_from(granum::detail::label_in(options), layout)) {
    allocate(options);
  }

  // ---- Wrapping memory that somebody else owns

  template <granum::detail::SizeLike... Sizes>
  KOKKOS_FUNCTION explicit View(pointer_type data, Sizes... extents) : data_(data), map_(mapping_from(extents...)) {}
  KOKKOS_FUNCTION explicit View(pointer_type data, const array_layout& layout) : data_(data), map_(layout) {}

  template <class T, granum::detail::SizeLike... Sizes>
  KOKKOS_FUNCTION explicit View(const Impl::ViewCtorProp<T*>& wrapped, Sizes... extents)
      : View(wrapped.template impl_get<T*>(), extents...) {}
  template <class T>
  KOKKOS_FUNCTION explicit View(const Impl::ViewCtorProp<T*>& wrapped, const array_layout& layout)
      : View(wrapped.template impl_get<T*>(), layout) {}

  template <class Space, granum::detail::SizeLike... Sizes>
  KOKKOS_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch, Sizes... extents)
      : View(pointer_type{}, extents...) {
    take_from(scratch);
  }
  template <class Space>
  KOKKOS_FUNCTION explicit View(const ScratchMemorySpace<Space>& scratch, const array_layout& layout) : map_(layout) {
    take_from(scratch);
  }

  template <granum::detail::MdspanShaped M>
    requires(M::rank() == traits::rank && std::is_convertible_v<typename M::data_handle_type, pointer_type>)
  KOKKOS_FUNCTION explicit(traits::is_managed) View(const M& span) : data_(span.data_handle()) {
    adopt<true>(granum::detail::geometry_of_mdspan(span, Dimensions{}), span);
  }

  // ---- As an mdspan

  // A template, so that other constructions do not instantiate the mapping.
  template <class LabelOrOptions, std::same_as<mapping_type> Natural>
    requires(!std::is_convertible_v<LabelOrOptions, pointer_type>)
  explicit View(LabelOrOptions&& first, const Natural& natural)
      : View(first, map_type(granum::detail::geometry_of_mapping(natural, Dimensions{})).layout()) {}
  template <std::same_as<mapping_type> Natural>
  KOKKOS_FUNCTION explicit View(pointer_type data, const Natural& natural)
      : data_(data), map_(granum::detail::geometry_of_mapping(natural, Dimensions{})) {}

  KOKKOS_FUNCTION constexpr mapping_type mapping() const { return granum::detail::natural_mapping<mapping_type>(map_); }
  KOKKOS_FUNCTION constexpr extents_type extents() const { return mapping().extents(); }
  KOKKOS_FUNCTION constexpr data_handle_type data_handle() const { return data_; }
  KOKKOS_FUNCTION constexpr accessor_type accessor() const { return {}; }

  template <class Accessor = accessor_type>
    requires std::is_convertible_v<pointer_type, typename Accessor::data_handle_type>
  KOKKOS_FUNCTION constexpr auto to_mdspan(const Accessor& other = Accessor()) const {
    return mdspan<typename Accessor::element_type, extents_type, layout_type, Accessor>(data(), mapping(), other);
  }

  template <granum::detail::MdspanShaped M>
    requires(M::rank() == traits::rank && std::is_convertible_v<pointer_type, typename M::data_handle_type> &&
             (!granum::detail::is_kokkos_mdspan<M> || std::is_constructible_v<typename M::mapping_type, mapping_type>))
  KOKKOS_FUNCTION operator M() const {
    return granum::detail::convert_to_mdspan<M>(*this, Dimensions{});
  }

  // ---- Sharing another View's memory

  template <class OtherData, class... OtherProperties>
    requires granum::detail::ViewConverts<traits, ViewTraits<OtherData, OtherProperties...>>
  KOKKOS_FUNCTION View(const View<OtherData, OtherProperties...>& other) : data_(other.data()) {
    using Other = View<OtherData, OtherProperties...>;
    if constexpr (std::is_same_v<map_type, typename Other::map_type>) map_ = other.impl_mapping();
    else
      adopt<granum::detail::strides_need_check<traits, Other>>(granum::detail::geometry_of(other.impl_mapping()),
                                                               other);
    if constexpr (traits::is_managed) tracker_ = other.impl_track();
  }

  template <class OtherData, class... OtherProperties, class Slice, class... Slices>
  KOKKOS_FUNCTION View(const View<OtherData, OtherProperties...>& parent, Slice slice, Slices... slices)
      : View(granum::detail::Subview<View<OtherData, OtherProperties...>, Slice, Slices...>::of(parent, slice,
                                                                                                slices...)) {}

  KOKKOS_FUNCTION View(pointer_type data, const map_type& mapping, const Tracker& tracker)
      : data_(data), map_(mapping), tracker_(tracker) {}

  template <class Pointer>
  KOKKOS_FUNCTION View(const Tracker& tracker, const granum::detail::LegacyMap<Pointer, array_layout, map_type>& map)
      : View(map.data, map.edited_mapping(), traits::is_managed ? tracker : Tracker()) {}

  // ---- Elements

  template <class... Indices>
    requires((std::is_convertible_v<Indices, std::size_t> || std::is_enum_v<Indices>) && ...)
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Indices... indices) const {
    static_assert(sizeof...(Indices) == traits::rank, "Kokkos::View: the number of indices must equal the rank");
#if defined(GRANUM_ENABLE_SANITIZER)
    if constexpr (sizeof...(Indices) != traits::rank) return reference_type(*data_);
    else return reference_type(granum::detail::watched_element(*this, indices...));
#else
    if constexpr (!granum::detail::always_reachable_from_here<memory_space>())
      if (!granum::detail::reachable_from_here<memory_space>()) fail_inaccessible();
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    check_bounds(indices...);
#endif
    if constexpr (sizeof...(Indices) != traits::rank) return reference_type(*data_);
    else if constexpr ((memory_traits::impl_value & (RandomAccess | Restrict | Aligned)) == 0)
      return reference_type(data_[map_.offset(indices...)]);
    else return reference_type(granum::detail::hinted_element<traits>(data_, map_.offset(indices...)));
#endif
  }

  template <class Index>
    requires(traits::rank == 1)
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator[](const Index& index) const {
    return (*this)(index);
  }

  // Indices beyond the rank must be zero, and missing ones are.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type access(Indices... indices) const {
    static_assert(sizeof...(Indices) <= ARRAY_LAYOUT_MAX_RANK, "Kokkos::View::access takes at most 8 indices");
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    check_bounds(indices...);
#endif
    const std::size_t all[ARRAY_LAYOUT_MAX_RANK]{std::size_t(indices)...};
    return impl_at(all, Dimensions{});
  }

  template <std::size_t... dimension>
  KOKKOS_FORCEINLINE_FUNCTION reference_type impl_at([[maybe_unused]] const std::size_t* indices,
                                                     std::index_sequence<dimension...>) const {
    return (*this)(indices[dimension]...);
  }

  // ---- Shape

  template <class Dimension>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(const Dimension& r) const noexcept {
    return map_.extent(std::size_t(r));
  }
  template <class Dimension>
  KOKKOS_FORCEINLINE_FUNCTION constexpr int extent_int(const Dimension& r) const noexcept {
    return int(extent(r));
  }
  KOKKOS_FUNCTION static constexpr std::size_t static_extent(std::size_t r) noexcept {
    return traits::dimension::static_extent(r);
  }

  template <granum::detail::SizeLike Dimension>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t stride(const Dimension& r) const {
    return map_.stride(std::size_t(r));
  }
  // Writes the strides and then the span.
  template <class Integer>
  KOKKOS_FUNCTION void stride(Integer* strides) const {
    for (unsigned r = 0; r != traits::rank; ++r) strides[r] = Integer(stride(r));
    strides[traits::rank] = Integer(span());
  }

#define GRANUM_NUMBERED_QUERIES(r) \
  KOKKOS_FUNCTION constexpr std::size_t stride_##r() const { return stride(r); }
  // clang-format off
  GRANUM_NUMBERED_QUERIES(0) GRANUM_NUMBERED_QUERIES(1) GRANUM_NUMBERED_QUERIES(2) GRANUM_NUMBERED_QUERIES(3)
  GRANUM_NUMBERED_QUERIES(4) GRANUM_NUMBERED_QUERIES(5) GRANUM_NUMBERED_QUERIES(6) GRANUM_NUMBERED_QUERIES(7)
  GRANUM_LEGACY_DIMENSIONS
#undef GRANUM_NUMBERED_QUERIES

  KOKKOS_FUNCTION constexpr std::size_t size() const {
    // clang-format on
    // Without a run-time extent to be zero, only the pointer tells that there are no elements.
    if constexpr (traits::rank_dynamic == 0)
      if (data_ == nullptr) return 0;
    return granum::detail::size_of(map_);
  }
  KOKKOS_FUNCTION constexpr bool empty() const { return size() == 0; }
  KOKKOS_FUNCTION constexpr std::size_t span() const { return map_.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return span() == granum::detail::size_of(map_); }
  KOKKOS_FUNCTION constexpr array_layout layout() const { return map_.layout(); }

  // ---- Memory

  KOKKOS_FORCEINLINE_FUNCTION constexpr pointer_type data() const { return data_; }
#if defined(GRANUM_LEGACY_V2)
  KOKKOS_FUNCTION constexpr pointer_type ptr_on_device() const { return data_; }
#endif
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return data_ != nullptr; }
  std::string label() const { return granum::detail::label_of(tracker_.get()); }
  KOKKOS_FUNCTION int use_count() const {
    KOKKOS_IF_ON_HOST((return granum::detail::use_count(tracker_.get());))
    KOKKOS_IF_ON_DEVICE((return 0;))
  }

  KOKKOS_FUNCTION void assign_data(pointer_type data) {
    tracker_ = Tracker();
    data_ = data;
  }

  template <granum::detail::SizeLike... Sizes>
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(Sizes... extents) {
    return mapping_from(extents...).span() * sizeof(value_type);
  }
  KOKKOS_FUNCTION static constexpr std::size_t required_allocation_size(const array_layout& layout) {
    return map_type(layout).span() * sizeof(value_type);
  }

  // Includes room to align the first element, whatever came before it in scratch.
  template <class... Shape>
  KOKKOS_FUNCTION static constexpr std::size_t shmem_size(Shape... shape) {
    return required_allocation_size(shape...) + (sizeof(value_type) > 8 ? sizeof(value_type) : 8);
  }

  KOKKOS_FORCEINLINE_FUNCTION const map_type& impl_mapping() const { return map_; }
  KOKKOS_FORCEINLINE_FUNCTION granum::detail::LegacyMap<pointer_type, array_layout, map_type> impl_map() const {
    return {data(), map_};
  }
  KOKKOS_FORCEINLINE_FUNCTION const Tracker& impl_track() const { return tracker_; }
  void impl_share(const Tracker& owner) { tracker_ = owner; }

  granum::detail::Strided impl_strided() const {
    return {granum::detail::geometry_of(map_),
            const_cast<std::remove_cv_t<value_type>*>(data_),
            sizeof(value_type),
            traits::rank,
            &granum::detail::memory_of<memory_space>(),
            tracker_.get()};
  }

 private:
  template <granum::detail::SizeLike... Sizes>
  KOKKOS_FORCEINLINE_FUNCTION static constexpr map_type mapping_from(Sizes... extents) {
    static_assert(sizeof...(Sizes) <= ARRAY_LAYOUT_MAX_RANK, "Kokkos::View takes at most 8 extents");
    static_assert(array_layout::is_extent_constructible || sizeof...(Sizes) == 0,
                  "Kokkos::View: extents alone do not describe this layout; pass a layout object");
    const std::size_t given[ARRAY_LAYOUT_MAX_RANK]{granum::detail::extent_argument(extents)...};
    if constexpr (array_layout::is_extent_constructible) return map_type(given);
    else return map_type();
  }

  // For allocations: as above, and the extents must suit the type.
  template <granum::detail::SizeLike... Sizes>
  static map_type mapping_from(std::string_view label, Sizes... extents) {
    const std::size_t given[ARRAY_LAYOUT_MAX_RANK]{std::size_t(extents)...};
    granum::detail::check_given_extents<typename traits::dimension>(
        label, given, (0 + ... + int(granum::detail::is_given_extent(extents))));
    return mapping_from(extents...);
  }
  static map_type mapping_from(std::string_view label, const array_layout& layout) {
    int count = 0;
    while (count < int(traits::rank_dynamic) && granum::detail::is_given_extent(layout.dimension[count])) ++count;
    granum::detail::check_given_extents<typename traits::dimension>(label, layout.dimension, count);
    return map_type(layout);
  }

  template <granum::detail::Construction construction, class Space>
  void allocate(std::string_view label, const Space& space, bool is_async) {
    static_assert(traits::is_managed, "Kokkos::View: an Unmanaged View cannot allocate");
    granum::detail::Strided shape = impl_strided();
    if constexpr (granum::detail::ClientLayout<array_layout>) {
      // Only the client's own code knows how far its offsets reach.
      shape.rank = 1;
      shape.extent[0] = span();
      shape.stride[0] = 1;
    }
    tracker_ = granum::detail::allocate_elements<typename traits::non_const_value_type, construction>(shape, label,
                                                                                                      space, is_async);
    data_ = static_cast<pointer_type>(tracker_.get()->data);
  }

  template <class Options>
  void allocate(const Options& options) {
    namespace detail = granum::detail;
    static_assert(!Options::sequential_host_init || detail::host_can_reach<memory_space>,
                  "Kokkos::View: SequentialHostInit needs memory that the host can reach");
    constexpr detail::Construction construction = !Options::initialize            ? detail::Construction::none
                                                  : Options::sequential_host_init ? detail::Construction::sequential
                                                                                  : detail::Construction::parallel;
    if constexpr (Options::allow_padding && detail::Dense<array_layout>) map_.pad(sizeof(value_type));
    if constexpr (detail::instance_reaches<typename Options::execution_space, memory_space>)
      allocate<construction>(detail::label_in(options), options.template impl_get<typename Options::execution_space>(),
                             true);
    else allocate<construction>(detail::label_in(options), execution_space(), false);
  }

  template <class Scratch>
  KOKKOS_FORCEINLINE_FUNCTION void take_from(const Scratch& scratch) {
    constexpr std::size_t alignment = granum::detail::greater<std::size_t>(sizeof(value_type), Scratch::ALIGN);
    data_ = static_cast<pointer_type>(scratch.get_shmem_aligned(span() * sizeof(value_type), alignment));
  }

  template <bool check_strides, class Source>
  KOKKOS_FORCEINLINE_FUNCTION void adopt(const granum::detail::Geometry& geometry,
                                         [[maybe_unused]] const Source& source) {
    map_ = map_type(geometry);
    const granum::detail::Mismatch wrong = granum::detail::mismatch<check_strides>(map_, geometry);
    if (wrong.quantity == nullptr) return;
#if defined(GRANUM_DEVICE_PASS)
    Kokkos::abort("Kokkos::View Assignment: an extent or stride of the source does not fit the destination's type");
#else
    const granum::detail::Allocation* allocation = nullptr;
    if constexpr (is_view_v<Source>) allocation = source.impl_track().get();
    granum::detail::fail_assignment(allocation, wrong.quantity, wrong.dimension, wrong.needed, wrong.found);
#endif
  }

  KOKKOS_FUNCTION void fail_inaccessible() const {
    KOKKOS_IF_ON_HOST((granum::detail::fail_inaccessible(tracker_.get(), memory_space::name());))
    KOKKOS_IF_ON_DEVICE(
        (Kokkos::abort("A kernel uses a View in memory that it cannot reach. Known as: "
                       "Kokkos::View ERROR: attempt to access inaccessible memory space (label=\"**UNAVAILABLE**\")");))
  }

  template <class... Indices>
  KOKKOS_FUNCTION void check_bounds([[maybe_unused]] Indices... indices) const {
    [[maybe_unused]] std::size_t r = 0;
    if (((std::size_t(indices) < extent(r++)) && ...)) return;
#if defined(GRANUM_DEVICE_PASS)
    Kokkos::abort(
        "A kernel uses an element beyond a View's extents. Known as: "
        "Kokkos::View ERROR: out of bounds access (label=\"**UNAVAILABLE**\")");
#else
    const std::int64_t all[ARRAY_LAYOUT_MAX_RANK]{std::int64_t(indices)...};
    granum::detail::fail_out_of_bounds(impl_strided(), all, sizeof...(Indices));
#endif
  }

  granum::detail::stored_pointer_t<traits> data_ = nullptr;
  map_type map_;
  std::conditional_t<has_hooks, granum::detail::HookedTracker<View, Tracker>, Tracker> tracker_;  // Must come last.
};

#if defined(KOKKOS_ENABLE_DEPRECATED_CODE_4)
// Kokkos 4 pads the arguments of a DualView's Views with void, and Tpetra deduces from that spelling. Deduction looks
// at base classes too, so this serves both spellings.
template <class DataType, class Execution, class Memory>
class View<DataType, Device<Execution, Memory>> : public View<DataType, Device<Execution, Memory>, void, void> {
  using impl_padded = View<DataType, Device<Execution, Memory>, void, void>;

 public:
  using traits = ViewTraits<DataType, Device<Execution, Memory>>;

  using impl_padded::impl_padded;
  View() = default;
  KOKKOS_FUNCTION View(const impl_padded& other) : impl_padded(other) {}
};
#endif

template <class DataType, class... Properties>
KOKKOS_FUNCTION constexpr std::size_t rank(const View<DataType, Properties...>& /*view*/) {
  return ViewTraits<DataType, Properties...>::rank;
}

template <class LeftData, class... Left, class RightData, class... Right>
KOKKOS_FUNCTION bool operator==(const View<LeftData, Left...>& a, const View<RightData, Right...>& b) {
  using A = ViewTraits<LeftData, Left...>;
  using B = ViewTraits<RightData, Right...>;
  if constexpr (std::is_same_v<typename A::const_value_type, typename B::const_value_type> &&
                std::is_same_v<typename A::array_layout, typename B::array_layout> &&
                std::is_same_v<typename A::memory_space, typename B::memory_space> && A::rank == B::rank) {
    for (unsigned r = 0; r != A::rank; ++r)
      if (a.extent(r) != b.extent(r)) return false;
    return a.data() == b.data() && a.span() == b.span();
  } else {
    return false;
  }
}

}  // namespace Kokkos
