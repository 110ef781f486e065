// parallel_for on a GPU.
#pragma once

#include <granum/backend/gpu/walk.hpp>

#include <type_traits>

namespace granum::detail {

template <class Body, class Shape, class Hints>
GRANUM_KERNEL(Hints::max_threads, Hints::min_blocks)
for_kernel(GRANUM_PARAMETER(Passed<typename Body::Functor>) passed, GRANUM_PARAMETER(Walk<Shape>) walk) {
  gpu::wait_for_earlier_kernel();
  const auto& functor = received<typename Body::Functor>(passed);
  const auto visit = [&](auto&&... at) { Body::call(functor, static_cast<decltype(at)>(at)...); };
  if constexpr (!std::is_base_of_v<RangePlan, Walk<Shape>>) walk.template over<false>(visit);
  else if constexpr (Hints::batch > 1) walk.template in_batches<Hints::batch>(visit);
  else walk.to_end(visit);
}

template <class Body, class Hints, class Shape>
void run_for(const GpuSpace& space, const Launch& launch, const Shape& shape, const typename Body::Functor& functor) {
  Queue& queue = space.impl_queue();
  const KernelInfo& kernel = info_of<for_kernel<Body, Shape, Hints>, Hints::max_threads>(queue, Purpose::loop);
  GpuRun run(queue, launch, kernel, Purpose::loop);
  Walk<Shape> walk{};
  run.plan(shape, walk);
  run.launch(kernel.function, FunctorArgument(run, functor).address(), &walk);
}

template <class Body, class Hints>
TeamLimits team_limits_for(const GpuSpace& space, const League& league) {
  const Queue& queue = space.impl_queue();
  return gpu_team_limits(queue, info_of<for_kernel<Body, League, Hints>, Hints::max_threads>(queue, Purpose::loop),
                         league);
}

}  // namespace granum::detail
