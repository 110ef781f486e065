#include <climits>
#include <cmath>

#include "testing.hpp"

namespace {

using Kokkos::View;
using test::scramble;
using test::to_vector;
using test::value_of;

KOKKOS_INLINE_FUNCTION int sample(int i) { return int(scramble(i) % 201) - 100; }

long sum_of_samples(int first, int last) {
  long sum = 0;
  for (int i = first; i < last; ++i) sum += sample(i);
  return sum;
}

struct AddSample {
  template <class T>
  KOKKOS_FUNCTION void operator()(int i, T& sum) const {
    sum += sample(i);
  }
};

TEST_ON_SPACES(reduce_overwrites_scalars_and_views_with_the_sum) {
  const View<double, Space> in_space("in_space");
  const View<double, Kokkos::HostSpace> on_host("on_host");
  for (const int size : test::edge_sizes) {
    const Kokkos::RangePolicy<Space> range(5, 5 + size);
    const auto expected = double(sum_of_samples(5, 5 + size));
    double scalar = -1;
    long dynamic = -1;
    Kokkos::parallel_reduce(range, AddSample{}, scalar);
    Kokkos::parallel_reduce("to a view", range, AddSample{}, in_space);
    Kokkos::parallel_reduce(range, AddSample{}, on_host);
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::LaunchBounds<24>>(5, 5 + size),
        AddSample{}, dynamic);
    EXPECT_EQ((std::vector{scalar, value_of(in_space), on_host(), double(dynamic)}), std::vector(4, expected)) << size;
  }
}

TEST_ON_SPACES(reduce_runs_every_builtin_reducer_in_one_call) {
  for (const int size : {0, 1, 5000}) {
    int sum = 1, product = 0, low = 0, all_bits = 0, any_bits = 1;
    double high = 0;
    bool all = false, any = true;
    const View<Kokkos::MinMaxScalar<int>, Space> ends("ends");
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, size),
        KOKKOS_LAMBDA(int i, int& s, int& p, int& lo, double& hi, int& band, int& bor, bool& land, bool& lor,
                      Kokkos::MinMaxScalar<int>& e) {
          const int x = sample(i);
          s += x;
          p *= i % 1000 == 0 ? 3 : 1;
          lo = x < lo ? x : lo;
          hi = x > hi ? x : hi;
          band &= x | 0x30;
          bor |= x & 0x0f;
          land = land && x != 7;
          lor = lor || x == 7;
          e = {x < e.min_val ? x : e.min_val, x > e.max_val ? x : e.max_val};
        },
        sum, Kokkos::Prod(product), Kokkos::Min<int>(low), Kokkos::Max<double>(high), Kokkos::BAnd<int>(all_bits),
        Kokkos::BOr<int>(any_bits), Kokkos::LAnd<bool>(all), Kokkos::LOr<bool>(any), Kokkos::MinMax<int, Space>(ends));

    auto expected = std::tuple(0, 1, INT_MAX, -HUGE_VAL, -1, 0, true, false, INT_MIN);
    for (int i = 0; i < size; ++i) {
      auto& [s, p, lo, hi, band, bor, land, lor, top] = expected;
      const int x = sample(i);
      expected = std::tuple(s + x, i % 1000 == 0 ? 3 * p : p, std::min(lo, x), std::max<double>(hi, x),
                            band & (x | 0x30), bor | (x & 0x0f), land && x != 7, lor || x == 7, std::max(top, x));
    }
    EXPECT_EQ(std::tuple(sum, product, low, high, all_bits, any_bits, all, any, value_of(ends).max_val), expected);
    EXPECT_EQ(value_of(ends).min_val, low);
  }
}

TEST_ON_SPACES(reduce_breaks_ties_between_locations_the_same_way_everywhere) {
  using Found = Kokkos::ValLocScalar<int, int>;
  using Ends = Kokkos::MinMaxLocScalar<int, int>;
  const int size = 70001;
  Found least{}, most{};
  Ends first_first{}, first_last{};
  Kokkos::FirstLocScalar<int> first{};
  Kokkos::LastLocScalar<int> last{};
  const Kokkos::MinLoc min_loc(least);
  const Kokkos::MaxFirstLoc<int, int> max_loc(most);
  const Kokkos::MinMaxLoc<int, int> both(first_first);
  const Kokkos::MinMaxFirstLastLoc<int, int> outermost(first_last);
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, size),
      KOKKOS_LAMBDA(int i, Found& a, Found& b, Ends& c, Ends& d, Kokkos::FirstLocScalar<int>& e,
                    Kokkos::LastLocScalar<int>& f) {
        const int x = sample(i);
        min_loc.join(a, {x, i});
        max_loc.join(b, {x, i});
        both.join(c, {x, x, i, i});
        outermost.join(d, {x, x, i, i});
        if (x == 0 && i < e.min_loc_true) e.min_loc_true = i;
        if (x == 0 && i > f.max_loc_true) f.max_loc_true = i;
      },
      min_loc, max_loc, both, outermost, Kokkos::FirstLoc<int>(first), Kokkos::LastLoc<int>(last));

  std::vector<int> values(size);
  for (int i = 0; i < size; ++i) values[i] = sample(i);
  const auto first_of = [&](int x) { return int(std::find(values.begin(), values.end(), x) - values.begin()); };
  const auto last_of = [&](int x) { return int(values.rend() - std::find(values.rbegin(), values.rend(), x)) - 1; };
  EXPECT_EQ(std::tuple(least.val, least.loc, most.val, most.loc), std::tuple(-100, first_of(-100), 100, first_of(100)));
  EXPECT_EQ(std::tuple(first_first.min_loc, first_first.max_loc, first_last.min_loc, first_last.max_loc),
            std::tuple(first_of(-100), first_of(100), first_of(-100), last_of(100)));
  EXPECT_EQ(std::pair(first.min_loc_true, last.max_loc_true), std::pair(first_of(0), last_of(0)));
}

struct Largest {};

template <class Space>
struct OwnRules {
  View<int, Space> report;
  KOKKOS_FUNCTION void operator()(Largest, int i, int& most) const { join(Largest{}, most, sample(i)); }
  KOKKOS_FUNCTION void init(Largest, int& most) const { most = -500; }
  KOKKOS_FUNCTION void join(Largest, int& most, const int& other) const { most = other > most ? other : most; }
  KOKKOS_FUNCTION void final(Largest, int& most) const { report() = most *= 2; }
};

TEST_ON_SPACES(reduce_uses_the_functors_init_join_and_final) {
  const OwnRules<Space> rules{View<int, Space>("report")};
  int result = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space, Largest>(0, 5000), rules, result);
  EXPECT_EQ(result, 200);
}

TEST_ON_SPACES(reduce_without_a_result_runs_final_even_over_an_empty_range) {
  const OwnRules<Space> rules{View<int, Space>("report")};
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space, Largest>(0, 0), rules);
  EXPECT_EQ(value_of(rules.report), -1000);
}

// Only a zeroing constructor and a += that returns nothing.
template <int size>
struct Tally {
  long bins[size];
  KOKKOS_FUNCTION Tally() : bins{} {}
  KOKKOS_FUNCTION void operator+=(const Tally& other) {
    for (int b = 0; b < size; ++b) bins[b] += other.bins[b];
  }
};

struct Histogram {
  using value_type = long[];
  int value_count;
  KOKKOS_FUNCTION void operator()(int i, value_type bins) const {
    if (value_count > 0) bins[i % value_count] += sample(i);
  }
  KOKKOS_FUNCTION void operator()(int i, int j, value_type bins) const { (*this)(i * 70 + j, bins); }
};

std::vector<long> histogram(int size, int bins) {
  std::vector<long> expected(bins);
  for (int i = 0; i < size; ++i) Histogram{bins}(i, expected.data());
  return expected;
}

template <class Space, int bins>
void check_tally() {
  Tally<bins> tally;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 7000),
      KOKKOS_LAMBDA(int i, Tally<bins>& part) { part.bins[i % bins] += sample(i); }, tally);
  EXPECT_EQ(std::vector<long>(tally.bins, tally.bins + bins), histogram(7000, bins));
}

TEST_ON_SPACES(reduce_sums_structs_small_and_large) {
  check_tally<Space, 3>();
  check_tally<Space, 24>();
  check_tally<Space, 100>();
}

TEST_ON_SPACES(reduce_fills_run_time_arrays) {
  for (const int bins : {0, 1, 8, 33, 180}) {
    std::vector<long> raw(bins, -1);
    const View<long**, Kokkos::LayoutRight, Space> table("table", bins + 1, 2);
    const auto column = Kokkos::subview(table, Kokkos::ALL, 1);
    Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 7000), Histogram{bins}, raw.data());
    Kokkos::parallel_reduce(Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {100, 70}), Histogram{bins}, column);
    std::vector<long> expected = histogram(7000, bins);
    EXPECT_EQ(raw, expected);
    expected.push_back(0);
    EXPECT_EQ(to_vector(column), expected);
  }
}

TEST_ON_SPACES(large_reduction_takes_long_arrays) {
  const Kokkos::RangePolicy<Space> range(0, 7000);
  const View<long*, Space> bins("bins", 500);
  Kokkos::parallel_reduce(granum::large_reduction(range), Histogram{500}, bins);
  EXPECT_EQ(to_vector(bins), histogram(7000, 500));
}

TEST_ON_SPACES(reduce_of_long_arrays_needs_large_reduction_on_a_device) {
  const Kokkos::RangePolicy<Space> range(0, 7000);
  const View<long*, Space> bins("bins", 500);
  const std::string error = test::error_from([&] { Kokkos::parallel_reduce("long", range, Histogram{181}, bins); });
  EXPECT_EQ(error.find("granum::large_reduction") != std::string::npos, test::is_device<Space>) << error;
}

TEST_ON_SPACES(reduce_refuses_a_result_without_room) {
  const Kokkos::RangePolicy<Space> range(0, 48);
  long few[4];
  EXPECT_ERROR(Kokkos::parallel_reduce("bins", range, Histogram{48}, View<long*, Space>("short", 4)),
               "Kokkos::parallel_reduce.*bins.*value_count is 48.*extent 4");
  EXPECT_ERROR(Kokkos::parallel_reduce(range, Histogram{5}, few), "value_count is 5.*extent 4");
}

TEST_ON_SPACES(reduce_refuses_a_negative_value_count) {
  const Kokkos::RangePolicy<Space> range(0, 48);
  long few[4];
  EXPECT_ERROR(Kokkos::parallel_reduce(range, Histogram{-1}, few), "value_count is -1");
}

TEST_ON_SPACES(reduce_refuses_an_unallocated_result) {
  const Kokkos::RangePolicy<Space> range(0, 48);
  EXPECT_ERROR(Kokkos::parallel_reduce(range, AddSample{}, View<double, Space>()), "value_count is 1.*extent 0");
}

TEST_ON_SPACES(reduce_of_no_values_needs_no_result) {
  const Kokkos::RangePolicy<Space> range(0, 48);
  EXPECT_NO_THROW(Kokkos::parallel_reduce(range, Histogram{0}, View<long*, Space>()));
}

TEST_ON_SPACES(reduce_over_a_box_sees_each_point_once) {
  using Box = Kokkos::MDRangePolicy<Space, Kokkos::Rank<3>, Kokkos::IndexType<int>>;
  const int large = test::is_device<Space> ? 150 : 40;
  const int shapes[][3] = {{0, 4, 4}, {1, 1, 1}, {3, 2, 900}, {large, large + 1, large + 2}};
  for (const auto& shape : shapes) {
    const int a = shape[0], b = shape[1], c = shape[2];
    const auto body = KOKKOS_LAMBDA(int i, int j, int k, double& sum) { sum += sample(((i + 2) * b + j) * c + k); };
    double untiled = -1, tiled = -1;
    Kokkos::parallel_reduce(Box({-2, 0, 0}, {a - 2, b, c}), body, untiled);
    Kokkos::parallel_reduce(Box({-2, 0, 0}, {a - 2, b, c}, {8, 4, 3}), body, tiled);
    EXPECT_EQ(untiled, sum_of_samples(0, a * b * c));
    EXPECT_EQ(tiled, untiled);
  }
}

struct AddFraction {
  KOKKOS_FUNCTION void operator()(int i, float& sum) const { sum += 1.0F / float(1 + scramble(i) % 1000); }
};

template <class Space>
float sum_of_fractions() {
  const Kokkos::RangePolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>> range(0, 100000);
  float sum = 0;
  Kokkos::parallel_reduce(range, AddFraction{}, sum);
  return sum;
}

TEST_ON_SPACES(reduce_gives_the_same_bits_every_time) {
  const float first = sum_of_fractions<Space>();
  for (int round = 0; round < 5; ++round) EXPECT_EQ(sum_of_fractions<Space>(), first);
}

TEST_ON_SPACES(reduce_adds_in_index_order_on_one_thread_and_comes_close_on_more) {
  const float first = sum_of_fractions<Space>();
  float in_order = 0;
  for (int i = 0; i < 100000; ++i) AddFraction{}(i, in_order);
  if (Space().concurrency() == 1) EXPECT_EQ(first, in_order);
  else EXPECT_NEAR(first, in_order, 0.1);
}

}  // namespace
