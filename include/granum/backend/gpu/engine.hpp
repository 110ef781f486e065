// The part of a GPU's launch that does not depend on the functor.
#pragma once

#include <granum/backend/device_limits.hpp>
#include <granum/backend/gpu/plans.hpp>
#include <granum/backend/gpu/spaces.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

class GpuQueue;
class Planner;

struct KernelInfo : KernelLimits {
  const void* function;
  bool has_local_memory;
  bool waits_for_earlier_kernel;  // so that it may be started early
};

KernelInfo inspect_kernel(const Queue& queue, const void* function, Purpose purpose);

TeamLimits gpu_team_limits(const Queue& queue, const KernelInfo& kernel, const League& league);

// One kernel's turn on an instance: plan, then launch, and then perhaps await. The Planner, the instance's workspaces
// and its Mailbox do the work.
class GpuRun {
 public:
  GpuRun(Queue& queue, const Launch& launch, const KernelInfo& kernel, Purpose purpose,
         const Accumulators& values = {});
  GpuRun(const GpuRun&) = delete;
  GpuRun& operator=(const GpuRun&) = delete;
  ~GpuRun();

  void plan(const BoxBounds& range, RangePlan& plan);
  void plan(const BoxBounds& box, BoxPlan& plan);
  void plan(const League& league, LeaguePlan& plan);
  ScanPlan plan_scan(const BoxBounds& range, unsigned block, unsigned rows, bool wanted_on_host);
  Finish plan_finish(bool wanted_on_host);

  // A copy in device memory, good for this turn's launches.
  const void* upload(const void* functor, std::size_t bytes);
  void launch(const void* function, const void* functor, const void* plan);

  // Both return the mailbox: once the reduction has posted to it, or once the kernels have ended.
  const void* await_post();
  const void* await_end();

 private:
  Planner planner() const;

  GpuQueue& queue_;
  Launch launch_;
  const KernelInfo& kernel_;
  Purpose purpose_;
  Accumulators values_;
  Grid grid_;
};

#if defined(GRANUM_HAS_KERNELS)
template <auto kernel, unsigned max_threads>
const KernelInfo& info_of(const Queue& queue, Purpose purpose) {
  static const KernelInfo info = inspect_kernel(queue, gpu::handle_of<kernel, max_threads>(), purpose);
  return info;
}

template <class F>
inline constexpr bool fits_in_parameters = sizeof(F) <= gpu::most_functor_bytes;

// How a kernel receives a functor.
template <class F>
using Passed = std::conditional_t<fits_in_parameters<F>, F, const F*>;

// Hands the driver a functor, which it copies as bytes.
template <class F>
class FunctorArgument {
 public:
  FunctorArgument([[maybe_unused]] GpuRun& run, const F& functor) : pointer_(__builtin_addressof(functor)) {
    if constexpr (!fits_in_parameters<F>) pointer_ = run.upload(pointer_, sizeof(F));
  }
  const void* address() const { return fits_in_parameters<F> ? pointer_ : &pointer_; }

 private:
  const void* pointer_;
};

template <class F>
GRANUM_DEVICE_FUNCTION const F& received(const Passed<F>& passed) {
  if constexpr (fits_in_parameters<F>) return passed;
  else return *passed;
}
#endif

}  // namespace granum::detail
