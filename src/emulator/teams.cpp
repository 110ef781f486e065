// Emulated teams. Each thread runs alone until it reaches a barrier or its end, so one that reads too early always
// finds that the others have not written yet.
#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

#include "../host/host_memory.hpp"
#include "../host/team_room.hpp"
#include "../runtime/messages.hpp"
#include "emulator.hpp"
#include "fiber.hpp"
#include "shuffle.hpp"

namespace granum::detail {

namespace {

constexpr int most_team_threads = 1024;
constexpr std::size_t most_near_bytes = 227 << 10;

// Runs one party's teams, one after another.
class TeamStage final : public TeamRoom {
 public:
  TeamStage() { values = value_slots_.data(); }

  void run_team(int league_rank, int size, const std::function<void(int rank)>& body) {
    body_ = &body;
    while (int(fibers_.size()) < size) {
      fibers_.push_back(std::make_unique<Fiber>([this, rank = int(fibers_.size())] {
        for (acquire_from(&may_go_on_);; stop_at(rank, Stop::end)) (*body_)(rank);
      }));
    }
    for (std::uint64_t round = 0;; ++round) {
      release_to(&may_go_on_);
      Shuffle order(std::uint64_t(size), std::uint64_t(league_rank) + round);
      for (int k = 0; k < size; ++k) fibers_[order.next()]->resume();
      acquire_from(&has_stopped_);
      check_all_stopped_alike(league_rank, size);
      if (stops_[0] == Stop::end) return;
    }
  }

  void meet(int rank, bool exchanges) override { stop_at(rank, exchanges ? Stop::exchange : Stop::barrier); }

 private:
  enum class Stop { barrier, exchange, end };

  void stop_at(int rank, Stop stop) {
    stops_[rank] = stop;
    Fiber& self = *fibers_[rank];
    release_to(&has_stopped_);
    self.yield();
    acquire_from(&may_go_on_);
  }

  void check_all_stopped_alike(int league_rank, int size) const {
    const auto count = [&](Stop stop) { return std::count(stops_.begin(), stops_.begin() + size, stop); };
    if (count(stops_[0]) == size) return;
    abort_with(text("granum::Emulator: only part of team ", league_rank, " in kernel \"", current_kernel->label,
                    "\" reached a barrier: of its ", size, " threads, ", count(Stop::barrier),
                    " wait at team_barrier, ", count(Stop::exchange), " wait in a reduction, scan or broadcast, and ",
                    count(Stop::end), " have finished"));
  }

  const std::function<void(int)>* body_ = nullptr;
  std::vector<std::unique_ptr<Fiber>> fibers_;
  std::array<Stop, most_team_threads> stops_{};
  std::array<void*, most_team_threads> value_slots_{};
  char may_go_on_ = 0, has_stopped_ = 0;  // only their addresses matter
};

// Plain pointers: nothing may be destroyed before an atexit handler finalizes.
TeamStage* team_stages[emulator_parties];

std::size_t scratch_pitch(std::size_t bytes) { return round_up<std::size_t>(bytes, 256); }

}  // namespace

TeamLimits emulator_team_limits(const League& league) {
  const int lanes = std::max(league.vector_length, 1);
  int largest = most_team_threads / lanes;
  while (largest > 0 && league.scratch_bytes(0, largest) > most_near_bytes) --largest;
  // Less than a GPU would choose, since every thread costs time here.
  return {largest, std::min(largest, std::max(32 / lanes, 4))};
}

TeamShape plan_teams(std::string_view label, const League& league) {
  const int size = league.team_size > 0 ? league.team_size : std::max(emulator_team_limits(league).recommended, 1);
  check_device_team(label, league, size, most_team_threads, most_near_bytes);
  const TeamShape shape{league.size, size, {league.scratch_bytes(0, size), league.scratch_bytes(1, size)}};
  if (league.size > 0 && shape.scratch_bytes[1] > physical_memory_bytes() / emulator_parties)
    fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(shape.scratch_bytes[1]), "");
  return shape;
}

void scatter_teams(const TeamShape& shape, void (*visit)(const void*, int, int, const Seat&), const void* context) {
  run_parties([&](int party) {
    const std::uint64_t teams = party < shape.league_size ? divide_up(shape.league_size - party, emulator_parties) : 0;
    if (teams == 0) return;
    if (team_stages[party] == nullptr) team_stages[party] = new TeamStage;
    TeamStage& stage = *team_stages[party];

    const std::size_t near_pitch = scratch_pitch(shape.scratch_bytes[0]),
                      bytes = near_pitch + scratch_pitch(shape.scratch_bytes[1]);
    const std::unique_ptr<char, void (*)(void*)> scratch(static_cast<char*>(std::aligned_alloc(256, bytes + 256)),
                                                         std::free);
    if (scratch == nullptr) fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(bytes), "");

    Shuffle order(teams, std::uint64_t(party));
    for (std::uint64_t k = 0; k < teams; ++k) {
      const int league_rank = int(order.next()) * emulator_parties + party;
      std::memset(scratch.get(), poison, bytes);
      stage.run_team(league_rank, shape.team_size, [&](int rank) {
        visit(context, party, league_rank,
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
