// The threads that run an emulated kernel, and how its points are partitioned among them.
#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>

#include <semaphore.h>

#include <memory>
#include <thread>
#include <vector>

#include "../runtime/inside_kernel.hpp"
#include "emulator.hpp"
#include "shuffle.hpp"

namespace granum::detail {

namespace {

// Each has semaphores of its own. A shared lock would order one thread's work after another's, and ThreadSanitizer
// would then see no race between them.
class WorkerThread {
 public:
  WorkerThread() {
    sem_init(&started_, 0, 0);
    sem_init(&finished_, 0, 0);
    thread_ = std::thread([this] {
      for (await(started_); work_; await(started_)) {
        work_();
        sem_post(&finished_);
      }
    });
  }
  WorkerThread(const WorkerThread&) = delete;
  WorkerThread& operator=(const WorkerThread&) = delete;
  ~WorkerThread() {
    start(nullptr);
    thread_.join();
    sem_destroy(&started_);
    sem_destroy(&finished_);
  }

  void start(std::function<void()> work) {
    work_ = std::move(work);
    sem_post(&started_);
  }
  void finish() { await(finished_); }

 private:
  static void await(sem_t& semaphore) {
    while (sem_wait(&semaphore) != 0) {
    }  // Only a signal makes it fail.
  }

  sem_t started_{}, finished_{};
  std::function<void()> work_;
  std::thread thread_;
};

// Used by the one task that is running. Never destroyed: clients finalize from atexit handlers.
std::vector<std::unique_ptr<WorkerThread>>& worker_threads() {
  static auto* const threads = new std::vector<std::unique_ptr<WorkerThread>>;
  return *threads;
}

constexpr unsigned group_points = 256, worker_points = group_points / emulator_workers;

// A worker's offsets within a group of points. Offset o has place (o * stride + shift) mod 256, and each worker takes a
// quarter of the places. The stride is more than a quarter either way round, which keeps neighbours apart.
int offsets_in_group(std::uint64_t group, int worker, std::uint64_t points, std::uint8_t* offsets) {
  const std::uint64_t hash = seeded_hash(group);
  const unsigned stride = worker_points + 1 + 2 * unsigned(hash % worker_points), shift = unsigned(hash >> 32);
  unsigned inverse = stride;  // Each of Newton's steps doubles the three bits that are right at first.
  for (int step = 0; step < 2; ++step) inverse *= 2 - stride * inverse;

  int count = 0;
  for (unsigned k = 0; k < worker_points; ++k) {
    offsets[count] = std::uint8_t((unsigned(worker) * worker_points + k - shift) * inverse);
    count += int(offsets[count] < points);
  }
  return count;
}

}  // namespace

void run_workers(const std::function<void(int)>& worker) {
  const int threads = emulator_settings.threads;
  const KernelFrame kernel = *current_kernel;
  const auto run_share = [&](int thread) {
    Shuffle order(emulator_workers, 0);
    for (int k = 0; k < emulator_workers; ++k) {
      const auto number = int(order.next());
      const InsideKernel inside({kernel.queue, kernel.label, nullptr, number, true});
      if (k % threads == thread) worker(number);
    }
  };
  auto& others = worker_threads();
  while (int(others.size()) < threads - 1) others.push_back(std::make_unique<WorkerThread>());
  for (int thread = 1; thread < threads; ++thread) others[thread - 1]->start([&, thread] { run_share(thread); });
  run_share(0);
  for (const auto& other : others) other->finish();
}

void stop_worker_threads() { worker_threads().clear(); }

// Groups keep the shuffle within reach of the cache. Each worker takes them in an order of its own.
void scatter_points(std::uint64_t count, void (*visit)(const void*, int, const PointBatch&), const void* context) {
  if (count == 0) return;
  const auto groups = divide_up<std::uint64_t>(count, group_points);
  run_workers([&](int worker) {
    Shuffle order(groups, std::uint64_t(worker));
    std::uint8_t offsets[worker_points];
    for (std::uint64_t k = 0; k < groups; ++k) {
      const std::uint64_t group = order.next(), base = group * group_points;
      visit(context, worker, {base, offsets, offsets_in_group(group, worker, count - base, offsets)});
    }
  });
}

}  // namespace granum::detail
