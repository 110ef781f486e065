// Runs the sanitizer's teams, one after another, and tells the schedule whose turn it is. Each thread runs alone until
// it reaches a barrier or its end.
#pragma once

#include <granum/backend/emulator/engine.hpp>

#include <array>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "../host/fiber.hpp"
#include "../host/team_room.hpp"
#include "access.hpp"
#include "schedule.hpp"

namespace granum::detail::sanitizer {

class TeamStage final : public TeamRoom {
 public:
  TeamStage() { values = value_slots_.data(); }
  TeamStage(const TeamStage&) = delete;
  TeamStage& operator=(const TeamStage&) = delete;
  ~TeamStage();

  // The team has the size that the schedule's pass began with.
  void run_team(int league_rank, const std::function<void(int rank)>& body);
  void meet(int rank, bool exchanges) override;

 private:
  enum class Stop { barrier, exchange, end };

  void run_thread(int rank);
  void begin_turn(int rank);
  void stop_at(int rank, Stop stop);
  bool have_all_finished() const;
  void report_early_exit(const std::string& complaint) const;

  const std::function<void(int)>* body_ = nullptr;
  int league_rank_ = 0;
  Site barrier_site_ = nullptr;
  std::vector<std::unique_ptr<Fiber>> fibers_;
  std::array<TeamThread, most_team_threads> threads_;
  std::array<Span, most_team_threads> stacks_{};
  std::array<Stop, most_team_threads> stops_{};
  std::array<void*, most_team_threads> value_slots_{};
};

}  // namespace granum::detail::sanitizer
