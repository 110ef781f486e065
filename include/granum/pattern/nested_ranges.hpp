// The ranges that a team, or one thread's vector lanes, share out inside a kernel.
#pragma once

#include <granum/backend/shapes.hpp>
#include <granum/base/concepts.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/integers.hpp>
#include <granum/base/sanitizer_hooks.hpp>
#include <granum/policy/mdrange.hpp>

#include <type_traits>
#include <utility>

namespace granum::detail {

// This thread's or lane's iterations: from `first` to before `last`, in steps of `step`.
template <class Count>
struct Stride {
  Count first, last, step;
};

template <Level level, class Team, class Count>
KOKKOS_FORCEINLINE_FUNCTION Stride<Count> stride_of(const Team& team, Count count) {
  const auto rank = Count(team.template impl_rank<level>()), size = Count(team.template impl_size<level>());
  if constexpr (Team::impl_interleaves) {
    return {rank, count, size};
  } else {
    if (size == 1) return {0, count, 1};
    const Share<Count> share = share_of(count, rank, size);
    return {share.first, share.last, 1};
  }
}

namespace exposed {

template <Level group, class Index, class Team>
struct NestedRange {
  using index_type = Index;
  using team_type = Team;
  using Count = std::make_unsigned_t<std::common_type_t<Index, int>>;
  static constexpr Level level = group;
  static constexpr int rank = 1;

  Index start, end, increment;
  const Team& member;

  KOKKOS_FORCEINLINE_FUNCTION NestedRange(const Team& team, Index first, Index last)
      : start(first), end(last), increment(1), member(team) {}

  KOKKOS_FORCEINLINE_FUNCTION Count count() const { return end > start ? Count(end) - Count(start) : 0; }
  KOKKOS_FORCEINLINE_FUNCTION Index at(Count offset) const { return Index(Count(start) + offset); }

  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void walk(const Visit& visit) const {
    const Stride<Count> mine = stride_of<level>(member, count());
    if constexpr (Team::impl_interleaves) {
      GRANUM_IF_SANITIZED(const sanitizer::NestedLoop loop(level));
      for (Count offset = mine.first; offset < mine.last; offset += mine.step) {
        GRANUM_IF_SANITIZED(loop.begin_iteration(std::int64_t(at(offset))));
        visit(at(offset));
      }
    } else {
      for (Index i = at(mine.first), last = at(mine.last); i < last; ++i) visit(i);
    }
  }
};

template <Level group, class Rank, class Team>
struct NestedBox {
  using team_type = Team;
  using TeamHandleType = Team;
  using BoundaryType = int;
  static constexpr Level level = group;
  static constexpr int rank = Rank::rank;
  static constexpr Kokkos::Iterate direction = direction_on<typename Team::execution_space>(Rank::outer_direction);

  const Team& member;
  int boundaries[rank];

  template <class... Extents>
  KOKKOS_FORCEINLINE_FUNCTION NestedBox(const Team& team, Extents... extents)
      : member(team), boundaries{greater(int(extents), 0)...} {
    static_assert(sizeof...(Extents) == rank, "a nested MDRange takes one extent per rank");
  }

  // Shares out the flattened box, and divides only on entering a row.
  template <class Visit>
  KOKKOS_FORCEINLINE_FUNCTION void walk(const Visit& visit) const {
    constexpr bool is_left = direction == Kokkos::Iterate::Left;
    constexpr int fastest = is_left ? 0 : rank - 1;
    std::size_t count = 1;
    for (int r = 0; r < rank; ++r) count *= std::size_t(boundaries[r]);

    GRANUM_IF_SANITIZED(const sanitizer::NestedLoop loop(level));
    for (Stride<std::size_t> mine = stride_of<level>(member, count); mine.first < mine.last;) {
      int index[rank];
      std::size_t rest = mine.first;
      GRANUM_UNROLL
      for (int d = 0; d < rank; ++d) {
        const int r = is_left ? d : rank - 1 - d;
        index[r] = int(d == rank - 1 ? rest : rest % std::size_t(boundaries[r]));
        rest /= std::size_t(boundaries[r]);
      }
      const int first = index[fastest], step = int(mine.step);
      const int length = int(lesser(std::size_t(boundaries[fastest] - first), mine.last - mine.first));
      const int visits = divide_up(length, step);
      for (int k = 0; k < visits; ++k) {
        index[fastest] = first + k * step;
        GRANUM_IF_SANITIZED(loop.begin_iteration(std::int64_t(mine.first) + k * step));
        call(visit, index, std::make_integer_sequence<int, rank>{});
      }
      mine.first += std::size_t(visits) * mine.step;
    }
  }

 private:
  template <class Visit, int... r>
  KOKKOS_FORCEINLINE_FUNCTION static void call(const Visit& visit, const int* index, std::integer_sequence<int, r...>) {
    visit(int(index[r])...);
  }
};

}  // namespace exposed

template <class Range>
concept Nested = requires { typename Range::team_type; };

namespace exposed {

template <Level group, class Team>
struct Single {
  const Team& team_member;
};

}  // namespace exposed

// An enumerator or an integral constant counts as the integer behind it.
template <class... Bounds>
using nested_index_t =
    std::common_type_t<std::conditional_t<std::is_integral_v<Bounds>, Bounds, decltype(+Bounds{})>...>;

}  // namespace granum::detail

// Clients match the flat ranges as templates of exactly an index type and a team handle.
#define GRANUM_NESTED_RANGES(Name, level)                                                                          \
  namespace Impl {                                                                                                 \
  template <class Index, class Team>                                                                               \
  struct Name##RangeBoundariesStruct : granum::detail::NestedRange<granum::detail::Level::level, Index, Team> {    \
    using Name##RangeBoundariesStruct::NestedRange::NestedRange;                                                   \
  };                                                                                                               \
  }                                                                                                                \
  template <TeamHandle Team, class First, class Last, class Index = granum::detail::nested_index_t<First, Last>>   \
  KOKKOS_FORCEINLINE_FUNCTION Impl::Name##RangeBoundariesStruct<Index, Team> Name##Range(const Team& team,         \
                                                                                         First first, Last last) { \
    return {team, Index(first), Index(last)};                                                                      \
  }                                                                                                                \
  template <TeamHandle Team, class Count, class Index = granum::detail::nested_index_t<Count>>                     \
  KOKKOS_FORCEINLINE_FUNCTION Impl::Name##RangeBoundariesStruct<Index, Team> Name##Range(const Team& team,         \
                                                                                         Count count) {            \
    return {team, Index(0), Index(count)};                                                                         \
  }                                                                                                                \
  template <class Ranks, class Team>                                                                               \
  struct Name##MDRange : granum::detail::NestedBox<granum::detail::Level::level, Ranks, Team> {                    \
    using Name##MDRange::NestedBox::NestedBox;                                                                     \
  };                                                                                                               \
  template <class Team, class... Extents>                                                                          \
  KOKKOS_DEDUCTION_GUIDE Name##MDRange(const Team&, const Extents&...)->Name##MDRange<Rank<sizeof...(Extents)>, Team>

namespace Kokkos {

GRANUM_NESTED_RANGES(TeamThread, Threads);
GRANUM_NESTED_RANGES(ThreadVector, Lanes);
GRANUM_NESTED_RANGES(TeamVector, ThreadsAndLanes);

template <TeamHandle Team>
KOKKOS_FORCEINLINE_FUNCTION granum::detail::Single<granum::detail::Level::ThreadsAndLanes, Team> PerTeam(
    const Team& team) {
  return {team};
}

template <TeamHandle Team>
KOKKOS_FORCEINLINE_FUNCTION granum::detail::Single<granum::detail::Level::Lanes, Team> PerThread(const Team& team) {
  return {team};
}

}  // namespace Kokkos

#undef GRANUM_NESTED_RANGES
