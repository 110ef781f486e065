// parallel_reduce on a GPU, in one launch. Each block leaves a partial result, and whichever finishes last joins them
// in a fixed order, so the same input gives the same bits.
#pragma once

#include <granum/backend/gpu/walk.hpp>

#include <new>
#include <type_traits>

namespace granum::detail {

template <class Shape, class Reduction, class Destination>
struct ReduceJob {
  Walk<Shape> walk;
  Finish finish;
  Reduction reduction;
  Destination destination;
};

enum class Keeping { registers, shared, global };

template <class Shape, class Reduction, class Hints>
inline constexpr Keeping keeping =
    !Reduction::is_array && sizeof(typename Reduction::value_type) <= 256 ? Keeping::registers
    : !Reduction::is_array || Hints::large_reduction || std::is_same_v<Shape, League> ||
            alignof(typename Reduction::value_type) > 16
        ? Keeping::global
        : Keeping::shared;

// A value of moderate size goes to its slot only at the end. A thread's own memory is interleaved with its neighbours',
// and the compiler can keep the busy parts of it in registers.
template <class Reduction>
inline constexpr bool is_local_until_joined = !Reduction::is_array && sizeof(typename Reduction::value_type) <= 1024;

// An odd number of elements, so that neighbouring threads fall on different banks.
KOKKOS_FORCEINLINE_FUNCTION std::size_t accumulator_pitch(std::size_t count) { return count | 1; }

// True in the last block to get here, which may then read what all the others wrote before they did.
GRANUM_DEVICE_FUNCTION bool is_last_block(const Finish& finish) {
  gpu::sync_block();
  bool is_last = false;
  if (thread_in_block() == 0) {
    gpu::fence();  // Releases this block's writes before it is counted; the second acquires everybody else's.
    is_last = gpu::fetch_increment(finish.finished, gpu::grid_size().x - 1) == gpu::grid_size().x - 1;
    if (is_last) gpu::fence();
  }
  return gpu::any_in_block(is_last);
}

template <class Job, class Functor, class Value>
GRANUM_DEVICE_FUNCTION void deliver(const Job& job, const Functor& functor, Value* total) {
  const std::size_t count = job.reduction.count();
  job.reduction.final(functor, total);
  job.destination.store(total, count, true);
  if (job.finish.mailbox == nullptr) return;
  for (std::size_t i = 0; i < count; ++i) static_cast<Value*>(job.finish.mailbox)[i] = total[i];
  gpu::fence_for_host();  // The host returns as soon as it sees the flag, so all the kernel's writes must come first.
  gpu::atomic_store(job.finish.posted, 1U);
}

template <class Job, class Functor>
GRANUM_DEVICE_FUNCTION void reduce_in_registers(const Job& job, const Functor& functor) {
  using Value = typename decltype(job.reduction)::value_type;
  const auto join = [&](Value& into, const Value& from) { job.reduction.join(functor, &into, &from); };
  auto* const partials = static_cast<Value*>(job.finish.partials);

  Value value{};
  job.reduction.init(functor, &value);
  job.walk.template over<true>(
      [&](auto&&... at) { job.reduction.accumulate(functor, &value, static_cast<decltype(at)>(at)...); });
  if (!job.walk.contributes()) job.reduction.init(functor, &value);
  block_reduce_to_first(value, join);

  if (gpu::grid_size().x > 1) {
    if (thread_in_block() == 0) partials[gpu::block_index().x] = value;
    if (!is_last_block(job.finish)) return;
    job.reduction.init(functor, &value);
    for (unsigned block = thread_in_block(); block < gpu::grid_size().x; block += threads_in_block())
      join(value, partials[block]);
    block_reduce_to_first(value, join);
  }
  if (thread_in_block() == 0) deliver(job, functor, &value);
}

template <Keeping where, class Job, class Functor>
GRANUM_DEVICE_FUNCTION void reduce_in_memory(const Job& job, const Functor& functor) {
  using Value = typename decltype(job.reduction)::value_type;
  const unsigned thread = thread_in_block(), threads = threads_in_block();
  const std::size_t count = job.reduction.count(), pitch = accumulator_pitch(count);
  auto* const partials = static_cast<Value*>(job.finish.partials);
  Value* const first = where == Keeping::shared ? reinterpret_cast<Value*>(gpu::dynamic_shared())
                                                : static_cast<Value*>(job.finish.accumulators) +
                                                      std::size_t(gpu::block_index().x) * threads * pitch;
  Value* const mine = first + thread * pitch;
  const auto join_into_first = [&] {
    for (unsigned left = threads; left > 1;) {
      const unsigned kept = (left + 1) / 2;
      gpu::sync_block();
      if (thread + kept < left) job.reduction.join(functor, mine, mine + kept * pitch);
      left = kept;
    }
    gpu::sync_block();
  };

  const auto accumulate_in = [&](Value* value) {
    job.reduction.init(functor, value);
    job.walk.template over<false>(
        [&](auto&&... at) { job.reduction.accumulate(functor, value, static_cast<decltype(at)>(at)...); });
  };

  if constexpr (is_local_until_joined<decltype(job.reduction)>) {
    Value own{};
    accumulate_in(&own);
    new (mine) Value(own);
  } else {
    if constexpr (!std::is_trivially_default_constructible_v<Value>)
      for (std::size_t i = 0; i < count; ++i) new (mine + i) Value();
    accumulate_in(mine);
  }
  if (!job.walk.contributes()) job.reduction.init(functor, mine);
  join_into_first();

  if (gpu::grid_size().x > 1) {
    for (std::size_t i = thread; i < count; i += threads) partials[gpu::block_index().x * count + i] = first[i];
    if (!is_last_block(job.finish)) return;
    job.reduction.init(functor, mine);
    for (unsigned block = thread; block < gpu::grid_size().x; block += threads)
      job.reduction.join(functor, mine, partials + block * count);
    join_into_first();
  }
  if (thread == 0) deliver(job, functor, mine);
}

template <class Shape, class Reduction, class Destination, class Hints>
GRANUM_KERNEL(Hints::max_threads, Hints::min_blocks)
reduce_kernel(GRANUM_PARAMETER(Passed<typename Reduction::Functor>) passed,
              GRANUM_PARAMETER(ReduceJob<Shape, Reduction, Destination>) job) {
  gpu::wait_for_earlier_kernel();
  const auto& functor = received<typename Reduction::Functor>(passed);
  constexpr Keeping where = keeping<Shape, Reduction, Hints>;
  if constexpr (where == Keeping::registers) reduce_in_registers(job, functor);
  else reduce_in_memory<where>(job, functor);
}

template <class Hints, class Shape, class Reduction, class Destination>
void run_reduce(const GpuSpace& space, const Launch& launch, const Shape& shape,
                const typename Reduction::Functor& functor, const Reduction& reduction,
                const Destination& destination) {
  using Value = typename Reduction::value_type;
  constexpr Keeping where = keeping<Shape, Reduction, Hints>;
  const std::size_t count = reduction.count(), pitch = accumulator_pitch(count) * sizeof(Value);
  if constexpr (Reduction::is_array && !Hints::large_reduction) check_array_length(launch.label, count, sizeof(Value));

  Queue& queue = space.impl_queue();
  const KernelInfo& kernel =
      info_of<reduce_kernel<Shape, Reduction, Destination, Hints>, Hints::max_threads>(queue, Purpose::reduction);
  GpuRun run(queue, launch, kernel, Purpose::reduction,
             {count * sizeof(Value), where == Keeping::shared ? pitch : 0, where == Keeping::global ? pitch : 0,
              is_local_until_joined<Reduction>});
  ReduceJob<Shape, Reduction, Destination> job{{}, {}, reduction, destination};
  run.plan(shape, job.walk);
  job.finish = run.plan_finish(destination.wanted_on_host());
  run.launch(kernel.function, FunctorArgument(run, functor).address(), &job);
  if (destination.wanted_on_host()) destination.store(static_cast<const Value*>(run.await_post()), count, false);
}

template <class Reduction, class Destination, class Hints>
TeamLimits team_limits_reduce(const GpuSpace& space, const League& league, const Reduction& /*reduction*/) {
  const Queue& queue = space.impl_queue();
  return gpu_team_limits(
      queue,
      info_of<reduce_kernel<League, Reduction, Destination, Hints>, Hints::max_threads>(queue, Purpose::reduction),
      league);
}

}  // namespace granum::detail
