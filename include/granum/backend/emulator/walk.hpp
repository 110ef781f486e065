// The loops in which the emulator visits a shape. Each calls `visit(slot, arguments...)`, where no two visits with the
// same slot, counted from zero to `slots_of(plan).all`, overlap in time.
#pragma once

#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>
#if defined(GRANUM_SIMULATES_BLOCKS)
#include <granum/backend/gpu/team.hpp>
#endif

#include <utility>

namespace granum::detail {

template <class Index, int rank, bool reversed>
Box<Index, rank, reversed> emulator_plan(const Launch& /*launch*/, const Box<Index, rank, reversed>& box) {
  return box;
}
inline TeamShape emulator_plan(const Launch& launch, const League& league) { return plan_teams(launch.label, league); }

// A reduction joins the first `joined` slots. The rest are for the vector lanes that a thread's first lane speaks for.
struct Slots {
  std::size_t joined, all;
};

inline Slots slots_of(const BoxBounds& box) {
  const std::size_t slots = partial_results(box.points(), emulator_workers);
  return {slots, slots};
}
inline Slots slots_of(const TeamShape& teams) {
  const std::size_t joined = partial_results(teams.league_size, emulator_workers * teams.team_size);
#if defined(GRANUM_SIMULATES_BLOCKS)
  return {joined, joined * std::size_t(teams.vector_length)};
#else
  return {joined, joined};
#endif
}

#if defined(GRANUM_ENABLE_SANITIZER)
// In index order, since no verdict depends on the order. The loop's state is local, so that none of it is checked.
template <class Index, int rank, bool reversed, class Visit, int... position>
void walk_in_order(const BoxBounds& box, const Visit& visit, std::integer_sequence<int, position...>) {
  const std::uint64_t lower[]{box.lower[position]...}, upper[]{box.lower[position] + box.extent[position]...};
  std::uint64_t index[]{lower[position]...};
  sanitizer::begin_box(box, reversed);
  for (std::uint64_t point = 0, count = box.points(); point < count; ++point) {
    sanitizer::begin_point(point);
    visit(std::size_t{0}, Index(index[reversed ? rank - 1 - position : position])...);
    static_cast<void>(((++index[position] == upper[position] && (index[position] = lower[position], true)) && ...));
  }
  sanitizer::end_box();
}

template <class Index, int rank, bool reversed, class Visit>
void emulator_walk(const Box<Index, rank, reversed>& box, const Visit& visit) {
  walk_in_order<Index, rank, reversed>(box, visit, std::make_integer_sequence<int, rank>{});
}
#else
template <class Index, int rank, bool reversed, class Visit, int... position>
void visit_point(const BoxBounds& box, std::uint64_t point, int worker, const Visit& visit,
                 std::integer_sequence<int, position...>) {
  Index index[rank];
  for (int d = 0; d < rank; ++d) index[d] = Index(box.lower[d] + take_index(point, box.extent[d], d + 1 == rank));
  visit(std::size_t(worker), Index(index[reversed ? rank - 1 - position : position])...);
}

template <class Index, int rank, bool reversed, class Visit>
void emulator_walk(const Box<Index, rank, reversed>& box, const Visit& visit) {
  const struct Job {
    const BoxBounds& box;
    const Visit& visit;
    static void run(const void* erased, int worker, const PointBatch& batch) {
      const Job& job = *static_cast<const Job*>(erased);
      for (int k = 0; k < batch.count; ++k)
        visit_point<Index, rank, reversed>(job.box, batch.base + batch.offsets[k], worker, job.visit,
                                           std::make_integer_sequence<int, rank>{});
    }
  } job{box, visit};
  scatter_points(box.points(), Job::run, &job);
}
#endif

template <class Visit>
void emulator_walk(const TeamShape& teams, const Visit& visit) {
  const struct Job {
    TeamShape teams;
    const Visit& visit;
    static void run(const void* erased, int worker, int league_rank, const TeamMember& member) {
      const Job& job = *static_cast<const Job*>(erased);
      const std::size_t slot = std::size_t(worker) * std::size_t(member.size) + std::size_t(member.rank);
#if defined(GRANUM_SIMULATES_BLOCKS)
      GpuTeam team(league_rank, job.teams.league_size,
                   {member.scratch[0], member.scratch_bytes[0], member.scratch[1], member.scratch_bytes[1]});
      job.visit(slot + gpu::thread_index().x * slots_of(job.teams).joined, team);
#else
      HostTeam<Emulator> team(league_rank, job.teams.league_size, member);
      job.visit(slot, team);
#endif
    }
  } job{teams, visit};
  scatter_teams(teams, Job::run, &job);
}

}  // namespace granum::detail
