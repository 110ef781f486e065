// Kokkos::Experimental::Graph. Copies share one graph.
#pragma once

#include <granum/graph/node.hpp>

namespace Kokkos::Experimental {

template <class Space = DefaultExecutionSpace>
class Graph {
  static_assert(is_execution_space_v<Space>, "Kokkos::Graph takes an execution space");

 public:
  using execution_space = Space;
  using graph = Graph;
  using root_t = GraphNodeRef<Space>;

  Graph() : Graph(Space()) {}
  Graph(const Space& space) : space_(space), plan_(granum::detail::new_graph(space.impl_queue())) {}

  const Space& get_execution_space() const { return space_; }
  root_t root_node() const { return {plan_, space_, {}}; }

  void instantiate() const { plan_->instantiate(); }
  // Ordered like a kernel on that instance. Instantiates the graph if nobody has.
  void submit(const Space& space = Space()) const { plan_->submit(space.impl_queue()); }

#if defined(GRANUM_HAS_GPU)
  Graph(const Space& space, granum::detail::gpu::Graph native)
    requires Space::impl_is_gpu
      : space_(space), plan_(granum::detail::graph_on_native(space.impl_queue(), native)) {}

  granum::detail::gpu::Graph native_graph() const
    requires Space::impl_is_gpu
  {
    return granum::detail::native_graph(*plan_);
  }
  // Null until the graph is instantiated.
  granum::detail::gpu::GraphExec native_graph_exec() const
    requires Space::impl_is_gpu
  {
    return granum::detail::native_graph_exec(*plan_);
  }
#endif

 private:
  Space space_;
  std::shared_ptr<granum::detail::GraphPlan> plan_;
};

// `build` is given the root.
template <ExecutionSpace Space, class Build>
Graph<Space> create_graph(const Space& space, Build&& build) {
  Graph<Space> graph(space);
  build(graph.root_node());
  return graph;
}

template <class Space = DefaultExecutionSpace, class Build>
  requires(!is_execution_space_v<std::remove_cvref_t<Build>>)
Graph<Space> create_graph(Build&& build) {
  return Experimental::create_graph(Space(), build);
}

template <ExecutionSpace Space = DefaultExecutionSpace>
Graph<Space> create_graph(const Space& space = Space()) {
  return Graph<Space>(space);
}

}  // namespace Kokkos::Experimental
