#include "team_stage.hpp"

#include <granum/runtime/kernel_frame.hpp>

#include <algorithm>

#include "../emulator/shuffle.hpp"
#include "../runtime/messages.hpp"
#include "checks.hpp"
#include "launches.hpp"

namespace granum::detail::sanitizer {

TeamStage::~TeamStage() {
  for (const Span& stack : stacks_) private_memory.remove(stack.first);
}

void TeamStage::run_team(int league_rank, const std::function<void(int rank)>& body) {
  body_ = &body;
  league_rank_ = league_rank;
  schedule.begin_team(league_rank);
  const int size = schedule.team_size;
  while (int(fibers_.size()) < size) {
    fibers_.push_back(std::make_unique<Fiber>([this, rank = int(fibers_.size())] {
      for (;; stop_at(rank, Stop::end)) run_thread(rank);
    }));
  }
  // A round takes every thread to its next stop.
  for (std::uint64_t round = 0; round == 0 || !have_all_finished(); ++round) {
    raise_held_reads();
    schedule.begin_phase();
    Shuffle order(std::uint64_t(size), std::uint64_t(league_rank) + round);
    for (int k = 0; k < size; ++k)
      if (const std::uint64_t rank = order.next(); round == 0 || stops_[rank] != Stop::end) fibers_[rank]->resume();
  }
  raise_held_reads();
}

void TeamStage::meet(int rank, bool exchanges) {
  const Unchecked unchecked;
  close_verdicts();
  if (!exchanges) barrier_site_ = __builtin_return_address(0);
  stop_at(rank, exchanges ? Stop::exchange : Stop::barrier);
  begin_turn(rank);
}

void TeamStage::run_thread(int rank) {
  // Collectives reach into the stacks of the other threads.
  if (stacks_[rank].bytes == 0) {
    constexpr std::size_t stack_bytes = Fiber::usable_stack_bytes - 4096;  // less the fiber's own frames
    stacks_[rank] = {as_address(__builtin_frame_address(0)) - stack_bytes, stack_bytes};
    private_memory.add(stacks_[rank]);
  }
  threads_[rank].rank = rank;
  threads_[rank].knows_itself = threads_[rank].lanes_differ = false;
  begin_turn(rank);
  (*body_)(rank);
}

void TeamStage::begin_turn(int rank) {
  schedule.resume(threads_[rank]);
  kernel_locals.stack = stacks_[rank];
  set_worker(std::uint64_t(league_rank_) * std::uint64_t(schedule.team_size) + std::uint64_t(rank));
}

void TeamStage::stop_at(int rank, Stop stop) {
  stops_[rank] = stop;
  fibers_[rank]->yield();
}

bool TeamStage::have_all_finished() const {
  const int size = schedule.team_size;
  const auto count = [&](Stop stop) { return std::count(stops_.begin(), stops_.begin() + size, stop); };
  if (count(stops_[0]) == size) return stops_[0] == Stop::end;
  const std::string complaint =
      text("only part of team ", league_rank_, " in kernel \"", current_kernel->label, "\" reached a barrier: of its ",
           size, " threads, ", count(Stop::barrier), " wait at team_barrier, ", count(Stop::exchange),
           " wait in a reduction, scan or broadcast, and ", count(Stop::end), " have finished");
  if (count(Stop::exchange) > 0) abort_with("granum::Emulator: " + complaint);
  report_early_exit(complaint);
  return false;
}

// Some threads wait at team_barrier and the rest have finished. If this returns, those that wait go on.
void TeamStage::report_early_exit(const std::string& complaint) const {
  const Operation& kernel = *schedule.operation;
  if (!is_first_sighting(Bug::barrier, "", kernel.label, barrier_site_)) return;
  raise({Bug::barrier,
         complaint,
         {kernel.label},
         {{"the barrier is", barrier_site_, kernel.launched_at}},
         "let every thread of the team reach each barrier, and skip only its work."});
}

}  // namespace granum::detail::sanitizer
