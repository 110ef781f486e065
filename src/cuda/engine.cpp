// Launches kernels and waits for their results.
#include <granum/backend/cuda/engine.hpp>

#include <atomic>
#include <chrono>

#include "../profile/tools.hpp"
#include "../runtime/block_cache.hpp"
#include "../runtime/messages.hpp"
#include "../runtime/tool_events.hpp"
#include "capture.hpp"
#include "cuda_queue.hpp"
#include "gpu_locks.hpp"
#include "recording.hpp"
#include "specializer.hpp"

namespace granum::detail {

namespace {

// The flag comes first, then the value at an offset that suits any type.
constexpr std::size_t mailbox_value_offset = 256;

std::string launch_text(std::string_view label) { return text("launching kernel \"", label, '"'); }

}  // namespace

KernelInfo inspect_kernel(const Queue& queue, const void* function, Purpose purpose) {
  as_cuda(queue).select();
  cudaFuncAttributes attributes{};
  check_cuda(cudaFuncGetAttributes(&attributes, function), "loading a kernel");
  KernelInfo info{function,
                  unsigned(attributes.maxThreadsPerBlock),
                  0,
                  0,
                  attributes.sharedSizeBytes,
                  attributes.localSizeBytes > 0,
                  attributes.ptxVersion >= 90};

  // The largest block that does not leave threads unused.
  unsigned block = purpose == Purpose::reduction ? 512 : 256;
  while (block > info.max_threads) block /= 2;
  do {
    int blocks = 0;
    check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, int(block), 0),
               "measuring a kernel's occupancy");
    if (const unsigned threads = std::max(unsigned(blocks), 1U) * block; threads > info.resident_threads) {
      info.block = block;
      info.resident_threads = threads;
    }
    block /= 2;
  } while (block >= 128);
  return info;
}

CudaRun::CudaRun(Queue& queue, const Launch& launch, const KernelInfo& kernel, Purpose purpose,
                 const Accumulators& values)
    : queue_(Recording::current != nullptr ? Recording::current->workspaces : as_cuda(queue)),
      launch_(launch),
      kernel_(kernel),
      purpose_(purpose),
      values_(values) {
  queue_.select();
  share_gpu_locks(queue_.device);
  queue_.turn.lock();
}

CudaRun::~CudaRun() { queue_.turn.unlock(); }

bool CudaRun::is_captured() const { return Recording::current == nullptr && is_capturing(queue_.stream); }

// A graph goes on using the block after the workspace has grown or its instance has gone.
char* CudaRun::reserve(Workspace& workspace, std::size_t bytes, std::string_view label) {
  char* const block = workspace.reserve(bytes, queue_, label);
  if (bytes > 0 && is_captured()) lend_to_graph(Kokkos::CudaSpace::impl_memory(), block, queue_.stream);
  return block;
}

void* CudaRun::mailbox(bool wanted) {
  if (!wanted) return nullptr;
  post_ = queue_.mailbox.reserve(mailbox_value_offset + std::max<std::size_t>(values_.value_bytes, 256), queue_,
                                 "Kokkos::Cuda::mailbox");
  *reinterpret_cast<unsigned*>(post_) = 0;
  return post_ + mailbox_value_offset;
}

Finish CudaRun::plan_finish(bool wanted_on_host) {
  Finish finish{};
  finish.finished =
      reinterpret_cast<unsigned*>(reserve(queue_.counter, sizeof(unsigned), "Kokkos::Cuda::block_counter"));
  // Each reduction leaves it zero. A captured memset has not happened yet.
  if (!queue_.is_counter_zero) {
    check_cuda(cudaMemsetAsync(finish.finished, 0, sizeof(unsigned), queue_.stream), "cudaMemsetAsync");
    queue_.is_counter_zero = !is_captured();
  }
  finish.partials = partials(grid_.blocks);
  finish.accumulators = reserve(
      queue_.accumulators, saturating_product(values_.global_pitch, std::size_t(grid_.blocks) * grid_.block_threads()),
      "Kokkos::Cuda::accumulators");
  finish.mailbox = mailbox(wanted_on_host);
  finish.posted = reinterpret_cast<unsigned*>(post_);
  return finish;
}

// Generous at first, so that ordinary reductions and scans never grow it.
char* CudaRun::partials(std::size_t values) {
  return reserve(queue_.partials, std::max<std::size_t>(values * values_.value_bytes, 256 << 10),
                 "Kokkos::Cuda::partials");
}

const void* CudaRun::upload(const void* functor, std::size_t bytes) {
  // A captured kernel gets a block of its own, which stays lent to the graph.
  if (is_captured()) queue_.functor.clear();
  char* const copy = queue_.functor.reserve(bytes, queue_, "Kokkos::Cuda::functor");
  queue_.upload(copy, functor, bytes);
  if (is_captured()) queue_.functor.clear();
  return copy;
}

void CudaRun::launch(const void* function, const void* functor, const void* plan) {
  if (grid_.blocks == 0) return;
  const cudaDeviceProp& device = queue_.properties;
  // Beyond the default a kernel has to ask. Always for all of it, so that concurrent launches cannot lower the limit.
  if (grid_.shared_bytes + kernel_.static_shared > device.sharedMemPerBlock)
    check_cuda(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    int(device.sharedMemPerBlockOptin - kernel_.static_shared)),
               "cudaFuncSetAttribute");
  if (profiler_listening) note_gpu_launch(function, grid_.block_threads(), grid_.shared_bytes);
  void* arguments[] = {const_cast<void*>(functor), const_cast<void*>(plan)};
  if (Recording::current != nullptr)
    return Recording::current->add({const_cast<void*>(function), dim3(grid_.blocks), dim3(grid_.lanes, grid_.rows),
                                    unsigned(grid_.shared_bytes), arguments, nullptr});
  const KernelVersion version(queue_, launch_, function, {{functor, plan}, {grid_.blocks, grid_.lanes, grid_.rows}});
  // The kernel may start as the last blocks of the one before it end. Any sooner, and its waiting blocks could keep out
  // a kernel of another stream that the earlier one needs. Older drivers cannot capture such a launch.
  cudaLaunchAttribute early_start{};
  early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early_start.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{.gridDim = dim3(grid_.blocks),
                                  .blockDim = dim3(grid_.lanes, grid_.rows),
                                  .dynamicSmemBytes = grid_.shared_bytes,
                                  .stream = queue_.stream,
                                  .attrs = &early_start,
                                  .numAttrs = kernel_.waits_for_earlier_kernel && !is_captured() ? 1U : 0U};
  const auto try_launch = [&] { return cudaLaunchKernelExC(&config, version.function(), arguments); };
  cudaError_t status = try_launch();
  // The driver allocates the threads' stacks here.
  if (status == cudaErrorMemoryAllocation && CachedMemory::empty_all_caches()) {
    cudaGetLastError();
    status = try_launch();
  }
  if (status != cudaSuccess) fail_cuda(status, launch_text(launch_.label));
}

// Watching the flag saves the microseconds that the driver takes to notice a kernel's end. That no longer matters for
// a long kernel, and one that failed never posts, so both go on to an ordinary wait.
const void* CudaRun::await_post() {
  // Without concurrent access the host may touch managed memory only after a real wait. One also flushes what the
  // kernel printed, and printf takes local memory for its arguments.
  if (queue_.properties.concurrentManagedAccess == 0 || kernel_.has_local_memory) return await_end();
  const FenceEvent event(fence_for_result, &queue_);
  const std::atomic_ref posted(*reinterpret_cast<unsigned*>(post_));
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  for (unsigned spins = 1; posted.load(std::memory_order_acquire) == 0; ++spins)
    if (spins % 1024 == 0 && std::chrono::steady_clock::now() > deadline) return synchronize();
  return post_ + mailbox_value_offset;
}

const void* CudaRun::await_end() {
  const FenceEvent event(fence_for_result, &queue_);
  return synchronize();
}

const void* CudaRun::synchronize() {
  const cudaError_t status = cudaStreamSynchronize(queue_.stream);
  if (status != cudaSuccess) fail_cuda(status, text("waiting for kernel \"", launch_.label, '"'));
  return post_ + mailbox_value_offset;
}

}  // namespace granum::detail
