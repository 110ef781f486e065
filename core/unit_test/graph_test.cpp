#include <Kokkos_Graph.hpp>

#include "testing.hpp"

namespace {

namespace KE = Kokkos::Experimental;

template <class Space>
using Cells = Kokkos::View<long*, Space>;

// cells(to) = 10 * cells(a) + cells(b) + 1, whatever the policy. Any wrong order changes the result.
template <class Space, int padding = 1>
struct Combine {
  Cells<Space> cells;
  int to, a, b;
  char unused[padding]{};

  template <class... Indices>
  KOKKOS_FUNCTION void operator()(const Indices&...) const {
    cells(to) = 10 * cells(a) + cells(b) + 1;
  }
};

template <class Space>
struct AddUp {
  Cells<Space> cells;
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += cells(0) + i; }
};

template <class Space>
struct Tagged {
  struct Twice {};
  Cells<Space> cells;
  KOKKOS_FUNCTION void operator()() const { cells(0) += 1; }
  KOKKOS_FUNCTION void operator()(Twice) const { cells(0) *= 2; }
};

}  // namespace

// Each kind of policy has a node, and one of them names the second instance.
template <class Space>
KE::Graph<Space> diamond_graph(const Space& first, const Space& second, const Cells<Space>& cells) {
  using Step = Combine<Space>;
  return KE::create_graph(first, [&](const auto& root) {
    const auto top = root.then_parallel_for("top", 1, Step{cells, 0, 3, 3});
    const auto left = top.then_parallel_for(Kokkos::TeamPolicy<Space>(second, 1, 1), Step{cells, 1, 0, 0});
    const auto right =
        top.then_parallel_for(0, Step{cells, 0, 0, 0})
            .then_parallel_for(Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {1, 1}), Step{cells, 2, 0, 3});
    KE::when_all(left, right, top, root, left).then_parallel_for(1, Combine<Space, 40000>{cells, 3, 1, 2});
  });
}

TEST_ON_SPACES(instantiating_a_graph_runs_nothing) {
  const auto instances = KE::partition_space(Space(), 1, 1);
  const Cells<Space> cells("cells", 4);
  const auto graph = diamond_graph(instances[0], instances[1], cells);
  graph.instantiate();
  EXPECT_EQ(test::to_vector(cells), std::vector<long>(4));
}

TEST_ON_SPACES(a_graph_runs_its_nodes_in_order_on_every_submit) {
  const auto instances = KE::partition_space(Space(), 1, 1);
  const Cells<Space> cells("cells", 4);
  const auto graph = diamond_graph(instances[0], instances[1], cells);
  graph.instantiate();
  std::vector<long> expected(4);
  for (int round = 0; round < 3; ++round) {
    expected[0] = 11 * expected[3] + 1;
    expected[1] = 11 * expected[0] + 1;
    expected[2] = 10 * expected[0] + expected[3] + 1;
    expected[3] = 10 * expected[1] + expected[2] + 1;
    graph.submit(instances[round % 2]);
    instances[round % 2].fence();
    EXPECT_EQ(test::to_vector(cells), expected);
  }
}

TEST_ON_SPACES(reductions_on_parallel_branches_keep_apart) {
  const std::vector<long> sizes{0, 1, 257, 70001, 70002, 70003};
  const Cells<Space> cells("cells", 1), sums("sums", sizes.size());
  const KE::Graph<Space> graph;
  const auto start = graph.root_node().then(Tagged<Space>{cells});
  for (std::size_t k = 1; k < sizes.size(); ++k)
    start.then_parallel_reduce("sum", sizes[k], AddUp<Space>{cells}, Kokkos::subview(sums, k));
  start.then_parallel_reduce(0, AddUp<Space>{cells}, Kokkos::Sum<long, Space>(Kokkos::subview(sums, 0)));

  for (long round = 1; round <= 3; ++round) {
    Kokkos::deep_copy(Space(), sums, -1);
    graph.submit();
    std::vector<long> expected = sizes;
    for (long& n : expected) n = n * round + n * (n - 1) / 2;
    EXPECT_EQ(test::to_vector(sums), expected);
  }
}

template <class Space>
using WithPinned =
    Kokkos::Device<Space, std::conditional_t<test::is_device<Space>, Kokkos::SharedHostPinnedSpace, Kokkos::HostSpace>>;

// Its three nodes add one, triple on the host, and double.
template <class Space>
KE::Graph<Space> graph_with_a_host_node(const Cells<WithPinned<Space>>& cells) {
  using Step = Tagged<WithPinned<Space>>;
  KE::Graph graph{Space()};
  auto node = graph.root_node().then("add", Space(), Step{cells});
  node = node.then_host("triple", [cells] { cells(0) *= 3; });
  node = node.then(KE::ThenPolicy<typename Step::Twice>{}, Step{cells});
  return graph;
}

TEST_ON_SPACES(host_nodes_take_their_turn) {
  const Cells<WithPinned<Space>> cells("cells", 1);
  {
    const auto graph = graph_with_a_host_node<Space>(cells);
    graph.submit();
    graph.submit();
  }
  Space().fence();
  EXPECT_EQ(cells(0), 42);
}

TEST_ON_SPACES(a_graph_keeps_its_views_for_as_long_as_it_lives) {
  const Cells<WithPinned<Space>> cells("cells", 1);
  {
    const auto graph = graph_with_a_host_node<Space>(cells);
    EXPECT_EQ(cells.use_count(), 4);
    graph.submit();
    graph.submit();
  }
  Space().fence();
  EXPECT_EQ(cells.use_count(), 1);
}

TEST(graph, refuses_a_node_after_its_submit) {
  const KE::Graph<> graph;
  graph.submit();
  EXPECT_ERROR(graph.root_node().then_host([] {}), "cannot be added once");
}

TEST(graph, refuses_to_join_nodes_of_different_graphs) {
  const KE::Graph<> graph, other;
  EXPECT_ERROR(KE::when_all(graph.root_node(), other.root_node()), "different graphs");
}

TEST(graph, refuses_a_node_after_a_reference_to_none) {
  EXPECT_ERROR(decltype(KE::Graph<>().root_node())().then_host([] {}), "belongs to no graph");
}

TEST(graph, is_instantiated_only_once) {
  const KE::Graph<> graph;
  graph.submit();
  EXPECT_DEATH(graph.instantiate(), "instantiated once");
}

#if defined(KOKKOS_ENABLE_CUDA)
TEST(cuda, a_graph_is_a_cuda_graph_and_takes_captured_work) {
  using Step = Combine<Kokkos::Cuda>;
  const Cells<Kokkos::Cuda> cells("cells", 3);
  const KE::Graph graph{Kokkos::Cuda()};
  graph.root_node()
      .then(Step{cells, 0, 0, 0})
      .cuda_capture(Kokkos::Cuda(),
                    [cells](const Kokkos::Cuda& space) {
                      cudaMemcpyAsync(cells.data() + 1, cells.data(), sizeof(long), cudaMemcpyDefault,
                                      space.cuda_stream());
                    })
      .then(Step{cells, 2, 1, 1});
  std::size_t nodes = 0;
  ASSERT_EQ(cudaGraphGetNodes(graph.native_graph(), nullptr, &nodes), cudaSuccess);
  EXPECT_EQ(nodes, 3U);
  EXPECT_EQ(graph.native_graph_exec(), nullptr);
  graph.submit();
  EXPECT_NE(graph.native_graph_exec(), nullptr);
  EXPECT_EQ(test::to_vector(cells), (std::vector<long>{1, 1, 12}));
}
#endif
