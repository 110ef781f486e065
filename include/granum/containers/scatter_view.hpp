// Kokkos::Experimental::ScatterView: many threads contribute to one array, atomically or each to a copy of its own.
#pragma once

#include <granum/containers/errors.hpp>
#include <granum/containers/scatter_value.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/resize.hpp>
#include <granum/pattern/parallel_for.hpp>
#include <granum/policy/range.hpp>
#include <granum/runtime/kernel_frame.hpp>

#include <string>
#include <type_traits>
#include <utility>

namespace granum::detail {

template <class Space>
using default_duplication_t =
    std::conditional_t<Space::impl_side == host_side && !std::is_same_v<Space, Kokkos::Serial>,
                       Kokkos::Experimental::ScatterDuplicated, Kokkos::Experimental::ScatterNonDuplicated>;

template <class Space, class Duplication>
using default_contribution_t =
    std::conditional_t<std::is_same_v<Space, Kokkos::Serial> ||
                           std::is_same_v<Duplication, Kokkos::Experimental::ScatterDuplicated>,
                       Kokkos::Experimental::ScatterNonAtomic, Kokkos::Experimental::ScatterAtomic>;

template <class T, class Fallback>
using unless_void_t = std::conditional_t<std::is_void_v<T>, Fallback, T>;

// Stops the build unless a ScatterView of `Original` can contribute to `Target`.
template <class Target, class Original>
constexpr void check_contribution_types() {
  static_assert(
      std::is_same_v<typename Target::value_type, typename Original::value_type> && Target::rank() == Original::rank(),
      "Kokkos::ScatterView: contribute needs a writable View of the same value type and rank");
  static_assert(can_reach<typename Original::execution_space, typename Target::memory_space>,
                "Kokkos::ScatterView: contribute needs a View that the ScatterView's execution space can reach");
}

// The loops over a copy's elements. Throws if the target is smaller.
CopyLoops contribution_loops(Strided target, const Strided& copy);

// Combines one element of every copy into the destination, always in the same order. One kernel serves all ranks.
template <class T, AtomicOp op>
struct FoldCopies {
  T* to;
  const T* first;  // null if that copy is the destination
  const T* others;
  std::size_t other_count, pitch;
  CopyLoops loops;

  KOKKOS_FUNCTION void operator()(std::size_t i) const {
    const auto [target, source] = offsets_in(loops, i);
    const ScatterValue<T, op, false> total(to[target]);
    if (first != nullptr) total.update(first[source]);
    for (std::size_t copy = 0; copy < other_count; ++copy) total.update(others[copy * pitch + source]);
  }
};

}  // namespace granum::detail

namespace Kokkos::Experimental {

template <class DataType, class Layout = DefaultExecutionSpace::array_layout, class Device = DefaultExecutionSpace,
          class Op = ScatterSum,
          class Duplication = granum::detail::default_duplication_t<typename Device::execution_space>,
          class Contribution = granum::detail::default_contribution_t<typename Device::execution_space, Duplication>>
class ScatterView {
  template <class, class, class, class, class, class>
  friend class ScatterView;

 public:
  using execution_space = typename Device::execution_space;
  using memory_space = typename Device::memory_space;
  using device_type = Kokkos::Device<execution_space, memory_space>;
  using original_view_type = View<DataType, Layout, device_type>;
  using original_value_type = typename original_view_type::value_type;
  using original_reference_type = typename original_view_type::reference_type;

  ScatterView() = default;

  // Without duplicates, contributions go straight into `view`. With them, its values are not read.
  template <class... Arguments>
  ScatterView(const View<Arguments...>& view) : ScatterView(execution_space(), view) {}

  template <class... Arguments>
  ScatterView([[maybe_unused]] const execution_space& space, const View<Arguments...>& view) {
    if constexpr (is_duplicated) *this = ScatterView(view_alloc(space, "duplicated_" + view.label()), packed(view));
    else first_ = view;
  }

  // Every element starts as the operation's identity.
  template <class... Shape>
    requires granum::detail::ShapeFor<original_view_type, Shape...>
  ScatterView(const std::string& label, Shape... shape) : ScatterView(view_alloc(label), shape...) {}

  template <class... Options, class... Shape>
    requires granum::detail::ShapeFor<original_view_type, Shape...>
  ScatterView(const Kokkos::Impl::ViewCtorProp<Options...>& options, Shape... shape) {
    const execution_space space = space_in(options);
    const auto raw = view_alloc(space, granum::detail::label_in(options), WithoutInitializing);
    first_ = original_view_type(raw, shape...);
    if constexpr (has_thread_copies) {
      const int copies = granum::detail::greater(space.concurrency(), execution_space().concurrency());
      // A gap keeps the ends of two threads' copies out of one cache line.
      others_ = Others(raw, copies - 1, first_.span() + granum::detail::divide_up<std::size_t>(128, sizeof(Value)));
    }
    if constexpr (Kokkos::Impl::ViewCtorProp<Options...>::initialize || is_duplicated) reset(space);
    if constexpr (!Kokkos::Impl::ViewCtorProp<Options...>::has_execution_space)
      space.fence("Kokkos::ScatterView: fence after initialization");
  }

  template <class OtherData, class OtherDevice>
  KOKKOS_FUNCTION ScatterView(const ScatterView<OtherData, Layout, OtherDevice, Op, Duplication, Contribution>& other)
      : first_(other.first_), others_(other.others_) {}

  template <class Strategy = Contribution>
  KOKKOS_FORCEINLINE_FUNCTION auto access() const {
    using Target = View<DataType, Layout, device_type, MemoryUnmanaged>;
    Value* data = first_.data();
    if constexpr (has_thread_copies) {
      KOKKOS_IF_ON_HOST((data = own_copy();))
    }
    constexpr bool is_atomic = std::is_same_v<Strategy, ScatterAtomic> || (is_duplicated && !has_thread_copies);
    return granum::detail::ScatterAccess<Target, op, is_atomic>(Target(data, first_.impl_mapping(), {}));
  }

  // The first copy. Contributing into it gathers the others there.
  original_view_type subview() const { return first_; }
  auto impl_other_copies() const { return others_; }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return first_.is_allocated(); }

  // ---- These are queued on the instance, or else on the default one.

  template <class... Arguments>
  void contribute_into(const View<Arguments...>& target) const {
    contribute_into(execution_space(), target);
  }

  template <class... Arguments>
  void contribute_into(const execution_space& space, const View<Arguments...>& target) const {
    granum::detail::check_contribution_types<View<Arguments...>, original_view_type>();
    const bool is_first = target.data() == first_.data();
    if (first_.size() == 0 || (is_first && others_.extent(0) == 0)) return;
    const auto loops = granum::detail::contribution_loops(target.impl_strided(), first_.impl_strided());
    parallel_for("Kokkos::ScatterView::contribute",
                 RangePolicy<execution_space, IndexType<std::size_t>>(space, 0, first_.size()),
                 granum::detail::FoldCopies<Value, op>{target.data(), is_first ? nullptr : first_.data(),
                                                       others_.data(), others_.extent(0), others_.stride(0), loops});
  }

  void reset(const execution_space& space = execution_space()) { reset_except(space, original_view_type()); }

  // Leaves `kept` alone, if it is the first copy.
  template <class... Arguments>
  void reset_except(const View<Arguments...>& kept) {
    reset_except(execution_space(), kept);
  }

  template <class... Arguments>
  void reset_except(const execution_space& space, const View<Arguments...>& kept) {
    const Value identity = granum::detail::scatter_identity<op, Value>();
    if (kept.data() != first_.data()) Kokkos::deep_copy(space, first_, identity);
    if constexpr (has_thread_copies) Kokkos::deep_copy(space, others_, identity);
  }

  // ---- Reshaping

  template <granum::detail::SizeLike... Sizes>
  void resize(Sizes... extents) {
    resize(granum::detail::options_from(), extents...);
  }

  // Keeps the contributions to the elements that both shapes have.
  template <granum::detail::OptionArguments Options, granum::detail::SizeLike... Sizes>
  void resize(const Options& given, Sizes... extents) {
    if (granum::detail::has_shape(first_, extents...)) return;
    const auto options = granum::detail::options_from(given);
    const execution_space space = space_in(options);
    ScatterView resized(granum::detail::with_options(options, first_.label()), extents...);
    contribute_into(space, first_);
    granum::detail::Strided to = resized.first_.impl_strided(), from = first_.impl_strided();
    for (int r = 0; r < to.rank; ++r)
      to.extent[r] = from.extent[r] = granum::detail::lesser(to.extent[r], from.extent[r]);
    granum::detail::copy_elements<Value, Value, device_type, device_type>(granum::detail::instance_in(options), to,
                                                                          from);
    *this = resized;
  }

  template <granum::detail::SizeLike... Sizes>
  void realloc(Sizes... extents) {
    realloc(granum::detail::options_from(), extents...);
  }

  template <granum::detail::OptionArguments Options, granum::detail::SizeLike... Sizes>
  void realloc(const Options& given, Sizes... extents) {
    const auto options = granum::detail::options_from(given);
    if (!granum::detail::has_shape(first_, extents...))
      *this = ScatterView(granum::detail::with_options(options, first_.label()), extents...);
    else if constexpr (decltype(options)::initialize) reset(space_in(options));
  }

 private:
  using Value = original_value_type;
  using Others = View<Value**, LayoutRight, device_type>;
  static constexpr granum::detail::AtomicOp op = granum::detail::scatter_op<Op>;
  static constexpr bool is_duplicated = std::is_same_v<Duplication, ScatterDuplicated>;
  // A device has too many threads for a copy each, so there they share one and contribute to it atomically.
  static constexpr bool has_thread_copies = is_duplicated && execution_space::impl_side == granum::detail::host_side;

  template <class Options>
  static execution_space space_in([[maybe_unused]] const Options& options) {
    if constexpr (std::is_same_v<typename Options::execution_space, execution_space>)
      return granum::detail::instance_in(options);
    else return {};
  }

  // The View's extents, without its gaps.
  template <class Source>
  static Layout packed(const Source& view) {
    Layout layout;
    std::size_t step = 1;
    for (int r = int(Source::rank()) - 1; r >= 0; --r) {
      layout.dimension[r] = view.extent(r);
      if constexpr (!granum::detail::Dense<Layout>) layout.stride[r] = std::exchange(step, step * view.extent(r));
    }
    return layout;
  }

  Value* own_copy() const {
    // Serial has one thread, whichever thread of the program that is.
    const auto rank = std::size_t(std::is_same_v<execution_space, Serial> ? 0 : granum::detail::host_worker_rank());
    if (rank > others_.extent(0))
      Kokkos::abort(
          "Kokkos::ScatterView: this kernel has more threads than there are copies. Construct the "
          "ScatterView with the kernel's execution space instance.");
    return rank == 0 ? first_.data() : others_.data() + (rank - 1) * others_.stride(0);
  }

  original_view_type first_;
  Others others_;  // a row for each further thread, laid out as first_ is
};

template <class T>
inline constexpr bool is_scatter_view_v = false;
template <class... Arguments>
inline constexpr bool is_scatter_view_v<ScatterView<Arguments...>> = true;
template <class T>
inline constexpr bool is_scatter_view_v<const T> = is_scatter_view_v<T>;
template <class T>
struct is_scatter_view : std::bool_constant<is_scatter_view_v<T>> {};

// A void strategy is the execution space's default.
template <class Op = ScatterSum, class Duplication = void, class Contribution = void, class DataType,
          class... Properties>
auto create_scatter_view(const View<DataType, Properties...>& view) {
  namespace detail = granum::detail;
  using Traits = ViewTraits<DataType, Properties...>;
  using Space = typename Traits::execution_space;
  using Copies = detail::unless_void_t<Duplication, detail::default_duplication_t<Space>>;
  return ScatterView<DataType, typename Traits::array_layout, typename Traits::device_type, Op, Copies,
                     detail::unless_void_t<Contribution, detail::default_contribution_t<Space, Copies>>>(view);
}

template <class Op, class... Arguments>
auto create_scatter_view(Op /*op*/, const View<Arguments...>& view) {
  return create_scatter_view<Op>(view);
}

template <class Op, class Duplication, class Contribution, class... Arguments>
auto create_scatter_view(Op /*op*/, Duplication /*duplication*/, Contribution /*contribution*/,
                         const View<Arguments...>& view) {
  return create_scatter_view<Op, Duplication, Contribution>(view);
}

template <class... To, class... From>
void contribute(const View<To...>& target, const ScatterView<From...>& source) {
  source.contribute_into(target);
}

template <ExecutionSpace Space, class... To, class... From>
void contribute(const Space& space, const View<To...>& target, const ScatterView<From...>& source) {
  source.contribute_into(space, target);
}

}  // namespace Kokkos::Experimental

namespace Kokkos {

template <class... Arguments, class... Sizes>
void resize(Experimental::ScatterView<Arguments...>& view, Sizes... extents) {
  view.resize(extents...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Sizes>
void resize(const Options& options, Experimental::ScatterView<Arguments...>& view, Sizes... extents) {
  view.resize(options, extents...);
}

template <class... Arguments, class... Sizes>
void realloc(Experimental::ScatterView<Arguments...>& view, Sizes... extents) {
  view.realloc(extents...);
}

template <granum::detail::OptionArguments Options, class... Arguments, class... Sizes>
void realloc(const Options& options, Experimental::ScatterView<Arguments...>& view, Sizes... extents) {
  view.realloc(options, extents...);
}

}  // namespace Kokkos
