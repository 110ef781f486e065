// A graph as one of the vendor's. A kernel's node comes from running its ordinary dispatch while a Recording is on.
#include <granum/graph/plan.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>

#include "devices.hpp"
#include "recording.hpp"

namespace granum::detail {

namespace {

using OwnedGraph = std::unique_ptr<std::remove_pointer_t<gpu::Graph>, void (*)(gpu::Graph)>;

// What the work puts on its instance's stream.
OwnedGraph captured(GraphWork& work) {
  gpu::Stream const stream = as_gpu(work.queue()).stream;
  gpu::Graph graph = nullptr;
  gpu::begin_capture(stream);
  try {
    work.run();
  } catch (...) {
    if (gpu::end_capture(stream, graph) == gpu::Status{}) gpu::destroy_graph(graph);
    throw;
  }
  gpu::check(gpu::end_capture(stream, graph), "capturing a stream");
  return {graph, gpu::destroy_graph};
}

class GpuGraph final : public GraphPlan {
 public:
  GpuGraph(const GpuQueue& queue, gpu::Graph borrowed)
      : graph(borrowed), device_(queue.device), owns_graph_(borrowed == nullptr) {
    if (owns_graph_) graph = gpu::new_graph();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): there is no better answer to a failure here than to terminate.
  ~GpuGraph() override {
    if (!Kokkos::is_initialized()) return;  // The vendor's runtime may be gone.
    // The functors, and the host memory that they hold, have to outlive the last submission.
    for (const Recorded& node : recorded_)
      if (node.workspaces != nullptr) node.workspaces->free_workspaces();
    wait_as_freeing_does();
    if (executable != nullptr) gpu::destroy_executable(executable);
    if (owns_graph_) gpu::destroy_graph(graph);
  }

  gpu::Graph graph;
  gpu::GraphExec executable = nullptr;

 private:
  using NativeNodes = std::vector<gpu::GraphNode>;

  struct Recorded {
    NativeNodes last;  // what a successor waits for; the node's own predecessors if it launched nothing
    std::unique_ptr<GpuQueue> workspaces;
  };

  void record(const GraphNodes& after, GraphWork& work) override {
    Recorded node;
    for (const std::size_t earlier : after)
      for (gpu::GraphNode last : recorded_[earlier].last)
        if (std::find(node.last.begin(), node.last.end(), last) == node.last.end()) node.last.push_back(last);

    GpuQueue& queue = as_gpu(work.queue());
    queue.select();
    if (work.kind == GraphWork::Kind::kernel) {
      // Branches run side by side, so each node has workspaces of its own.
      node.workspaces = std::make_unique<GpuQueue>(queue.device, queue.stream, false);
      const Recording recording(*node.workspaces, graph, node.last);
      work.run();
    } else {
      node.last = {add_other_work(node.last, work)};
    }
    recorded_.push_back(std::move(node));
  }

  gpu::GraphNode add_other_work(const NativeNodes& after, GraphWork& work) const {
    if (work.kind == GraphWork::Kind::capture) return gpu::add_clone(graph, after, captured(work).get());
    return gpu::add_host_call(
        graph, after, [](void* erased) noexcept { static_cast<GraphWork*>(erased)->run(); }, &work);
  }

  void finish() override {
    // Large functors are still on their way to the device, and the graph may be submitted on any stream.
    for (const Recorded& node : recorded_)
      if (node.workspaces != nullptr) node.workspaces->wait();
    gpu::select_device(device_);
    executable = gpu::instantiate(graph);
  }

  void launch(Queue& queue) override {
    const GpuQueue& on_gpu = as_gpu(queue);
    on_gpu.select();
    gpu::launch_graph(executable, on_gpu.stream);
  }

  int device_;
  bool owns_graph_;
  std::vector<Recorded> recorded_;
};

}  // namespace

std::shared_ptr<GraphPlan> GpuQueue::new_graph() { return std::make_shared<GpuGraph>(*this, nullptr); }

std::shared_ptr<GraphPlan> graph_on_native(Queue& queue, gpu::Graph borrowed) {
  return std::make_shared<GpuGraph>(as_gpu(queue), borrowed);
}

gpu::Graph native_graph(const GraphPlan& plan) { return static_cast<const GpuGraph&>(plan).graph; }
gpu::GraphExec native_graph_exec(const GraphPlan& plan) { return static_cast<const GpuGraph&>(plan).executable; }

}  // namespace granum::detail
