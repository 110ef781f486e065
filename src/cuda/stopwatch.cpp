// Times a stream with events.
#include <vector>

#include "cuda_queue.hpp"

namespace granum::detail {

namespace {

class CudaStopwatch final : public Stopwatch {
 public:
  // An event on a stream of its own, which waits for nothing, ties the device's clock to the host's.
  explicit CudaStopwatch(const CudaQueue& queue) : queue_(queue) {
    queue.select();
    cudaStream_t idle = nullptr;
    check_cuda(cudaStreamCreateWithFlags(&idle, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    reached_ = record(idle);
    check_cuda(cudaEventSynchronize(reached_), "cudaEventSynchronize");
    reached_at_ = host_seconds();
    check_cuda(cudaStreamDestroy(idle), "cudaStreamDestroy");
  }

  ~CudaStopwatch() override {
    spare_.push_back(reached_);
    for (const Mark& mark : marks_) spare_.push_back(mark.event);
    for (cudaEvent_t event : spare_)
      if (event != nullptr) cudaEventDestroy(event);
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
        float milliseconds = 0;
        const cudaError_t status = cudaEventElapsedTime(&milliseconds, reached_, next.event);
        if (status == cudaErrorNotReady) break;
        check_cuda(status, "cudaEventElapsedTime");
        spare_.push_back(reached_);
        reached_ = next.event;
        reached_at_ += 1e-3 * milliseconds;
      }
      marks_.pop_front();
      if (next.is_stop) return Lap{start, reached_at_};
    }
    return std::nullopt;
  }

 private:
  struct Mark {
    cudaEvent_t event;  // null while a graph is being captured: that work is not running, and takes no time
    bool is_stop;
  };

  void mark(bool is_stop) {
    queue_.select();
    cudaStreamCaptureStatus capture{};
    check_cuda(cudaStreamIsCapturing(queue_.stream, &capture), "cudaStreamIsCapturing");
    marks_.push_back({capture == cudaStreamCaptureStatusNone ? record(queue_.stream) : nullptr, is_stop});
  }

  cudaEvent_t record(cudaStream_t stream) {
    if (spare_.empty()) check_cuda(cudaEventCreate(&spare_.emplace_back()), "cudaEventCreate");
    cudaEvent_t event = spare_.back();
    spare_.pop_back();
    check_cuda(cudaEventRecord(event, stream), "cudaEventRecord");
    return event;
  }

  const CudaQueue& queue_;
  std::deque<Mark> marks_;
  std::vector<cudaEvent_t> spare_;
  cudaEvent_t reached_ = nullptr;
  double reached_at_ = 0, stopped_at_ = 0;
};

}  // namespace

std::unique_ptr<Stopwatch> CudaQueue::stopwatch() { return std::make_unique<CudaStopwatch>(*this); }

}  // namespace granum::detail
