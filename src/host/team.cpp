// Forms teams from a kernel's threads, and lets each team meet.
#include <granum/backend/host/team.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <atomic>
#include <new>
#include <thread>

#include "../runtime/messages.hpp"
#include "host_queue.hpp"
#include "openmp.hpp"
#include "team_room.hpp"

namespace granum::detail {

namespace {

// Heads a team's memory. A pointer for each thread follows, and then the two levels of scratch.
class SpinningRoom final : public TeamRoom {
 public:
  explicit SpinningRoom(int threads) : size_(threads) { values = reinterpret_cast<void**>(this + 1); }

  void meet(int /*rank*/, bool /*exchanges*/) override {
    const unsigned meeting = meetings_.load(std::memory_order_relaxed);
    // The last to arrive has acquired everybody's writes through this counter, and releases them through the other.
    if (arrived_.fetch_add(1, std::memory_order_acq_rel) + 1 == size_) {
      arrived_.store(0, std::memory_order_relaxed);
      meetings_.store(meeting + 1, std::memory_order_release);
      return;
    }
    // Spin briefly, then yield: the thread that we wait for may need this core.
    for (int spins = 0; meetings_.load(std::memory_order_acquire) == meeting;) {
      if (spins < 2000) ++spins;
      else std::this_thread::yield();
    }
  }

 private:
  int size_;
  alignas(64) std::atomic<int> arrived_{0};
  alignas(64) std::atomic<unsigned> meetings_{0};
};

constexpr std::size_t team_alignment = 128;

std::size_t room_bytes(int team_size) {
  return round_up(sizeof(SpinningRoom) + std::size_t(team_size) * sizeof(void*), team_alignment);
}

[[noreturn]] void fail_team_size(std::string_view label, int requested, int available) {
  abort_with(cause_then_phrase(
      text(kernel_called(label), " asks for teams of ", requested, " threads, and the maximum is ", available,
           ". Use Kokkos::AUTO or team_size_max()."),
      text("Kokkos::abort: Requested Team Size is too large! (", requested, ", maximum is ", available, ')')));
}

std::uint64_t threads_wanted(const League& league) {
  return std::uint64_t(league.size) * std::uint64_t(std::max(league.team_size, 1));
}

}  // namespace

void meet(TeamRoom& room, int rank) { room.meet(rank, false); }

void* const* meet_with(TeamRoom& room, int rank, void* value) {
  room.values[rank] = value;
  room.meet(rank, true);
  return rank == 0 ? room.values : nullptr;
}

LeagueRun::LeagueRun(Queue& queue, const Launch& launch, const League& league, std::size_t slot_bytes, bool repeatable)
    // The threads of a team must agree on its next chunk, which they can only if the partition is fixed.
    : HostRun(queue, launch, threads_wanted(league), slot_bytes, repeatable || league.team_size > 1,
              std::max(league.team_size, 1)),
      league_size_(league.size) {
  if (team_size_ > queue_.threads) fail_team_size(launch.label, team_size_, queue_.threads);
  if (league.size == 0) return;

  team_pitch_ = room_bytes(team_size_) + prefetch_gap;
  for (int level = 0; level < 2; ++level) {
    scratch_bytes_[level] = league.scratch_bytes(level, team_size_);
    team_pitch_ += round_up(std::min(scratch_bytes_[level], SIZE_MAX / 4), team_alignment);
  }
  const int teams = std::min(workers_ / team_size_, league.size);
  teams_ = queue_.teams.reserve(saturating_product(team_pitch_, std::size_t(teams)), queue, "Kokkos::team_scratch");
  for (int team = 0; team < teams; ++team) new (teams_ + std::size_t(team) * team_pitch_) SpinningRoom(team_size_);
}

LeagueCursor::LeagueCursor(const Worker& worker)
    : run_(static_cast<LeagueRun&>(worker.run)),
      team_(worker.rank / run_.team_size_),
      teams_(std::min(worker.count / run_.team_size_, run_.league_size_)) {
  if (run_.league_size_ > 0 && teams_ == 0) fail_team_size(run_.launch_.label, run_.team_size_, worker.count);
  if (team_ >= teams_) return;
  char* const memory = run_.teams_ + std::size_t(team_) * run_.team_pitch_;
  char* const near = memory + room_bytes(run_.team_size_);
  member_ = {reinterpret_cast<SpinningRoom*>(memory),
             worker.rank % run_.team_size_,
             run_.team_size_,
             {near, near + round_up(run_.scratch_bytes_[0], team_alignment)},
             {run_.scratch_bytes_[0], run_.scratch_bytes_[1]}};
}

bool LeagueCursor::next(int& first, int& last) {
  std::uint64_t from = 0, to = 0;
  if (team_ >= teams_ || !run_.next_range(std::uint64_t(run_.league_size_), team_, teams_, round_++, from, to))
    return false;
  first = int(from);
  last = int(to);
  return true;
}

TeamLimits host_team_limits(const Queue& queue) { return {threads_on_offer(queue.concurrency()), 1}; }

}  // namespace granum::detail
