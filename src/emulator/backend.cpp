// The emulator's instances. Work is queued, and runs only when somebody waits for it.
#include <granum/backend/emulator/engine.hpp>

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <mutex>
#include <ostream>
#include <set>

#include "../host/host_queue.hpp"
#include "../runtime/inside_kernel.hpp"
#include "emulator.hpp"

namespace granum::detail {

namespace {

// A program that never waits must not fill the memory with tasks.
constexpr std::size_t most_pending_tasks = 10000;

struct Task {
  std::uint64_t number;
  std::function<void()> run;
};

struct EmulatedDevice {
  // Held while tasks run: one runs at a time. Recursive, since finishing a task may free a View, which may wait.
  std::recursive_mutex running;
  std::mutex bookkeeping;
  std::uint64_t next_number = 0;
  std::set<std::uint64_t> unfinished;
  HostQueue copier{DeviceKind::Serial, 1};
};

// Never destroyed: clients finalize from atexit handlers.
EmulatedDevice& emulated_device() {
  static auto* const device = new EmulatedDevice;
  return *device;
}

std::shared_ptr<void> copy_of(const ObjectBytes& object) {
  const auto alignment = std::align_val_t(object.alignment);
  void* const copy = std::memcpy(::operator new(object.size, alignment), object.data, object.size);
  return {copy, [=](void* data) { ::operator delete(data, alignment); }};
}

class EmulatorQueue final : public Queue {
 public:
  EmulatorQueue() : Queue(Emulator::name(), DeviceKind::Unknown, device_side, 0) {}

  void wait() override { run_until_left(0); }
  int concurrency() const override { return emulator_workers * Emulator::impl_tile_limit; }
  std::shared_ptr<Queue> sibling(int /*threads*/) const override { return std::make_shared<EmulatorQueue>(); }
  std::unique_ptr<Stopwatch> stopwatch() override;

  void print(std::ostream& out, bool /*verbose*/) const override {
    out << "Execution space Emulator: seed " << emulator_settings.seed << ", " << emulator_settings.threads
        << " threads\n";
  }

  void copy(const CopyPlan& given) override {
    CopyPlan plan = given;
    std::shared_ptr<void> source;
    if (plan.pageable_source) {
      source = copy_of({plan.from, plan.bytes(), plan.word});
      plan.from = static_cast<const char*>(source.get());
    }
    // Ordinary host memory is written as late as anything else, if it can be kept alive until then.
    const bool keeps_target = plan.pageable_target && plan.target_allocation != nullptr;
    if (keeps_target) retain(const_cast<Allocation*>(plan.target_allocation));
    const std::shared_ptr<Allocation> target(keeps_target ? const_cast<Allocation*>(plan.target_allocation) : nullptr,
                                             [](Allocation* kept) {
                                               if (kept != nullptr) release(kept);
                                             });
    submit([plan, source, target] { emulated_device().copier.copy(plan); });
    if (plan.pageable_target && !keeps_target) wait();
  }

  void fill(const CopyPlan& plan, const FillPattern& pattern) override {
    submit([=] { emulated_device().copier.fill(plan, pattern); });
  }

  void submit(std::function<void()> run) {
    refuse_inside_kernel("launch work");
    if (append(std::move(run)) > most_pending_tasks) run_until_left(most_pending_tasks / 2);
  }

  // Returns the number of pending tasks.
  std::size_t append(std::function<void()> run) {
    EmulatedDevice& emulated = emulated_device();
    const std::lock_guard lock(emulated.bookkeeping);
    emulated.unfinished.insert(emulated.next_number);
    pending_.push_back({emulated.next_number++, std::move(run)});
    return pending_.size();
  }

  // One more than the number of the latest pending task, or zero.
  std::uint64_t recency() const {
    const std::lock_guard lock(emulated_device().bookkeeping);
    return pending_.empty() ? 0 : pending_.back().number + 1;
  }

 private:
  void run_until_left(std::size_t left) {
    refuse_inside_kernel("wait for the device");
    EmulatedDevice& emulated = emulated_device();
    const std::lock_guard turn(emulated.running);
    for (std::unique_lock lock(emulated.bookkeeping); pending_.size() > left;) {
      Task task = std::move(pending_.front());
      pending_.pop_front();
      lock.unlock();
      task.run();
      task.run = nullptr;
      lock.lock();
      emulated.unfinished.erase(task.number);
    }
    tend_freed_blocks();
  }

  std::deque<Task> pending_;
};

// Its buttons are pressed by tasks.
class EmulatorStopwatch final : public Stopwatch {
 public:
  explicit EmulatorStopwatch(EmulatorQueue& queue) : queue_(queue) {}

  void start() override {
    queue_.append([this] {
      const std::lock_guard lock(mutex_);
      Stopwatch::start();
    });
  }

  void stop() override {
    const auto press = [this] {
      const std::lock_guard lock(mutex_);
      Stopwatch::stop();
    };
    if (queue_.recency() == 0) press();
    else queue_.append(press);
  }

  std::optional<Lap> take() override {
    const std::lock_guard lock(mutex_);
    return Stopwatch::take();
  }

 private:
  EmulatorQueue& queue_;
  std::mutex mutex_;
};

std::unique_ptr<Stopwatch> EmulatorQueue::stopwatch() { return std::make_unique<EmulatorStopwatch>(*this); }

// Ready beforehand, because a signal handler may not format it.
char seed_note[160];

void print_seed_note() {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, seed_note, std::strlen(seed_note));
}

void print_seed_on_failure() {
  std::snprintf(seed_note, sizeof(seed_note),
                "granum::Emulator: to replay this run, set GRANUM_EMULATOR_SEED=%d GRANUM_EMULATOR_THREADS=1\n",
                emulator_settings.seed);
  on_exit(
      [](int status, void*) {
        if (status != 0) print_seed_note();
      },
      nullptr);
  for (const int signal : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;  // Somebody else's.
    action.sa_handler = [](int raised) {
      print_seed_note();
      std::signal(raised, SIG_DFL);  // Only now, or a second failing thread would end the program before the note.
      std::raise(raised);
    };
    sigaction(signal, &action, nullptr);
  }
}

void start_emulator(const Kokkos::InitializationSettings& settings) {
  if (settings.has_emulator_seed()) emulator_settings.seed = settings.get_emulator_seed();
  if (settings.has_emulator_threads())
    emulator_settings.threads = std::clamp(settings.get_emulator_threads(), 1, emulator_workers);
  chosen_device = {0, 1};
  Emulator::impl_default_queue();
  print_seed_on_failure();
}

void print_emulator(std::ostream& out, bool verbose) { Emulator::impl_default_queue().print(out, verbose); }

void stop_emulator() {
  stop_worker_threads();
  free_team_fibers();
  tend_freed_blocks(true);
}

}  // namespace

const Backend emulator_backend{start_emulator, wait_for_emulator, print_emulator, stop_emulator};

// The instance that was given work last goes first, which breaks whatever relies on order between instances.
void wait_for_emulator() {
  std::vector<std::pair<std::uint64_t, std::shared_ptr<Queue>>> queues;
  for (auto& queue : live_queues())
    if (const auto* const emulated = dynamic_cast<EmulatorQueue*>(queue.get()))
      queues.emplace_back(emulated->recency(), std::move(queue));
  std::ranges::sort(queues, std::greater{}, [](const auto& entry) { return entry.first; });
  for (const auto& [recency, queue] : queues) queue->wait();
}

std::uint64_t next_task_number() {
  const std::lock_guard lock(emulated_device().bookkeeping);
  return emulated_device().next_number;
}

std::uint64_t oldest_unfinished_task() {
  EmulatedDevice& emulated = emulated_device();
  const std::lock_guard lock(emulated.bookkeeping);
  return emulated.unfinished.empty() ? emulated.next_number : *emulated.unfinished.begin();
}

void enqueue_kernel(Queue& queue, std::string_view label, ObjectBytes work, ObjectBytes functor,
                    void (*run)(const void*, const void*)) {
  // No exception leaves a kernel on a device.
  static_cast<EmulatorQueue&>(queue).submit(
      [&queue, run, name = std::string(label), work_copy = copy_of(work), functor_copy = copy_of(functor)]() noexcept {
        const InsideKernel inside({&queue, name, nullptr, 0, true});
        run(work_copy.get(), functor_copy.get());
      });
}

}  // namespace granum::detail

granum::detail::Queue& granum::Emulator::impl_default_queue() {
  static detail::Queue* const queue = detail::enlist(std::make_shared<detail::EmulatorQueue>());
  return *queue;
}
