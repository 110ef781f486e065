// Copies and fills inside a kernel, by one thread or by a team.
#pragma once

#include <granum/pattern/nested.hpp>
#include <granum/view/view.hpp>

#include <type_traits>

namespace granum::detail {

// Assigns element number `flat` of `to`, counted in memory order for the dense layouts.
template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION void assign_flat(const To& to, const From& from, std::size_t flat) {
  constexpr int rank = To::traits::rank;
  std::size_t index[rank + 1]{};
  GRANUM_UNROLL
  for (int d = 0; d < rank; ++d) {
    const int r = std::is_same_v<typename To::array_layout, Kokkos::LayoutLeft> ? d : rank - 1 - d;
    index[r] = take_index(flat, to.extent(r), d == rank - 1);
  }
  constexpr std::make_index_sequence<rank> dimensions;
  if constexpr (Kokkos::is_view_v<From>) to.impl_at(index, dimensions) = from.impl_at(index, dimensions);
  else to.impl_at(index, dimensions) = from;
}

template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION std::size_t local_copy_size(const To& to, [[maybe_unused]] const From& from) {
  if constexpr (Kokkos::is_view_v<From>) {
    static_assert(To::traits::rank == From::traits::rank, "local_deep_copy requires Views of equal rank");
    for (unsigned r = 0; r != To::traits::rank; ++r)
      if (to.extent(r) != from.extent(r)) Kokkos::abort("Kokkos::local_deep_copy: extents of views don't match");
  }
  return to.data() == nullptr ? 0 : to.size();
}

}  // namespace granum::detail

namespace Kokkos::Experimental {

// `from` is a View or a value.
template <class Data, class... Properties, class From>
KOKKOS_FUNCTION void local_deep_copy(const View<Data, Properties...>& to, const From& from) {
  const std::size_t size = granum::detail::local_copy_size(to, from);
  for (std::size_t flat = 0; flat < size; ++flat) granum::detail::assign_flat(to, from, flat);
}

// The whole team calls this, and waits before and after.
template <TeamHandle Team, class Data, class... Properties, class From>
KOKKOS_FUNCTION void local_deep_copy(const Team& team, const View<Data, Properties...>& to, const From& from) {
  team.team_barrier();
  parallel_for(TeamVectorRange(team, granum::detail::local_copy_size(to, from)),
               [&](std::size_t flat) { granum::detail::assign_flat(to, from, flat); });
  team.team_barrier();
}

}  // namespace Kokkos::Experimental
