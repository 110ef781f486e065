#include <granum/backend/partition.hpp>
#include <granum/runtime/kernel_scope.hpp>
#include <granum/runtime/lifetime.hpp>
#include <granum/runtime/queue.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <unordered_map>

#include "backend.hpp"
#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

__thread const KernelFrame* current_kernel = nullptr;
__thread bool copies_borrow = false;

namespace {

struct QueueRegistry {
  std::mutex mutex;
  std::unordered_map<const Queue*, std::shared_ptr<Queue>> queues;
};

// Never destroyed: clients finalize from atexit handlers.
QueueRegistry& queue_registry() {
  static auto* const registry = new QueueRegistry;
  return *registry;
}

// Tools split this into 8 bits for the back end, 7 for the device and 17 for the instance, counted from one.
std::uint32_t next_instance_id(DeviceKind kind, int device) {
  static std::atomic<std::uint32_t> created[std::size_t(DeviceKind::Unknown) + 1];
  constexpr std::uint32_t instances = (1U << 17) - 2;
  return std::uint32_t(kind) << 24 | std::uint32_t(device) << 17 | (created[std::size_t(kind)]++ % instances + 1);
}

[[noreturn]] void fail_fence_in_kernel(std::string_view label, const KernelFrame& kernel) {
  abort_with(text("Kokkos::fence (label=\"", label, "\") was called inside the kernel \"", kernel.label, "\" on ",
                  kernel.queue->name, ", and would wait for that kernel for ever"));
}

}  // namespace

Queue::Queue(const char* space_name, DeviceKind kind, Side runs_on, int device_number)
    : name(space_name), side(runs_on), device(device_number), id(next_instance_id(kind, device_number)) {}

bool Queue::reaches(const Strided& view) const { return (view.memory->reachable_from & side) != 0; }

void Queue::upload(void* temporary, const void* value, std::size_t bytes) {
  CopyPlan plan = CopyPlan::single_run(temporary, value, bytes);
  plan.pageable_source = true;
  copy(plan);
}

void Queue::sort(const RadixJob& /*job*/) { abort_with(text(sort_label, ": ", name, " has no radix sort")); }

void sort_on_queue(Queue& queue, const RadixJob& job) {
  const KernelScope scope(Pattern::For, sort_label, kernel_signature<RadixJob, void, void>(), queue);
  queue.sort(job);
}

Queue* enlist(std::shared_ptr<Queue> queue) {
  Queue* const listed = queue.get();
  QueueRegistry& registry = queue_registry();
  const std::lock_guard lock(registry.mutex);
  registry.queues.emplace(listed, std::move(queue));
  return listed;
}

std::vector<std::shared_ptr<Queue>> live_queues() {
  std::vector<std::shared_ptr<Queue>> queues;
  {
    QueueRegistry& registry = queue_registry();
    const std::lock_guard lock(registry.mutex);
    for (const auto& entry : registry.queues) queues.push_back(entry.second);
  }
  // Addresses differ from run to run, and the emulator's replays must not.
  std::ranges::sort(queues, {}, &Queue::id);
  return queues;
}

void retain(Queue* queue) noexcept { queue->references.fetch_add(1, std::memory_order_relaxed); }

void release(Queue* queue) noexcept {
  if (queue->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  // While it is still listed, so that no fence overlooks its work.
  if (Kokkos::is_initialized()) queue->close();
  QueueRegistry& registry = queue_registry();
  std::unique_lock lock(registry.mutex);
  const auto destroyed_last = registry.queues.extract(queue);
  lock.unlock();
}

void fence(Queue& queue, std::string_view label) {
  for (const KernelFrame* kernel = current_kernel; kernel != nullptr; kernel = kernel->outer)
    if (kernel->queue == &queue) fail_fence_in_kernel(label, *kernel);
  if (!Kokkos::is_initialized()) return;
  const FenceEvent event(label, &queue);
  queue.wait();
}

int concurrency(const Queue& queue) { return queue.concurrency(); }

std::uint32_t instance_id(const Queue& queue) noexcept { return queue.id; }

void print_configuration(const Queue& queue, std::ostream& out, bool verbose) { queue.print(out, verbose); }

void partition(Queue& parent, const double* weights, int count, Queue** parts) {
  const double total = std::accumulate(weights, weights + count, 0.0);
  if (count > 0 && (!(total > 0) || !std::isfinite(total) || *std::min_element(weights, weights + count) < 0))
    abort_with("Kokkos::partition_space: the weights must be finite, must not be negative and must not all be zero");
  // Everybody gets one thread, and the rest go to whoever is furthest below their share.
  std::vector<int> threads(std::size_t(count), 1);
  if (parent.side == host_side && count > 0) {
    const auto shortfall = [&](int i) { return weights[i] / total * parent.concurrency() - threads[i]; };
    for (int spare = parent.concurrency() - count; spare > 0; --spare) {
      int neediest = 0;
      for (int i = 1; i < count; ++i)
        if (shortfall(i) > shortfall(neediest)) neediest = i;
      ++threads[neediest];
    }
  }
  for (int i = 0; i < count; ++i) parts[i] = enlist(parent.sibling(threads[i]));
}

}  // namespace granum::detail

void Kokkos::fence(std::string_view label) {
  using namespace granum::detail;
  if (current_kernel != nullptr) fail_fence_in_kernel(label, *current_kernel);
  if (!is_initialized()) return;
  const FenceEvent event(label, nullptr);
  wait_for_everything();
}
