// How a shape is laid over a grid of threads. The host works these out in src/, and kernels follow them.
#pragma once

#include <granum/backend/shapes.hpp>
#include <granum/vendor/intrinsics.hpp>

#include <cstddef>
#include <cstdint>

namespace granum::detail {

struct Grid {
  unsigned blocks = 0;
  unsigned width = 1, height = 1;  // a block's x and y
  std::size_t shared_bytes = 0;

  unsigned block_threads() const { return width * height; }
};

// What a compiled kernel can do on the device.
struct KernelLimits {
  unsigned max_threads;       // in a block
  unsigned block;             // the size that fills the device best
  unsigned resident_threads;  // on a multiprocessor, with that block size and no dynamic shared memory
  std::size_t static_shared;
};

// A reduction's tail grows with the number of blocks, so it prefers large ones.
enum class Purpose { loop, reduction };

// How a reduction keeps each thread's value.
struct Accumulators {
  std::size_t value_bytes = 0;
  std::size_t shared_pitch = 0, global_pitch = 0;  // bytes a thread; both are zero for a value in registers
  bool is_local_until_joined = false;
};

// Division by a run-time constant as a multiply and a shift, for numbers below 2^31.
struct Divisor {
  std::uint64_t value = 1;
  unsigned magic = 1, shift = 0;

  Divisor() = default;
  explicit Divisor(std::uint64_t divisor);

#if defined(GRANUM_HAS_KERNELS)
  // Splits off the lowest digit of `number`.
  GRANUM_DEVICE_FUNCTION unsigned take_digit(unsigned& number) const {
    const unsigned quotient = (gpu::multiply_high(number, magic) + number) >> shift,
                   digit = number - quotient * unsigned(value);
    number = quotient;
    return digit;
  }
  GRANUM_DEVICE_FUNCTION std::uint64_t take_digit(std::uint64_t& number) const {
    const std::uint64_t quotient = number / value, digit = number - quotient * value;
    number = quotient;
    return digit;
  }
#endif
};

// Items go to the grid's threads in rotation. Everybody gets `each`, and the first `extra` threads one more.
struct Rounds {
  std::uint64_t each, extra;

#if defined(GRANUM_HAS_KERNELS)
  GRANUM_DEVICE_FUNCTION std::uint64_t of(std::uint64_t thread) const { return each + (thread < extra); }
#endif
};

struct RangePlan {
  Rounds rounds;
  std::uint64_t lower;
};

// An item is a column of up to `depth` points along the last dimension, `spread` apart. Its number has these digits,
// lowest first:
//   rank 2:      across a tile, spread, tiles across
//   rank 3:      across a tile, down a tile, spread, tiles across, tiles down
//   rank 4 to 6: across a tile, down a tile, tiles across, tiles down, the middle dimensions, spread
// So a block covers a compact tile, and finds a stencil's neighbours in its own cache.
struct BoxPlan {
  Rounds rounds;
  std::uint64_t lower[max_box_rank], extent[max_box_rank];
  Divisor across, down, tiles_across, tiles_down, middle[max_box_rank - 3], spread;
  unsigned depth;
  bool is_huge;  // too many items for Divisor's fast form
};

struct LeaguePlan {
  unsigned size;
  std::size_t near_bytes, far_bytes, far_pitch;  // scratch at levels 0 and 1
  char* far;                                     // a piece for each block
};

// Each warp scans `span` consecutive indices.
struct ScanPlan {
  std::uint64_t lower, count, span;
  void* block_sums;
  void* warp_prefixes;  // within their blocks
  void* mailbox;        // null unless the host wants the total
};

// What a reduction needs to finish within its one launch.
struct Finish {
  void* partials;      // a value for each block
  unsigned* finished;  // counts blocks, and is zero between kernels
  void* accumulators;  // for values that fit neither in registers nor in shared memory
  void* mailbox;       // host memory; null unless the host wants the result
  unsigned* posted;
};

}  // namespace granum::detail
