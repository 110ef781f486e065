// While a Recording lasts, its thread's launches become nodes of a CUDA graph instead.
#pragma once

#include <vector>

#include "cuda_queue.hpp"

namespace granum::detail {

class Recording {
 public:
  // Each kernel follows the nodes in `last`, and then takes their place.
  Recording(CudaQueue& its_workspaces, cudaGraph_t graph, std::vector<cudaGraphNode_t>& last)
      : workspaces(its_workspaces), graph_(graph), last_(last) {
    current = this;
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { current = nullptr; }

  void add(const cudaKernelNodeParams& kernel) const;

  static inline thread_local const Recording* current = nullptr;
  CudaQueue& workspaces;  // stands in for the policy's instance

 private:
  cudaGraph_t graph_;
  std::vector<cudaGraphNode_t>& last_;
};

}  // namespace granum::detail
