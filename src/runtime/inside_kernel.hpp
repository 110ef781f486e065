// Marks the calling thread as running a kernel, for a scope.
#pragma once

#include <granum/runtime/kernel_frame.hpp>

namespace granum::detail {

class InsideKernel {
 public:
  explicit InsideKernel(const KernelFrame& frame) : frame_(frame), before_(current_kernel) { current_kernel = &frame_; }
  InsideKernel(const InsideKernel&) = delete;
  InsideKernel& operator=(const InsideKernel&) = delete;
  ~InsideKernel() { current_kernel = before_; }

 private:
  KernelFrame frame_;
  const KernelFrame* before_;
};

}  // namespace granum::detail
