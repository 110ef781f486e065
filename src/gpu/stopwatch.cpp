// Times a stream with events.
#include <vector>

#include "capture.hpp"
#include "gpu_queue.hpp"

namespace granum::detail {

namespace {

class GpuStopwatch final : public Stopwatch {
 public:
  // An event on a stream of its own, which waits for nothing, ties the device's clock to the host's.
  explicit GpuStopwatch(const GpuQueue& queue) : queue_(queue) {
    queue.select();
    const SideStream idle;
    reached_ = record(idle.stream);
    gpu::wait_for_event(reached_);
    reached_at_ = host_seconds();
  }

  ~GpuStopwatch() override {
    spare_.push_back(reached_);
    for (const Mark& mark : marks_) spare_.push_back(mark.event);
    for (gpu::Event event : spare_)
      if (event != nullptr) gpu::destroy_event(event);
  }

  // An event costs about as much as a launch. Nothing else can have been queued in less time than that, so launches in
  // quick succession share one.
  void start() override {
    if (host_seconds() - stopped_at_ > 2e-6) mark(false);
  }

  void stop() override {
    mark(true);
    stopped_at_ = host_seconds();
  }

  // Each event is measured from the one before, because elapsed times come in single precision.
  std::optional<Lap> take() override {
    while (!marks_.empty()) {
      const Mark next = marks_.front();
      const double start = reached_at_;
      if (next.event != nullptr) {
        const std::optional<double> seconds = gpu::seconds_between(reached_, next.event);
        if (!seconds) break;
        spare_.push_back(reached_);
        reached_ = next.event;
        reached_at_ += *seconds;
      }
      marks_.pop_front();
      if (next.is_stop) return Lap{start, reached_at_};
    }
    return std::nullopt;
  }

 private:
  struct Mark {
    gpu::Event event;  // null while a graph is being captured: that work is not running, and takes no time
    bool is_stop;
  };

  void mark(bool is_stop) {
    queue_.select();
    marks_.push_back({gpu::is_capturing(queue_.stream) ? nullptr : record(queue_.stream), is_stop});
  }

  gpu::Event record(gpu::Stream stream) {
    if (spare_.empty()) spare_.push_back(gpu::new_event(true));
    gpu::Event event = spare_.back();
    spare_.pop_back();
    gpu::record(event, stream);
    return event;
  }

  const GpuQueue& queue_;
  std::deque<Mark> marks_;
  std::vector<gpu::Event> spare_;
  gpu::Event reached_ = nullptr;
  double reached_at_ = 0, stopped_at_ = 0;
};

}  // namespace

std::unique_ptr<Stopwatch> GpuQueue::stopwatch() { return std::make_unique<GpuStopwatch>(*this); }

}  // namespace granum::detail
