// The part of a team handle that is the same on every back end.
#pragma once

#include <granum/backend/scratch_space.hpp>
#include <granum/backend/shapes.hpp>
#include <granum/base/atomics.hpp>
#include <granum/base/exposed.hpp>

namespace granum::detail {

template <class Reducer, bool on_gpu>
struct JoinByReducer {
  const Reducer& reducer;
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(T& into, const T& from) const {
    GRANUM_IF_CALLABLE(on_gpu) reducer.join(into, from);
  }
};

template <bool on_gpu>
struct JoinByAdding {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(T& into, const T& from) const {
    GRANUM_IF_CALLABLE(on_gpu) into += from;
  }
};

namespace exposed {

// `Team` provides team_rank, team_size and team_barrier, and for each Level:
//   impl_rank, impl_size         this thread's or lane's place in the group
//   impl_reduce(value, join)     leaves the join of everybody's values with everybody
//   impl_scan(value, total, join)  given the identity in `total`, leaves the join of the lower ranks' values in `value`
//                                  and of all of them in `total`
//   impl_broadcast(value, rank)
template <class Team, class Space>
class TeamBase {
 public:
  using execution_space = Space;
  using scratch_memory_space = Kokkos::ScratchMemorySpace<Space>;
  using team_handle = Team;

  KOKKOS_FUNCTION int league_rank() const { return league_rank_; }
  KOKKOS_FUNCTION int league_size() const { return league_size_; }

  KOKKOS_FUNCTION const scratch_memory_space& team_shmem() const { return team_scratch(0); }
  KOKKOS_FUNCTION const scratch_memory_space& team_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, 1, 0);
  }
  KOKKOS_FUNCTION const scratch_memory_space& thread_scratch(int level) const {
    return scratch_.set_team_thread_mode(level, self().team_size(), self().team_rank());
  }

  template <class T>
  KOKKOS_FUNCTION void team_broadcast(T& value, int source) const {
    self().template impl_broadcast<Level::Threads>(value, source);
  }

  template <class Closure, class T>
  KOKKOS_FUNCTION void team_broadcast(const Closure& closure, T& value, int source) const {
    GRANUM_IF_CALLABLE(Space::impl_is_gpu) closure(value);
    team_broadcast(value, source);
  }

  template <Kokkos::Reducer Reducer>
  KOKKOS_FUNCTION void team_reduce(const Reducer& reducer, typename Reducer::value_type& value) const {
    self().template impl_reduce<Level::Threads>(value, JoinByReducer<Reducer, Space::impl_is_gpu>{reducer});
  }

  // The result may be memory that the whole team shares, so each thread works on a copy.
  template <Kokkos::Reducer Reducer>
  KOKKOS_FUNCTION void team_reduce(const Reducer& reducer) const {
    typename Reducer::value_type value = reducer.reference();
    team_reduce(reducer, value);
    reducer.reference() = value;
  }

  // The exclusive prefix sum over the team. With `all_teams`, it starts from that counter, which grows by the total.
  template <class T>
  KOKKOS_FUNCTION T team_scan(const T& value, T* all_teams) const {
    T total = T(), prefix = scan(value, total);
    if (all_teams == nullptr) return prefix;
    T start = T();
    if (self().template impl_rank<Level::ThreadsAndLanes>() == 0) {
      GRANUM_IF_SANITIZED(const sanitizer::SharedByLanes once(Level::ThreadsAndLanes));
      start = Kokkos::atomic_fetch_add(all_teams, total);
    }
    self().template impl_broadcast<Level::ThreadsAndLanes>(start, 0);
    return prefix += start;
  }

  template <class T>
  KOKKOS_FUNCTION T team_scan(const T& value) const {
    T total = T();
    return scan(value, total);
  }

 protected:
  KOKKOS_FUNCTION TeamBase(int league_rank, int league_size, const scratch_memory_space& scratch)
      : scratch_(scratch), league_rank_(league_rank), league_size_(league_size) {}

 private:
  KOKKOS_FORCEINLINE_FUNCTION const Team& self() const { return static_cast<const Team&>(*this); }

  template <class T>
  KOKKOS_FUNCTION T scan(T value, T& total) const {
    self().template impl_scan<Level::Threads>(value, total, JoinByAdding<Space::impl_is_gpu>{});
    return value;
  }

  scratch_memory_space scratch_;
  int league_rank_, league_size_;
};

}  // namespace exposed

}  // namespace granum::detail
