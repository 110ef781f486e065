#include "planner.hpp"

#include <granum/backend/device_limits.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <bit>
#include <climits>

#include "tuning.hpp"

namespace granum::detail {

namespace {

// `count` pieces of about `wanted` each, as equal as can be.
std::uint64_t even_piece(std::uint64_t count, std::uint64_t wanted) {
  return divide_up(count, std::max<std::uint64_t>((count + wanted / 2) / wanted, 1));
}

unsigned vector_length_of(const League& league) { return unsigned(std::max(league.vector_length, 1)); }

}  // namespace

Divisor::Divisor(std::uint64_t divisor) : value(divisor) {
  if (divisor > INT_MAX) return;
  shift = unsigned(std::bit_width(divisor - 1));
  magic = unsigned((((std::uint64_t{1} << shift) - divisor) << 32) / divisor + 1);
}

// ---- What fits on the device

// Zero if such a block cannot be launched.
std::uint64_t Planner::blocks_per_multiprocessor(unsigned threads, std::size_t shared) const {
  if (threads > kernel_.max_threads || shared > device_.shared_per_block - kernel_.static_shared) return 0;
  constexpr std::size_t allocation_unit = 128;
  const std::size_t shared_each = shared + kernel_.static_shared + device_.reserved_shared_per_block + allocation_unit;
  const std::size_t by_shared = device_.shared_per_multiprocessor / shared_each;
  const std::size_t by_threads = kernel_.resident_threads / round_up(threads, device_.warp_size);
  return std::clamp<std::size_t>(std::min(by_shared, by_threads), 1, device_.blocks_per_multiprocessor);
}

// One wave: the blocks of this size that run at once.
std::uint64_t Planner::resident_blocks(const Grid& grid) const {
  const unsigned threads = grid.block_threads();
  const std::uint64_t possible = blocks_per_multiprocessor(threads, grid.shared_bytes);
  const std::uint64_t desired = device_.threads_per_multiprocessor * launch_.occupancy_percent / 100 / threads;
  const std::uint64_t blocks = std::max<std::uint64_t>(std::min(possible, desired), 1) * device_.multiprocessors;
  if (values_.global_pitch == 0) return blocks;

  // Accumulators in device memory should stay well within it, and those in constant use within reach of the cache.
  const std::size_t block_bytes = values_.global_pitch * threads;
  const std::uint64_t in_memory = device_.memory_bytes / gpu_tuning::memory_over_accumulators / block_bytes;
  const std::uint64_t in_cache = std::max<std::uint64_t>(device_.cache_bytes / block_bytes, device_.multiprocessors);
  const std::uint64_t affordable = values_.is_local_until_joined ? in_memory : std::min(in_memory, in_cache);
  return std::clamp<std::uint64_t>(affordable, 1, blocks);
}

std::uint64_t Planner::most_blocks(const Grid& grid) const {
  return std::min<std::uint64_t>(device_.threads_per_grid / grid.block_threads(), INT_MAX);
}

// ---- Ranges

// The block for a loop that fills the device.
Grid Planner::first_block() const {
  Grid grid{.width = kernel_.block};
  if (values_.global_pitch > 0) grid.width = std::min(kernel_.block, gpu_tuning::global_accumulator_block);
  if (values_.shared_pitch == 0) return grid;

  // As many threads as shared memory has room for. A warp of 64 may be too many for a single block.
  std::uint64_t most_threads = 0;
  const unsigned largest = std::min(kernel_.block, gpu_tuning::shared_accumulator_block);
  for (unsigned block = largest; block > 0 && (block >= device_.warp_size || most_threads == 0); block /= 2) {
    const std::size_t shared = block * values_.shared_pitch;
    const std::uint64_t threads = block * blocks_per_multiprocessor(block, shared);
    if (threads <= most_threads) continue;
    most_threads = threads;
    grid = {.width = block, .shared_bytes = shared};
  }
  return grid;
}

// Chooses the number of blocks, and may make them smaller.
Rounds Planner::partition(Grid& grid, std::uint64_t items, unsigned least_each, unsigned most_each) const {
  const std::uint64_t wave = resident_blocks(grid);
  const auto blocks_for_one_each = [&] { return divide_up<std::uint64_t>(items, grid.width); };
  std::uint64_t blocks = blocks_for_one_each();
  if (purpose_ == Purpose::reduction) {
    grid.width = partial_results(items, grid.width);
    blocks = blocks <= gpu_tuning::blocks_merged_in_reduction ? 1 : std::min(blocks, wave);
  } else {
    // Smaller blocks spread a short loop over the whole device.
    while (blocks < device_.multiprocessors && grid.width > gpu_tuning::least_warps_in_short_loop * device_.warp_size) {
      grid.width /= 2;
      blocks = blocks_for_one_each();
    }
    const auto each = std::clamp<std::uint64_t>(blocks / wave / gpu_tuning::least_waves, least_each, most_each);
    blocks = std::min(divide_up(blocks, each), launch_.occupancy_percent < 100 ? wave : most_blocks(grid));
  }
  grid.blocks = unsigned(blocks);
  const std::uint64_t threads = std::max<std::uint64_t>(blocks * grid.width, 1);
  return {.each = items / threads, .extra = items % threads};
}

Planned<RangePlan> Planner::range(const BoxBounds& range) const {
  Grid grid = first_block();
  const unsigned batch = launch_.batch;
  const Rounds rounds = partition(grid, range.extent[0], batch, batch > 1 ? batch : gpu_tuning::most_iterations);
  return {grid, {.rounds = rounds, .lower = range.lower[0]}};
}

Planned<ScanPlan> Planner::scan(const BoxBounds& range, unsigned block, unsigned rows) const {
  Grid grid{.width = block};
  const std::uint64_t count = range.extent[0], warps_in_block = block / device_.warp_size;
  // One wave of warps shares the range, in whole batches.
  const std::uint64_t share = divide_up(count, resident_blocks(grid) * warps_in_block);
  const std::uint64_t span =
      round_up<std::uint64_t>(std::max<std::uint64_t>(share, 1), std::uint64_t{rows} * device_.warp_size);
  grid.blocks = unsigned(std::max<std::uint64_t>(divide_up(count, span * warps_in_block), 1));
  return {grid, {range.lower[0], count, span, nullptr, nullptr, nullptr}};
}

// ---- Boxes
//
// For 512 x 512 x 512 points and blocks of 256 threads on Hopper, a tile is 64 across and 4 down, so a block is one
// tile. There are 8 tiles across and 128 down. A plane is larger than a block, so the spread is 1, and each thread
// takes a column of 8 consecutive planes. That makes 512 x 512 x 64 items, one for each thread.

Planner::Tile Planner::choose_tile(const BoxBounds& box, const Grid& grid) const {
  // A user's tile counts if it fills a warp.
  if (box.tile[0] * box.tile[1] >= device_.warp_size)
    return {
        .across = std::min(box.tile[0], box.extent[0]), .down = std::min(box.tile[1], box.extent[1]), .is_users = true};
  if (box.rank == 2 || box.extent[0] < gpu_tuning::least_tiled_row) return {.across = box.extent[0]};

  const bool has_short_columns = box.points() < 2 * gpu_tuning::least_waves * resident_blocks(grid) * grid.width;
  const bool is_deep = box.rank == 3 && (has_short_columns || box.extent[1] < gpu_tuning::least_rows_for_flat_tile);
  const std::uint64_t planes = is_deep ? gpu_tuning::deep_tile_planes : 1;
  const unsigned width = is_deep ? gpu_tuning::deep_tile_width : gpu_tuning::flat_tile_width;
  const std::uint64_t rows = std::max<std::uint64_t>(grid.width / width / planes, 1);
  return {.across = even_piece(box.extent[0], width), .down = even_piece(box.extent[1], rows), .planes = planes};
}

bool Planner::is_heavy_loop() const {
  return purpose_ == Purpose::loop && kernel_.resident_threads <= gpu_tuning::heavy_kernel_threads;
}

// The points in a column, of `steps` along the last dimension.
std::uint64_t Planner::choose_depth(std::uint64_t points, std::uint64_t steps, const Grid& grid) const {
  const std::uint64_t wave = resident_blocks(grid) * grid.width;
  const std::uint64_t waves = purpose_ == Purpose::reduction ? gpu_tuning::least_reduction_waves
                              : is_heavy_loop()              ? gpu_tuning::least_heavy_waves
                                                             : gpu_tuning::least_waves;
  // Once the device is full, a second point costs a light thread less than a second wave would.
  const std::uint64_t least = points > wave && !is_heavy_loop() ? 2 : 1;
  const std::uint64_t wanted = std::clamp(points / wave / waves, least, gpu_tuning::longest_column);
  return divide_up(steps, divide_up(steps, wanted));  // Equal columns, and no more of them than that needs.
}

Planned<BoxPlan> Planner::box(const BoxBounds& box) const {
  Grid grid = first_block();
  BoxPlan plan{};
  const std::uint64_t points = box.points();
  if (points == 0) {
    plan.rounds = partition(grid, 0, 1, 1);
    return {grid, plan};
  }
  const int last = box.rank - 1;
  std::copy_n(box.lower, box.rank, plan.lower);
  std::copy_n(box.extent, box.rank, plan.extent);

  // A plane is everything but the last dimension, rounded up to whole tiles.
  const Tile tile = choose_tile(box, grid);
  plan.across = Divisor(tile.across);
  plan.tiles_across = Divisor(divide_up(box.extent[0], tile.across));
  std::uint64_t plane = tile.across * plan.tiles_across.value;
  if (box.rank > 2) {
    plan.down = Divisor(tile.down);
    plan.tiles_down = Divisor(divide_up(box.extent[1], tile.down));
    plane *= tile.down * plan.tiles_down.value;
  }
  for (int d = 2; d < last; ++d) {
    plan.middle[d - 2] = Divisor(box.extent[d]);
    plane *= box.extent[d];
  }

  // Where a plane is smaller than a block, neighbouring threads take neighbouring planes, so that accesses coalesce.
  const std::uint64_t planes_in_block = std::max(divide_up<std::uint64_t>(grid.width, plane), tile.planes);
  const std::uint64_t spread = box.rank == 2 && tile.is_users ? tile.down : std::min(planes_in_block, box.extent[last]);
  const std::uint64_t steps = divide_up(box.extent[last], spread), depth = choose_depth(points, steps, grid);
  const std::uint64_t items = plane * spread * divide_up(steps, depth);
  plan.spread = Divisor(spread);
  plan.depth = unsigned(depth);
  plan.is_huge = items > INT_MAX || box.extent[last] > INT_MAX / 2;
  plan.rounds = partition(grid, items, 1, depth < gpu_tuning::short_column && !is_heavy_loop() ? 2 : 1);
  return {grid, plan};
}

// ---- Leagues

TeamLimits Planner::team_limits(const League& league) const {
  const unsigned vector_length = vector_length_of(league);
  const auto resident_teams = [&](unsigned size) {
    return blocks_per_multiprocessor(size * vector_length, league.scratch_bytes(0, int(size)));
  };

  // Whole warps where possible.
  const unsigned per_warp = device_.warp_size / vector_length;
  unsigned largest = kernel_.max_threads / vector_length;
  while (largest > 0 && resident_teams(largest) == 0)
    largest = largest > per_warp ? (largest - 1) / per_warp * per_warp : largest - 1;
  if (largest == 0) return {0, 0};

  // A larger team is recommended only if it puts more threads to work.
  const std::uint64_t teams = league.size > 0 ? league.size : INT_MAX;
  const auto at_work = [&](unsigned size) {
    return size * std::min(resident_teams(size) * device_.multiprocessors, teams);
  };
  unsigned best = std::bit_floor(std::min(largest, gpu_tuning::least_team_threads / vector_length));
  for (unsigned size = 2 * best; size <= std::min(largest, gpu_tuning::most_team_threads / vector_length); size *= 2)
    if (at_work(size) > at_work(best)) best = size;
  return {.largest = int(largest), .recommended = int(best)};
}

// A team is a block. If there are fewer blocks than teams, each takes several in turn.
Planned<LeaguePlan> Planner::league(const League& league) const {
  const int size = league.team_size > 0 ? league.team_size : std::max(team_limits(league).recommended, 1);
  check_device_team(launch_.label, league, size, int(kernel_.max_threads),
                    device_.shared_per_block - kernel_.static_shared);
  LeaguePlan plan{unsigned(league.size), league.scratch_bytes(0, size), league.scratch_bytes(1, size), 0, nullptr};
  Grid grid{.width = vector_length_of(league), .height = unsigned(size), .shared_bytes = plan.near_bytes};

  const std::uint64_t wave = resident_blocks(grid);
  std::uint64_t blocks = std::min<std::uint64_t>(plan.size, most_blocks(grid));
  if (purpose_ == Purpose::reduction) {
    const std::uint64_t waves = values_.global_pitch > 0 ? 1 : gpu_tuning::team_reduction_waves;
    blocks = std::clamp<std::uint64_t>(blocks, 1, wave * waves);
    grid.width = partial_results(plan.size, grid.width);
    grid.height = partial_results(plan.size, grid.height);
  }
  if (launch_.occupancy_percent < 100) blocks = std::min(blocks, wave);
  if (plan.far_bytes > 0 && plan.size > 0) {
    plan.far_pitch = round_up<std::size_t>(std::min(plan.far_bytes, SIZE_MAX / 2), 256);
    const std::uint64_t affordable = device_.memory_bytes / gpu_tuning::memory_over_scratch / plan.far_pitch;
    blocks = std::min({blocks, wave, std::max<std::uint64_t>(affordable, 1)});
  }
  grid.blocks = unsigned(blocks);
  return {grid, plan};
}

}  // namespace granum::detail
