// Kokkos::Experimental::SegmentedView: a View whose first extent grows inside kernels, a segment at a time.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/integers.hpp>
#include <granum/base/legacy_hooks.hpp>
#include <granum/containers/errors.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/pattern/nested.hpp>
#include <granum/runtime/kernel_frame.hpp>

#include <bit>
#include <cstddef>
#include <string>
#include <type_traits>

namespace Kokkos::Experimental {

// Room for the largest extent is reserved at once. A kernel could only allocate from a heap that has to be reserved
// just the same, and the host's pages cost nothing until they are touched. So growing cannot fail or make a team wait.
template <class DataType, class... Properties>
class SegmentedView : public ViewTraits<DataType, Properties...> {
  template <class, class...>
  friend class SegmentedView;
  using Stored = View<DataType, Properties...>;

 public:
  using traits = ViewTraits<DataType, Properties...>;
  using reference_type = typename Stored::reference_type;
  using const_type = SegmentedView<typename traits::const_data_type, Properties...>;
  static constexpr unsigned Rank = traits::rank;
  static_assert(traits::rank_dynamic > 0, "Kokkos::SegmentedView: the first extent must be a run-time one");

  SegmentedView() = default;

  // Starts empty. Elements of trivial types start without a value.
  template <granum::detail::SizeLike... Sizes>
  SegmentedView(const std::string& label, std::size_t segment_length, std::size_t max_extent, Sizes... other_extents)
      : segment_length_(segment_length) {
    if (!std::has_single_bit(segment_length))
      granum::detail::fail_container_size("Kokkos::SegmentedView", label, "the segment length",
                                          std::int64_t(segment_length), "be a power of", 2);
    // Signed, so that an extent too large to round up is reported and not taken for "not given".
    const auto reserved =
        std::ptrdiff_t(granum::detail::greater(granum::detail::round_up(max_extent, segment_length), max_extent));
    if constexpr (std::is_trivial_v<typename traits::value_type>)
      elements_ = Stored(view_alloc(label, WithoutInitializing), reserved, other_extents...);
    else elements_ = Stored(label, reserved, other_extents...);
    grown_ = decltype(grown_)(label + "_extent");
  }

  template <class... Other>
    requires granum::detail::ViewConverts<traits, ViewTraits<Other...>>
  KOKKOS_FUNCTION SegmentedView(const SegmentedView<Other...>& other)
      : elements_(other.elements_), grown_(other.grown_), segment_length_(other.segment_length_) {}

  template <class Index, class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION reference_type operator()(Index first, Indices... rest) const {
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
    if (std::size_t(first) >= extent(0))
      Kokkos::abort(
          "An index is beyond a SegmentedView's extent. Call grow() first. Known as: "
          "Kokkos::SegmentedView ERROR: access beyond the grown extent");
#endif
    return elements_.access(first, rest...);
  }

  // Adds segments until `count` fits. The whole team calls it, and any number of teams may at once.
  template <TeamHandle Team>
  KOKKOS_FUNCTION void grow(const Team& team, std::size_t count) const {
    single(PerTeam(team), Grow{*this, count});
    team.team_barrier();
  }

  // The same for one thread of a kernel. Despite its name, this is safe beside other threads too.
  KOKKOS_FUNCTION void grow_non_thread_safe(std::size_t count) const {
    if (count > elements_.extent(0))
      Kokkos::printf("Kokkos::SegmentedView: cannot grow to %llu, beyond the maximum of %llu\n",
                     static_cast<unsigned long long>(count), static_cast<unsigned long long>(elements_.extent(0)));
    else if (count > 0) atomic_max(&grown_(), granum::detail::round_up(count, segment_length_));
  }

  // Outside kernels, the first extent waits for earlier work.
  KOKKOS_FUNCTION std::size_t extent(std::size_t r) const {
    if (r > 0 || !grown_.is_allocated()) return elements_.extent(r);
    KOKKOS_IF_ON_HOST((if (granum::detail::current_kernel == nullptr) {
      std::size_t grown = 0;
      deep_copy(grown, grown_);
      return grown;
    }))
    return atomic_load(grown_.data());
  }

  KOKKOS_FUNCTION std::size_t size() const {
    return elements_.extent(0) == 0 ? 0 : elements_.size() / elements_.extent(0) * extent(0);
  }
  KOKKOS_FUNCTION std::size_t get_num_segments() const { return extent(0) / segment_length_; }
  KOKKOS_FUNCTION std::size_t get_max_segments() const { return elements_.extent(0) / segment_length_; }
  KOKKOS_FUNCTION int use_count() const { return elements_.use_count(); }
  std::string label() const { return elements_.label(); }
  GRANUM_LEGACY_DIMENSIONS

 private:
  struct Grow {
    const SegmentedView& view;
    std::size_t count;
    KOKKOS_FUNCTION void operator()() const { view.grow_non_thread_safe(count); }
  };

  Stored elements_;
  View<std::size_t, typename traits::memory_space> grown_;
  std::size_t segment_length_ = 1;
};

}  // namespace Kokkos::Experimental
