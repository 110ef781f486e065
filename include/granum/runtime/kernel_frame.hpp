// What a host thread knows of the kernel that it is running.
#pragma once

#include <string_view>

namespace granum::detail {

class Queue;

struct KernelFrame {
  const Queue* queue;
  std::string_view label;
  const KernelFrame* outer;  // the kernel that dispatched this one, if any
  int worker;                // this thread's rank among those that run the kernel
  bool is_on_device;         // an emulated one
};

// Null outside kernels. `__thread`, as `thread_local` would test for a dynamic initialiser at every use.
extern __thread const KernelFrame* current_kernel;

inline bool in_device_kernel() { return current_kernel != nullptr && current_kernel->is_on_device; }

}  // namespace granum::detail
