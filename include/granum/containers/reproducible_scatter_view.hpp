// granum::ReproducibleScatterView: a ScatterView whose sums have the same bits for any thread count, order and back
// end.
#pragma once

#include <granum/containers/fixed_point.hpp>
#include <granum/containers/scatter_view.hpp>
#include <granum/pattern/parallel_reduce.hpp>
#include <granum/pattern/reducers.hpp>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace granum::detail {

// Throws, naming the element that lies at `offset` in the packed `shape`.
[[noreturn, gnu::cold]] void fail_beyond_bound(std::string_view label, double bound, const Strided& shape,
                                               std::size_t offset, bool is_term);

// A last dimension for the two words. They then share a cache line in LayoutRight, and form two arrays in LayoutLeft,
// where a warp's atomics coalesce as they would on plain values.
template <class Shape>
struct FixedWordsFor;
template <unsigned dynamic, std::size_t... fixed>
struct FixedWordsFor<Extents<dynamic, fixed...>> : BuildDataType<FixedWord, Extents<dynamic, fixed..., 2>> {};

// Adds one element's total to the destination, and finds the first that is at fault.
template <class T>
struct FoldFixedPoint {
  T* to;
  const FixedWord *first, *others;
  std::size_t other_count, pitch, word_stride;
  CopyLoops loops;
  FixedScale scale;

  // A fault is twice the element's offset, plus one if it lies in a term and not in the total.
  KOKKOS_FUNCTION void operator()(std::size_t i, std::size_t& first_fault) const {
    const auto [target, source] = offsets_in(loops, i);
    FixedPoint sum{first[source], first[source + word_stride]};
    for (std::size_t copy = 0; copy < other_count; ++copy)
      sum.merge({others[copy * pitch + source], others[copy * pitch + source + word_stride]});
    const T total = scale.rounded<T>(sum);
    if (!sum.has_refusal() && scale.admits(double(total))) {
      to[target] += total;
    } else {
      to[target] = T(__builtin_nan(""));
      first_fault = lesser(first_fault, 2 * source + std::size_t(sum.has_refusal()));
    }
  }
};

namespace exposed {

template <class T, class Words, class Strategy>
class FixedPointAccess {
  using WordAccess = decltype(std::declval<Words>().template access<Strategy>());

 public:
  using value_type = FixedPointValue<T, WordAccess::impl_is_atomic>;

  KOKKOS_FORCEINLINE_FUNCTION FixedPointAccess(const Words& words, const FixedScale& scale)
      : words_(words.template access<Strategy>()), scale_(scale) {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator()(Indices... indices) const {
    return {words_(indices..., 0).reference(), words_(indices..., 1).reference(), scale_};
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator[](Index index) const {
    return (*this)(index);
  }

 private:
  WordAccess words_;
  const FixedScale& scale_;
};

}  // namespace exposed

}  // namespace granum::detail

namespace granum {

template <class DataType, class Layout = Kokkos::DefaultExecutionSpace::array_layout,
          class Device = Kokkos::DefaultExecutionSpace,
          class Duplication = detail::default_duplication_t<typename Device::execution_space>>
class ReproducibleScatterView {
 public:
  using execution_space = typename Device::execution_space;
  using memory_space = typename Device::memory_space;
  using device_type = Kokkos::Device<execution_space, memory_space>;
  using original_view_type = Kokkos::View<DataType, Layout, device_type>;
  using original_value_type = typename original_view_type::value_type;

 private:
  using Value = original_value_type;
  static constexpr int rank = original_view_type::rank();
  static_assert(std::is_same_v<Value, float> || std::is_same_v<Value, double>,
                "granum::ReproducibleScatterView takes float or double; a ScatterView of integers is reproducible");
  static_assert(rank < detail::max_rank, "granum::ReproducibleScatterView takes a View of rank 7 at most");
  using Contribution = detail::default_contribution_t<execution_space, Duplication>;

 public:
  ReproducibleScatterView() = default;

  // Takes the View's extents and label, but not its values. No term and no total may exceed `bound` in magnitude.
  template <class... Arguments>
  ReproducibleScatterView(const Kokkos::View<Arguments...>& view, double bound)
      : ReproducibleScatterView(execution_space(), view, bound) {
    execution_space().fence("granum::ReproducibleScatterView: fence after initialization");
  }

  template <class... Arguments>
  ReproducibleScatterView(const execution_space& space, const Kokkos::View<Arguments...>& view, double bound)
      : scale_(view.label(), bound) {
    static_assert(Kokkos::View<Arguments...>::rank() == rank, "granum::ReproducibleScatterView: the ranks differ");
    WordLayout extents;
    for (int r = 0; r < rank; ++r) extents.dimension[r] = view.extent(r);
    words_ = Words(Kokkos::view_alloc(space, std::string(prefix) + view.label()), extents);
  }

  template <class Strategy = Contribution>
  KOKKOS_FORCEINLINE_FUNCTION auto access() const {
    return detail::FixedPointAccess<Value, Words, Strategy>(words_, scale_);
  }

  KOKKOS_FUNCTION double bound() const { return scale_.bound(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return words_.is_allocated(); }

  // Adds the rounded totals to `target`, and waits. An element whose term or total broke the bound becomes a NaN, and
  // the first of those is thrown as a std::runtime_error.
  template <class... Arguments>
  void contribute_into(const Kokkos::View<Arguments...>& target) const {
    contribute_into(execution_space(), target);
  }

  template <class... Arguments>
  void contribute_into(const execution_space& space, const Kokkos::View<Arguments...>& target) const {
    detail::check_contribution_types<Kokkos::View<Arguments...>, original_view_type>();
    const auto first = words_.subview();
    const auto others = words_.impl_other_copies();
    if (first.size() == 0) return;
    detail::Strided elements = first.impl_strided();
    elements.rank = rank;
    std::size_t fault = 0;
    Kokkos::parallel_reduce(
        "granum::ReproducibleScatterView::contribute",
        Kokkos::RangePolicy<execution_space, Kokkos::IndexType<std::size_t>>(space, 0, first.size() / 2),
        detail::FoldFixedPoint<Value>{target.data(), first.data(), others.data(), others.extent(0), others.stride(0),
                                      first.stride(rank), detail::contribution_loops(target.impl_strided(), elements),
                                      scale_},
        Kokkos::Min<std::size_t>(fault));
    if (fault != Kokkos::reduction_identity<std::size_t>::min())
      detail::fail_beyond_bound(first.label().substr(prefix.size()), bound(), elements, fault / 2, fault % 2 == 1);
  }

  void reset(const execution_space& space = execution_space()) { words_.reset(space); }

  // No View holds any of the sums, so these reset them all.
  template <class... Arguments>
  void reset_except(const Kokkos::View<Arguments...>& /*kept*/) {
    reset();
  }
  template <class... Arguments>
  void reset_except(const execution_space& space, const Kokkos::View<Arguments...>& /*kept*/) {
    reset(space);
  }

 private:
  static constexpr std::string_view prefix = "reproducible_";
  using WordLayout = std::conditional_t<detail::Dense<Layout>, Layout, typename execution_space::array_layout>;
  using Words =
      Kokkos::Experimental::ScatterView<typename detail::FixedWordsFor<typename original_view_type::dimension>::type,
                                        WordLayout, device_type, Kokkos::Experimental::ScatterSum, Duplication>;

  Words words_;
  detail::FixedScale scale_;
};

// A void `Duplication` is the execution space's default.
template <class Duplication = void, class DataType, class... Properties>
auto create_reproducible_scatter_view(const Kokkos::View<DataType, Properties...>& view, double bound) {
  using Traits = Kokkos::ViewTraits<DataType, Properties...>;
  using Copies = detail::unless_void_t<Duplication, detail::default_duplication_t<typename Traits::execution_space>>;
  return ReproducibleScatterView<DataType, typename Traits::array_layout, typename Traits::device_type, Copies>(view,
                                                                                                                bound);
}

}  // namespace granum

namespace Kokkos::Experimental {

template <class... To, class... From>
void contribute(const View<To...>& target, const granum::ReproducibleScatterView<From...>& source) {
  source.contribute_into(target);
}

template <ExecutionSpace Space, class... To, class... From>
void contribute(const Space& space, const View<To...>& target, const granum::ReproducibleScatterView<From...>& source) {
  source.contribute_into(space, target);
}

}  // namespace Kokkos::Experimental

namespace granum {

using Kokkos::Experimental::contribute;

}  // namespace granum
