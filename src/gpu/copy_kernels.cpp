// Copies and fills on a GPU, compiled once for each word size.
#include <granum/backend/gpu/plans.hpp>
#include <granum/base/integers.hpp>

#include <algorithm>
#include <climits>
#include <cstring>
#include <utility>

#include "gpu_queue.hpp"

namespace granum::detail {

namespace {

constexpr unsigned copy_block = 256, words_per_thread = 4, tile_edge = 32;

// Moves in one instruction.
struct alignas(16) QuadWord {
  std::uint32_t parts[4];
};

struct DeviceCopy {
  char* to;
  const char* from;
  std::uint64_t count;  // of words, or of tiles for a transpose
  int rank;
  Divisor extent[CopyLoops::capacity];
  std::size_t to_stride[CopyLoops::capacity], from_stride[CopyLoops::capacity];
};

struct Place {
  std::size_t to, from;
  std::size_t index[2];  // in the two innermost loops
};

template <class Number>
GRANUM_DEVICE_FUNCTION Place place_of(const DeviceCopy& copy, Number flat) {
  Place place{};
  GRANUM_UNROLL
  for (int r = 0; r < CopyLoops::capacity; ++r) {
    const bool is_last = r + 1 >= copy.rank;
    const Number i = is_last ? flat : copy.extent[r].take_digit(flat);
    if (r < 2) place.index[r] = i;
    place.to += i * copy.to_stride[r];
    place.from += i * copy.from_stride[r];
    if (is_last) break;
  }
  return place;
}

template <class Number>
GRANUM_DEVICE_FUNCTION Number own_word(unsigned k) {
  return (Number(gpu::block_index().x) * words_per_thread + k) * copy_block + gpu::thread_index().x;
}

template <class Word, class Number>
GRANUM_KERNEL(copy_block, 0)
copy_kernel(GRANUM_PARAMETER(DeviceCopy) copy) {
  Word words[words_per_thread];
  std::size_t targets[words_per_thread];
  // All loads before any store, so that they are in flight together.
  GRANUM_UNROLL
  for (unsigned k = 0; k < words_per_thread; ++k) {
    const Place place = place_of(copy, lesser(own_word<Number>(k), Number(copy.count - 1)));
    targets[k] = place.to;
    words[k] = *reinterpret_cast<const Word*>(copy.from + place.from);
  }
  GRANUM_UNROLL
  for (unsigned k = 0; k < words_per_thread; ++k)
    if (own_word<Number>(k) < copy.count) *reinterpret_cast<Word*>(copy.to + targets[k]) = words[k];
}

template <class Word, class Number>
GRANUM_KERNEL(copy_block, 0)
fill_kernel(GRANUM_PARAMETER(DeviceCopy) copy, GRANUM_PARAMETER(FillPattern) pattern,
            GRANUM_PARAMETER(unsigned) phases) {
  GRANUM_NO_UNROLL
  for (unsigned k = 0; k < words_per_thread && own_word<Number>(k) < copy.count; ++k) {
    const Place place = place_of(copy, own_word<Number>(k));
    *reinterpret_cast<Word*>(copy.to + place.to) =
        reinterpret_cast<const Word*>(pattern.bytes)[place.index[0] & (phases - 1)];
  }
}

struct TileEdges {
  std::size_t extent[2], to_stride[2], from_stride[2];
};

// `tiles` loops over tiles. Each is read along one edge and written along the other, so both sides coalesce.
template <class Word>
GRANUM_KERNEL(copy_block, 0)
transpose_kernel(GRANUM_PARAMETER(DeviceCopy) tiles, GRANUM_PARAMETER(TileEdges) edges) {
  GRANUM_SHARED Word tile[tile_edge][tile_edge + 1];
  const Place place = place_of(tiles, gpu::block_index().x);
  const std::size_t width = edges.extent[0] - place.index[0] * tile_edge,
                    height = edges.extent[1] - place.index[1] * tile_edge;
  const unsigned along = gpu::thread_index().x % tile_edge, first = gpu::thread_index().x / tile_edge;
  constexpr unsigned step = copy_block / tile_edge;
  GRANUM_UNROLL
  for (unsigned k = 0; k < tile_edge; k += step)
    if (const unsigned i = first + k; i < width && along < height)
      tile[i][along] = *reinterpret_cast<const Word*>(tiles.from + place.from + i * edges.from_stride[0] +
                                                      along * edges.from_stride[1]);
  gpu::sync_block();
  GRANUM_UNROLL
  for (unsigned k = 0; k < tile_edge; k += step)
    if (const unsigned j = first + k; j < height && along < width)
      *reinterpret_cast<Word*>(tiles.to + place.to + along * edges.to_stride[0] + j * edges.to_stride[1]) =
          tile[along][j];
}

DeviceCopy device_copy(const CopyPlan& plan) {
  DeviceCopy copy{plan.to, plan.from, plan.iterations(), plan.loops.rank, {}, {}, {}};
  for (int r = 0; r < plan.loops.rank; ++r) {
    copy.extent[r] = Divisor(plan.loops.extent[r]);
    copy.to_stride[r] = plan.loops.to_stride[r];
    copy.from_stride[r] = plan.loops.from_stride[r];
  }
  return copy;
}

template <auto kernel, class... Arguments>
void launch_copy(std::uint64_t blocks, gpu::Stream stream, Arguments... arguments) {
  void* pointers[] = {&arguments...};
  const Grid grid{.blocks = unsigned(blocks), .width = copy_block};
  gpu::check(gpu::launch({gpu::handle_of<kernel>(), grid, pointers}, stream, false), "launching a copy");
}

template <class Word>
void transpose(CopyPlan plan, gpu::Stream stream) {
  CopyLoops& loops = plan.loops;
  const TileEdges edges{{loops.extent[0], loops.extent[1]},
                        {loops.to_stride[0], loops.to_stride[1]},
                        {loops.from_stride[0], loops.from_stride[1]}};
  for (int r = 0; r < 2; ++r) {
    loops.extent[r] = divide_up<std::size_t>(loops.extent[r], tile_edge);
    loops.to_stride[r] *= tile_edge;
    loops.from_stride[r] *= tile_edge;
  }
  launch_copy<transpose_kernel<Word>>(plan.iterations(), stream, device_copy(plan), edges);
}

template <class Word>
void run_words(CopyPlan plan, const FillPattern* pattern, gpu::Stream stream) {
  CopyLoops& loops = plan.loops;
  if (plan.is_transpose) {
    if (std::min(loops.extent[0], loops.extent[1]) >= tile_edge / 2) return transpose<Word>(plan, stream);
    // With the short edge innermost, a warp touches only a few runs on either side.
    if (loops.extent[1] < loops.extent[0])
      for (std::size_t* column : {loops.extent, loops.to_stride, loops.from_stride}) std::swap(column[0], column[1]);
  }
  const DeviceCopy copy = device_copy(plan);
  const std::uint64_t blocks = divide_up<std::uint64_t>(copy.count, std::uint64_t{copy_block} * words_per_thread);
  const bool is_huge = copy.count > INT_MAX;
  if (pattern == nullptr) {
    if (is_huge) return launch_copy<copy_kernel<Word, std::uint64_t>>(blocks, stream, copy);
    return launch_copy<copy_kernel<Word, unsigned>>(blocks, stream, copy);
  }
  const unsigned phases = plan.has_runs() ? sizeof(FillPattern::bytes) / sizeof(Word) : 1;
  if (is_huge) launch_copy<fill_kernel<Word, std::uint64_t>>(blocks, stream, copy, *pattern, phases);
  else launch_copy<fill_kernel<Word, unsigned>>(blocks, stream, copy, *pattern, phases);
}

void run_on_device(const CopyPlan& plan, const FillPattern* pattern, gpu::Stream stream) {
  switch (plan.word) {
    case 1: return run_words<std::uint8_t>(plan, pattern, stream);
    case 2: return run_words<std::uint16_t>(plan, pattern, stream);
    case 4: return run_words<std::uint32_t>(plan, pattern, stream);
    case 8: return run_words<std::uint64_t>(plan, pattern, stream);
    default: return run_words<QuadWord>(plan, pattern, stream);
  }
}

}  // namespace

void GpuQueue::copy(const CopyPlan& plan) {
  select();
  if (plan.is_single_run()) transfer(plan);
  else run_on_device(plan, nullptr, stream);
}

void GpuQueue::fill(const CopyPlan& plan, const FillPattern& pattern) {
  select();
  if (plan.is_single_run() && pattern.is_one_byte()) gpu::fill(plan.to, pattern.bytes[0], plan.bytes(), stream);
  else run_on_device(plan, &pattern, stream);
}

}  // namespace granum::detail
