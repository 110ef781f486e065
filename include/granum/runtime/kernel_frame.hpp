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
};

// Null outside kernels. `__thread`, as `thread_local` would test for a dynamic initialiser at every use.
extern __thread const KernelFrame* current_kernel;

}  // namespace granum::detail
