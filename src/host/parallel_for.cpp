// Starts the workers of a parallel_for, and hands the kernel's own loops their parts.
#include <granum/backend/host/engine.hpp>
#include <granum/backend/host/team.hpp>
#include <granum/base/integers.hpp>

#include "patch_width.hpp"

namespace granum::detail {
namespace {

template <class Job>
void on_each_worker(HostRun& run, const Job& job) {
  run.execute([](const void* erased, const Worker& worker) { (*static_cast<const Job*>(erased))(worker); }, &job);
}

}  // namespace

void run_patches(Queue& queue, const Launch& launch, const BoxBounds& box, PatchLoop loop, const void* functor) {
  HostRun run(queue, launch, box.points(), 0, false);
  // The commonest loop. All that a worker needs of it lies in one cache line, which it must fetch from this thread.
  if (box.rank == 1 && !launch.is_dynamic && launch.chunk == 0 && box.extent[0] < widest_patch_from(box.lower[0]))
    return on_each_worker(run, [lower = box.lower[0], count = int(box.extent[0]), loop, functor](const Worker& worker) {
      const Share<int> mine = share_of(count, worker.rank, worker.count);
      loop(functor, {{lower + std::uint64_t(mine.first)}, mine.last - mine.first, 1});
    });
  on_each_worker(run, [&](const Worker& worker) {
    BoxCursor cursor(box, worker);
    for (Patch patch; cursor.next(patch);) loop(functor, patch);
  });
}

void run_teams(Queue& queue, const Launch& launch, const League& league, TeamLoop loop, const void* functor) {
  LeagueRun run(queue, launch, league, 0, false);
  on_each_worker(run, [&](const Worker& worker) { loop(functor, league, worker); });
}

}  // namespace granum::detail
