// A chain of 50 small kernels: launched one by one, and submitted as a graph.
#include <Kokkos_Graph.hpp>

#include "measure.hpp"

namespace bench {

constexpr int chain_length = 50;

struct ChainLink {
  Kokkos::View<int*> counts{"counts", 1024};
  KOKKOS_FUNCTION void operator()(int i) const { ++counts(i); }
};

template <class Work>
void measure_chain(State& state, const ChainLink& link, const Work& work) {
  work();
  report_result(state, checksum(link.counts));
  measure(state, work);
}

void chain_one_by_one(State& state) {
  const ChainLink link;
  measure_chain(state, link, [&] {
    for (int k = 0; k < chain_length; ++k) Kokkos::parallel_for(link.counts.size(), link);
  });
}
MEASURED(chain_one_by_one);

void chain_as_graph(State& state) {
  const ChainLink link;
  const Kokkos::Experimental::Graph<Space> graph{Space()};
  Kokkos::Experimental::GraphNodeRef<Space> last = graph.root_node();
  for (int k = 0; k < chain_length; ++k) last = last.then_parallel_for(link.counts.size(), link);
  measure_chain(state, link, [&] { graph.submit(Space()); });
}
MEASURED(chain_as_graph);

}  // namespace bench
