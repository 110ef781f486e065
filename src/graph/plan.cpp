#include <granum/graph/plan.hpp>

#include <algorithm>

#include "../runtime/backend.hpp"
#include "../runtime/messages.hpp"

namespace granum::detail {

std::size_t GraphPlan::add(const GraphNodes& after, std::unique_ptr<GraphWork> work) {
  if (is_instantiated_)
    throw_with("Kokkos::Graph: a node cannot be added once the graph has been instantiated or submitted");
  record(after, *work);
  work_.push_back(std::move(work));
  return work_.size() - 1;
}

void GraphPlan::instantiate() {
  if (is_instantiated_)
    abort_with(cause_then_phrase(
        "Kokkos::Graph::instantiate is called again. A graph is instantiated once, and its first submit does so too.",
        "Expected precondition `not yet instantiated` evaluated false."));
  finish();
  is_instantiated_ = true;
}

void GraphPlan::submit(Queue& queue) {
  if (!is_instantiated_) instantiate();
  launch(queue);
}

void GraphPlan::unite(GraphNodes& nodes, const GraphPlan* theirs, const GraphNodes& others) const {
  if (theirs != this) throw_with("Kokkos::when_all: the nodes belong to different graphs");
  nodes.insert(nodes.end(), others.begin(), others.end());
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

// Tools know these fences by Kokkos's labels.
void GraphPlan::launch(Queue& queue) {
  Queue* busy = &queue;
  for (const auto& work : work_) {
    if (work->kind == GraphWork::Kind::host) {
      fence(*busy, "Kokkos::DefaultGraphNode::then_host: fence needed before host callback");
    } else if (&work->queue() != busy) {
      fence(*busy, "Kokkos::DefaultGraphNode::execute_node: sync with predecessors");
      busy = &work->queue();
    }
    work->run();
  }
  if (busy != &queue) fence(*busy, "Kokkos::DefaultGraph::submit: fencing before ending graph submit");
}

std::shared_ptr<GraphPlan> new_graph(Queue& queue) {
  const std::shared_ptr<GraphPlan> own = queue.new_graph();
  return own != nullptr ? own : std::make_shared<GraphPlan>();
}

void fail_empty_graph_node() {
  throw_with("Kokkos::Graph: this GraphNodeRef belongs to no graph. Start from a graph's root_node().");
}

}  // namespace granum::detail
