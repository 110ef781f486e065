// A graph without its types: nodes that each know how to run themselves, and the order between them.
#pragma once

#include <granum/backend/spaces.hpp>
#include <granum/runtime/queue.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace granum::detail {

class GraphWork {
 public:
  // What `run` does: dispatch one kernel, call a function on the host, or put any work on a GPU's stream.
  enum class Kind { kernel, host, capture };

  explicit GraphWork(Kind its_kind) : kind(its_kind) {}
  GraphWork(const GraphWork&) = delete;
  GraphWork& operator=(const GraphWork&) = delete;
  virtual ~GraphWork() = default;

  virtual Queue& queue() const = 0;
  virtual void run() = 0;

  const Kind kind;
};

// The numbers of some nodes, in ascending order. The root is the empty set, and when_all the union.
using GraphNodes = std::vector<std::size_t>;

// Runs the nodes in the order in which they were added, which respects every dependency. A back end that has graphs
// of its own overrides that.
class GraphPlan {
 public:
  GraphPlan() = default;
  GraphPlan(const GraphPlan&) = delete;
  GraphPlan& operator=(const GraphPlan&) = delete;
  virtual ~GraphPlan() = default;

  std::size_t add(const GraphNodes& after, std::unique_ptr<GraphWork> work);
  void instantiate();
  void submit(Queue& queue);

  // Adds the `others` of plan `theirs` to `nodes`.
  void unite(GraphNodes& nodes, const GraphPlan* theirs, const GraphNodes& others) const;

 private:
  virtual void record(const GraphNodes& /*after*/, GraphWork& /*work*/) {}
  virtual void finish() {}
  virtual void launch(Queue& queue);

  std::vector<std::unique_ptr<GraphWork>> work_;
  bool is_instantiated_ = false;
};

std::shared_ptr<GraphPlan> new_graph(Queue& queue);

[[noreturn, gnu::cold]] void fail_empty_graph_node();

#if defined(GRANUM_HAS_GPU)
// Builds on `borrowed`, and leaves it to its owner.
std::shared_ptr<GraphPlan> graph_on_native(Queue& queue, gpu::Graph borrowed);
gpu::Graph native_graph(const GraphPlan& plan);
gpu::GraphExec native_graph_exec(const GraphPlan& plan);
#endif

}  // namespace granum::detail
