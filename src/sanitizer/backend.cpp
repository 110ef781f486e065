// The emulator's instances under the sanitizer. Work runs at once, and counts as pending until somebody waits for it.
#include <granum/backend/emulator/engine.hpp>

#include <ostream>

#include "../emulator/emulator.hpp"
#include "../host/host_queue.hpp"
#include "checks.hpp"
#include "interposers.hpp"
#include "launches.hpp"
#include "mirrors.hpp"

namespace granum::detail::sanitizer {

namespace {

// Calls `visit` with each run of adjacent bytes on one side of a copy.
template <class Visit>
void for_each_run(const CopyPlan& plan, const char* start, const std::size_t* strides, const Visit& visit) {
  const CopyLoops& loops = plan.loops;
  const int first_outer = strides[0] == plan.word ? 1 : 0;
  const std::size_t bytes = first_outer == 1 ? plan.word * loops.extent[0] : plan.word;
  for (std::size_t run = 0, runs = plan.iterations(first_outer); run < runs; ++run) {
    std::size_t offset = 0, rest = run;
    for (int r = first_outer; r < loops.rank; rest /= loops.extent[r++]) offset += rest % loops.extent[r] * strides[r];
    visit(Span{as_address(start + offset), bytes});
  }
}

void check_run(const Span& run, AccessKind kind) {
  const Access access{run, kind, nullptr};
  Region* const region = region_at(run.first);
  if (region != nullptr && !is_within_allocation(*region, access)) return;
  if (region != nullptr && region->sides != host_side) return record_access(*region, access);

  Operation& running = *schedule.operation;
  if (const Operation* const copy = pending_copy_into(run, running.instance))
    report_missing_wait(access, region, *copy, {copy->first, nullptr, AccessKind::write});
  // A source is read on return. A target is always a single run.
  if (kind == AccessKind::write) running.host_target = run;
}

// What was never written stays so in a copy. Only whole words count, since fewer bytes could be anybody's value.
void keep_unwritten(const Span& run) {
  Region* const region = region_at(run.first);
  if (region == nullptr || region->cells == nullptr || !region->holds(run)) return;
  for (Span word{(run.first + 7) / 8 * 8, 8}; run.contains(word.first + 7); word.first += 8) {
    if (!region->is_poison(word)) continue;
    const auto [first, last] = region->cells_of(word);
    std::fill(first, last, Cell{});
  }
}

class WatchedQueue final : public Queue {
 public:
  WatchedQueue() : Queue(Emulator::name(), DeviceKind::Unknown, device_side, 0) {}

  void wait() override {
    const Exclusive exclusive;
    refuse_inside_kernel("wait for the device");
    note_wait(id);
  }

  int concurrency() const override { return emulator_workers * Emulator::impl_tile_limit; }
  std::shared_ptr<Queue> sibling(int /*threads*/) const override { return std::make_shared<WatchedQueue>(); }
  void print(std::ostream& out, bool /*verbose*/) const override { out << "Execution space Emulator: sanitized\n"; }

  void copy(const CopyPlan& plan) override {
    const RunningOperation running(*this, false, "a deep_copy");
    for_each_run(plan, plan.from, plan.loops.from_stride, [](const Span& run) { check_run(run, AccessKind::read); });
    check_target(plan);
    copier().copy(plan);
    for_each_run(plan, plan.to, plan.loops.to_stride, keep_unwritten);
  }

  void fill(const CopyPlan& plan, const FillPattern& pattern) override {
    const RunningOperation running(*this, false, "a fill or initialisation");
    check_target(plan);
    copier().fill(plan, pattern);
  }

 private:
  static void check_target(const CopyPlan& plan) {
    for_each_run(plan, plan.to, plan.loops.to_stride, [](const Span& run) { check_run(run, AccessKind::write); });
  }

  // Never destroyed: clients finalize from atexit handlers.
  static HostQueue& copier() {
    static auto* const queue = new HostQueue(DeviceKind::Serial, 1);
    return *queue;
  }
};

void start_sanitizer(const Kokkos::InitializationSettings& settings) {
  link_interposers();
  start_reports(settings);
  if (settings.has_emulator_seed()) emulator_settings.seed = settings.get_emulator_seed();
  chosen_device = {0, 1};
  Emulator::impl_default_queue();
}

void wait_for_all_instances() {
  for (const auto& queue : live_queues())
    if (queue->side == device_side) queue->wait();
}

void print_sanitizer(std::ostream& out, bool verbose) { Emulator::impl_default_queue().print(out, verbose); }

void stop_sanitizer() {
  const Exclusive exclusive;
  forget_all_mirrors();
  free_team_stage();
  stop_reports();
}

}  // namespace

}  // namespace granum::detail::sanitizer

const granum::detail::Backend granum::detail::emulator_backend{sanitizer::start_sanitizer,
                                                               sanitizer::wait_for_all_instances,
                                                               sanitizer::print_sanitizer, sanitizer::stop_sanitizer};

granum::detail::Queue& granum::Emulator::impl_default_queue() {
  static detail::Queue* const queue = detail::enlist(std::make_shared<detail::sanitizer::WatchedQueue>());
  return *queue;
}
