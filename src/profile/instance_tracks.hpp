// Follows each instance's work until its stopwatch can tell how long that took.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "../runtime/backend.hpp"
#include "figures.hpp"
#include "trace.hpp"

namespace granum::detail {

// One call of a region.
struct RegionCall {
  TimedRow* row;
  double start;
  std::shared_ptr<const RegionCall> outer;
};

// A kernel, a copy, a wait or a region.
struct Work {
  TimedRow* row;
  const char* category;
  std::uint64_t bytes;
  std::shared_ptr<const RegionCall> region;
  // Of a small copy that directly follows another: the time that its bytes would take as part of that one.
  std::optional<double> merged_seconds = {};

  // Enters it in the figures, and on a track of the trace if there is one.
  void account(Lap lap, Trace* trace, int track) const;
};

class InstanceTrack {
 public:
  // Without a queue, it times what a program announces under a number of its own.
  InstanceTrack(const std::shared_ptr<Queue>& queue, Trace* trace);

  void begin();
  void end(Work work);
  // Accounts for the work that has ended.
  void collect();
  bool is_over() const { return has_queue_ && queue_.expired() && open_ == 0; }

  const char* const space;
  const bool is_device;

 private:
  std::weak_ptr<Queue> queue_;
  bool has_queue_;
  std::unique_ptr<Stopwatch> stopwatch_;
  Trace* trace_;
  int track_ = 0, open_ = 0;
  unsigned ended_ = 0;
  std::deque<Work> running_;
};

class InstanceTracks {
 public:
  InstanceTrack& of(std::uint32_t instance, Trace* trace);
  void collect();

 private:
  std::map<std::uint32_t, InstanceTrack> tracks_;
};

}  // namespace granum::detail
