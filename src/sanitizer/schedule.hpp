// Which earlier accesses a GPU might run at the same time as the present one.
//
// The sanitizer runs everything on one thread, depth first: a pass is its units (iterations or teams), a team is its
// phases between barriers, a phase is its threads, and a thread may be in nested loops. So each of those is one
// interval of stamps, and at each level the concurrent ones reach from the start of the whole to the start of the
// running part:
//
//   pass_start          unit_start       phase_start     thread_start      loop.start         loop.iteration_start  now
//       |== other units ==|-- old phases --|== other threads ==|-- this thread --|== other iterations ==|-- this one
//       --|
#pragma once

#include <granum/backend/shapes.hpp>

#include <string>
#include <vector>

#include "operations.hpp"

namespace granum::detail::sanitizer {

struct TeamThread {
  struct Loop {
    Level level;
    Stamp start, iteration_start;
  };

  int rank = 0;
  std::vector<Loop> loops;  // outermost first
  bool knows_itself = false;
  bool lanes_differ = false;  // each has drawn something of its own from an atomic operation
};

struct Schedule {
  Stamp now = 0;
  Stamp horizon = 0;  // nothing before it is concurrent
  Stamp pass_start = 0, unit_start = 0, phase_start = 0, thread_start = 0;
  Operation* operation = nullptr;
  TeamThread* thread = nullptr;  // null outside teams
  int team_size = 1, vector_length = 1;

  void begin_operation(Operation& begun);
  void end_operation();

  // A kernel's own code before and after its passes runs alone.
  void begin_pass(const BoxBounds& box, bool is_reversed);
  void begin_pass(int threads, int lanes);
  void end_pass();

  void begin_iteration() { unit_start = ++now; }
  void begin_team(int league_rank);
  void begin_phase();
  void resume(TeamThread& resumed);
  void begin_nested_iteration(std::int64_t index);
  // The same code goes on with a new stamp.
  void advance();

  bool is_concurrent(Stamp stamp) const {
    if (stamp < horizon || stamp == now) return false;
    return (stamp >= pass_start && stamp < unit_start) || is_concurrent_near_or_far(stamp);
  }
  // The loop of the running thread in which `stamp` is another, concurrent iteration.
  const TeamThread::Loop* loop_that_splits(Stamp stamp) const;
  bool is_shared_by_lanes(const TeamThread::Loop& loop) const {
    return loop.level != Level::Threads && vector_length > 1;
  }
  // Whether several lanes would each run the present code.
  bool is_repeated_by_lanes() const;

  // Such as "iteration (3, 4)" or "thread 5 of team 2", for a stamp of this pass that is concurrent, or is now.
  std::string name_of(Stamp stamp) const;

 private:
  bool is_concurrent_near_or_far(Stamp stamp) const;
  void begin_serial_part();
};

inline Schedule schedule;

}  // namespace granum::detail::sanitizer
