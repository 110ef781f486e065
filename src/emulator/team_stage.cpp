#include "team_stage.hpp"

#include <granum/runtime/kernel_frame.hpp>

#include <algorithm>

#include "../runtime/messages.hpp"
#include "shuffle.hpp"

namespace granum::detail {

void TeamStage::run_team(int league_rank, int size, const std::function<void(int rank)>& body) {
  body_ = &body;
  while (int(fibers_.size()) < size) {
    fibers_.push_back(std::make_unique<Fiber>([this, rank = int(fibers_.size())] {
      for (acquire_from(&may_go_on_);; stop_at(rank, Stop::end)) (*body_)(rank);
    }));
  }
  for (std::uint64_t round = 0;; ++round) {
    begin_round();
    release_to(&may_go_on_);
    Shuffle order(std::uint64_t(size), std::uint64_t(league_rank) + round);
    for (int k = 0; k < size; ++k)
      if (const std::uint64_t rank = order.next(); round == 0 || stops_[rank] != Stop::end) fibers_[rank]->resume();
    acquire_from(&has_stopped_);
    if (have_all_finished(league_rank, size)) return;
  }
}

void TeamStage::stop_at(int rank, Stop stop) {
  stops_[rank] = stop;
  Fiber& self = *fibers_[rank];
  release_to(&has_stopped_);
  self.yield();
  acquire_from(&may_go_on_);
}

bool TeamStage::have_all_finished(int league_rank, int size) {
  const auto count = [&](Stop stop) { return std::count(stops_.begin(), stops_.begin() + size, stop); };
  if (count(stops_[0]) == size) return stops_[0] == Stop::end;
  const std::string complaint =
      text("only part of team ", league_rank, " in kernel \"", current_kernel->label, "\" reached a barrier: of its ",
           size, " threads, ", count(Stop::barrier), " wait at team_barrier, ", count(Stop::exchange),
           " wait in a reduction, scan or broadcast, and ", count(Stop::end), " have finished");
  if (count(Stop::exchange) > 0) TeamStage::object_to_early_exit(complaint);
  else object_to_early_exit(complaint);
  return false;
}

void TeamStage::object_to_early_exit(const std::string& complaint) { abort_with("granum::Emulator: " + complaint); }

}  // namespace granum::detail
