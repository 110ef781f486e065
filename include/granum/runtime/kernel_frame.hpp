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

[[gnu::always_inline]] inline bool in_device_kernel() {
  return current_kernel != nullptr && current_kernel->is_on_device;
}

[[gnu::pure]] int openmp_thread_number() noexcept;

// This thread's rank in the innermost kernel that has several threads, or else in the program's own OpenMP region.
inline int host_worker_rank() noexcept {
  return __builtin_expect(current_kernel != nullptr, true) ? current_kernel->worker : openmp_thread_number();
}

}  // namespace granum::detail
