// Runs the sanitizer's teams, one after another. Each thread runs alone until it reaches a barrier or its end.
#pragma once

#include <granum/backend/emulator/engine.hpp>

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "../host/fiber.hpp"
#include "../host/team_room.hpp"

namespace granum::detail {

class TeamStage : public TeamRoom {
 public:
  TeamStage() { values = value_slots_.data(); }
  TeamStage(const TeamStage&) = delete;
  TeamStage& operator=(const TeamStage&) = delete;
  virtual ~TeamStage() = default;

  void run_team(int league_rank, int size, const std::function<void(int rank)>& body);
  void meet(int rank, bool exchanges) override { stop_at(rank, exchanges ? Stop::exchange : Stop::barrier); }

 private:
  enum class Stop { barrier, exchange, end };

  // A round takes every thread to its next stop.
  virtual void begin_round() = 0;
  // Some threads wait at team_barrier and the rest have finished. If this returns, those that wait go on.
  virtual void object_to_early_exit(const std::string& complaint) = 0;

  void stop_at(int rank, Stop stop);
  bool have_all_finished(int league_rank, int size);

  const std::function<void(int)>* body_ = nullptr;
  std::vector<std::unique_ptr<Fiber>> fibers_;
  std::array<Stop, most_team_threads> stops_{};
  std::array<void*, most_team_threads> value_slots_{};
};

}  // namespace granum::detail
