// Seeded properties of the GPU's plans. The kernels' own walks follow each plan, thread by thread.
#include "testing.hpp"

#if defined(GRANUM_ENABLE_SIMULATED_GPU)
#include <algorithm>
#include <climits>
#include <random>

#include "../../src/gpu/planner.hpp"

namespace planner_tests {

namespace detail = granum::detail;
using detail::DeviceLimits;
using detail::Grid;
using detail::Purpose;

constexpr std::size_t KiB = 1024, MiB = KiB * KiB, GiB = KiB * MiB;

struct Card {
  const char* name;
  DeviceLimits limits;
};

const Card cards[] = {
    {"volta", {32, 80, 2048, 32, 96 * KiB, 96 * KiB, 48 * KiB, 0, 6 * MiB, 16 * GiB}},
    {"ampere", {32, 108, 2048, 32, 164 * KiB, 163 * KiB, 48 * KiB, KiB, 40 * MiB, 40 * GiB}},
    {"hopper", {32, 132, 2048, 32, 228 * KiB, 227 * KiB, 48 * KiB, KiB, 50 * MiB, 80 * GiB}},
    {"consumer", {32, 24, 1536, 24, 100 * KiB, 99 * KiB, 48 * KiB, KiB, 24 * MiB, 8 * GiB}},
    {"warps_of_64", {64, 304, 2048, 32, 64 * KiB, 64 * KiB, 64 * KiB, 0, 4 * MiB, 192 * GiB, UINT32_MAX}}};

// A kernel and a launch on a card, drawn from a seed.
class Case {
 public:
  Case(const Card& card, unsigned seed) : device(card.limits), random_(seed) {
    // A slice of the card fills with shapes that are small enough to follow.
    if (seed % 4 != 0) device.multiprocessors = unsigned(up_to(2));
    kernel.max_threads = one_of({1024U, 1024U, 896U, 512U, 256U, 96U});
    kernel.block = std::min(std::bit_floor(kernel.max_threads), one_of({128U, 256U, 512U}));
    kernel.resident_threads = std::max(device.threads_per_multiprocessor / unsigned(up_to(8)), kernel.block);
    kernel.static_shared = one_of({0U, 256U, 4096U});
    launch.occupancy_percent = one_of({100U, 100U, 100U, 30U, 0U});
    if (up_to(3) > 1) return;
    purpose = Purpose::reduction;
    values.value_bytes = 8 * (up_to(180) | 1);
    if (seed % 3 == 0) values.shared_pitch = values.value_bytes;
    if (seed % 3 == 1) values.global_pitch = values.value_bytes;
  }

  // From one on, and as often near the bottom as near the top.
  std::uint64_t up_to(std::uint64_t most) {
    const int bits = int(random_() % unsigned(std::bit_width(most))) + 1;
    return 1 + random_() % std::min(most, std::uint64_t{1} << bits);
  }
  unsigned one_of(std::initializer_list<unsigned> choices) { return choices.begin()[random_() % choices.size()]; }

  detail::BoxBounds box(int rank, std::uint64_t most_points) {
    detail::BoxBounds bounds{rank, {}, {}, {}, false};
    const bool has_tile = up_to(4) == 4;
    for (int r = 0, first = int(random_() % unsigned(rank)); r < rank; ++r) {
      const int d = (first + r) % rank;
      bounds.lower[d] = up_to(100) - 50;
      bounds.extent[d] = r + 1 < rank ? up_to(std::min<std::uint64_t>(most_points, 700)) : up_to(most_points);
      bounds.tile[d] = has_tile ? up_to(32) : 0;
      most_points /= bounds.extent[d];
    }
    if (random_() % 20 == 0) bounds.extent[0] = 0;
    return bounds;
  }

  detail::League league(std::uint64_t most_teams) {
    detail::League wanted;
    wanted.size = int(up_to(most_teams)) - 1;
    wanted.vector_length = int(std::bit_floor(up_to(device.warp_size)));
    wanted.scratch[0] = {.per_team = up_to(20000) - 1, .per_thread = up_to(300) - 1};
    wanted.scratch[1].per_team = one_of({0U, 1000U, 20U << 20});
    values.shared_pitch = 0;  // A team's shared memory is its scratch.
    if (up_to(2) == 1) wanted.team_size = int(up_to(unsigned(planner().team_limits(wanted).largest)));
    return wanted;
  }

  detail::Planner planner() const { return {device, kernel, launch, purpose, values}; }

  testing::AssertionResult fits(const Grid& grid) const {
    const std::uint64_t threads = grid.block_threads();
    if (threads > 0 && threads <= kernel.max_threads && grid.blocks <= INT_MAX &&
        threads * grid.blocks <= device.threads_per_grid &&
        grid.shared_bytes + kernel.static_shared <= device.shared_per_block &&
        grid.shared_bytes >= threads * values.shared_pitch)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << grid.blocks << " blocks of " << threads << " with " << grid.shared_bytes
                                       << " bytes";
  }

  DeviceLimits device;
  detail::KernelLimits kernel{};
  detail::Launch launch;
  Purpose purpose = Purpose::loop;
  detail::Accumulators values;

 private:
  std::mt19937_64 random_;
};

// Calls `run` as the first `width` threads of each block.
template <class Run>
void as_each_thread(const Grid& grid, unsigned width, const Run& run) {
  detail::gpu::SimulatedThread thread{{}, {}, {grid.width, grid.height, 1}, {grid.blocks, 1, 1}, nullptr};
  detail::gpu::simulated_thread = &thread;
  for (thread.block.x = 0; thread.block.x < grid.blocks; ++thread.block.x)
    for (thread.thread.x = 0; thread.thread.x < width; ++thread.thread.x) run();
  detail::gpu::simulated_thread = nullptr;
}

template <int rank, class Plan>
bool covers_once(const detail::BoxBounds& box, const detail::Planned<Plan>& planned) {
  const detail::Walk<detail::Box<long, rank>> walk{planned.walk};
  std::vector<unsigned char> visits(box.points());
  bool stays_inside = true;
  as_each_thread(planned.grid, planned.grid.width, [&] {
    walk.template over<false>([&](auto... indices) {
      std::uint64_t flat = 0;
      int d = 0;
      for (const long index : {indices...}) {
        const std::uint64_t offset = std::uint64_t(index) - box.lower[d];
        stays_inside = stays_inside && offset < box.extent[d];
        flat = flat * box.extent[d++] + offset;
      }
      if (stays_inside) ++visits[flat];
    });
  });
  return stays_inside && std::ranges::all_of(visits, [](int count) { return count == 1; });
}

template <int rank>
void expect_boxes_covered(const Card& card) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    Case drawn(card, 100 * rank + seed);
    const detail::BoxBounds box = drawn.box(rank, 150'000);
    EXPECT_TRUE(covers_once<rank>(box, drawn.planner().box(box))) << "rank " << rank << ", seed " << seed;
  }
}

class planner : public testing::TestWithParam<Card> {};

TEST_P(planner, a_range_is_covered_exactly_once) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    Case drawn(GetParam(), seed);
    drawn.launch.batch = drawn.one_of({1U, 1U, 3U});
    const detail::BoxBounds range = drawn.box(1, 300'000);
    EXPECT_TRUE(covers_once<1>(range, drawn.planner().range(range))) << "seed " << seed;
  }
}

TEST_P(planner, a_box_of_any_rank_is_covered_exactly_once) {
  expect_boxes_covered<2>(GetParam());
  expect_boxes_covered<3>(GetParam());
  expect_boxes_covered<4>(GetParam());
  expect_boxes_covered<5>(GetParam());
  expect_boxes_covered<6>(GetParam());
}

TEST_P(planner, a_league_is_covered_exactly_once) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Case drawn(GetParam(), seed);
    const detail::League league = drawn.league(5000);
    const auto [grid, plan] = drawn.planner().league(league);
    // Without scratch, the walk needs no barrier between a block's teams.
    const detail::Walk<detail::League> walk{{plan.size, 0, 0, 0, nullptr}};
    std::vector<int> visits(std::size_t(league.size));
    as_each_thread(grid, 1, [&] { walk.over<false>([&](const auto& team) { ++visits.at(team.league_rank()); }); });
    EXPECT_EQ(std::ranges::count(visits, 1), league.size) << "seed " << seed;
  }
}

TEST_P(planner, the_spans_of_a_scan_reach_its_end_in_the_last_block) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    Case drawn(GetParam(), seed);
    drawn.kernel.max_threads = 256;
    const detail::BoxBounds range = drawn.box(1, std::uint64_t{1} << 40);
    const auto [grid, plan] = drawn.planner().scan(range, 256, drawn.one_of({1U, 2U, 8U}));
    const std::uint64_t per_block = plan.span * (256 / drawn.device.warp_size);
    EXPECT_EQ(grid.blocks - 1, (std::max<std::uint64_t>(range.extent[0], 1) - 1) / per_block) << "seed " << seed;
  }
}

TEST_P(planner, a_range_too_long_to_follow_has_rounds_that_add_up) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    Case drawn(GetParam(), seed);
    const detail::BoxBounds range = drawn.box(1, std::uint64_t{1} << 50);
    const auto [grid, plan] = drawn.planner().range(range);
    EXPECT_EQ(plan.rounds.each * grid.blocks * grid.width + plan.rounds.extra, range.extent[0]) << "seed " << seed;
  }
}

TEST_P(planner, a_box_of_any_size_fits_the_limits) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Case drawn(GetParam(), seed);
    const detail::BoxBounds box = drawn.box(1 + int(drawn.up_to(32) % 6), std::uint64_t{1} << 45);
    const detail::Planner planning = drawn.planner();
    EXPECT_TRUE(drawn.fits(box.rank == 1 ? planning.range(box).grid : planning.box(box).grid)) << "seed " << seed;
  }
}

TEST_P(planner, a_league_of_any_size_fits_the_limits) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Case drawn(GetParam(), seed);
    const detail::League league = drawn.league(INT_MAX);
    EXPECT_TRUE(drawn.fits(drawn.planner().league(league).grid)) << "seed " << seed;
  }
}

TEST_P(planner, the_largest_team_is_accepted) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    Case drawn(GetParam(), seed);
    detail::League league = drawn.league(1000);
    league.team_size = drawn.planner().team_limits(league).largest;
    league.size = std::max(league.size, 1);  // An empty league has no team.
    EXPECT_EQ(int(drawn.planner().league(league).grid.height), league.team_size) << "seed " << seed;
  }
}

TEST_P(planner, an_empty_reduction_has_one_thread) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Case drawn(GetParam(), seed);
    drawn.purpose = Purpose::reduction;
    detail::BoxBounds box = drawn.box(2 + int(seed % 5), 1000);
    box.extent[0] = 0;
    detail::League league = drawn.league(1000);
    league.size = 0;
    const detail::Planner planning = drawn.planner();
    for (const Grid& grid : {planning.range(box).grid, planning.box(box).grid, planning.league(league).grid})
      EXPECT_EQ(grid.blocks * grid.block_threads(), 1U) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(on, planner, testing::ValuesIn(cards), [](const auto& test) { return test.param.name; });

}  // namespace planner_tests
#endif
