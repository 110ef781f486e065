// The emulator's launch of teams: each worker has a stage, and takes its teams in a shuffled order.
#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "emulator.hpp"
#include "shuffle.hpp"
#include "team_stage.hpp"

namespace granum::detail {

namespace {

// Plain pointers: nothing may be destroyed before an atexit handler finalizes.
TeamStage* team_stages[emulator_workers];

std::size_t scratch_pitch(std::size_t bytes) { return round_up<std::size_t>(bytes, 256); }

}  // namespace

void scatter_teams(const TeamShape& shape, void (*visit)(const void*, int, int, const TeamMember&),
                   const void* context) {
  run_workers([&](int worker) {
    const std::uint64_t teams =
        worker < shape.league_size ? divide_up(shape.league_size - worker, emulator_workers) : 0;
    if (teams == 0) return;
    if (team_stages[worker] == nullptr) team_stages[worker] = new TeamStage;
    TeamStage& stage = *team_stages[worker];

    const std::size_t near_pitch = scratch_pitch(shape.scratch_bytes[0]),
                      bytes = near_pitch + scratch_pitch(shape.scratch_bytes[1]);
    const std::unique_ptr<char, void (*)(void*)> scratch(static_cast<char*>(std::aligned_alloc(256, bytes + 256)),
                                                         std::free);
    if (scratch == nullptr) fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(bytes), "");

    Shuffle order(teams, std::uint64_t(worker));
    for (std::uint64_t k = 0; k < teams; ++k) {
      const int league_rank = int(order.next()) * emulator_workers + worker;
      std::memset(scratch.get(), poison, bytes);
      stage.run_team(league_rank, shape.team_size, [&](int rank) {
        visit(context, worker, league_rank,
              {&stage,
               rank,
               shape.team_size,
               {scratch.get(), scratch.get() + near_pitch},
               {shape.scratch_bytes[0], shape.scratch_bytes[1]}});
      });
    }
  });
}

void free_team_fibers() {
  for (TeamStage*& stage : team_stages) delete std::exchange(stage, nullptr);
}

}  // namespace granum::detail
