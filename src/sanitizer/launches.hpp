// Runs the device's work under the checks.
#pragma once

#include "../runtime/backend.hpp"
#include "handoffs.hpp"
#include "schedule.hpp"

namespace granum::detail::sanitizer {

// For a scope, this thread is the device, and runs one kernel, copy or fill.
class RunningOperation : Exclusive {
 public:
  RunningOperation(const Queue& queue, bool is_kernel, std::string label);
  RunningOperation(const RunningOperation&) = delete;
  RunningOperation& operator=(const RunningOperation&) = delete;
  ~RunningOperation();

 private:
  Operation operation_;
};

// Every iteration or thread has its own number, as on a GPU, so that few of them share a token or a random state.
void set_worker(std::uint64_t number);

void free_team_stage();

}  // namespace granum::detail::sanitizer
