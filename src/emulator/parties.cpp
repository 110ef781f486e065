// The threads that run an emulated kernel, and how its points are dealt to them.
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
class PartyThread {
 public:
  PartyThread() {
    sem_init(&started_, 0, 0);
    sem_init(&finished_, 0, 0);
    thread_ = std::thread([this] {
      for (await(started_); work_; await(started_)) {
        work_();
        sem_post(&finished_);
      }
    });
  }
  PartyThread(const PartyThread&) = delete;
  PartyThread& operator=(const PartyThread&) = delete;
  ~PartyThread() {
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
std::vector<std::unique_ptr<PartyThread>>& party_threads() {
  static auto* const threads = new std::vector<std::unique_ptr<PartyThread>>;
  return *threads;
}

constexpr unsigned group_points = 256, party_points = group_points / emulator_parties;

// A party's offsets within a group of points. Offset o has place (o * stride + shift) mod 256, and each party takes a
// quarter of the places. The stride is more than a quarter either way round, which keeps neighbours apart.
int offsets_in_group(std::uint64_t group, int party, std::uint64_t points, std::uint8_t* offsets) {
  const std::uint64_t hash = seeded_hash(group);
  const unsigned stride = party_points + 1 + 2 * unsigned(hash % party_points), shift = unsigned(hash >> 32);
  unsigned inverse = stride;  // Each of Newton's steps doubles the three bits that are right at first.
  for (int step = 0; step < 2; ++step) inverse *= 2 - stride * inverse;

  int count = 0;
  for (unsigned k = 0; k < party_points; ++k) {
    offsets[count] = std::uint8_t((unsigned(party) * party_points + k - shift) * inverse);
    count += int(offsets[count] < points);
  }
  return count;
}

}  // namespace

void run_parties(const std::function<void(int)>& party) {
  const int threads = emulator_settings.threads;
  const KernelFrame kernel = *current_kernel;
  const auto run_share = [&](int thread) {
    Shuffle order(emulator_parties, 0);
    for (int k = 0; k < emulator_parties; ++k) {
      const auto number = int(order.next());
      const InsideKernel inside({kernel.queue, kernel.label, nullptr, number, true});
      if (k % threads == thread) party(number);
    }
  };
  auto& others = party_threads();
  while (int(others.size()) < threads - 1) others.push_back(std::make_unique<PartyThread>());
  for (int thread = 1; thread < threads; ++thread) others[thread - 1]->start([&, thread] { run_share(thread); });
  run_share(0);
  for (const auto& other : others) other->finish();
}

void stop_party_threads() { party_threads().clear(); }

// Groups keep the shuffle within reach of the cache. Each party takes them in an order of its own.
void scatter_points(std::uint64_t count, void (*visit)(const void*, int, const PointBatch&), const void* context) {
  if (count == 0) return;
  const auto groups = divide_up<std::uint64_t>(count, group_points);
  run_parties([&](int party) {
    Shuffle order(groups, std::uint64_t(party));
    std::uint8_t offsets[party_points];
    for (std::uint64_t k = 0; k < groups; ++k) {
      const std::uint64_t group = order.next(), base = group * group_points;
      visit(context, party, {base, offsets, offsets_in_group(group, party, count - base, offsets)});
    }
  });
}

}  // namespace granum::detail
