// The planner's constants. They were chosen on Hopper, and each names the benchmark that moves most with it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace granum::detail::gpu_tuning {

// ---- Blocks

// The largest that are tried, and the smallest that occupancy may ask for. `triad`, `dot`, `heavy`.
inline constexpr unsigned loop_block = 256, reduction_block = 512, least_block = 128;
// A loop too short to fill the device gets blocks down to this many warps. `heavy<2>`.
inline constexpr unsigned least_warps_in_short_loop = 2;
// With accumulators in shared memory, and in device memory. `column_sums`.
inline constexpr unsigned shared_accumulator_block = 256, global_accumulator_block = 128;
// A reduction of up to this many blocks runs as one, which needs no second stage. `dot`.
inline constexpr std::uint64_t blocks_merged_in_reduction = 2;

// ---- Work for each thread. More saves on starting blocks and on finding indices, but coarsens the last wave, so it is
// given only as far as this many waves remain.

// `triad`, `stencil_3d`.
inline constexpr std::uint64_t least_waves = 8;
// A reduction's threads stay for all their items, so it only needs enough of them to come out even. `sum_3d`.
inline constexpr std::uint64_t least_reduction_waves = 4;
// A kernel is heavy if its registers, about 80 or more, leave only so many threads on a multiprocessor. It does so much
// for each point that only the last wave matters. `riemann_solver`.
inline constexpr unsigned heavy_kernel_threads = 768;
inline constexpr std::uint64_t least_heavy_waves = 64;
// `triad<float>`.
inline constexpr unsigned most_iterations = 4;
// Points in a box's column. A light thread takes two columns that are shorter than `short_column`. `scale_blocks`.
inline constexpr std::uint64_t longest_column = 8, short_column = 4;

// ---- Tiles

// Shorter rows are taken whole, which wastes no lanes. `stencil_3d`.
inline constexpr std::uint64_t least_tiled_row = 128;
// A tile of four planes uses whole sectors even of data in the opposite layout. A flat one is faster with the layout,
// but only where columns are long and planes have this many rows. `stencil_3d<Right, Left>`.
inline constexpr std::uint64_t deep_tile_planes = 4, least_rows_for_flat_tile = 8;
inline constexpr unsigned deep_tile_width = 32, flat_tile_width = 64;

// ---- Teams

// The threads of a recommended team. Small teams wait least at their barriers. `team_gemv`, `team_rows`.
inline constexpr unsigned least_team_threads = 128, most_team_threads = 512;
// A reduction has a partial result for each block; a few waves of them still even out unequal teams. `team_sum`.
inline constexpr std::uint64_t team_reduction_waves = 4;

// ---- Bounds on memory, which no benchmark reaches

inline constexpr std::size_t memory_over_accumulators = 64, memory_over_scratch = 16;

}  // namespace granum::detail::gpu_tuning
