#include <Kokkos_Sort.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

#include "testing.hpp"

namespace {

namespace KE = Kokkos::Experimental;

enum class Shape { random, few, sorted, reversed, extreme };

template <class Key>
std::vector<Key> keys_of(Shape shape, int n) {
  using Limits = std::numeric_limits<Key>;
  const Key extremes[] = {Limits::lowest(), Limits::max(), Key(Limits::max() - 1), Limits::denorm_min(),    Key(-0.0),
                          Key(0),           Key(-1),       Limits::infinity(),     Key(-Limits::infinity())};
  std::vector<Key> keys(n);
  for (int i = 0; i < n; ++i) {
    const auto drawn = std::int64_t(std::uint64_t(test::scramble(i + n)) << 32 | test::scramble(i));
    keys[i] = shape == Shape::random     ? Key(drawn)
              : shape == Shape::few      ? Key(drawn % 3)
              : shape == Shape::sorted   ? Key(i)
              : shape == Shape::reversed ? Key(n - i)
                                         : extremes[std::uint64_t(drawn) % 9];
  }
  return keys;
}

template <class Key, class Check>
void for_all_inputs(const Check& check) {
  for (const Shape shape : {Shape::random, Shape::few, Shape::sorted, Shape::reversed, Shape::extreme}) {
    for (const int n : {0, 1, 2, 9, 17, 33, 47, 48, 257, 4097, 8193, 70001}) {
      SCOPED_TRACE(testing::Message() << "shape " << int(shape) << ", size " << n << ", key size " << sizeof(Key));
      if (n < 70001 || shape == Shape::random) check(keys_of<Key>(shape, n));
    }
  }
}

template <class Key, class Before = std::less<Key>>
std::vector<Key> sorted(std::vector<Key> keys, Before before = {}) {
  std::sort(keys.begin(), keys.end(), before);
  return keys;
}

std::vector<int> positions(std::size_t n) {
  std::vector<int> all(n);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

template <class Before = std::less<int>>
std::vector<int> stable_order(const std::vector<int>& keys, Before before = {}) {
  std::vector<int> order = positions(keys.size());
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return before(keys[i], keys[j]); });
  return order;
}

template <class Space, class Key>
void expect_sorts() {
  for_all_inputs<Key>([](const std::vector<Key>& keys) {
    const auto view = test::to_view<Space>(keys);
    Kokkos::sort(view);
    ASSERT_TRUE(test::to_vector(view) == sorted(keys));
  });
}

template <class Space, class Value, class Before = std::less<int>>
void expect_carries(const auto& sort, Before before = {}) {
  for_all_inputs<int>([&](const std::vector<int>& keys) {
    const std::vector<int> origins = positions(keys.size()), order = stable_order(keys, before);
    const auto view = test::to_view<Space>(keys);
    const auto values = test::to_view<Space>(std::vector<Value>(origins.begin(), origins.end()));
    sort(view, values);
    ASSERT_TRUE(test::to_vector(view) == sorted(keys, before));
    ASSERT_TRUE(test::to_vector(values) == std::vector<Value>(order.begin(), order.end()));
  });
}

struct Descending {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

struct ByRemainder {
  int divisor;
  template <class Keys>
  KOKKOS_FUNCTION int bin(Keys& keys, int i) const {
    return keys(i) % divisor;
  }
  KOKKOS_FUNCTION int max_bins() const { return divisor; }
  template <class Keys>
  KOKKOS_FUNCTION bool operator()(Keys& keys, int& i, int& j) const {
    return keys(i) < keys(j);
  }
};

// Answers by a seeded lottery: always no at a `share` of 0, and always yes at 4.
struct Capricious {
  unsigned share;
  template <class Key>
  KOKKOS_FUNCTION bool operator()(const Key& a, const Key& b) const {
    return test::scramble(test::scramble(int(a)) + int(b)) % 4 < share;
  }
  template <class Keys>
  KOKKOS_FUNCTION bool operator()(const Keys& keys, int i, int j) const {
    return (*this)(keys(i), keys(j));
  }
  template <class Keys>
  KOKKOS_FUNCTION int bin(const Keys& keys, int i) const {
    return keys(i) % max_bins();
  }
  KOKKOS_FUNCTION static int max_bins() { return 3; }
};

// Too large for a device to stage in scratch memory.
struct BulkyKey {
  int number, payload[19];
  BulkyKey() = default;
  explicit BulkyKey(int given) : number(given), payload{} {}
  KOKKOS_FUNCTION operator int() const { return number; }
};

template <class Space, class Key>
void expect_keeps_records() {
  for (const unsigned share : {0, 1, 2, 4}) {
    for (const int n : {2, 33, 1025, 20001}) {
      const std::vector<int> all = positions(n);
      const auto keys = test::to_view<Space>(std::vector<Key>(all.begin(), all.end()));
      const auto values = test::to_view<Space>(all);
      KE::sort_by_key(Space(), keys, values, Capricious{share});
      const std::vector<Key> found = test::to_vector(keys);
      ASSERT_TRUE(std::vector<int>(found.begin(), found.end()) == test::to_vector(values)) << share << ", " << n;
      ASSERT_TRUE(sorted(test::to_vector(values)) == all) << share << ", " << n;
    }
  }
}

struct Ascending {
  template <class Key>
  KOKKOS_FUNCTION bool operator()(const Key& a, const Key& b) const {
    return a < b;
  }
};

struct DescendingWithoutConst {
  // NOLINTNEXTLINE(readability-make-member-function-const,readability-convert-member-functions-to-static)
  KOKKOS_FUNCTION bool operator()(int a, int b) { return a > b; }
};

template <class Space, class Key>
void expect_orders_zeros_and_nans() {
  const Key nan = std::numeric_limits<Key>::quiet_NaN(), infinity = std::numeric_limits<Key>::infinity();
  const Key ladder[] = {-nan, -infinity, -1, Key(-0.0), 0, 1, infinity, nan};
  for (const int n : {20, 9001}) {
    std::vector<int> rungs(n);
    std::vector<Key> keys(n);
    for (int i = 0; i < n; ++i) keys[i] = ladder[rungs[i] = int(test::scramble(i) % 8)];
    const auto origins = test::to_view<Space>(positions(n));
    KE::sort_by_key(Space(), test::to_view<Space>(keys), origins);
    EXPECT_TRUE(test::to_vector(origins) == stable_order(rungs)) << n;
  }
}

}  // namespace

TEST_ON_SPACES(sort_by_key_keeps_every_record_whatever_the_comparator_answers) {
  expect_keeps_records<Space, int>();
  expect_keeps_records<Space, BulkyKey>();
}

TEST_ON_SPACES(sort_with_a_comparator_keeps_every_number_among_nans) {
  constexpr int n = 40001;
  std::vector<double> keys(n), numbers;
  for (int i = 0; i < n; ++i) {
    keys[i] = test::scramble(i + n) % 50 == 0 ? std::nan("") : double(test::scramble(i));
    if (!std::isnan(keys[i])) numbers.push_back(keys[i]);
  }
  const auto view = test::to_view<Space>(keys);
  Kokkos::sort(view, Ascending{});
  keys = test::to_vector(view);
  std::erase_if(keys, [](double key) { return std::isnan(key); });
  EXPECT_TRUE(sorted(keys) == sorted(numbers));
}

TEST_ON_SPACES(sort_takes_a_comparator_that_is_not_const) {
  const auto keys = test::to_view<Space>(std::vector{2, 3, 1});
  Kokkos::sort(keys, DescendingWithoutConst{});
  EXPECT_EQ(test::to_vector(keys), (std::vector{3, 2, 1}));
}

TEST_ON_SPACES(sort_by_key_is_stable_for_bulky_keys) {
  const std::vector<int> numbers = keys_of<int>(Shape::few, 20001);
  const auto origins = test::to_view<Space>(positions(numbers.size()));
  KE::sort_by_key(Space(), test::to_view<Space>(std::vector<BulkyKey>(numbers.begin(), numbers.end())), origins,
                  Ascending{});
  EXPECT_TRUE(test::to_vector(origins) == stable_order(numbers));
}

TEST_ON_SPACES(sort_puts_negative_zero_first_and_nans_at_the_end_of_their_sign) {
  expect_orders_zeros_and_nans<Space, float>();
  expect_orders_zeros_and_nans<Space, double>();
}

TEST_ON_SPACES(bin_sort_keeps_every_element_whatever_the_comparator_answers) {
  using Keys = Kokkos::View<int*, Space>;
  for (const unsigned share : {1, 4}) {
    const Keys keys = test::to_view<Space>(positions(257));
    Kokkos::BinSort<Keys, Capricious> sorter(keys, Capricious{share}, true);
    sorter.create_permute_vector();
    sorter.sort(keys);
    EXPECT_EQ(sorted(test::to_vector(keys)), positions(257));
  }
}

TEST_ON_SPACES(nested_sorts_keep_every_element_whatever_the_comparator_answers) {
  using Policy = Kokkos::TeamPolicy<Space>;
  for (const unsigned share : {1, 4}) {
    const auto by_team = test::to_view<Space>(positions(257)), by_thread = test::to_view<Space>(positions(257));
    Kokkos::parallel_for(
        Policy(1, test::is_device<Space> ? 5 : Space().concurrency(), 4),
        KOKKOS_LAMBDA(const typename Policy::member_type& team) {
          KE::sort_team(team, by_team, Capricious{share});
          if (team.team_rank() == 0) KE::sort_thread(team, by_thread, Capricious{share});
        });
    EXPECT_EQ(sorted(test::to_vector(by_team)), positions(257));
    EXPECT_EQ(sorted(test::to_vector(by_thread)), positions(257));
  }
}

TEST_ON_SPACES(sort_orders_arithmetic_keys_of_any_distribution) {
  expect_sorts<Space, std::int8_t>();
  expect_sorts<Space, std::uint16_t>();
  expect_sorts<Space, unsigned>();
  expect_sorts<Space, std::int64_t>();
  expect_sorts<Space, float>();
  expect_sorts<Space, double>();
}

TEST_ON_SPACES(sort_by_key_is_stable_for_values_of_any_size) {
  const auto sort = [](const auto& keys, const auto& values) { KE::sort_by_key(Space(), keys, values); };
  expect_carries<Space, int>(sort);
  expect_carries<Space, double>(sort);
  expect_carries<Space, short>(sort);
}

TEST_ON_SPACES(sort_by_key_is_stable_under_a_comparator) {
  expect_carries<Space, int>(
      [](const auto& keys, const auto& values) { KE::sort_by_key(Space(), keys, values, Descending{}); }, Descending{});
}

namespace {

constexpr int table_rows = 9001;

// Of a table with three columns.
std::vector<int> column_of(const std::vector<int>& table, int column) {
  std::vector<int> picked(table_rows);
  for (int i = 0; i < table_rows; ++i) picked[i] = table[3 * i + column];
  return picked;
}

template <class Space>
Kokkos::View<int*, Kokkos::LayoutStride, Space> column_in(const Kokkos::View<int*, Space>& table, int column) {
  return Kokkos::View<int*, Kokkos::LayoutStride, Space>(table.data() + column, Kokkos::LayoutStride(table_rows, 3));
}

}  // namespace

TEST_ON_SPACES(sort_by_key_of_strided_views_touches_only_their_elements) {
  const std::vector<int> keys = keys_of<int>(Shape::random, 3 * table_rows);
  const auto table = test::to_view<Space>(keys);
  KE::sort_by_key(Space(), column_in(table, 0), column_in(table, 1));
  std::vector<int> carried = stable_order(column_of(keys, 0));
  for (int& origin : carried) origin = keys[3 * origin + 1];
  EXPECT_EQ(column_of(test::to_vector(table), 0), sorted(column_of(keys, 0)));
  EXPECT_EQ(column_of(test::to_vector(table), 1), carried);
  EXPECT_EQ(column_of(test::to_vector(table), 2), column_of(keys, 2));
}

TEST_ON_SPACES(sort_of_a_strided_view_touches_only_its_elements) {
  const std::vector<int> keys = keys_of<int>(Shape::random, 3 * table_rows);
  const auto table = test::to_view<Space>(keys);
  Kokkos::sort(column_in(table, 1), Descending{});
  EXPECT_EQ(column_of(test::to_vector(table), 1), sorted(column_of(keys, 1), Descending{}));
  EXPECT_EQ(column_of(test::to_vector(table), 2), column_of(keys, 2));
}

TEST_ON_SPACES(sort_of_a_range_leaves_the_rest) {
  const auto part = test::to_view<Space>(std::vector{9, 5, 3, 4, 0});
  Kokkos::sort(part, 1, 4);
  EXPECT_EQ(test::to_vector(part), (std::vector{9, 3, 4, 5, 0}));
}

// Calls `check` with n + 2 keys, and a BinSort that has twice put all but the first two into 7 bins.
template <class Space, class Check>
void for_each_bin_sort(const Check& check) {
  using Keys = Kokkos::View<int*, Space>;
  for (const int n : {0, 1, 33, 2049}) {
    std::vector<int> numbers = keys_of<int>(Shape::random, n + 2);
    for (int& number : numbers) number &= 0xfffffff;
    const Keys keys = test::to_view<Space>(numbers);
    Kokkos::BinSort<Keys, ByRemainder> sorter(keys, 2, n + 2, ByRemainder{7}, true);
    sorter.create_permute_vector();
    sorter.create_permute_vector();
    check(n, numbers, sorter);
  }
}

TEST_ON_SPACES(bin_sort_orders_keys_by_bin_and_then_within_it) {
  for_each_bin_sort<Space>([](int /*n*/, const std::vector<int>& numbers, const auto& sorter) {
    std::vector<int> expected(numbers.begin() + 2, numbers.end());
    expected = sorted(expected, [](int a, int b) { return std::pair(a % 7, a) < std::pair(b % 7, b); });
    const auto order = test::to_vector(sorter.get_permute_vector());
    std::vector<int> found(order.begin(), order.end());
    for (int& origin : found) origin = numbers[origin];
    EXPECT_EQ(found, expected);
  });
}

TEST_ON_SPACES(bin_sort_knows_where_its_bins_lie) {
  for_each_bin_sort<Space>([](int n, const std::vector<int>& numbers, const auto& sorter) {
    std::vector<int> counts(7);
    for (int i = 2; i < n + 2; ++i) ++counts[numbers[i] % 7];
    EXPECT_EQ(test::to_vector(sorter.get_bin_count()), counts);
    EXPECT_EQ(int(test::to_vector(sorter.get_bin_offsets())[6]), n - counts[6]);
  });
}

TEST_ON_SPACES(bin_sort_permutes_rows) {
  for_each_bin_sort<Space>([](int n, const std::vector<int>& /*numbers*/, auto& sorter) {
    const auto order = test::to_vector(sorter.get_permute_vector());
    const auto flat = test::to_view<Space>(positions(6 * n));
    sorter.sort(Kokkos::View<int* [2][3], Kokkos::LayoutRight, Space>(flat.data(), n));
    const auto rows = test::to_vector(flat);
    for (int k = 0; k < 6 * n; ++k) ASSERT_EQ(rows[k], 6 * int(order[k / 6] - 2) + k % 6);
  });
}

TEST_ON_SPACES(bin_operator_of_a_line_covers_the_widest_bounds) {
  using Keys = Kokkos::View<std::int64_t*, Space>;
  const std::vector<std::int64_t> numbers = keys_of<std::int64_t>(Shape::extreme, 300);
  const Keys keys = test::to_view<Space>(numbers);
  Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> line(Space(), keys, {16, INT64_MIN, INT64_MAX}, true);
  line.create_permute_vector(Space());
  line.sort(Space(), keys);
  EXPECT_EQ(test::to_vector(keys), sorted(numbers));
}

TEST_ON_SPACES(bin_operator_of_a_grid_takes_points_on_and_beyond_its_bounds) {
  using Points = Kokkos::View<double* [3], Kokkos::LayoutRight, Space>;
  const auto flat = test::to_view<Space>(std::vector{1.0, 1.0, 1.0, 0.1, 0.5, 0.9, -3.0, 0.0, 0.3});
  const int bins[] = {2, 3, 4};
  const double low[] = {0, 0, 0}, high[] = {1, 1, 1};
  Kokkos::BinSort<Points, Kokkos::BinOp3D<Points>> grid(Points(flat.data(), 3), {bins, low, high});
  grid.create_permute_vector();
  std::vector<int> counts(24);
  counts[23] = counts[7] = counts[1] = 1;
  EXPECT_EQ(test::to_vector(grid.get_bin_count()), counts);
}

TEST_ON_SPACES(teams_and_threads_sort_in_place) {
  using Policy = Kokkos::TeamPolicy<Space>;
  for (const int n : {0, 1, 2, 31, 33, 257}) {
    const std::vector<int> numbers = keys_of<int>(n == 33 ? Shape::few : Shape::random, n);
    const auto by_team = test::to_view<Space>(numbers), by_thread = test::to_view<Space>(numbers);
    const auto team_keys = test::to_view<Space>(numbers), thread_keys = test::to_view<Space>(numbers);
    const auto team_origins = test::to_view<Space>(positions(n)), thread_origins = test::to_view<Space>(positions(n));
    Kokkos::parallel_for(
        Policy(1, test::is_device<Space> ? 5 : Space().concurrency(), 4),
        KOKKOS_LAMBDA(const typename Policy::member_type& team) {
          KE::sort_team(team, by_team);
          KE::sort_by_key_team(team, team_keys, team_origins, Descending{});
          if (team.team_rank() == 0) KE::sort_thread(team, by_thread);
          if (team.team_rank() == team.team_size() - 1)
            KE::sort_by_key_thread(team, thread_keys, thread_origins, Descending{});
        });
    EXPECT_EQ(test::to_vector(by_team), sorted(numbers));
    EXPECT_EQ(test::to_vector(by_thread), sorted(numbers));
    for (const auto& [keys, origins] : {std::pair(team_keys, team_origins), std::pair(thread_keys, thread_origins)}) {
      std::vector<int> found = test::to_vector(origins);
      EXPECT_EQ(sorted(found), positions(n));
      for (int& origin : found) origin = numbers[origin];
      EXPECT_EQ(found, sorted(numbers, Descending{}));
      EXPECT_EQ(test::to_vector(keys), found);
    }
  }
}

TEST(sort, refuses_a_range_that_does_not_fit) {
  const Kokkos::View<int*> two("two", 2);
  EXPECT_DEATH(Kokkos::sort(two, 1, 3), "\"two\".*range .1, 3. does not lie within");
}

TEST(sort, refuses_keys_and_values_of_different_lengths) {
  const Kokkos::View<int*> three("three", 3), two("two", 2);
  EXPECT_DEATH(KE::sort_by_key(Kokkos::DefaultExecutionSpace(), three, two),
               "values and keys extents must be the same");
}
