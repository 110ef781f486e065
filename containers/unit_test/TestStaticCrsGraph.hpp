#pragma once

#include <Kokkos_StaticCrsGraph.hpp>

#include <algorithm>
#include <vector>

#include "support.hpp"

namespace TestStaticCrsGraph {

// From the rows' entries.
template <class Space>
void run_test_graph() {
  using Graph = Kokkos::StaticCrsGraph<unsigned, Space>;
  std::vector<std::vector<int>> rows(300);
  unsigned entries = 0, largest = 0;
  for (unsigned i = 0; i < rows.size(); ++i) {
    for (unsigned j = 0; j < i % 7; ++j, ++entries) {
      rows[i].push_back(int(test::scramble(8 * i + j) % 100000));
      largest = std::max(largest, unsigned(rows[i].back()));
    }
  }
  const Graph graph = Kokkos::create_staticcrsgraph<Graph>("graph", rows);
  EXPECT_EQ(Kokkos::maximum_entry(graph), largest);

  const typename Graph::HostMirror mirror = Kokkos::create_mirror(graph);
  ASSERT_EQ(mirror.numRows(), rows.size());
  ASSERT_EQ(mirror.entries.extent(0), entries);
  const unsigned* const first = mirror.entries.data();
  for (unsigned i = 0; i < rows.size(); ++i)
    ASSERT_EQ(std::vector<int>(first + mirror.row_map(i), first + mirror.row_map(i + 1)), rows[i]);

  const auto row_is_right = KOKKOS_LAMBDA(unsigned i) {
    const auto row = graph.rowConst(i);
    bool is_right = row.length == i % 7;
    for (unsigned j = 0; j < row.length; ++j) is_right = is_right && row(j) == test::scramble(8 * i + j) % 100000;
    return is_right;
  };
  EXPECT_EQ(test::count_if<Space>(300, row_is_right), 300U);
}

// From the rows' lengths, with an array for each entry.
template <class Space>
void run_test_graph2() {
  using Graph = Kokkos::StaticCrsGraph<unsigned[3], Space>;
  const Graph graph = Kokkos::create_staticcrsgraph<Graph>("graph", std::vector<std::size_t>{2, 0, 5, 1});
  const auto mirror = Kokkos::create_mirror(graph);
  EXPECT_EQ(test::to_vector(graph.row_map), (std::vector<typename Graph::size_type>{0, 2, 2, 7, 8}));
  ASSERT_EQ(mirror.entries.extent(0), 8U);
  ASSERT_EQ(mirror.entries.extent(1), 3U);
  for (unsigned i = 0; i < 24; ++i) mirror.entries(i / 3, i % 3) = i;
  Kokkos::deep_copy(graph.entries, mirror.entries);
  EXPECT_EQ(test::count_if<Space>(
                24, KOKKOS_LAMBDA(unsigned i) { return graph.entries(i / 3, i % 3) == i; }),
            24U);
}

}  // namespace TestStaticCrsGraph
