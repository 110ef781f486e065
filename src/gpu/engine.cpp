// Launches kernels and waits for their results.
#include <granum/backend/gpu/engine.hpp>

#include "../profile/tools.hpp"
#include "../runtime/block_cache.hpp"
#include "../runtime/messages.hpp"
#include "../runtime/tool_events.hpp"
#include "gpu_queue.hpp"
#include "locks.hpp"
#include "planner.hpp"
#include "recording.hpp"
#include "specializer.hpp"
#include "tuning.hpp"

namespace granum::detail {

namespace {

template <class Walk>
void take_plan(const Planned<Walk>& planned, Grid& grid, Walk& walk) {
  grid = planned.grid;
  walk = planned.walk;
}

void launch_on_stream(const GpuQueue& queue, const Launch& launch, const gpu::KernelCall& call, bool starts_early) {
  gpu::Status status = gpu::launch(call, queue.stream, starts_early);
  // The driver allocates the threads' stacks here.
  if (gpu::was_out_of_memory(status) && CachedMemory::empty_all_caches())
    status = gpu::launch(call, queue.stream, starts_early);
  if (status != gpu::Status{}) gpu::fail(status, text("launching kernel \"", launch.label, '"'));
}

void wait_for_kernel(const GpuQueue& queue, const Launch& launch) {
  const gpu::Status status = gpu::wait_for_stream(queue.stream);
  if (status != gpu::Status{}) gpu::fail(status, text("waiting for kernel \"", launch.label, '"'));
}

}  // namespace

KernelInfo inspect_kernel(const Queue& queue, const void* function, Purpose purpose) {
  as_gpu(queue).select();
  const gpu::KernelAttributes attributes = gpu::attributes_of(function);
  KernelLimits limits{attributes.max_threads, 0, 0, attributes.static_shared};

  // The largest block that does not leave threads unused.
  unsigned block = purpose == Purpose::reduction ? gpu_tuning::reduction_block : gpu_tuning::loop_block;
  while (block > limits.max_threads) block /= 2;
  do {
    const unsigned threads = std::max(gpu::resident_blocks(function, block, 0), 1U) * block;
    if (threads > limits.resident_threads) {
      limits.block = block;
      limits.resident_threads = threads;
    }
    block /= 2;
  } while (block >= gpu_tuning::least_block);
  return {limits, function, attributes.local_bytes > 0, attributes.waits_for_earlier_kernel};
}

TeamLimits gpu_team_limits(const Queue& queue, const KernelInfo& kernel, const League& league) {
  return Planner(as_gpu(queue).hardware.limits, kernel).team_limits(league);
}

GpuRun::GpuRun(Queue& queue, const Launch& launch, const KernelInfo& kernel, Purpose purpose,
               const Accumulators& values)
    : queue_(Recording::current != nullptr ? Recording::current->workspaces : as_gpu(queue)),
      launch_(launch),
      kernel_(kernel),
      purpose_(purpose),
      values_(values) {
  queue_.select();
  share_gpu_locks(queue_.device);
  queue_.turn.lock();
}

GpuRun::~GpuRun() { queue_.turn.unlock(); }

Planner GpuRun::planner() const { return {queue_.hardware.limits, kernel_, launch_, purpose_, values_}; }

void GpuRun::plan(const BoxBounds& range, RangePlan& plan) { take_plan(planner().range(range), grid_, plan); }

void GpuRun::plan(const BoxBounds& box, BoxPlan& plan) { take_plan(planner().box(box), grid_, plan); }

void GpuRun::plan(const League& league, LeaguePlan& plan) {
  take_plan(planner().league(league), grid_, plan);
  if (plan.far_pitch > 0) plan.far = queue_.workspaces.team_scratch(grid_.blocks * plan.far_pitch);
}

ScanPlan GpuRun::plan_scan(const BoxBounds& range, unsigned block, unsigned rows, bool wanted_on_host) {
  ScanPlan plan{};
  take_plan(planner().scan(range, block, rows), grid_, plan);
  const std::size_t sums_bytes = grid_.blocks * values_.value_bytes;
  const std::size_t prefixes_bytes = sums_bytes * (block / queue_.hardware.limits.warp_size);
  char* const partials = queue_.workspaces.partials(sums_bytes + prefixes_bytes);
  plan.block_sums = partials;
  plan.warp_prefixes = partials + sums_bytes;
  if (wanted_on_host) {
    queue_.mailbox.open(values_.value_bytes);
    plan.mailbox = queue_.mailbox.value();
  }
  return plan;
}

Finish GpuRun::plan_finish(bool wanted_on_host) {
  const std::size_t threads = std::size_t(grid_.blocks) * grid_.block_threads();
  Finish finish{};
  finish.finished = queue_.workspaces.block_counter();
  finish.partials = queue_.workspaces.partials(grid_.blocks * values_.value_bytes);
  finish.accumulators = queue_.workspaces.accumulators(saturating_product(values_.global_pitch, threads));
  if (wanted_on_host) {
    queue_.mailbox.open(values_.value_bytes);
    finish.mailbox = queue_.mailbox.value();
    finish.posted = queue_.mailbox.flag();
  }
  return finish;
}

const void* GpuRun::upload(const void* functor, std::size_t bytes) {
  return queue_.workspaces.copy_of_functor(functor, bytes);
}

void GpuRun::launch(const void* function, const void* functor, const void* plan) {
  if (grid_.blocks == 0) return;
  const DeviceLimits& device = queue_.hardware.limits;
  // Beyond the default a kernel has to ask. Always for all of it, so that concurrent launches cannot lower the limit.
  if (grid_.shared_bytes + kernel_.static_shared > device.default_shared_per_block)
    gpu::allow_dynamic_shared(function, device.shared_per_block - kernel_.static_shared);
  if (profiler_listening) note_gpu_launch(function, grid_.block_threads(), grid_.shared_bytes);
  void* arguments[] = {const_cast<void*>(functor), const_cast<void*>(plan)};
  if (Recording::current != nullptr) return Recording::current->add({function, grid_, arguments});

  const KernelVersion version(queue_, launch_, function, {{functor, plan}, {grid_.blocks, grid_.width, grid_.height}});
  // Older drivers cannot capture an early start.
  const bool starts_early = kernel_.waits_for_earlier_kernel && !is_launch_captured(queue_);
  launch_on_stream(queue_, launch_, {version.function(), grid_, arguments}, starts_early);
}

const void* GpuRun::await_post() {
  // Without concurrent access the host may touch managed memory only after a real wait. One also flushes what the
  // kernel printed, and printf takes local memory for its arguments.
  if (!queue_.hardware.shares_managed_memory || kernel_.has_local_memory) return await_end();
  const FenceEvent event(fence_for_result, &queue_);
  if (!queue_.mailbox.is_posted_soon()) wait_for_kernel(queue_, launch_);
  return queue_.mailbox.value();
}

const void* GpuRun::await_end() {
  const FenceEvent event(fence_for_result, &queue_);
  wait_for_kernel(queue_, launch_);
  return queue_.mailbox.value();
}

}  // namespace granum::detail
