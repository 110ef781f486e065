// The loops in which a host worker visits its part of a shape.
#pragma once

#include <granum/backend/host/engine.hpp>
#include <granum/backend/host/team.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace granum::detail {

// The indices along one row of a patch. An `int` is counted as an int, which cannot overflow: compilers vectorise that,
// but not a 64-bit counter that is cut down to one.
template <class Index, int rank, bool reversed>
struct Row {
  const Patch patch;
  int line;

  template <int dimension>
  [[gnu::always_inline]] Index index(int column) const {
    if constexpr (dimension == 0 && std::is_same_v<Index, int>) return int(patch.index[0]) + column;
    else if constexpr (dimension == 0) return Index(patch.index[0] + std::uint64_t(column));
    else if constexpr (dimension == 1) return Index(patch.index[1] + std::uint64_t(line));
    else return Index(patch.index[dimension]);
  }

  // The body's argument number `position` at that column.
  template <int position>
  [[gnu::always_inline]] Index argument(int column) const {
    return index<(reversed ? rank - 1 - position : position)>(column);
  }
};

template <class Index, int rank, bool reversed>
HostRun take_turn(Queue& queue, const Launch& launch, const Box<Index, rank, reversed>& box, std::size_t slot_bytes) {
  return {queue, launch, box.points(), slot_bytes, slot_bytes > 0};
}

inline LeagueRun take_turn(Queue& queue, const Launch& launch, const League& league, std::size_t slot_bytes) {
  return {queue, launch, league, slot_bytes, slot_bytes > 0};
}

// Calls `visit(team)` for each team that this worker is part of.
template <class Space, class Visit>
[[gnu::always_inline]] inline void walk_league(const League& league, const Worker& worker, const Visit& visit) {
  LeagueCursor cursor(worker);
  const TeamMember member = cursor.member();
  const bool shares_scratch = member.scratch_bytes[0] + member.scratch_bytes[1] > 0;
  for (int first = 0, last = 0; cursor.next(first, last);) {
    for (int rank = first, end = last; rank < end; ++rank) {
      HostTeam<Space> team(rank, league.size, member);
      visit(team);
      if (shares_scratch) team.team_barrier();  // The next team reuses that memory.
    }
  }
}

}  // namespace granum::detail
