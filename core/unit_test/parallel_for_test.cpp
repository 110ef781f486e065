#include <climits>
#include <random>

#include "testing.hpp"

namespace {

using test::to_vector;

template <class Space, class... Properties>
std::vector<int> visits_of_range(int begin, int end, int chunk) {
  const Kokkos::View<int*, Space> visits("visits", end + 2);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space, Properties...>(begin, end, Kokkos::ChunkSize(chunk)),
      KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&visits(i), 1); });
  return to_vector(visits);
}

TEST_ON_SPACES(for_visits_each_index_once_under_every_schedule) {
  for (const int size : test::edge_sizes) {
    std::vector<int> expected(size + 5, 0);
    std::fill_n(expected.begin() + 3, size, 1);
    for (const int chunk : {-4, 0, 7}) {
      EXPECT_EQ((visits_of_range<Space>(3, 3 + size, chunk)), expected) << size;
      EXPECT_EQ(
          (visits_of_range<Space, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::LaunchBounds<48, 2>>(3, 3 + size, chunk)),
          expected)
          << size;
    }
  }
}

template <class Space, class Index>
void check_range_from(Index begin, int length) {
  const Kokkos::View<int*, Space> visits("visits", length);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>>(begin, Index(begin + length)),
      KOKKOS_LAMBDA(Index i) { Kokkos::atomic_add(&visits(i - begin), 1); });
  EXPECT_EQ(to_vector(visits), std::vector<int>(length, 1)) << +begin;
}

TEST_ON_SPACES(for_reaches_the_limits_of_its_index_type) {
  check_range_from<Space, int>(INT_MAX - 700, 700);
  check_range_from<Space, int>(INT_MIN, 700);
  check_range_from<Space, unsigned>(UINT_MAX - 700, 700);
  check_range_from<Space, signed char>(-128, 255);
  check_range_from<Space, std::int64_t>(INT64_MAX - 700, 700);
  check_range_from<Space, std::int64_t>((std::int64_t{1} << 31) - 350, 700);
}

TEST_ON_SPACES(for_runs_a_wide_range_in_full_though_the_body_takes_int) {
  const Kokkos::View<int*, Space> visits("visits", 8);
  const std::int64_t begin = (std::int64_t{1} << 31) - 4;
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space, std::int64_t>(begin, begin + 8),
      KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&visits(unsigned(i) % 8), 1); });
  EXPECT_EQ(to_vector(visits), std::vector<int>(8, 1));
}

struct Double {};
struct Negate {};

template <class Space, int padding = 1>
struct Steps {
  using execution_space = Space;
  Kokkos::View<int*, Space> values;
  int offsets[padding]{};

  KOKKOS_FUNCTION void operator()(int i) const { values(i) = i + offsets[padding - 1]; }
  KOKKOS_FUNCTION void operator()(Double, int i) const { values(i) *= 2; }
  KOKKOS_FUNCTION void operator()(const Negate&, const int& i) const { values(i) = -values(i); }
};

TEST_ON_SPACES(for_over_a_count_takes_the_space_from_the_functor) {
  const Steps<Space> steps{Kokkos::View<int*, Space>("values", 3)};
  Kokkos::parallel_for("count", 3, steps);
  EXPECT_EQ(to_vector(steps.values), (std::vector{0, 1, 2}));
}

TEST_ON_SPACES(for_passes_the_work_tag) {
  const Steps<Space> steps{Kokkos::View<int*, Space>("values", 3)};
  Kokkos::parallel_for("count", 3, steps);
  Kokkos::parallel_for(Kokkos::RangePolicy<Double, Space>(1, 3), steps);
  Kokkos::parallel_for(Kokkos::Experimental::require(Kokkos::RangePolicy<Space, Negate>(2, 3),
                                                     Kokkos::Experimental::WorkItemProperty::HintLightWeight),
                       steps);
  EXPECT_EQ(to_vector(steps.values), (std::vector{0, 2, -4}));
}

TEST_ON_SPACES(for_takes_a_functor_too_large_for_kernel_parameters) {
  Steps<Space, 10000> steps{Kokkos::View<int*, Space>("values", 2)};
  steps.offsets[9999] = 40;
  Kokkos::parallel_for(2, steps);
  steps.offsets[9999] = 0;  // The kernel has its own copy by now.
  EXPECT_EQ(to_vector(steps.values), (std::vector{40, 41}));
}

// Counts visits at the row-major offset of each point, and strays in the last slot.
template <class Space, int rank>
struct CountPoints {
  Kokkos::View<int*, Space> visits;
  Kokkos::Array<std::int64_t, rank> lower, upper;

  template <class... Indices>
  KOKKOS_FUNCTION void operator()(Indices... indices) const {
    const std::int64_t at[] = {indices...};
    std::int64_t offset = 0;
    bool is_inside = true;
    for (int r = 0; r < rank; ++r) {
      is_inside = is_inside && at[r] >= lower[r] && at[r] < upper[r];
      offset = offset * (upper[r] - lower[r]) + at[r] - lower[r];
    }
    Kokkos::atomic_add(&visits(is_inside ? std::size_t(offset) : visits.size() - 1), 1);
  }
};

template <class Space, class Rank, class... More>
void check_box(const Kokkos::Array<std::int64_t, Rank::rank>& lower,
               const Kokkos::Array<std::int64_t, Rank::rank>& upper,
               const Kokkos::Array<std::int64_t, Rank::rank>& tile) {
  std::size_t points = 1;
  for (int r = 0; r < Rank::rank; ++r) points *= std::size_t(upper[r] - lower[r]);
  const CountPoints<Space, Rank::rank> count{Kokkos::View<int*, Space>("visits", points + 1), lower, upper};
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Space, Rank, Kokkos::IndexType<int>, More...>(lower, upper, tile), count);
  std::vector<int> expected(points + 1, 1);
  expected.back() = 0;
  EXPECT_TRUE(to_vector(count.visits) == expected) << "rank " << Rank::rank << ", " << points << " points";
}

template <class Space, class Rank, class... More>
void check_random_boxes(int longest) {
  std::mt19937 random(Rank::rank);
  for (int trial = 0; trial < 24; ++trial) {
    Kokkos::Array<std::int64_t, Rank::rank> lower{}, upper{}, tile{};
    for (int r = 0; r < Rank::rank; ++r) {
      lower[r] = int(random() % 21) - 10;
      upper[r] = lower[r] + int(random() % longest) + (trial > 0);
      tile[r] = trial % 2 == 0 ? 0 : int(random() % (Rank::rank <= 3 ? 11 : 4)) - 1;
    }
    check_box<Space, Rank, More...>(lower, upper, tile);
  }
}

TEST_ON_SPACES(mdrange_visits_each_point_once_at_every_rank_order_and_tiling) {
  using Kokkos::Iterate;
  using Kokkos::Rank;
  check_random_boxes<Space, Rank<1>>(900);
  check_random_boxes<Space, Rank<2>>(200);
  check_random_boxes<Space, Rank<2, Iterate::Left, Iterate::Right>, Kokkos::Schedule<Kokkos::Dynamic>>(70);
  check_random_boxes<Space, Rank<3, Iterate::Right, Iterate::Left>>(30);
  check_random_boxes<Space, Rank<4, Iterate::Right, Iterate::Right>>(12);
  check_random_boxes<Space, Rank<5>>(8);
  check_random_boxes<Space, Rank<6, Iterate::Left, Iterate::Left>>(6);
  check_box<Space, Rank<3, Iterate::Right, Iterate::Left>>({1, 1, 1}, {200, 14, 9}, {});
  check_box<Space, Rank<3, Iterate::Left, Iterate::Left>>({0, 0, 0}, {131, 3, 2}, {});
  check_box<Space, Rank<2>>({INT_MAX - 40, INT_MIN}, {INT_MAX, INT_MIN + 40}, {});
}

// Large enough that a GPU's threads each take several points.
TEST_ON_DEVICES(for_covers_shapes_that_fill_the_device_many_times) {
  check_range_from<Space, int>(-5, 9000011);
  check_box<Space, Kokkos::Rank<2>>({1, 1}, {3001, 3012}, {});
  check_box<Space, Kokkos::Rank<2>>({0, 0}, {3, 3000017}, {});
  check_box<Space, Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Left>>({1, 1, 1}, {260, 199, 204}, {});
}

namespace deduction {
using HostThreads = Kokkos::DefaultHostExecutionSpace;
static_assert(std::is_same_v<decltype(Kokkos::RangePolicy(0, 4)), Kokkos::RangePolicy<>>);
static_assert(std::is_same_v<decltype(Kokkos::RangePolicy(HostThreads(), 0, 4))::execution_space, HostThreads>);
static_assert(std::is_same_v<decltype(Kokkos::MDRangePolicy({0, 0}, {4, 4})), Kokkos::MDRangePolicy<Kokkos::Rank<2>>>);
static_assert(std::is_same_v<decltype(Kokkos::MDRangePolicy(HostThreads(), {0, 0}, {4, 4}, {2, 2}))::execution_space,
                             HostThreads>);
static_assert(std::is_same_v<Kokkos::RangePolicy<Double, short, HostThreads>::index_type, short>);
}  // namespace deduction

TEST(policies, a_converted_range_keeps_its_settings) {
  const Kokkos::RangePolicy<Double> converted = Kokkos::RangePolicy<>(2, 9).set_chunk_size(3);
  EXPECT_EQ((std::vector<std::size_t>{converted.begin(), converted.end(), converted.chunk_size()}),
            (std::vector<std::size_t>{2, 9, 3}));
}

TEST(policies, a_hinted_range_keeps_its_bounds_and_has_no_tag) {
  const auto hinted = Kokkos::Experimental::prefer(Kokkos::RangePolicy<Kokkos::Experimental::StaticBatchSize<4>>(0, 7),
                                                   Kokkos::Experimental::DesiredOccupancy(33));
  static_assert(std::is_void_v<decltype(hinted)::work_tag>);
  EXPECT_EQ(hinted.end(), 7U);
}

TEST(policies, a_box_takes_bounds_of_mixed_types) {
  const std::size_t rows = 5;
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> box({0, 1}, {rows, rows + 1}, {2});
  EXPECT_TRUE(box.m_upper == (Kokkos::Array<std::int64_t, 2>{5, 6}));
}

TEST(policies, a_short_tile_is_padded_with_zeros) {
  const std::size_t rows = 5;
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> box({0, 1}, {rows, rows + 1}, {2});
  EXPECT_TRUE(box.m_tile == (Kokkos::Array<std::int64_t, 2>{2, 0}));
}

TEST_ON_SPACES(a_box_without_a_tile_shows_the_recommended_one) {
  const Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>> box({0, 0}, {100, 100});
  EXPECT_TRUE(box.m_tile == box.tile_size_recommended() && box.m_tile[0] * box.m_tile[1] == 100);
}

TEST_ON_SPACES(a_box_without_a_tile_imposes_none) {
  const Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>> box({0, 0}, {100, 100});
  EXPECT_EQ(box.template impl_shape<int>().tile[0], 0U);
}

using IntRange = Kokkos::RangePolicy<Kokkos::IndexType<int>>;
using WideBox = Kokkos::MDRangePolicy<Kokkos::Rank<2>, Kokkos::IndexType<std::int64_t>>;

TEST(policies_DeathTest, a_reversed_range_is_named) {
  EXPECT_DEATH(IntRange(70, 30), "Kokkos::RangePolicy bounds error.*70.*30");
}

TEST(policies_DeathTest, a_bound_too_wide_for_the_index_is_named) {
  EXPECT_DEATH(IntRange(0, 5000000000),
               "Kokkos::RangePolicy bound type error: an unsafe implicit conversion is performed.*5000000000");
}

TEST(policies_DeathTest, a_negative_count_is_named) {
  EXPECT_DEATH(Kokkos::parallel_for("countdown", -3, Steps<Kokkos::DefaultExecutionSpace>{}),
               "Kokkos::RangePolicy bounds error.*-3.*countdown");
}

TEST(policies_DeathTest, a_reversed_dimension_is_named) {
  EXPECT_DEATH(WideBox({0, 9}, {4, 8}), "MDRangePolicy bounds error.*9.*8.*dimension 1");
}

TEST(policies_DeathTest, too_large_a_tile_is_named) {
  EXPECT_DEATH(WideBox({0, 0}, {8, 8}, {1 << 20, 1 << 20}),
               "ExecSpace Error: MDRange tile dims exceed maximum number of threads per block.*1048576.*limit");
}

TEST(policies_DeathTest, a_box_of_too_many_points_is_named) {
  const std::int64_t side = std::int64_t{1} << 32;
  EXPECT_DEATH(WideBox({0, 0}, {side, side}), "Kokkos::MDRangePolicy.*4294967296.*overflow");
}

// Without a definition, an unoptimised build fails to link if anything binds a reference to it.
struct Sizes {
  static const int count = 5;
};

template <class Space>
struct CountsIterations {
  using execution_space = Space;
  KOKKOS_FUNCTION void operator()(int) const {}
  KOKKOS_FUNCTION void operator()(int, int& sum, bool = false) const { ++sum; }
};

TEST_ON_SPACES(counts_may_be_static_members_without_a_definition) {
  int sum = 0, total = 0;
  Kokkos::parallel_for(Sizes::count, CountsIterations<Space>{});
  Kokkos::parallel_reduce(Sizes::count, CountsIterations<Space>{}, sum);
  Kokkos::parallel_scan("scan", Sizes::count, CountsIterations<Space>{}, total);
  EXPECT_EQ(sum + total, 10);
  EXPECT_EQ(Kokkos::RangePolicy<Space>(0, Sizes::count).end(), 5);
  EXPECT_EQ(Kokkos::TeamPolicy<Space>(Sizes::count, 1).league_size(), 5);
}

}  // namespace
