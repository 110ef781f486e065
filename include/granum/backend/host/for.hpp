// parallel_for on the host.
#pragma once

#include <granum/backend/host/walk.hpp>

namespace granum::detail {

// The functor is not copied. `restrict` tells the compiler that the body's stores leave it alone, so the pointers and
// extents in it are loop-invariant; it says nothing of the arrays that they point to.
template <class Body, class Row, int... position>
[[gnu::noinline]] void for_patch(const typename Body::Functor& __restrict functor, const Patch& patch,
                                 std::integer_sequence<int, position...>) {
  Row row{patch, 0};
  for (const int height = sizeof...(position) > 1 ? row.patch.height : 1; row.line < height; ++row.line)
    for (int column = 0; column < row.patch.width; ++column)
      Body::call(functor, row.template argument<position>(column)...);
}

template <class Space, class Body, class Index, int rank, bool reversed>
void for_on_worker(const typename Body::Functor& functor, const Box<Index, rank, reversed>& box, const Worker& worker) {
  BoxCursor cursor(box, worker);
  for (Patch patch; cursor.next(patch);)
    for_patch<Body, Row<Index, rank, reversed>>(functor, patch, std::make_integer_sequence<int, rank>{});
}

template <class Space, class Body>
[[gnu::noinline]] void for_on_worker(const typename Body::Functor& __restrict functor, const League& league,
                                     const Worker& worker) {
  walk_league<Space>(league, worker, [&](HostTeam<Space>& team) { Body::call(functor, team); });
}

template <class Body, class Hints, HostBackend Space, class Shape>
void run_for(const Space& space, const Launch& launch, const Shape& shape, const typename Body::Functor& functor) {
  const struct Job {
    const typename Body::Functor& functor;
    const Shape& shape;
    static void work(const void* erased, const Worker& worker) {
      const Job& job = *static_cast<const Job*>(erased);
      for_on_worker<Space, Body>(job.functor, job.shape, worker);
    }
  } job{functor, shape};
  take_turn(space.impl_queue(), launch, shape, 0).execute(Job::work, &job);
}

template <class Body, class Hints, HostBackend Space>
TeamLimits team_limits_for(const Space& space, const League& /*league*/) {
  return host_team_limits(space.impl_queue());
}

}  // namespace granum::detail
