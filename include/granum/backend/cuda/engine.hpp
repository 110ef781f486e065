// The part of a CUDA launch that does not depend on the functor.
#pragma once

#include <granum/backend/cuda/plans.hpp>
#include <granum/backend/cuda/spaces.hpp>
#include <granum/backend/device_limits.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

class CudaQueue;
class Workspace;

// What a compiled kernel can do on the device.
struct KernelInfo {
  const void* function;
  unsigned max_threads;       // in a block
  unsigned block;             // the size that fills the device best
  unsigned resident_threads;  // on a multiprocessor, with that block size and no dynamic shared memory
  std::size_t static_shared;
  bool has_local_memory;
  bool waits_for_earlier_kernel;  // so that it may be started early
};

// A reduction's tail grows with the number of blocks, so it prefers large ones.
enum class Purpose { loop, reduction };

KernelInfo inspect_kernel(const Queue& queue, const void* function, Purpose purpose);

template <auto kernel>
const KernelInfo& info_of(const Queue& queue, Purpose purpose) {
  static const KernelInfo info = inspect_kernel(queue, reinterpret_cast<const void*>(kernel), purpose);
  return info;
}

// How a reduction keeps each thread's value.
struct Accumulators {
  std::size_t value_bytes = 0;
  std::size_t shared_pitch = 0, global_pitch = 0;  // bytes a thread; both are zero for a value in registers
  bool is_local_until_joined = false;
};

TeamLimits cuda_team_limits(const Queue& queue, const KernelInfo& kernel, const League& league);

// One kernel's turn on an instance: plan, then launch, and then perhaps await.
class CudaRun {
 public:
  CudaRun(Queue& queue, const Launch& launch, const KernelInfo& kernel, Purpose purpose,
          const Accumulators& values = {});
  CudaRun(const CudaRun&) = delete;
  CudaRun& operator=(const CudaRun&) = delete;
  ~CudaRun();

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
  const void* synchronize();
  bool is_captured() const;
  char* reserve(Workspace& workspace, std::size_t bytes, std::string_view label);
  void choose_block();
  Rounds deal(std::uint64_t items, unsigned least_each, unsigned most_each);
  std::uint64_t resident_blocks() const;
  void* mailbox(bool wanted);
  char* partials(std::size_t values);

  CudaQueue& queue_;
  Launch launch_;
  const KernelInfo& kernel_;
  Purpose purpose_;
  Accumulators values_;
  Grid grid_{};
  char* post_ = nullptr;
};

// Kernel parameters stop at 32,764 bytes, and plans and reducers need some of that.
template <class F>
inline constexpr bool fits_in_parameters = sizeof(F) <= 28 << 10;

// How a kernel receives a functor.
template <class F>
using Passed = std::conditional_t<fits_in_parameters<F>, F, const F*>;

// Hands the driver a functor, which it copies as bytes.
template <class F>
class FunctorArgument {
 public:
  FunctorArgument([[maybe_unused]] CudaRun& run, const F& functor) : pointer_(__builtin_addressof(functor)) {
    if constexpr (!fits_in_parameters<F>) pointer_ = run.upload(pointer_, sizeof(F));
  }
  const void* address() const { return fits_in_parameters<F> ? pointer_ : &pointer_; }

 private:
  const void* pointer_;
};

#if defined(GRANUM_COMPILING_CUDA)
template <class F>
GRANUM_DEVICE_FUNCTION const F& received(const Passed<F>& passed) {
  if constexpr (fits_in_parameters<F>) return passed;
  else return *passed;
}
#endif

}  // namespace granum::detail
