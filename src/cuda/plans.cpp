// Chooses launch shapes from the device's properties and the kernel's occupancy.
#include <granum/backend/cuda/engine.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <bit>
#include <climits>

#include "cuda_queue.hpp"

namespace granum::detail {

namespace {

// Giving a thread several points saves on starting blocks and on finding indices, but coarsens the last wave. So it is
// done only as far as this many waves remain.
constexpr std::uint64_t least_waves = 8, least_heavy_waves = 64;

// Resident on a multiprocessor, which takes about 80 registers or more.
constexpr unsigned heavy_kernel_threads = 768;

std::uint64_t blocks_per_multiprocessor(const cudaDeviceProp& device, const KernelInfo& kernel, unsigned threads,
                                        std::size_t shared) {
  if (threads > kernel.max_threads || shared > device.sharedMemPerBlockOptin - kernel.static_shared) return 0;
  const std::size_t by_shared =
      device.sharedMemPerMultiprocessor / (shared + kernel.static_shared + device.reservedSharedMemPerBlock + 128);
  const std::size_t by_threads = kernel.resident_threads / round_up(threads, warp_size);
  return std::clamp<std::size_t>(std::min(by_shared, by_threads), 1, std::size_t(device.maxBlocksPerMultiProcessor));
}

// `count` pieces of about `wanted` each, as equal as can be.
std::uint64_t even_piece(std::uint64_t count, std::uint64_t wanted) {
  return divide_up(count, std::max<std::uint64_t>((count + wanted / 2) / wanted, 1));
}

unsigned lanes_of(const League& league) { return unsigned(std::max(league.vector_length, 1)); }

}  // namespace

Divisor::Divisor(std::uint64_t divisor) : value(divisor) {
  if (divisor > INT_MAX) return;
  shift = unsigned(std::bit_width(divisor - 1));
  magic = unsigned((((std::uint64_t{1} << shift) - divisor) << 32) / divisor + 1);
}

std::uint64_t CudaRun::resident_blocks() const {
  const cudaDeviceProp& device = queue_.properties;
  const unsigned threads = grid_.block_threads();
  const std::uint64_t possible = blocks_per_multiprocessor(device, kernel_, threads, grid_.shared_bytes),
                      desired = device.maxThreadsPerMultiProcessor * launch_.occupancy_percent / 100 / threads,
                      blocks = std::max<std::uint64_t>(std::min(possible, desired), 1) * device.multiProcessorCount;
  if (values_.global_pitch == 0) return blocks;
  // Accumulators in device memory should stay well within it, and those in constant use within reach of the cache.
  const std::size_t block_bytes = values_.global_pitch * grid_.block_threads();
  const std::uint64_t cached =
      values_.is_local_until_joined
          ? blocks
          : std::max<std::uint64_t>(std::size_t(device.l2CacheSize) / block_bytes, device.multiProcessorCount);
  return std::clamp<std::uint64_t>(std::min(cached, device.totalGlobalMem / 64 / block_bytes), 1, blocks);
}

void CudaRun::choose_block() {
  grid_ = {0, kernel_.block, 1, 0};
  if (values_.global_pitch > 0) grid_.lanes = std::min(kernel_.block, 128U);
  if (values_.shared_pitch == 0) return;
  // As many threads as shared memory has room for.
  std::uint64_t most = 0;
  for (unsigned block = std::min(kernel_.block, 256U); block >= std::min(kernel_.block, warp_size); block /= 2) {
    const std::size_t shared = block * values_.shared_pitch;
    if (const std::uint64_t threads = block * blocks_per_multiprocessor(queue_.properties, kernel_, block, shared);
        threads > most) {
      most = threads;
      grid_ = {0, block, 1, shared};
    }
  }
}

Rounds CudaRun::deal(std::uint64_t items, unsigned least_each, unsigned most_each) {
  const std::uint64_t resident = resident_blocks(), multiprocessors = queue_.properties.multiProcessorCount;
  std::uint64_t blocks = divide_up<std::uint64_t>(items, grid_.lanes);
  if (purpose_ == Purpose::reduction) {
    // One block needs no second stage, which outweighs two items a thread.
    blocks = blocks <= 2 ? 1 : std::min(blocks, resident);
  } else {
    // Smaller blocks spread a short loop over the whole device.
    for (; blocks < multiprocessors && grid_.lanes > 2 * warp_size;
         blocks = divide_up<std::uint64_t>(items, grid_.lanes))
      grid_.lanes /= 2;
    const std::uint64_t each = std::clamp<std::uint64_t>(blocks / resident / least_waves, least_each, most_each);
    blocks = std::min<std::uint64_t>(divide_up(blocks, each), launch_.occupancy_percent < 100 ? resident : INT_MAX);
  }
  grid_.blocks = unsigned(blocks);
  const std::uint64_t threads = std::max<std::uint64_t>(blocks * grid_.lanes, 1);
  return {items / threads, items % threads};
}

void CudaRun::plan(const BoxBounds& range, RangePlan& plan) {
  choose_block();
  const std::uint64_t count = range.extent[0];
  plan = {launch_.batch > 1 ? deal(count, launch_.batch, launch_.batch) : deal(count, 1, 4), range.lower[0]};
}

void CudaRun::plan(const BoxBounds& box, BoxPlan& plan) {
  choose_block();
  const std::uint64_t points = box.points();
  if (points == 0) {
    plan.rounds = deal(0, 1, 1);
    return;
  }
  const int last = box.rank - 1;
  std::copy_n(box.lower, box.rank, plan.lower);
  std::copy_n(box.extent, box.rank, plan.extent);

  // A user's tile counts if it fills a warp. Otherwise short rows are taken whole, which wastes no lanes.
  std::uint64_t across = box.extent[0], down = 1, planes = 1;
  const std::uint64_t resident = resident_blocks() * grid_.lanes;
  const bool has_tile = box.tile[0] * box.tile[1] >= warp_size;
  if (has_tile) {
    across = std::min(box.tile[0], box.extent[0]);
    down = std::min(box.tile[1], box.extent[1]);
  } else if (box.rank > 2 && box.extent[0] >= 128) {
    // A tile of four planes uses whole sectors even of data in the opposite layout. A flat one is faster with the
    // layout, but only where columns are long and planes broad.
    if (box.rank == 3 && (points < 2 * least_waves * resident || box.extent[1] < 8)) planes = 4;
    const unsigned width = planes > 1 ? warp_size : 2 * warp_size;
    across = even_piece(box.extent[0], width);
    down = even_piece(box.extent[1], std::max<std::uint64_t>(grid_.lanes / width / planes, 1));
  }
  const std::uint64_t tiles_across = divide_up(box.extent[0], across), tiles_down = divide_up(box.extent[1], down);
  plan.across = Divisor(across);
  plan.tiles_across = Divisor(tiles_across);
  std::uint64_t plane = across * tiles_across;
  if (box.rank > 2) {
    plan.down = Divisor(down);
    plan.tiles_down = Divisor(tiles_down);
    plane *= down * tiles_down;
    for (int d = 2; d < last; ++d) {
      plan.middle[d - 2] = Divisor(box.extent[d]);
      plane *= box.extent[d];
    }
  }

  // Where a plane is smaller than a block, neighbouring threads take neighbouring planes, so that accesses coalesce.
  const std::uint64_t spread =
      box.rank == 2 && has_tile
          ? down
          : std::min(std::max(divide_up<std::uint64_t>(grid_.lanes, plane), planes), box.extent[last]);
  const std::uint64_t steps = divide_up(box.extent[last], spread);
  // A kernel of many registers does so much for each point that only the last wave matters.
  const bool is_heavy = purpose_ == Purpose::loop && kernel_.resident_threads <= heavy_kernel_threads;
  // A reduction's threads stay for all their items, so it only needs enough of them to come out even.
  const std::uint64_t waves = purpose_ == Purpose::reduction ? 4 : is_heavy ? least_heavy_waves : least_waves;
  const std::uint64_t affordable = points / resident / waves;
  // Once the device is full, a second point costs a light thread less than a second wave would.
  const std::uint64_t least = points > resident && !is_heavy ? 2 : 1;
  const std::uint64_t depth = divide_up(steps, divide_up(steps, std::clamp<std::uint64_t>(affordable, least, 8)));
  const std::uint64_t items = plane * spread * divide_up(steps, depth);
  plan.spread = Divisor(spread);
  plan.depth = unsigned(depth);
  plan.is_huge = items > INT_MAX || box.extent[last] > INT_MAX / 2;
  plan.rounds = deal(items, 1, depth < 4 && !is_heavy ? 2 : 1);
}

ScanPlan CudaRun::plan_scan(const BoxBounds& range, unsigned block, unsigned rows, bool wanted_on_host) {
  grid_ = {0, block, 1, 0};
  const std::uint64_t count = range.extent[0], warps_each = block / warp_size;
  const std::uint64_t span = round_up<std::uint64_t>(
      std::max<std::uint64_t>(divide_up(count, resident_blocks() * warps_each), 1), std::uint64_t{rows} * warp_size);
  grid_.blocks = unsigned(std::max<std::uint64_t>(divide_up(count, span * warps_each), 1));
  char* const sums = partials(grid_.blocks * (1 + warps_each));
  return {range.lower[0], count, span, sums, sums + grid_.blocks * values_.value_bytes, mailbox(wanted_on_host)};
}

TeamLimits cuda_team_limits(const Queue& queue, const KernelInfo& kernel, const League& league) {
  const cudaDeviceProp& device = as_cuda(queue).properties;
  const unsigned lanes = lanes_of(league);
  const auto resident_teams = [&](unsigned size) {
    return blocks_per_multiprocessor(device, kernel, size * lanes, league.scratch_bytes(0, int(size)));
  };

  // Whole warps where possible.
  const unsigned per_warp = warp_size / lanes;
  unsigned largest = kernel.max_threads / lanes;
  while (largest > 0 && resident_teams(largest) == 0)
    largest = largest > per_warp ? (largest - 1) / per_warp * per_warp : largest - 1;
  if (largest == 0) return {0, 0};

  // Small teams wait least at their barriers. A larger one is taken only if it puts more threads to work.
  const auto at_work = [&](unsigned size) {
    return size * std::min<std::uint64_t>(resident_teams(size) * device.multiProcessorCount,
                                          league.size > 0 ? league.size : INT_MAX);
  };
  unsigned best = std::bit_floor(std::min(largest, 4 * per_warp));
  for (unsigned size = 2 * best; size <= std::min(largest, 16 * per_warp); size *= 2)
    if (at_work(size) > at_work(best)) best = size;
  return {int(largest), int(best)};
}

void CudaRun::plan(const League& league, LeaguePlan& plan) {
  const cudaDeviceProp& device = queue_.properties;
  const unsigned lanes = lanes_of(league);
  const int size =
      league.team_size > 0 ? league.team_size : std::max(cuda_team_limits(queue_, kernel_, league).recommended, 1);
  check_device_team(launch_.label, league, size, int(kernel_.max_threads),
                    device.sharedMemPerBlockOptin - kernel_.static_shared);
  plan = {unsigned(league.size), league.scratch_bytes(0, size), league.scratch_bytes(1, size), 0, nullptr};

  grid_ = {plan.size, lanes, unsigned(size), plan.near_bytes};
  std::uint64_t blocks = plan.size;
  // A reduction has a partial result for each block; a few waves of them still even out unequal teams.
  if (purpose_ == Purpose::reduction)
    blocks = std::clamp<std::uint64_t>(blocks, 1, resident_blocks() * (values_.global_pitch > 0 ? 1 : 4));
  if (launch_.occupancy_percent < 100) blocks = std::min(blocks, resident_blocks());
  if (plan.far_bytes > 0 && plan.size > 0) {
    plan.far_pitch = round_up<std::size_t>(std::min(plan.far_bytes, SIZE_MAX / 2), 256);
    blocks =
        std::min({blocks, resident_blocks(), std::max<std::uint64_t>(device.totalGlobalMem / 16 / plan.far_pitch, 1)});
    plan.far = reserve(queue_.scratch, blocks * plan.far_pitch, "Kokkos::team_scratch");
  }
  grid_.blocks = unsigned(blocks);
}

}  // namespace granum::detail
