#include "team_stage.hpp"

#include <granum/runtime/kernel_frame.hpp>

#include <algorithm>

#include "../emulator/shuffle.hpp"
#include "../runtime/messages.hpp"

namespace granum::detail {

void TeamStage::run_team(int league_rank, int size, const std::function<void(int rank)>& body) {
  body_ = &body;
  while (int(fibers_.size()) < size) {
    fibers_.push_back(std::make_unique<Fiber>([this, rank = int(fibers_.size())] {
      for (;; stop_at(rank, Stop::end)) (*body_)(rank);
    }));
  }
  for (std::uint64_t round = 0;; ++round) {
    begin_round();
    Shuffle order(std::uint64_t(size), std::uint64_t(league_rank) + round);
    for (int k = 0; k < size; ++k)
      if (const std::uint64_t rank = order.next(); round == 0 || stops_[rank] != Stop::end) fibers_[rank]->resume();
    if (have_all_finished(league_rank, size)) return;
  }
}

void TeamStage::stop_at(int rank, Stop stop) {
  stops_[rank] = stop;
  fibers_[rank]->yield();
}

bool TeamStage::have_all_finished(int league_rank, int size) {
  const auto count = [&](Stop stop) { return std::count(stops_.begin(), stops_.begin() + size, stop); };
  if (count(stops_[0]) == size) return stops_[0] == Stop::end;
  const std::string complaint =
      text("only part of team ", league_rank, " in kernel \"", current_kernel->label, "\" reached a barrier: of its ",
           size, " threads, ", count(Stop::barrier), " wait at team_barrier, ", count(Stop::exchange),
           " wait in a reduction, scan or broadcast, and ", count(Stop::end), " have finished");
  if (count(Stop::exchange) > 0) abort_with("granum::Emulator: " + complaint);
  object_to_early_exit(complaint);
  return false;
}

}  // namespace granum::detail
