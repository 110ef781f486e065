// The device memory that an instance keeps for its kernels. Each block is good until the next kernel's turn.
#pragma once

#include <granum/backend/gpu/space_base.hpp>

#include "../runtime/workspace.hpp"

namespace granum::detail {

class GpuQueue;

class KernelWorkspaces {
 public:
  explicit KernelWorkspaces(GpuQueue& queue) : queue_(queue) {}

  // Zero when the next kernel starts, which must leave it so.
  unsigned* block_counter();
  char* partials(std::size_t bytes);
  char* accumulators(std::size_t bytes);
  char* team_scratch(std::size_t bytes);
  const void* copy_of_functor(const void* functor, std::size_t bytes);

  void clear();

 private:
  char* reserve(Workspace& workspace, std::size_t bytes, std::string_view label);

  GpuQueue& queue_;
  Memory& memory_ = gpu_memory(GpuMemoryKind::device);
  Workspace counter_{memory_}, partials_{memory_}, accumulators_{memory_}, scratch_{memory_}, functor_{memory_};
  bool is_counter_zero_ = false;
};

}  // namespace granum::detail
