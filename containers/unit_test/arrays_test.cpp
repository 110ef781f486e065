// DynRankView, OffsetView, DynamicView, SegmentedView, StaticCrsGraph and ErrorReporter.

// Clients open this namespace, where it hides Kokkos::Impl from the experimental containers.
namespace Kokkos::Experimental::Impl {}

#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_OffsetView.hpp>

#include <numeric>
#include <set>

#include "TestSegmentedView.hpp"
#include "TestStaticCrsGraph.hpp"

namespace {

using Kokkos::HostSpace;
using Kokkos::make_pair;
using Kokkos::Experimental::DynamicView;
using Kokkos::Experimental::OffsetView;

TEST_ON_SPACES(dyn_rank_view_is_indexed_sliced_and_resized_as_a_view) {
  const Kokkos::View<int***, Space> view("view", 4, 5, 6);
  Kokkos::DynRankView<int, Space> any = view;
  ASSERT_EQ(any.rank(), 3U);
  EXPECT_EQ(view.use_count(), 2);
  const auto write = KOKKOS_LAMBDA(int i) {
    any(i / 30, i / 6 % 5, i % 6) = i;
    return view(i / 30, i / 6 % 5, i % 6) == i;
  };
  EXPECT_EQ(test::count_if<Space>(120, write), 120U);

  const auto plane = Kokkos::subdynrankview(any, make_pair(1, 3), 2, Kokkos::ALL);
  const Kokkos::DynRankView<int, HostSpace> copy("copy", 2, 6);
  ASSERT_EQ(plane.rank(), 2U);
  Kokkos::deep_copy(copy, plane);
  for (int i = 0; i < 12; ++i) ASSERT_EQ(copy(i / 6, i % 6), 30 * (i / 6 + 1) + 12 + i % 6);
  EXPECT_ERROR(Kokkos::deep_copy(copy, any), "extents of views don't match");

  Kokkos::resize(any, 2, 7, 6);
  const auto resized = test::on_host(any);
  EXPECT_EQ(resized(1, 4, 5), 59);
  EXPECT_EQ(resized(1, 5, 5), 0);

  Kokkos::realloc(any);
  int value = 0;
  Kokkos::deep_copy(any, 8);
  Kokkos::deep_copy(value, any);
  EXPECT_EQ(any.rank(), 0U);
  EXPECT_EQ(value, 8);
}

template <class Layout>
void check_strides_of_each_rank() {
  Layout layout;
  for (unsigned rank = 1; rank <= 7; ++rank) {
    layout.dimension[rank - 1] = 2 + rank % 3;
    const Kokkos::DynRankView<char, Layout, HostSpace> any("any", layout);
    ASSERT_EQ(any.rank(), rank);
    std::size_t step = 1;
    for (unsigned position = 0; position < rank; ++position) {
      const unsigned r = std::is_same_v<Layout, Kokkos::LayoutLeft> ? position : rank - 1 - position;
      EXPECT_EQ(any.stride(r), step);
      step *= layout.dimension[r];
    }
    EXPECT_EQ(any.span(), step);
    EXPECT_EQ(Kokkos::create_mirror(any).rank(), rank);
  }
}

TEST(dyn_rank_view, is_dense_at_every_rank) {
  check_strides_of_each_rank<Kokkos::LayoutLeft>();
  check_strides_of_each_rank<Kokkos::LayoutRight>();
}

struct Sizes {
  static const int rows = 3;  // has no address
};

TEST(dyn_rank_view, takes_its_extents_by_value) {
  Kokkos::DynRankView<int, HostSpace> any("any", Sizes::rows);
  Kokkos::View<int*, HostSpace> view;
  Kokkos::resize(any, Sizes::rows, Sizes::rows);
  Kokkos::realloc(view, Sizes::rows);
  EXPECT_EQ(any.size() + view.size(), 12U);
}

TEST(dyn_rank_view, refuses_impossible_shapes) {
  using Any = Kokkos::DynRankView<double, HostSpace>;
  EXPECT_ERROR(Any("negative", 3, -1), "failed to allocate.*negative");
  EXPECT_ERROR(Any("huge", 1LL << 32, 1LL << 32), "failed to allocate.*huge");
  const Kokkos::View<double**, Kokkos::LayoutLeft, HostSpace> left("left", 2, 3);
  EXPECT_DEATH(Any{left}, "strides do not fit");
}

TEST_ON_SPACES(offset_view_shifts_its_indices) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  EXPECT_EQ(grid.begin(0), -2);
  EXPECT_EQ(grid.end(1), 13);
  const auto plain = grid.view();
  const auto write = KOKKOS_LAMBDA(int i) {
    grid(i / 3 - 2, i % 3 + 10) = i;
    return plain(i / 3, i % 3) == i;
  };
  EXPECT_EQ(test::count_if<Space>(15, write), 15U);

  const auto mirror = test::on_host(grid);
  EXPECT_EQ(mirror(-1, 11), 4);
  EXPECT_EQ(Kokkos::subview(mirror, Kokkos::ALL, 12)(-2), 2);
  EXPECT_EQ(Kokkos::subview(mirror, make_pair(-1, 1), Kokkos::ALL)(1, 10), 6);
  Kokkos::deep_copy(grid, 9);
  EXPECT_EQ(test::on_host(plain)(4, 2), 9);
}

TEST(offset_view, wraps_memory_and_refuses_reversed_bounds) {
  using Line = OffsetView<int*, HostSpace>;
  int data[3] = {5, 6, 7};
  EXPECT_EQ(Line(data, {-1}, {2})(1), 7);
  EXPECT_EQ(Line("empty", {3, 2}).size(), 0U);
  EXPECT_DEATH(Line("line", {3, 1}), "OffsetView \"line\".*must be non-negative");
}

TEST_ON_SPACES(dynamic_view_grows_without_moving_elements) {
  DynamicView<int*, Space> array("array", 50, 1000);
  EXPECT_EQ(array.chunk_size(), 64U);
  const Kokkos::View<std::uintptr_t*, Space> addresses("addresses", 1000);
  int before = 0;
  for (const int size : {70, 1000, 129}) {
    array.resize_serial(size);
    const auto extend = KOKKOS_LAMBDA(int i) {
      const auto address = reinterpret_cast<std::uintptr_t>(&array(i));
      if (i >= before) {
        array(i) += i;
        addresses(i) = address;
      }
      return array(i) == i && addresses(i) == address && int(array.size()) == size;
    };
    EXPECT_EQ(int(test::count_if<Space>(size, extend)), size);
    before = size;
  }

  std::vector<int> expected(129);
  std::iota(expected.begin(), expected.end(), 0);
  const Kokkos::View<int*, HostSpace> flat("flat", 129);
  Kokkos::deep_copy(flat, test::on_host(array));
  EXPECT_EQ(test::to_vector(flat), expected);
  EXPECT_ERROR(array.resize_serial(1025), "resize_serial.*array.*size is 1025.* 1024");
}

TEST_ON_SPACES(segmented_view_grows_inside_kernels) { Test::test_segmented_view<double, Space>(20); }

TEST(segmented_view, keeps_to_its_limits) {
  using Array = Kokkos::Experimental::SegmentedView<int*, HostSpace>;
  EXPECT_ERROR(Array("odd", 12, 100), "odd.*segment length is 12.*power of 2");
  const Array array("array", 16, 32);
  array.grow_non_thread_safe(3);
  array.grow_non_thread_safe(33);
  EXPECT_EQ(array.extent(0), 16U);
}

TEST_ON_SPACES(static_crs_graph_holds_its_rows) {
  TestStaticCrsGraph::run_test_graph<Space>();
  TestStaticCrsGraph::run_test_graph2<Space>();
}

TEST(static_crs_graph, cuts_rows_into_blocks_of_equal_cost) {
  using Graph = Kokkos::StaticCrsGraph<int, HostSpace>;
  Graph graph = Kokkos::create_staticcrsgraph<Graph>("graph", std::vector<int>{1, 1, 1, 1, 4, 2, 2});
  graph.create_block_partitioning(3, 0);
  EXPECT_EQ(test::to_vector(graph.row_block_offsets), (std::vector<std::size_t>{0, 4, 5, 7}));
  EXPECT_ERROR(Kokkos::create_staticcrsgraph<Graph>("bad", std::vector<int>{1, -2}), "bad.*length is -2");
}

TEST_ON_SPACES(error_reporter_keeps_the_reports_that_fit) {
  Kokkos::Experimental::ErrorReporter<double, Space> errors("errors", 10);
  for (const int room : {10, 40}) {
    const auto report = KOKKOS_LAMBDA(int i) { return errors.add_report(100 * room + i, 0.5 * (100 * room + i)); };
    const int before = errors.num_reports();
    EXPECT_EQ(int(test::count_if<Space>(50, report)), room - before);
    EXPECT_EQ(errors.num_report_attempts(), before + 50);
    EXPECT_TRUE(errors.full());
    const auto [reporters, reports] = errors.get_reports();
    ASSERT_EQ(int(std::set<int>(reporters.begin(), reporters.end()).size()), room);
    for (int i = 0; i < room; ++i) EXPECT_EQ(reports[i], 0.5 * reporters[i]);
    errors.resize(40);
  }
  errors.clear();
  EXPECT_EQ(errors.num_reports(), 0);
}

template <class Row>
int owners_after_copying_to_raw_memory(const auto& wrap) {
  Row row("row", 3);
  alignas(Row) unsigned char storage[sizeof(Row)]{};
  Kokkos::deep_copy(wrap(reinterpret_cast<Row*>(storage)), wrap(&row));
  return row.use_count();
}

TEST(dyn_rank_view, a_view_copied_to_raw_memory_gains_no_owner) {
  using Row = Kokkos::View<int*, HostSpace>;
  using Rows = Kokkos::DynRankView<Row, HostSpace>;
  EXPECT_EQ(owners_after_copying_to_raw_memory<Row>([](Row* data) { return Rows(data, 1); }), 1);
}

TEST(offset_view, a_view_copied_to_raw_memory_gains_no_owner) {
  using Row = Kokkos::View<int*, HostSpace>;
  using Rows = OffsetView<Row*, HostSpace>;
  EXPECT_EQ(owners_after_copying_to_raw_memory<Row>([](Row* data) { return Rows(data, {-1}, {0}); }), 1);
}

}  // namespace
