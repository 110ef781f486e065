// An instance of a GPU's execution space: a stream, and the memory that its kernels work in.
#pragma once

#include <granum/backend/gpu/spaces.hpp>

#include <mutex>

#include "../vendor/runtime.hpp"
#include "mailbox.hpp"
#include "workspaces.hpp"

namespace granum::detail {

class GpuQueue final : public Queue {
 public:
  GpuQueue(int device_number, gpu::Stream its_stream, bool owns_stream);
  ~GpuQueue() override;

  void wait() override;
  void close() override;
  int concurrency() const override;
  void print(std::ostream& out, bool verbose) const override;
  std::shared_ptr<Queue> sibling(int threads) const override;
  std::unique_ptr<Stopwatch> stopwatch() override;
  std::shared_ptr<GraphPlan> new_graph() override;
  bool reaches(const Strided& view) const override;
  void copy(const CopyPlan& plan) override;
  void fill(const CopyPlan& plan, const FillPattern& pattern) override;
  void upload(void* temporary, const void* value, std::size_t bytes) override;
  void sort(const RadixJob& job) override;

  // The current device belongs to the calling thread, so this comes before any call that depends on it.
  void select() const { gpu::select_device(device); }
  void free_workspaces();

  const gpu::Device& hardware;
  gpu::Stream const stream;

  std::mutex turn;
  // For whoever has the turn.
  KernelWorkspaces workspaces{*this};
  Mailbox mailbox{*this};

 private:
  void transfer(const CopyPlan& plan);

  bool owns_stream_;
};

// Both abort before initialize.
GpuQueue& as_gpu(Queue& queue);
const GpuQueue& as_gpu(const Queue& queue);

// Unlike a new instance, it is known to no fence.
std::shared_ptr<GpuQueue> queue_on_new_stream(int device);

}  // namespace granum::detail
