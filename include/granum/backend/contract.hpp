// What the rest of the library asks of a back end. The half that is compiled once is Queue and Memory, in
// src/runtime/backend.hpp.
#pragma once

#include <granum/backend/launches.hpp>

#include <concepts>
#include <cstddef>

namespace granum::detail {

template <class Space>
concept BackendMemorySpace = Kokkos::MemorySpace<Space> && requires {
  { Space::name() } -> std::same_as<const char*>;
  { Space::impl_memory() } -> std::same_as<Memory&>;
  { Space::impl_reachable_from } -> std::convertible_to<unsigned>;  // a set of Sides
};

// The collectives, on which all nested patterns are built. TeamBase says what each does.
template <class Team, Level level>
concept CooperatesAt = requires(const Team& team, int value, int total, JoinByAdding<true> join) {
  { team.template impl_rank<level>() } -> std::same_as<int>;
  { team.template impl_size<level>() } -> std::same_as<int>;
  team.template impl_reduce<level>(value, join);
  team.template impl_scan<level>(value, total, join);
  team.template impl_broadcast<level>(value, 0);
};

template <class Team>
concept BackendTeam = CooperatesAt<Team, Level::Threads> && CooperatesAt<Team, Level::Lanes> &&
                      CooperatesAt<Team, Level::ThreadsAndLanes> && requires(const Team& team) {
                        team.team_barrier();
                        team.impl_sync_lanes();
                        {
                          Team::impl_interleaves
                        } -> std::convertible_to<bool>;  // neighbouring threads take neighbouring iterations
                      };

template <class Space>
concept BackendSpace = Kokkos::ExecutionSpace<Space> && BackendMemorySpace<typename Space::memory_space> &&
                       BackendTeam<typename Space::impl_team> && requires {
                         { Space::impl_default_queue() } -> std::same_as<Queue&>;
                         { Space::impl_side } -> std::convertible_to<Side>;
                         { Space::impl_is_gpu } -> std::convertible_to<bool>;  // its kernels may call device code only
                         {
                           Space::impl_least_radix_bytes
                         } -> std::convertible_to<std::size_t>;  // zero if its Queue does not sort
                         { Space::impl_tile_limit } -> std::convertible_to<int>;
                         { Space::impl_vector_limit() } -> std::same_as<int>;
                         { Space::impl_scratch_limit(0) } -> std::same_as<int>;
                       };

// A Shape is a Box or a League.
template <class Space, class Shape, class Body>
concept RunsLoops =
    requires(const Space& space, Launch launch, Shape shape, League league, const typename Body::Functor& functor) {
      detail::run_for<Body, Hints<>>(space, launch, shape, functor);
      { detail::team_limits_for<Body, Hints<>>(space, league) } -> std::same_as<TeamLimits>;
    };

template <class Space, class Shape, class Reduction, class Destination>
concept RunsReductions =
    requires(const Space& space, Launch launch, Shape shape, League league, const typename Reduction::Functor& functor,
             const Reduction& reduction, const Destination& destination) {
      detail::run_reduce<Hints<>>(space, launch, shape, functor, reduction, destination);
      {
        detail::team_limits_reduce<Reduction, Destination, Hints<>>(space, league, reduction)
      } -> std::same_as<TeamLimits>;
    };

template <class Space, class Reduction, class Destination>
concept RunsScans =
    requires(const Space& space, Launch launch, Box<int, 1> range, const typename Reduction::Functor& functor,
             const Reduction& reduction, const Destination& destination) {
      detail::run_scan<Hints<>>(space, launch, range, functor, reduction, destination);
    };

}  // namespace granum::detail
