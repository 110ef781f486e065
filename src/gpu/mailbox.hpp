// Pinned host memory to which an instance's kernels post their results.
#pragma once

#include <granum/backend/gpu/space_base.hpp>

#include "../runtime/workspace.hpp"

namespace granum::detail {

class GpuQueue;

class Mailbox {
 public:
  explicit Mailbox(GpuQueue& queue) : queue_(queue) {}

  // Lowers the flag, and makes room for a value.
  void open(std::size_t value_bytes);
  unsigned* flag() const { return reinterpret_cast<unsigned*>(data_); }
  void* value() const { return data_ + value_offset; }

  // Watching the flag saves the microseconds that the driver takes to notice a kernel's end. That no longer matters
  // for a long kernel, and one that failed never posts, so this gives up after a millisecond.
  bool is_posted_soon() const;

  void clear() { memory_.clear(); }

 private:
  static constexpr std::size_t value_offset = 256;  // suits any type

  GpuQueue& queue_;
  Workspace memory_{gpu_memory(GpuMemoryKind::pinned)};
  char* data_ = nullptr;
};

}  // namespace granum::detail
