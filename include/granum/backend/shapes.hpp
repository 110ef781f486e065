// What a back end is asked to run over. contract.hpp gives the functions that it provides for these.
#pragma once

#include <granum/base/macros.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace granum::detail {

inline constexpr int max_box_rank = 6;

// Dimension 0 varies fastest. Indices are `lower + offset` modulo 2^64, which suits every index type up to its limits.
struct BoxBounds {
  int rank;
  std::uint64_t lower[max_box_rank];
  std::uint64_t extent[max_box_rank];
  std::uint64_t tile[max_box_rank];  // zero leaves the choice to the back end
  bool tiles_reversed;               // from tile to tile, the last dimension varies fastest

  std::uint64_t points() const {
    std::uint64_t product = 1;
    for (int r = 0; r < rank; ++r) product *= extent[r];
    return product;
  }
};

// The body takes `Index` values: dimension 0 first, or last if `reversed`. A flat range is a box of rank 1.
template <class Index, int dimensions, bool reversed = false>
struct Box : BoxBounds {};

struct ScratchRequest {
  std::size_t per_team = 0, per_thread = 0;
};

struct League {
  int size = 0;
  int team_size = 0;      // zero leaves the choice to the back end
  int vector_length = 0;  // likewise
  ScratchRequest scratch[2];
  // A functor may ask for more at level 0, by team size.
  std::size_t (*functor_scratch)(const void* functor, int team_size) = nullptr;
  const void* functor = nullptr;

  // For one team of that size. A request too large to count comes out as the largest size_t.
  std::size_t scratch_bytes(int level, int threads) const;
};

// Tells the profiler how many iterations the kernel that is being dispatched has.
[[gnu::cold]] void note_shape(const BoxBounds& box);
[[gnu::cold]] void note_shape(const League& league);

struct TeamLimits {
  int largest, recommended;
};

struct Launch {
  std::string_view label;
  std::uint64_t chunk = 0;  // zero leaves the choice to the back end
  bool is_dynamic = false;
  unsigned batch = 1, occupancy_percent = 100;  // for a GPU
  const char* signature = nullptr;              // names a kernel that has no label
};

// What must be known when the kernel is compiled.
template <unsigned block_limit = 0, unsigned blocks_wanted = 0, bool unlimited_arrays = false, unsigned batch_size = 1>
struct Hints {
  static constexpr unsigned max_threads = block_limit, min_blocks = blocks_wanted, batch = batch_size;
  static constexpr bool large_reduction = unlimited_arrays;
};

// The levels at which the threads of a team and their vector lanes cooperate.
enum class Level { Threads, Lanes, ThreadsAndLanes };

}  // namespace granum::detail
