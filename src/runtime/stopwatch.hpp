// Times the work of one instance without waiting for it.
#pragma once

#include <chrono>
#include <deque>
#include <optional>

namespace granum::detail {

inline double host_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// In host_seconds.
struct Lap {
  double start, end;
};

// `start` and `stop` take effect when the instance gets to them. Each `stop` ends a lap and begins the next. This one
// serves instances whose work is complete on return.
class Stopwatch {
 public:
  Stopwatch() = default;
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  virtual ~Stopwatch() = default;

  virtual void start() { started_ = host_seconds(); }

  virtual void stop() {
    laps_.push_back({started_, host_seconds()});
    started_ = laps_.back().end;
  }

  // The earliest lap not yet taken, if it has ended.
  virtual std::optional<Lap> take() {
    if (laps_.empty()) return std::nullopt;
    const Lap lap = laps_.front();
    laps_.pop_front();
    return lap;
  }

 private:
  double started_ = 0;
  std::deque<Lap> laps_;
};

}  // namespace granum::detail
