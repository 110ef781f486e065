// Copies and fills on the host.
#include <granum/backend/host/engine.hpp>

#include <algorithm>
#include <cstring>

#include "host_queue.hpp"
#include "openmp.hpp"

namespace granum::detail {

namespace {

// Less than this is done sooner than threads can be started.
constexpr std::size_t parallel_bytes = 128 << 10;

// One patch of a plan's loops 0 and 1.
struct Rectangle {
  char* to;
  const char* from;
  std::size_t column;  // the index in loop 0 of its first word
  std::size_t width, height;
};

struct CopyJob {
  const CopyPlan& plan;
  const FillPattern* pattern;
  void (*handle)(const CopyJob& job, const Rectangle& rectangle);
  BoxBounds box;
  int threads;
};

template <std::size_t word>
void copy_words(const CopyJob& job, const Rectangle& area) {
  const CopyLoops& loops = job.plan.loops;
  const std::size_t to_step = loops.to_stride[0], from_step = loops.from_stride[0], width = area.width;
  const bool is_long_run = job.plan.has_runs() && width * word >= 256;
  for (std::size_t line = 0; line < area.height; ++line) {
    char* const to = area.to + line * loops.to_stride[1];
    const char* const from = area.from + line * loops.from_stride[1];
    if (is_long_run) std::memcpy(to, from, width * word);
    else
      for (std::size_t i = 0; i < width; ++i) std::memcpy(to + i * to_step, from + i * from_step, word);
  }
}

// Given pieces of 16 KiB, memcpy writes whole cache lines without reading them. That is slower for each thread, and
// pays only where there are enough threads to use up the memory's bandwidth.
void fill_run(char* to, std::size_t bytes, const unsigned char (&line)[64], int threads) {
  const std::size_t start = threads < 8 ? bytes : std::min<std::size_t>(bytes, 16 << 10);
  std::size_t done = 0;
  for (; done + sizeof(line) <= start; done += sizeof(line)) std::memcpy(to + done, line, sizeof(line));
  std::memcpy(to + done, line, start - done);
  for (done = start; done < bytes; done += start) std::memcpy(to + done, to, std::min(start, bytes - done));
}

template <std::size_t word>
void fill_words(const CopyJob& job, const Rectangle& area) {
  const CopyLoops& loops = job.plan.loops;
  const bool has_runs = job.plan.has_runs();
  // A cache line of the pattern, from the phase at which this rectangle starts.
  constexpr std::size_t period = sizeof(FillPattern::bytes);
  unsigned char line_bytes[64];
  for (std::size_t i = 0; i < sizeof(line_bytes); ++i)
    line_bytes[i] = job.pattern->bytes[((has_runs ? area.column * word : 0) + i) % period];
  const bool is_one_byte = job.pattern->is_one_byte();

  const std::size_t step = loops.to_stride[0], width = area.width, bytes = width * word;
  for (std::size_t line = 0; line < area.height; ++line) {
    char* const to = area.to + line * loops.to_stride[1];
    if (!has_runs) {
      for (std::size_t i = 0; i < width; ++i) std::memcpy(to + i * step, line_bytes, word);
    } else if (is_one_byte) {
      std::memset(to, line_bytes[0], bytes);
    } else {
      fill_run(to, bytes, line_bytes, job.threads);
    }
  }
}

void work_on_copy(const void* erased, const Worker& worker) {
  const CopyJob& job = *static_cast<const CopyJob*>(erased);
  const CopyLoops& loops = job.plan.loops;
  BoxCursor cursor(job.box, worker);
  for (Patch patch; cursor.next(patch);) {
    const LoopOffsets outer = offsets_in(loops, patch.index[2], 2);
    const std::size_t to = outer.target + patch.index[0] * loops.to_stride[0] + patch.index[1] * loops.to_stride[1];
    const std::size_t from =
        outer.source + patch.index[0] * loops.from_stride[0] + patch.index[1] * loops.from_stride[1];
    job.handle(job, {job.plan.to + to, job.pattern != nullptr ? nullptr : job.plan.from + from, patch.index[0],
                     std::size_t(patch.width), std::size_t(patch.height)});
  }
}

template <std::size_t word = 16>
void run_plan(Queue& queue, const CopyPlan& plan, const FillPattern* pattern) {
  if constexpr (word > 1)
    if (plan.word < word) return run_plan<word / 2>(queue, plan, pattern);

  CopyJob job{plan,
              pattern,
              pattern != nullptr ? fill_words<word> : copy_words<word>,
              {3, {}, {plan.loops.extent[0], plan.loops.extent[1], plan.iterations(2)}, {}, false},
              queue.concurrency()};
  // Small enough for both sides of a tile to stay in the first-level cache.
  if (plan.is_transpose) job.box.tile[0] = job.box.tile[1] = 32;
  // The caller may have asked for no threads: Views on Serial are copied by OpenMP's too.
  const bool uses_threads = plan.bytes() >= parallel_bytes && !is_forked_child();
  HostRun(queue, Launch{"Kokkos::deep_copy"}, uses_threads ? plan.iterations() : 1, 0, false)
      .execute(work_on_copy, &job);
}

}  // namespace

void HostQueue::copy(const CopyPlan& plan) {
  // Inside a kernel, the general path is the one that reports nested work.
  if (!plan.is_single_run() || plan.bytes() >= parallel_bytes || current_kernel != nullptr)
    return run_plan(*this, plan, nullptr);
  const std::lock_guard lock(turn);
  std::memcpy(plan.to, plan.from, plan.bytes());
}

void HostQueue::fill(const CopyPlan& plan, const FillPattern& pattern) { run_plan(*this, plan, &pattern); }

}  // namespace granum::detail
