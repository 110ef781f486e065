// An instance of Serial or OpenMP. Kernels run on the thread that dispatches them, and take turns.
#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>

#include "../runtime/backend.hpp"
#include "../runtime/workspace.hpp"

namespace granum::detail {

// Unused bytes after a thread's arrays. A prefetcher runs past their end, and would take a neighbour's cache lines.
inline constexpr std::size_t prefetch_gap = 1024;

class HostQueue final : public Queue {
 public:
  HostQueue(DeviceKind device_kind, int thread_count);

  void wait() override { const std::lock_guard lock(turn); }
  int concurrency() const override { return threads; }
  void print(std::ostream& out, bool verbose) const override;
  std::shared_ptr<Queue> sibling(int thread_count) const override;
  void copy(const CopyPlan& plan) override;
  void fill(const CopyPlan& plan, const FillPattern& pattern) override;
  void sort(const RadixJob& job) override;

  // The kernels that have a turn on any instance. While there is none, a global fence has nobody to wait for.
  alignas(64) static inline std::atomic<int> running = 0;

  const DeviceKind kind;
  int threads;
  std::mutex turn;
  // For whoever has the turn.
  Workspace slots, teams;
};

}  // namespace granum::detail
