#include "staging.hpp"

#include <granum/base/integers.hpp>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "../host/openmp.hpp"
#include "capture.hpp"

namespace granum::detail {

namespace {

constexpr std::size_t staged_chunk_bytes = 2 << 20;
constexpr int most_staging_threads = 8;

std::mutex staging_mutex;
char* staging_buffers = nullptr;

// One pinned buffer, and the event that follows the device's last copy to or from it.
class StagingBuffer {
 public:
  StagingBuffer(int number, gpu::Stream stream)
      : data(staging_buffers + std::size_t(number) * staged_chunk_bytes), stream_(stream) {}
  StagingBuffer(const StagingBuffer&) = delete;
  StagingBuffer& operator=(const StagingBuffer&) = delete;
  ~StagingBuffer() { gpu::destroy_event(event_); }

  void start_copy(void* to, const void* from, std::size_t bytes) const {
    gpu::copy(to, from, bytes, stream_);
    gpu::record(event_, stream_);
  }
  void wait() const { gpu::wait_for_event(event_); }

  char* const data;

 private:
  gpu::Stream stream_;
  gpu::Event event_ = gpu::new_event(false);
};

// Moves every chunk whose number is `thread` modulo `threads`. The device works on one buffer and the host on the
// other.
void stage_chunks(const GpuQueue& queue, const CopyPlan& plan, int thread, int threads) {
  queue.select();
  const BesideCaptures beside_captures;
  const StagingBuffer buffers[] = {{2 * thread, queue.stream}, {2 * thread + 1, queue.stream}};
  const std::size_t bytes = plan.bytes(), first = std::size_t(thread) * staged_chunk_bytes,
                    step = std::size_t(threads) * staged_chunk_bytes;
  const auto length_at = [&](std::size_t offset) { return std::min(staged_chunk_bytes, bytes - offset); };
  const auto buffer_at = [&](std::size_t offset) -> const StagingBuffer& { return buffers[offset / step % 2]; };
  const auto start_fetch = [&](std::size_t offset) {
    if (offset < bytes) buffer_at(offset).start_copy(buffer_at(offset).data, plan.from + offset, length_at(offset));
  };

  if (plan.pageable_target) start_fetch(first);
  for (std::size_t offset = first; offset < bytes; offset += step) {
    const StagingBuffer& buffer = buffer_at(offset);
    if (plan.pageable_target) {
      start_fetch(offset + step);
      buffer.wait();
      std::memcpy(plan.to + offset, buffer.data, length_at(offset));
    } else {
      buffer.wait();
      std::memcpy(buffer.data, plan.from + offset, length_at(offset));
      buffer.start_copy(plan.to + offset, buffer.data, length_at(offset));
    }
  }
  for (const StagingBuffer& buffer : buffers) buffer.wait();
}

}  // namespace

bool try_staged_transfer(const GpuQueue& queue, const CopyPlan& plan) {
  const int threads = int(std::min<std::size_t>(std::min(helper_threads(), most_staging_threads),
                                                divide_up(plan.bytes(), 2 * staged_chunk_bytes)));
  // The per-thread stream would be another one in each helper.
  if (threads < 2 || gpu::is_per_thread(queue.stream)) return false;
  const std::unique_lock lock(staging_mutex, std::try_to_lock);
  if (!lock) return false;
  if (staging_buffers == nullptr) {
    const BesideCaptures beside_captures;
    staging_buffers =
        static_cast<char*>(gpu::try_allocate(GpuMemoryKind::pinned, staged_chunk_bytes * 2 * most_staging_threads));
    if (staging_buffers == nullptr) return false;
  }
  // Earlier work on the stream, such as a host function or a copy, may still be producing the source.
  gpu::check(gpu::wait_for_stream(queue.stream), "waiting for a stream");
  run_on_helper_threads(threads, [&](int thread) { stage_chunks(queue, plan, thread, threads); });
  return true;
}

void free_staging_buffers() {
  if (staging_buffers != nullptr) gpu::deallocate(GpuMemoryKind::pinned, staging_buffers);
}

}  // namespace granum::detail
