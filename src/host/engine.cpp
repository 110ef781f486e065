// Starts a kernel's threads and partitions its work.
#include <granum/backend/host/engine.hpp>
#include <granum/base/integers.hpp>

#if defined(KOKKOS_ENABLE_OPENMP)
#include <omp.h>
#endif

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include "../profile/tools.hpp"
#include "../runtime/inside_kernel.hpp"
#include "../runtime/messages.hpp"
#include "host_queue.hpp"
#include "openmp.hpp"

namespace granum::detail {

namespace {

// Work that also measures each worker's time, for the profiler.
struct TimedWork {
  HostRun::Work work;
  const void* job;
  double* seconds;

  static void run(const void* erased, const Worker& worker) {
    const TimedWork& timed = *static_cast<const TimedWork*>(erased);
    const double start = host_seconds();
    timed.work(timed.job, worker);
    timed.seconds[worker.rank] = host_seconds() - start;
  }
};

[[gnu::cold]] int execute_timed(HostRun& run, int workers, HostRun::Work work, const void* job) {
  std::vector<double> seconds(workers);
  const TimedWork timed{work, job, seconds.data()};
  const int granted = run.execute(TimedWork::run, &timed);
  note_thread_seconds({seconds.data(), std::size_t(granted)});
  return granted;
}

[[noreturn, gnu::cold]] void fail_nested_kernel(std::string_view space, std::string_view inner,
                                                std::string_view outer) {
  abort_with(cause_then_phrase(text(kernel_called(inner), " was dispatched inside \"", outer,
                                    "\" on the same instance. Use a TeamPolicy, or another instance."),
                               text("Kokkos::", space, ": Nested parallelism (\"", inner, "\" in \"", outer, "\")")));
}

}  // namespace

HostRun::HostRun(Queue& queue, const Launch& launch, std::uint64_t tasks, std::size_t slot_bytes, bool repeatable,
                 int team_size)
    : queue_(static_cast<HostQueue&>(queue)),
      launch_(launch),
      // All or one: an OpenMP runtime stops and restarts threads whenever their number changes.
      workers_(tasks > 1 && queue_.threads > 1 ? std::clamp(team_size, threads_on_offer(queue_.threads), queue_.threads)
                                               : 1),
      team_size_(team_size),
      repeatable_(repeatable),
      slot_pitch_(round_up<std::size_t>(slot_bytes, 128) + (slot_bytes > 128 ? prefetch_gap : 0)) {
  for (const KernelFrame* kernel = current_kernel; kernel != nullptr; kernel = kernel->outer)
    if (kernel->queue == &queue) fail_nested_kernel(queue.name, launch.label, kernel->label);
  std::unique_lock turn(queue_.turn);
  slots_ =
      queue_.slots.reserve(saturating_product(slot_pitch_, std::size_t(workers_)), queue, "Kokkos::reduction_scratch");
  turn.release();
  HostQueue::running.fetch_add(1, std::memory_order_relaxed);
}

HostRun::~HostRun() {
  HostQueue::running.fetch_sub(1, std::memory_order_release);
  queue_.turn.unlock();
}

int HostRun::execute(Work work, const void* job) {
  const KernelFrame* const outer = current_kernel;
  if (workers_ == 1) {
    const InsideKernel inside({&queue_, launch_.label, outer, host_worker_rank(), false});
    work(job, {*this, 0, 1});
    return 1;
  }
  if (profiler_listening && work != TimedWork::run) return execute_timed(*this, workers_, work, job);
  int granted = workers_;
#if defined(KOKKOS_ENABLE_OPENMP)
  // Copied, so that the other threads need not chase pointers into this one's stack.
  HostQueue* const queue = &queue_;
  const char* const label = launch_.label.data();
  const std::size_t label_size = launch_.label.size();
  HostRun* const run = this;
  std::optional<AllThreadsGranted> for_whole_teams;
  if (team_size_ > 1) for_whole_teams.emplace();
#pragma omp parallel num_threads(workers_) firstprivate(queue, label, label_size, outer, work, job, run)
  {
    const Worker worker{*run, omp_get_thread_num(), omp_get_num_threads()};
    // Seldom written, since that takes the cache line from the others.
    if (worker.rank == 0 && worker.count != run->workers_) granted = worker.count;
    const InsideKernel inside({queue, {label, label_size}, outer, worker.rank, false});
    work(job, worker);
  }
#endif
  return granted;
}

void HostRun::barrier([[maybe_unused]] const Worker& worker) {
#if defined(KOKKOS_ENABLE_OPENMP)
  if (worker.count > 1) {
#pragma omp barrier
  }
#endif
}

bool HostRun::next_range(std::uint64_t count, int rank, int groups, std::uint64_t round, std::uint64_t& first,
                         std::uint64_t& last) {
  const bool in_one_piece = !launch_.is_dynamic || groups == 1;
  if (in_one_piece && round > 0) return false;
  // Without a chunk size, a dynamic schedule makes enough chunks to even out the load and no more.
  const std::uint64_t chunk = launch_.chunk > 0 ? launch_.chunk
                              : in_one_piece    ? 1
                                                : std::max<std::uint64_t>(count / 64 / groups, 1);
  const std::uint64_t chunks = divide_up(count, chunk);

  Share<std::uint64_t> mine{};
  if (in_one_piece) {
    mine = share_of<std::uint64_t>(chunks, rank, groups);
  } else {
    mine.first =
        repeatable_ ? round * groups + rank : std::atomic_ref(chunks_taken_).fetch_add(1, std::memory_order_relaxed);
    mine.last = mine.first + 1;
  }
  if (mine.first >= chunks || mine.first == mine.last) return false;
  first = mine.first * chunk;
  last = mine.last == chunks ? count : mine.last * chunk;
  return true;
}

}  // namespace granum::detail
