// While a Recording lasts, its thread's launches become nodes of a graph instead.
#pragma once

#include <vector>

#include "gpu_queue.hpp"

namespace granum::detail {

class Recording {
 public:
  // Each kernel follows the nodes in `last`, and then takes their place.
  Recording(GpuQueue& its_workspaces, gpu::Graph graph, std::vector<gpu::GraphNode>& last)
      : workspaces(its_workspaces), graph_(graph), last_(last) {
    current = this;
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { current = nullptr; }

  void add(const gpu::KernelCall& call) const { last_ = {gpu::add_kernel(graph_, last_, call)}; }

  static inline thread_local const Recording* current = nullptr;
  GpuQueue& workspaces;  // stands in for the policy's instance

 private:
  gpu::Graph graph_;
  std::vector<gpu::GraphNode>& last_;
};

// Whether a launch now would go into a graph that the program is capturing.
inline bool is_launch_captured(const GpuQueue& queue) {
  return Recording::current == nullptr && gpu::is_capturing(queue.stream);
}

}  // namespace granum::detail
