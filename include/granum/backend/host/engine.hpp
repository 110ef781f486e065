// The engine that Serial and OpenMP share. It starts the threads and partitions the work, in src/; a kernel's template
// is left with the innermost loops.
#pragma once

#include <granum/backend/host/spaces.hpp>
#include <granum/backend/shapes.hpp>

#include <cstddef>
#include <cstdint>

namespace granum::detail {

class HostQueue;
class HostRun;

// One of the threads that run a kernel.
struct Worker {
  HostRun& run;
  int rank, count;
};

// One kernel's turn on an instance, from construction to destruction.
class HostRun {
 public:
  using Work = void (*)(const void* job, const Worker& worker);

  // Takes at most `tasks` workers. Each gets a slot of `slot_bytes` on cache lines of its own.
  // Unless `repeatable`, a dynamic schedule gives each chunk to whoever is free. At least `team_size` workers run.
  HostRun(Queue& queue, const Launch& launch, std::uint64_t tasks, std::size_t slot_bytes, bool repeatable,
          int team_size = 1);
  HostRun(const HostRun&) = delete;
  HostRun& operator=(const HostRun&) = delete;
  ~HostRun();

  // Calls `work` on each worker, and returns how many there were: OpenMP may grant fewer than it is asked for.
  int execute(Work work, const void* job);

  void* slot(int rank) const { return slots_ + std::size_t(rank) * slot_pitch_; }
  static void barrier(const Worker& worker);

  // Gives group `rank` of `groups` its next part of [0, count), if any. `round` counts its calls from zero.
  bool next_range(std::uint64_t count, int rank, int groups, std::uint64_t round, std::uint64_t& first,
                  std::uint64_t& last);

 private:
  friend class LeagueRun;
  friend class LeagueCursor;

  HostQueue& queue_;
  Launch launch_;
  int workers_, team_size_;
  bool repeatable_;
  char* slots_ = nullptr;
  std::size_t slot_pitch_ = 0;
  alignas(64) std::uint64_t chunks_taken_ = 0;
};

// A rectangle in dimensions 0 and 1 of a box, whose first point has these indices.
struct Patch {
  std::uint64_t index[max_box_rank];
  int width, height;
};

// Walks one worker's part of a box. Within a patch the low 32 bits of index 0, taken as an int, never overflow.
class BoxCursor {
 public:
  BoxCursor(const BoxBounds& box, const Worker& worker);
  // Walks the points [first, last) of an untiled box instead.
  BoxCursor(const BoxBounds& box, std::uint64_t first, std::uint64_t last);

  bool next(Patch& patch);

 private:
  bool next_stretch();
  void enter_points(std::uint64_t first, std::uint64_t last);
  void enter_tile(std::uint64_t tile);

  const BoxBounds& box_;
  const Worker* worker_ = nullptr;
  std::uint64_t tiles_ = 0;  // zero for an untiled box, which is partitioned by points
  std::uint64_t round_ = 0, next_tile_ = 0, last_tile_ = 0;
  // The stretch in hand: `left_` points from `at_` onwards, within [low_, high_). All are offsets into the box.
  std::uint64_t left_ = 0, at_[max_box_rank]{}, low_[max_box_rank]{}, high_[max_box_rank]{};
};

// The whole of a parallel_for but for its innermost loops, so that each kernel compiles no more than those.
using PatchLoop = void (*)(const void* functor, const Patch& patch);
using TeamLoop = void (*)(const void* functor, const League& league, const Worker& worker);
void run_patches(Queue& queue, const Launch& launch, const BoxBounds& box, PatchLoop loop, const void* functor);
void run_teams(Queue& queue, const Launch& launch, const League& league, TeamLoop loop, const void* functor);

}  // namespace granum::detail
