#include <cstring>
#include <numeric>
#include <random>
#include <string>

#include "testing.hpp"

namespace {

using Kokkos::ALL;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;
using test::on_host;
using test::to_vector;
using test::to_view;
using Host = Kokkos::HostSpace;
using Span = Kokkos::pair<int, int>;

template <int size>
struct Bytes {
  unsigned char bytes[size];
  Bytes() = default;
  Bytes(int seed) {
    for (int i = 0; i < size; ++i) bytes[i] = static_cast<unsigned char>(test::scramble(seed * size + i));
  }
  bool operator==(const Bytes&) const = default;
};

// Has to be assigned, element by element.
struct Boxed {
  int value = 0;
  Boxed() = default;
  KOKKOS_FUNCTION Boxed(int given) : value(given) {}
  KOKKOS_FUNCTION Boxed(const Boxed& other) : value(other.value + 0) {}
  Boxed& operator=(const Boxed&) = default;
  bool operator==(const Boxed&) const = default;
};

constexpr int placement_rank = 4;

// Dimensions in a random order with random gaps, somewhere in a buffer.
struct Placement {
  LayoutStride layout;
  std::size_t start, buffer_size;

  Placement(std::mt19937& random, const std::array<int, placement_rank>& extents) : start(random() % 3) {
    std::array<int, placement_rank> order{0, 1, 2, 3};
    if (random() % 3 != 0) std::shuffle(order.begin(), order.end(), random);
    const bool has_gaps = random() % 2 == 0;
    std::size_t step = has_gaps && random() % 4 == 0 ? 2 : 1;
    for (const int r : order) {
      layout.dimension[r] = extents[r];
      layout.stride[r] = step;
      step *= extents[r] + (has_gaps ? random() % 2 : 0);
    }
    buffer_size = start + step + 1;
  }

  std::size_t offset(std::size_t flat) const {
    std::size_t sum = start;
    for (int r = 0; r < placement_rank; ++r) {
      sum += flat % layout.dimension[r] * layout.stride[r];
      flat /= layout.dimension[r];
    }
    return sum;
  }

  template <class T, class Where>
  View<T****, LayoutStride, Where> in(const View<T*, Where>& buffer) const {
    return View<T****, LayoutStride, Where>(buffer.data() + start, layout);
  }
};

template <class T>
std::vector<T> numbered(std::size_t size, int first) {
  std::vector<T> values;
  values.reserve(size);
  for (std::size_t i = 0; i < size; ++i) values.push_back(T(first + int(i)));
  return values;
}

// The whole target buffer is compared, so a write into a gap shows too.
template <class Space, class To, class ToSpace, class From, class FromSpace>
void check_random_copies() {
  std::mt19937 random(sizeof(To));
  for (int trial = 0; trial < 24; ++trial) {
    std::array<int, placement_rank> extents{};
    for (int& extent : extents) extent = 1 + int(random() % 4);
    if (trial % 3 == 0)
      extents[random() % 2] = extents[2 + random() % 2] = 17 + int(random() % (trial == 0 ? 200 : 30));
    const std::size_t size = std::accumulate(extents.begin(), extents.end(), 1, std::multiplies<>());
    const Placement to(random, extents), from(random, extents);
    std::vector<To> expected = numbered<To>(to.buffer_size, 1000000);
    const std::vector<From> values = numbered<From>(from.buffer_size, 0);
    const auto target = to_view<ToSpace>(expected);
    const auto source = to_view<FromSpace>(values);

    if (trial % 2 == 0) Kokkos::deep_copy(to.in(target), from.in(source));
    else Kokkos::deep_copy(Space(), to.in(target), from.in(source));
    for (std::size_t i = 0; i < size; ++i) expected[to.offset(i)] = To(values[from.offset(i)]);
    ASSERT_TRUE(to_vector(target) == expected) << "copy in trial " << trial << " of size " << sizeof(To);

    const To value(trial % 4 == 0 ? 0 : 0x1020304);
    if (trial % 2 == 0) Kokkos::deep_copy(Space(), to.in(target), value);
    else Kokkos::deep_copy(to.in(target), value);
    for (std::size_t i = 0; i < size; ++i) expected[to.offset(i)] = value;
    ASSERT_TRUE(to_vector(target) == expected) << "fill in trial " << trial << " of size " << sizeof(To);
  }
}

template <class Space, class To, class From = To>
void check_copies_in_all_directions() {
  check_random_copies<Space, To, Space, From, Space>();
  if constexpr (test::is_device<Space>) {
    check_random_copies<Space, To, Host, From, Space>();
    check_random_copies<Space, To, Space, From, Host>();
  }
}

TEST_ON_SPACES(copy_and_fill_work_for_any_strides_and_element_size) {
  check_copies_in_all_directions<Space, double>();
  check_copies_in_all_directions<Space, Bytes<2>>();
  check_copies_in_all_directions<Space, Bytes<3>>();
  check_random_copies<Space, Bytes<16>, Space, Bytes<16>, Space>();
}

TEST_ON_SPACES(copy_converts_between_value_types) { check_copies_in_all_directions<Space, double, float>(); }

TEST_ON_SPACES(copy_assigns_elements_that_are_not_plain_bytes) {
  check_random_copies<Space, Boxed, Space, Boxed, Space>();
}

TEST_ON_SPACES(copy_transposes_between_the_dense_layouts_at_rank_8) {
  const View<int****** [2][3], LayoutRight, Host> source("source", 2, 3, 2, 3, 2, 3);
  std::iota(source.data(), source.data() + source.size(), 0);
  const View<long********, LayoutLeft, Space> wide("wide", source.extent(0), 3, 2, 3, 2, 3, 2, 3);
  const View<int********, LayoutLeft, Space> same("same", wide.layout());
  Kokkos::deep_copy(wide, source);
  Kokkos::deep_copy(same, source);
  EXPECT_EQ(on_host(wide)(1, 0, 1, 2, 0, 1, 1, 2), source(1, 0, 1, 2, 0, 1, 1, 2));
  EXPECT_EQ(on_host(same)(0, 2, 1, 1, 1, 0, 0, 1), source(0, 2, 1, 1, 1, 0, 0, 1));
}

template <class Space>
View<int**, LayoutRight, Space> matrix_with_7_at_1_1() {
  View<int**, LayoutRight, Space> matrix("matrix", 3, 2);
  Kokkos::deep_copy(Kokkos::subview(matrix, 1, 1), 7);
  return matrix;
}

template <class Space>
int element_of(const View<int**, LayoutRight, Space>& matrix, int row, int column) {
  int value = 0;
  Kokkos::deep_copy(Space(), value, Kokkos::subview(matrix, row, column));
  Space().fence();
  return value;
}

TEST_ON_SPACES(copy_moves_a_single_value_there_and_back) {
  EXPECT_EQ(element_of(matrix_with_7_at_1_1<Space>(), 1, 1), 7);
}

TEST_ON_SPACES(copy_of_a_view_to_itself_changes_nothing) {
  const auto matrix = matrix_with_7_at_1_1<Space>();
  Kokkos::deep_copy(matrix, matrix);
  EXPECT_EQ(element_of(matrix, 1, 1), 7);
}

TEST_ON_SPACES(copy_works_between_interleaved_columns) {
  const auto matrix = matrix_with_7_at_1_1<Space>();
  Kokkos::deep_copy(Kokkos::subview(matrix, ALL, 0), Kokkos::subview(matrix, ALL, 1));
  EXPECT_EQ(element_of(matrix, 1, 0), 7);
}

TEST_ON_SPACES(copy_lets_empty_and_unallocated_views_be) {
  const View<int**, LayoutRight, Space> matrix = matrix_with_7_at_1_1<Space>(), none("none", 0, 2), unset;
  Kokkos::deep_copy(none, Kokkos::subview(matrix, Span(3, 3), ALL));
  Kokkos::deep_copy(unset, 3);
  EXPECT_EQ(element_of(matrix, 1, 1), 7);
}

// A device pins a large block that it sees again, which must not make the copy any less complete.
TEST_ON_SPACES(copy_from_ordinary_host_memory_has_read_it_on_return) {
  const int size = 3 << 20;
  const View<int*, Host> source("source", size);
  const View<int*, Space> target("target", size);
  for (int round = 1; round <= 3; ++round) {
    source(size - 1) = round;
    Kokkos::deep_copy(Space(), target, source);
    source(size - 1) = -1;
    EXPECT_EQ(test::value_of(Kokkos::subview(target, size - 1)), round);
  }
}

TEST_ON_SPACES(copy_refuses_unequal_extents) {
  const View<int*, Space> target("target", 10), origin("origin", 12);
  const View<float*, Host> floats("floats", 9);
  const std::string mismatch = "Deprecation Error: Kokkos::deep_copy extents of views don't match: target.10. ";
  EXPECT_ERROR(Kokkos::deep_copy(target, origin), mismatch + "origin.12.");
  EXPECT_ERROR(Kokkos::deep_copy(Space(), target, origin), mismatch + "origin.12.");
  EXPECT_ERROR(Kokkos::deep_copy(target, floats), mismatch + "floats.9.");
}

TEST(copy, unequal_extents_are_explained_before_the_known_phrase) {
  EXPECT_ERROR(Kokkos::deep_copy(View<int*, Host>("target", 10), View<int*, Host>("origin", 12)),
               "^deep_copy cannot copy origin.12. to target.10., as their extents differ[^\n]* Known as: Deprecation "
               "Error: Kokkos::deep_copy extents");
}

TEST_ON_SPACES(copy_refuses_overlapping_views) {
  const View<int*, Space> origin("origin", 12);
  EXPECT_ERROR(Kokkos::deep_copy(Kokkos::subview(origin, Span(0, 6)), Kokkos::subview(origin, Span(3, 9))),
               "Error: Kokkos::deep_copy of overlapping views: origin.0x.* origin.0x");
}

TEST_ON_SPACES(a_mirror_view_allocates_only_where_it_must) {
  const auto view = to_view<Space>(std::vector{1, 2, 3});
  const View<const int*, Space> frozen = view;
  const auto shares = [&](const auto& mirror) { return mirror.data() == view.data(); };

  EXPECT_EQ(shares(Kokkos::create_mirror_view(view)), !test::is_device<Space>);
  EXPECT_EQ(shares(Kokkos::create_mirror_view(Kokkos::WithoutInitializing, Host(), view)), !test::is_device<Space>);
  EXPECT_TRUE(shares(Kokkos::create_mirror_view(Space(), frozen)));
  EXPECT_FALSE(shares(Kokkos::create_mirror_view(frozen)));
}

TEST_ON_SPACES(a_mirror_is_labelled_after_its_source) {
  const auto view = to_view<Space>(std::vector{1, 2, 3});
  EXPECT_EQ(Kokkos::create_mirror(Kokkos::WithoutInitializing, view).label(), "values_mirror");
}

TEST_ON_SPACES(a_mirror_starts_as_zeros) {
  using Where = typename Space::memory_space;
  const auto view = to_view<Space>(std::vector{1, 2, 3});
  EXPECT_EQ(to_vector(Kokkos::create_mirror(Kokkos::view_alloc(Space(), Where()), view)), (std::vector{0, 0, 0}));
}

TEST_ON_SPACES(a_mirror_and_copy_of_a_const_view_has_its_values) {
  const auto view = to_view<Space>(std::vector{1, 2, 3});
  const View<const int*, Space> frozen = view;
  EXPECT_EQ(Kokkos::create_mirror_view_and_copy(frozen)(2), 3);
}

TEST_ON_SPACES(a_mirror_and_copy_brings_values_back_to_a_space) {
  using Where = typename Space::memory_space;
  const auto view = to_view<Space>(std::vector{1, 2, 3});
  const auto back = Kokkos::create_mirror_view_and_copy(Kokkos::view_alloc(Space(), Where()), on_host(view));
  EXPECT_EQ(to_vector(back), (std::vector{1, 2, 3}));
}

template <class Space>
View<int**, Space> grid_of_fives() {
  View<int**, Space> view("grid", 3, 4);
  Kokkos::deep_copy(view, 5);
  return view;
}

template <class Space>
void shrink_and_grow_to_4_by_3(View<int**, Space>& view) {
  Kokkos::resize(view, 5, 2);
  Kokkos::resize(Space(), view, typename Space::array_layout(4, 3));
}

TEST_ON_SPACES(resize_to_the_same_extents_keeps_the_allocation) {
  auto view = grid_of_fives<Space>();
  const View<int**, Space> before = view;
  Kokkos::resize(view, 3, 4);
  EXPECT_TRUE(view == before);
}

TEST_ON_SPACES(resize_keeps_what_both_shapes_have) {
  auto view = grid_of_fives<Space>();
  shrink_and_grow_to_4_by_3(view);
  EXPECT_EQ(to_vector(Kokkos::subview(view, ALL, 1)), (std::vector{5, 5, 5, 0}));
  EXPECT_EQ(to_vector(Kokkos::subview(view, 2, ALL)), (std::vector{5, 5, 0}));
}

TEST_ON_SPACES(resize_keeps_the_label) {
  auto view = grid_of_fives<Space>();
  shrink_and_grow_to_4_by_3(view);
  EXPECT_EQ(view.label(), "grid");
}

TEST_ON_SPACES(resize_leaves_earlier_copies_alone) {
  auto view = grid_of_fives<Space>();
  const View<int**, Space> before = view;
  shrink_and_grow_to_4_by_3(view);
  EXPECT_EQ(to_vector(Kokkos::subview(before, 2, ALL)), (std::vector{5, 5, 5, 5}));
}

TEST_ON_SPACES(realloc_to_the_same_extents_without_initializing_writes_nothing) {
  auto view = grid_of_fives<Space>();
  shrink_and_grow_to_4_by_3(view);
  Kokkos::realloc(Kokkos::WithoutInitializing, view, 4, 3);
  EXPECT_EQ(test::value_of(Kokkos::subview(view, 0, 0)), 5);
}

TEST_ON_SPACES(realloc_to_the_same_extents_zeroes_the_elements) {
  auto view = grid_of_fives<Space>();
  shrink_and_grow_to_4_by_3(view);
  Kokkos::realloc(view, 4, 3);
  EXPECT_EQ(test::value_of(Kokkos::subview(view, 0, 0)), 0);
}

TEST_ON_SPACES(realloc_to_other_extents_keeps_the_label) {
  auto view = grid_of_fives<Space>();
  Kokkos::realloc(Kokkos::view_alloc(Space()), view, 1, 2);
  EXPECT_EQ(std::pair(view.label(), view.size()), std::pair(std::string("grid"), std::size_t{2}));
}

// As Kokkos Kernels' coo2crs does with its maps.
TEST_ON_SPACES(a_view_copied_to_raw_memory_is_usable_in_a_kernel) {
  using Row = View<int*, Space>;
  const Row row = to_view<Space>(std::vector{4, 5, 6});
  const View<unsigned char*, Space> storage("storage", sizeof(Row));
  Kokkos::deep_copy(storage, 0xAB);
  const View<Row*, Space> rows(reinterpret_cast<Row*>(storage.data()), 1);
  Kokkos::deep_copy(rows, View<const Row*, Host>(&row, 1));
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i, int& part) { part += rows(0)(i); }, sum);
  EXPECT_EQ(sum, 15);
}

TEST(copy, a_view_copied_to_an_uninitialised_view_gains_no_owner) {
  using Row = View<int*, Host>;
  const Row row("row", 3);
  const View<Row*, Host> rows(Kokkos::view_alloc("rows", Kokkos::WithoutInitializing), 1);
  std::memset(static_cast<void*>(rows.data()), 0, sizeof(Row));
  Kokkos::deep_copy(rows, View<const Row*, Host>(&row, 1));
  EXPECT_EQ(row.use_count(), 1);
}

TEST(copy, strings_are_assigned_through_unmanaged_views) {
  const std::string original(100, 'x');
  std::string copy;
  Kokkos::deep_copy(View<std::string*, Host>(&copy, 1), View<const std::string*, Host>(&original, 1));
  EXPECT_TRUE(copy == original && copy.data() != original.data());
}

}  // namespace
