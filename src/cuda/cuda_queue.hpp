// An instance of Cuda: a stream, and the memory that its kernels work in.
#pragma once

#include <granum/backend/cuda/spaces.hpp>

#include <mutex>
#include <string>

#include "../runtime/backend.hpp"
#include "../runtime/workspace.hpp"

namespace granum::detail {

class CudaQueue final : public Queue {
 public:
  CudaQueue(int device_number, cudaStream_t its_stream, bool owns_stream);
  ~CudaQueue() override;

  void wait() override;
  int concurrency() const override { return properties.multiProcessorCount * properties.maxThreadsPerMultiProcessor; }
  void print(std::ostream& out, bool verbose) const override;
  std::shared_ptr<Queue> sibling(int threads) const override;
  std::unique_ptr<Stopwatch> stopwatch() override;
  bool reaches(const Strided& view) const override;
  void copy(const CopyPlan& plan) override;
  void fill(const CopyPlan& plan, const FillPattern& pattern) override;

  // CUDA's current device belongs to the calling thread, so this comes before any call that depends on it.
  void select() const { check_cuda(cudaSetDevice(device), "cudaSetDevice"); }
  bool is_idle() const;
  void free_workspaces();

  const cudaDeviceProp& properties;
  cudaStream_t const stream;

  std::mutex turn;
  // For whoever has the turn.
  Workspace counter, partials, accumulators, scratch, functor, mailbox;
  unsigned* finished_blocks = nullptr;

 private:
  void transfer(const CopyPlan& plan);

  bool owns_stream_;
};

// Aborts before initialize.
CudaQueue& as_cuda(Queue& queue);
const CudaQueue& as_cuda(const Queue& queue);

// The default instance, or its counterpart on the device that holds `data`.
CudaQueue& cuda_queue_near(const void* data);

// Work queued before this was read is complete once `is_settled` says so of the value.
std::uint64_t current_epoch();
bool is_settled(std::uint64_t epoch);
void wait_for_devices();

// Aborts if the current device cannot run this build's kernels, and warns if the driver has to translate them.
void check_gpu_matches(const cudaDeviceProp& gpu);

void start_cuda_memory(const Kokkos::InitializationSettings& settings, const cudaDeviceProp& properties);

}  // namespace granum::detail
