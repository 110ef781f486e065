// parallel_scan on a GPU. One kernel sums each warp's span of the range, and a second goes over the spans again with
// their prefixes. Through a functor that must be called twice anyway this moves no more data than a single pass with
// look-back, and it gives the same bits on every turn.
#pragma once

#include <granum/backend/gpu/walk.hpp>

namespace granum::detail {

inline constexpr unsigned scan_block = 256;

// A warp takes this many rows, of an index for each lane, at a time, to keep enough loads in flight.
template <class Value>
inline constexpr unsigned scan_rows_at_once = sizeof(Value) <= 4    ? 8
                                              : sizeof(Value) <= 8  ? 4
                                              : sizeof(Value) <= 16 ? 2
                                                                    : 1;

template <class Index, class Reduction, class Destination>
struct ScanJob {
  using Functor = typename Reduction::Functor;
  using Value = typename Reduction::value_type;
  static constexpr unsigned rows = scan_rows_at_once<Value>;

  ScanPlan plan;
  Reduction reduction;
  Destination destination;

  GRANUM_DEVICE_FUNCTION static unsigned warp() {
    return gpu::block_index().x * (scan_block / gpu::warp_size()) + gpu::thread_index().x / gpu::warp_size();
  }

  GRANUM_DEVICE_FUNCTION Value identity(const Functor& functor) const {
    Value value{};
    reduction.init(functor, &value);
    return value;
  }

  // Calls `use(values, first, valid)` for each batch of this warp's span. With w lanes, this lane's row r is index
  // `first + w r`, and its value is that index's contribution, or the identity unless w r < `valid`.
  template <class Use>
  GRANUM_DEVICE_FUNCTION void for_each_batch(const Functor& functor, const Use& use) const {
    const unsigned lane = gpu::thread_index().x % gpu::warp_size();
    const std::uint64_t begin = warp() * plan.span, end = lesser(begin + plan.span, plan.count);
    GRANUM_NO_UNROLL
    for (std::uint64_t base = begin; base < end; base += rows * gpu::warp_size()) {
      const auto length = unsigned(lesser<std::uint64_t>(end - base, rows * gpu::warp_size()));
      Value values[rows];
      // Lanes past the end repeat the last index and drop what they get: a branch here would keep the loads apart.
      GRANUM_UNROLL
      for (unsigned r = 0; r < rows; ++r) {
        values[r] = identity(functor);
        reduction.scan(functor, Index(plan.lower + base + lesser(r * gpu::warp_size() + lane, length - 1)), &values[r],
                       false);
      }
      GRANUM_UNROLL
      for (unsigned r = 0; r < rows; ++r)
        if (r * gpu::warp_size() + lane >= length) values[r] = identity(functor);
      use(values, plan.lower + base + lane, int(length) - int(lane));
    }
  }
};

template <class Job>
GRANUM_KERNEL(scan_block, 0)
scan_sums_kernel(GRANUM_PARAMETER(Passed<typename Job::Functor>) passed, GRANUM_PARAMETER(Job) job) {
  gpu::wait_for_earlier_kernel();
  using Value = typename Job::Value;
  constexpr bool commutes = decltype(job.reduction)::commutes;
  const auto& functor = received<typename Job::Functor>(passed);
  const auto join = [&](Value& into, const Value& from) { job.reduction.join(functor, &into, &from); };

  Value sum = job.identity(functor), total = sum;
  job.for_each_batch(functor, [&](Value* values, std::uint64_t, int) {
    GRANUM_UNROLL
    for (unsigned r = 0; r < Job::rows; ++r) {
      if constexpr (!commutes) warp_reduce(Segment::full_warp(), values[r], join);
      join(sum, values[r]);
    }
  });
  if constexpr (commutes) warp_reduce(Segment::full_warp(), sum, join);

  scan_warp_sums(sum, total, join);
  if (gpu::thread_index().x % gpu::warp_size() == 0) static_cast<Value*>(job.plan.warp_prefixes)[Job::warp()] = sum;
  if (gpu::thread_index().x == 0) static_cast<Value*>(job.plan.block_sums)[gpu::block_index().x] = total;
}

template <class Index, class Job>
GRANUM_KERNEL(scan_block, 0)
scan_final_kernel(GRANUM_PARAMETER(Passed<typename Job::Functor>) passed, GRANUM_PARAMETER(Job) job) {
  gpu::wait_for_earlier_kernel();
  using Value = typename Job::Value;
  const auto& functor = received<typename Job::Functor>(passed);
  const auto join = [&](Value& into, const Value& from) { job.reduction.join(functor, &into, &from); };

  // There are only as many blocks as fit on the device, so each can afford to add up those before it.
  Value carry = job.identity(functor);
  const Share<unsigned> mine = share_of(gpu::block_index().x, gpu::thread_index().x, scan_block);
  for (unsigned block = mine.first; block < mine.last; ++block)
    join(carry, static_cast<const Value*>(job.plan.block_sums)[block]);
  block_reduce(carry, join);
  join(carry, static_cast<const Value*>(job.plan.warp_prefixes)[Job::warp()]);

  job.for_each_batch(functor, [&](Value* values, std::uint64_t first, int valid) {
    GRANUM_UNROLL
    for (unsigned r = 0; r < Job::rows; ++r) {
      Value prefix = carry, row = job.identity(functor);
      warp_scan(Segment::full_warp(), values[r], row, join);
      join(prefix, values[r]);
      join(carry, row);
      values[r] = prefix;
    }
    GRANUM_UNROLL
    for (unsigned r = 0; r < Job::rows; ++r)
      if (int(r * gpu::warp_size()) < valid)
        job.reduction.scan(functor, Index(first + r * gpu::warp_size()), &values[r], true);
  });

  if (gpu::block_index().x + 1 == gpu::grid_size().x && gpu::thread_index().x + 1 == scan_block) {
    job.destination.store(&carry, 1, true);
    if (job.plan.mailbox != nullptr) *static_cast<Value*>(job.plan.mailbox) = carry;
  }
}

template <class Hints, class Index, class Reduction, class Destination>
void run_scan(const GpuSpace& space, const Launch& launch, const Box<Index, 1>& range,
              const typename Reduction::Functor& functor, const Reduction& reduction, const Destination& destination) {
  static_assert(!Reduction::is_array,
                "parallel_scan on a GPU cannot scan a run-time array; use a struct with a fixed size");
  using Job = ScanJob<Index, Reduction, Destination>;
  using Value = typename Job::Value;

  Queue& queue = space.impl_queue();
  const KernelInfo& kernel = info_of<scan_final_kernel<Index, Job>, scan_block>(queue, Purpose::loop);
  GpuRun run(queue, launch, kernel, Purpose::loop, {sizeof(Value)});
  const Job job{run.plan_scan(range, scan_block, Job::rows, destination.wanted_on_host()), reduction, destination};
  const FunctorArgument argument(run, functor);
  run.launch(gpu::handle_of<scan_sums_kernel<Job>, scan_block>(), argument.address(), &job);
  run.launch(kernel.function, argument.address(), &job);
  if (destination.wanted_on_host()) destination.store(static_cast<const Value*>(run.await_end()), 1, false);
}

}  // namespace granum::detail
