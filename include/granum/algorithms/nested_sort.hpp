// Sorting inside a kernel, in place: by a team, or by one thread's vector lanes.
#pragma once

#include <granum/algorithms/sequences.hpp>
#include <granum/backend/shapes.hpp>
#include <granum/base/concepts.hpp>
#include <granum/base/sanitizer_hooks.hpp>

namespace granum::detail::algorithms {

// Shell sort, by one thread. `order(i, j)` swaps those two elements and returns true, if j belongs before i.
template <class Order>
KOKKOS_FUNCTION void sort_alone(Position count, const Order& order) {
  Position gap = 1;
  while (gap < count / 3) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3)
    for (Position next = gap; next < count; ++next)
      for (Position i = next - gap; i >= 0 && order(i, i + gap);) i -= gap;
}

// A bitonic network whose comparators all point upwards, so those that reach beyond the end can be left out.
template <Level level, class Team, class Order>
KOKKOS_FUNCTION void sort_together(const Team& team, Position count, const Order& order) {
  const Position rank = team.template impl_rank<level>(), size = team.template impl_size<level>();
  GRANUM_IF_SANITIZED(const sanitizer::SharedByLanes shared(level));
  if (size == 1) return sort_alone(count, order);
  for (Position half = 1; half < count; half *= 2) {
    for (Position step = half; step > 0; step /= 2) {
      for (Position pair = rank;; pair += size) {
        const Position low = 2 * pair - (pair & (step - 1)), high = step == half ? low ^ (2 * half - 1) : low + step;
        if (low >= count) break;
        if (high < count) order(low, high);
      }
      if constexpr (level == Level::Lanes) team.impl_sync_lanes();
      else team.team_barrier();
    }
  }
}

template <Level level, class Team, class Before, class Keys, class... Values>
KOKKOS_FUNCTION void sort_nested([[maybe_unused]] const Team& team, [[maybe_unused]] const Before& before,
                                 const Keys& keys, const Values&... values) {
  static_assert(Keys::rank == 1 && ((Values::rank == 1) && ...), "a nested sort takes Views of rank 1");
  if (((values.extent(0) < keys.extent(0)) || ...))
    Kokkos::abort("Kokkos::sort_by_key: values and keys extents must be the same");
  GRANUM_IF_CALLABLE(Team::execution_space::impl_is_gpu) {
    sort_together<level>(team, Position(keys.extent(0)), [&](Position i, Position j) {
      if (!before(keys(j), keys(i))) return false;
      Swap{}(keys(i), keys(j));
      (Swap{}(values(i), values(j)), ...);
      return true;
    });
  }
}

}  // namespace granum::detail::algorithms

#define GRANUM_NESTED_SORTS(group, level)                                                               \
  template <TeamHandle Team, class Keys, class Before = granum::detail::algorithms::Less>               \
  KOKKOS_FUNCTION void sort_##group(const Team& team, const Keys& keys, const Before& before = {}) {    \
    granum::detail::algorithms::sort_nested<granum::detail::Level::level>(team, before, keys);          \
  }                                                                                                     \
  template <TeamHandle Team, class Keys, class Values, class Before = granum::detail::algorithms::Less> \
  KOKKOS_FUNCTION void sort_by_key_##group(const Team& team, const Keys& keys, const Values& values,    \
                                           const Before& before = {}) {                                 \
    granum::detail::algorithms::sort_nested<granum::detail::Level::level>(team, before, keys, values);  \
  }

namespace Kokkos::Experimental {

GRANUM_NESTED_SORTS(team, ThreadsAndLanes)
GRANUM_NESTED_SORTS(thread, Lanes)

}  // namespace Kokkos::Experimental

#undef GRANUM_NESTED_SORTS
