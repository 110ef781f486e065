// parallel_reduce on the host. Each worker reduces its part, and the caller joins the parts in order.
#pragma once

#include <granum/backend/host/walk.hpp>
#include <granum/base/integers.hpp>

#include <new>

namespace granum::detail {

// Constructs the reduction's value, or array of values, as the identity.
template <class Reduction>
typename Reduction::value_type* identity_at(void* slot, const Reduction& reduction,
                                            const typename Reduction::Functor& functor) {
  auto* values = static_cast<typename Reduction::value_type*>(slot);
  for (std::size_t i = 0; i < reduction.count(); ++i) new (values + i) typename Reduction::value_type();
  reduction.init(functor, values);
  return values;
}

template <class Value>
void destroy_slots(const HostRun& run, int slots, std::size_t values_each) {
  if constexpr (!std::is_trivially_destructible_v<Value>)
    for (int rank = 0; rank < slots; ++rank)
      for (std::size_t i = 0; i < values_each; ++i) static_cast<Value*>(run.slot(rank))[i].~Value();
}

// A compiler may not reorder floating-point sums, so one accumulator makes every iteration wait for the last. Where the
// order is ours to choose, consecutive iterations go to different accumulators, which fill a vector register or two.
inline constexpr int host_accumulators = 16;

// GCC fuses the inner loops of two iterations that update the same array. That pays for short rows. Longer ones are
// then read by turns within a page, which halves the speed on CPUs whose prefetcher follows one stream there.
inline constexpr std::size_t longest_fused_value = 256;

template <class Row, class Reduction, int... position>
[[gnu::noinline]] void reduce_patch(const typename Reduction::Functor& __restrict functor, const Reduction& reduction,
                                    const Patch& patch, typename Reduction::value_type* __restrict value,
                                    [[maybe_unused]] bool in_order, std::integer_sequence<int, position...>) {
  Row row{patch, 0};
  const int width = row.patch.width, height = sizeof...(position) > 1 ? row.patch.height : 1;
  if constexpr (Reduction::gains_from_accumulators) {
    const int wide = in_order ? 0 : width - width % host_accumulators;
    typename Reduction::template Accumulators<host_accumulators> accumulators(reduction);
    for (; row.line < height; ++row.line) {
      for (int column = 0; column < wide; column += host_accumulators)
        for (int slot = 0; slot < host_accumulators; ++slot)
          accumulators.accumulate(functor, slot, row.template argument<position>(column + slot)...);
      for (int column = wide; column < width; ++column)
        reduction.accumulate(functor, value, row.template argument<position>(column)...);
    }
    if (wide > 0) accumulators.join_into(reduction, *value);
  } else if (reduction.count() * sizeof(*value) > longest_fused_value) {
    for (; row.line < height; ++row.line)
      for (int column = 0; column < width; ++column) {
        reduction.accumulate(functor, value, row.template argument<position>(column)...);
        asm volatile("");  // Keeps the iterations apart, and emits nothing.
      }
  } else {
    // Branches limit a short body such as MinLoc's. Only GCC gets the hint, since the others may warn about it.
    for (; row.line < height; ++row.line)
#if !defined(__clang__) && !defined(__CUDACC__)
#pragma GCC unroll 4
#endif
      for (int column = 0; column < width; ++column)
        reduction.accumulate(functor, value, row.template argument<position>(column)...);
  }
}

template <class Space, class Reduction, class Index, int rank, bool reversed>
void reduce_on_worker(const typename Reduction::Functor& functor, const Reduction& reduction,
                      const Box<Index, rank, reversed>& box, const Worker& worker,
                      typename Reduction::value_type* value) {
  BoxCursor cursor(box, worker);
  for (Patch patch; cursor.next(patch);)
    reduce_patch<Row<Index, rank, reversed>>(functor, reduction, patch, value, worker.count == 1,
                                             std::make_integer_sequence<int, rank>{});
}

template <class Space, class Reduction>
[[gnu::noinline]] void reduce_on_worker(const typename Reduction::Functor& __restrict functor,
                                        const Reduction& reduction, const League& league, const Worker& worker,
                                        typename Reduction::value_type* __restrict value) {
  walk_league<Space>(league, worker, [&](HostTeam<Space>& team) { reduction.accumulate(functor, value, team); });
}

template <class Shape>
inline constexpr bool is_one_dimensional = true;
template <class Index, int rank, bool reversed>
inline constexpr bool is_one_dimensional<Box<Index, rank, reversed>> = rank == 1;

template <class Hints, HostBackend Space, class Shape, class Reduction, class Destination>
void run_reduce(const Space& space, const Launch& launch, const Shape& shape,
                const typename Reduction::Functor& functor, const Reduction& reduction,
                const Destination& destination) {
  using Value = typename Reduction::value_type;
  const struct Job {
    const typename Reduction::Functor& functor;
    const Reduction& reduction;
    const Shape& shape;
    static void work(const void* erased, const Worker& worker) {
      const Job& job = *static_cast<const Job*>(erased);
      Value* const value = identity_at(worker.run.slot(worker.rank), job.reduction, job.functor);
      reduce_on_worker<Space>(job.functor, job.reduction, job.shape, worker, value);
    }
  } job{functor, reduction, shape};

  auto run = take_turn(space.impl_queue(), launch, shape, sizeof(Value) * greater<std::size_t>(reduction.count(), 1));
  const int workers = run.execute(Job::work, &job);
  auto* const total = static_cast<Value*>(run.slot(0));
  const bool is_in_index_order = is_one_dimensional<Shape> && !launch.is_dynamic;
  for (int rank = 1; rank < workers; ++rank) {
    const auto* const next = static_cast<const Value*>(run.slot(rank));
    if (is_in_index_order) reduction.join_later(functor, total, next);
    else reduction.join(functor, total, next);
  }
  reduction.final(functor, total);
  destination.store(total, reduction.count(), true);
  destroy_slots<Value>(run, workers, reduction.count());
}

template <class Reduction, class Destination, class Hints, HostBackend Space>
TeamLimits team_limits_reduce(const Space& space, const League& /*league*/, const Reduction& /*reduction*/) {
  return host_team_limits(space.impl_queue());
}

}  // namespace granum::detail
