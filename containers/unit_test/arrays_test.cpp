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

// Numbers a View of 4 x 5 x 6 through a DynRankView. Returns how many of the numbers the View then shows.
template <class Space>
std::uint32_t number_through(const Kokkos::DynRankView<int, Space>& any, const Kokkos::View<int***, Space>& view) {
  const auto write = KOKKOS_LAMBDA(int i) {
    any(i / 30, i / 6 % 5, i % 6) = i;
    return view(i / 30, i / 6 % 5, i % 6) == i;
  };
  return test::count_if<Space>(120, write);
}

template <class Space>
Kokkos::DynRankView<int, Space> numbered_dyn_rank_view() {
  const Kokkos::View<int***, Space> view("view", 4, 5, 6);
  Kokkos::DynRankView<int, Space> any = view;
  number_through(any, view);
  return any;
}

TEST_ON_SPACES(dyn_rank_view_shares_the_rank_and_allocation_of_a_view) {
  const Kokkos::View<int***, Space> view("view", 4, 5, 6);
  const Kokkos::DynRankView<int, Space> any = view;
  ASSERT_EQ(any.rank(), 3U);
  EXPECT_EQ(view.use_count(), 2);
}

TEST_ON_SPACES(dyn_rank_view_is_indexed_as_a_view) {
  const Kokkos::View<int***, Space> view("view", 4, 5, 6);
  EXPECT_EQ(number_through<Space>(view, view), 120U);
}

TEST_ON_SPACES(dyn_rank_view_is_sliced_as_a_view) {
  const auto any = numbered_dyn_rank_view<Space>();
  const auto plane = Kokkos::subdynrankview(any, make_pair(1, 3), 2, Kokkos::ALL);
  const Kokkos::DynRankView<int, HostSpace> copy("copy", 2, 6);
  ASSERT_EQ(plane.rank(), 2U);
  Kokkos::deep_copy(copy, plane);
  for (int i = 0; i < 12; ++i) ASSERT_EQ(copy(i / 6, i % 6), 30 * (i / 6 + 1) + 12 + i % 6);
}

TEST_ON_SPACES(dyn_rank_view_is_not_copied_to_another_shape) {
  const auto any = numbered_dyn_rank_view<Space>();
  const Kokkos::DynRankView<int, HostSpace> copy("copy", 2, 6);
  EXPECT_ERROR(Kokkos::deep_copy(copy, any), "extents of views don't match");
}

TEST_ON_SPACES(dyn_rank_view_keeps_its_elements_when_resized) {
  auto any = numbered_dyn_rank_view<Space>();
  Kokkos::resize(any, 2, 7, 6);
  const auto resized = test::on_host(any);
  EXPECT_EQ(resized(1, 4, 5), 59);
  EXPECT_EQ(resized(1, 5, 5), 0);
}

TEST_ON_SPACES(dyn_rank_view_reallocated_without_extents_is_a_scalar) {
  auto any = numbered_dyn_rank_view<Space>();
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

TEST(dyn_rank_view, refuses_impossible_sizes) {
  using Any = Kokkos::DynRankView<double, HostSpace>;
  EXPECT_ERROR(Any("negative", 3, -1), "failed to allocate.*negative");
  EXPECT_ERROR(Any("huge", 1LL << 32, 1LL << 32), "failed to allocate.*huge");
}

TEST(dyn_rank_view, refuses_a_view_whose_strides_do_not_fit) {
  using Any = Kokkos::DynRankView<double, HostSpace>;
  const Kokkos::View<double**, Kokkos::LayoutLeft, HostSpace> left("left", 2, 3);
  EXPECT_DEATH(Any{left}, "strides do not fit");
}

// Numbers a grid of 5 x 3 from (-2, 10). Returns how many of the numbers its plain View then shows.
template <class Space>
std::uint32_t number_shifted(const OffsetView<int**, Space>& grid) {
  const auto plain = grid.view();
  const auto write = KOKKOS_LAMBDA(int i) {
    grid(i / 3 - 2, i % 3 + 10) = i;
    return plain(i / 3, i % 3) == i;
  };
  return test::count_if<Space>(15, write);
}

TEST_ON_SPACES(offset_view_ends_one_past_its_last_index) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  EXPECT_EQ(grid.begin(0), -2);
  EXPECT_EQ(grid.end(1), 13);
}

TEST_ON_SPACES(offset_view_shifts_its_indices) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  EXPECT_EQ(number_shifted(grid), 15U);
}

TEST_ON_SPACES(offset_view_has_a_mirror_with_the_same_indices) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  number_shifted(grid);
  const auto mirror = test::on_host(grid);
  EXPECT_EQ(mirror(-1, 11), 4);
}

TEST_ON_SPACES(offset_view_keeps_its_offsets_only_in_whole_slices) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  number_shifted(grid);
  const auto mirror = test::on_host(grid);
  EXPECT_EQ(Kokkos::subview(mirror, Kokkos::ALL, 12)(-2), 2);
  EXPECT_EQ(Kokkos::subview(mirror, make_pair(-1, 1), Kokkos::ALL)(1, 10), 6);
}

TEST_ON_SPACES(offset_view_is_filled_by_deep_copy) {
  const OffsetView<int**, Space> grid("grid", {-2, 2}, {10, 12});
  const auto plain = grid.view();
  Kokkos::deep_copy(grid, 9);
  EXPECT_EQ(test::on_host(plain)(4, 2), 9);
}

using OffsetLine = OffsetView<int*, HostSpace>;

TEST(offset_view, wraps_memory) {
  int data[3] = {5, 6, 7};
  EXPECT_EQ(OffsetLine(data, {-1}, {2})(1), 7);
}

TEST(offset_view, may_be_empty) { EXPECT_EQ(OffsetLine("empty", {3, 2}).size(), 0U); }

TEST(offset_view, refuses_reversed_bounds) {
  EXPECT_DEATH(OffsetLine("line", {3, 1}), "OffsetView \"line\".*must be non-negative");
}

// Resizes the array to each size, and numbers its new elements. Returns how many were in order and unmoved each time.
template <class Space>
std::vector<int> resize_and_number(DynamicView<int*, Space>& array, const std::vector<int>& sizes) {
  const Kokkos::View<std::uintptr_t*, Space> addresses("addresses", 1000);
  int before = 0;
  std::vector<int> intact;
  for (const int size : sizes) {
    array.resize_serial(size);
    const auto extend = KOKKOS_LAMBDA(int i) {
      const auto address = reinterpret_cast<std::uintptr_t>(&array(i));
      if (i >= before) {
        array(i) += i;
        addresses(i) = address;
      }
      return array(i) == i && addresses(i) == address && int(array.size()) == size;
    };
    intact.push_back(int(test::count_if<Space>(size, extend)));
    before = size;
  }
  return intact;
}

TEST_ON_SPACES(dynamic_view_rounds_its_chunks_up_to_a_power_of_two) {
  const DynamicView<int*, Space> array("array", 50, 1000);
  EXPECT_EQ(array.chunk_size(), 64U);
}

TEST_ON_SPACES(dynamic_view_grows_without_moving_elements) {
  DynamicView<int*, Space> array("array", 50, 1000);
  const std::vector sizes{70, 1000, 129};
  EXPECT_EQ(resize_and_number(array, sizes), sizes);
}

TEST_ON_SPACES(dynamic_view_copies_through_its_mirror_to_a_view) {
  DynamicView<int*, Space> array("array", 50, 1000);
  resize_and_number(array, {70, 1000, 129});
  std::vector<int> expected(129);
  std::iota(expected.begin(), expected.end(), 0);
  const Kokkos::View<int*, HostSpace> flat("flat", 129);
  Kokkos::deep_copy(flat, test::on_host(array));
  EXPECT_EQ(test::to_vector(flat), expected);
}

TEST_ON_SPACES(dynamic_view_refuses_to_grow_beyond_its_chunks) {
  DynamicView<int*, Space> array("array", 50, 1000);
  EXPECT_ERROR(array.resize_serial(1025), "resize_serial.*array.*size is 1025.* 1024");
}

TEST_ON_SPACES(segmented_view_grows_inside_kernels) { Test::test_segmented_view<double, Space>(20); }

TEST(segmented_view, needs_a_power_of_two_for_its_segments) {
  using Array = Kokkos::Experimental::SegmentedView<int*, HostSpace>;
  EXPECT_ERROR(Array("odd", 12, 100), "odd.*segment length is 12.*power of 2");
}

TEST(segmented_view, does_not_grow_beyond_its_maximum) {
  using Array = Kokkos::Experimental::SegmentedView<int*, HostSpace>;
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
}

TEST(static_crs_graph, refuses_a_row_of_negative_length) {
  using Graph = Kokkos::StaticCrsGraph<int, HostSpace>;
  EXPECT_ERROR(Kokkos::create_staticcrsgraph<Graph>("bad", std::vector<int>{1, -2}), "bad.*length is -2");
}

// Makes 50 reports, each with half of its reporter's number. Returns how many were taken.
template <class Space>
int report_50_from(int first, const Kokkos::Experimental::ErrorReporter<double, Space>& errors) {
  const auto report = KOKKOS_LAMBDA(int i) { return errors.add_report(first + i, 0.5 * (first + i)); };
  return int(test::count_if<Space>(50, report));
}

TEST_ON_SPACES(error_reporter_keeps_the_reports_that_fit) {
  Kokkos::Experimental::ErrorReporter<double, Space> errors("errors", 10);
  for (const int room : {10, 40}) {
    const int before = errors.num_reports();
    EXPECT_EQ(report_50_from(100 * room, errors), room - before);
    EXPECT_EQ(errors.num_report_attempts(), before + 50);
    EXPECT_TRUE(errors.full());
    const auto [reporters, reports] = errors.get_reports();
    ASSERT_EQ(int(std::set<int>(reporters.begin(), reporters.end()).size()), room);
    for (int i = 0; i < room; ++i) EXPECT_EQ(reports[i], 0.5 * reporters[i]);
    errors.resize(40);
  }
}

TEST_ON_SPACES(error_reporter_forgets_its_reports_when_cleared) {
  Kokkos::Experimental::ErrorReporter<double, Space> errors("errors", 10);
  report_50_from(0, errors);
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
