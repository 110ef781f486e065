// The loops in which a GPU's thread visits its part of a shape. With `unrolled`, the compiler may overlap the loads of
// several visits, which it does for small bodies; a body that stores gains nothing by that.
#pragma once

#include <granum/backend/gpu/engine.hpp>
#include <granum/backend/gpu/team.hpp>

#include <cstdint>
#include <utility>

namespace granum::detail {

// In a grid of flat blocks.
GRANUM_DEVICE_FUNCTION std::uint64_t thread_in_grid() {
  return std::uint64_t(gpu::block_index().x) * gpu::block_size().x + gpu::thread_index().x;
}
GRANUM_DEVICE_FUNCTION std::uint64_t threads_in_grid() {
  return std::uint64_t(gpu::grid_size().x) * gpu::block_size().x;
}

template <bool unrolled, class Count, class Step>
GRANUM_DEVICE_FUNCTION void repeat(Count times, const Step& step) {
  if constexpr (unrolled) {
    for (Count k = 0; k < times; ++k) step(k);
  } else {
    GRANUM_NO_UNROLL
    for (Count k = 0; k < times; ++k) step(k);
  }
}

template <bool unrolled, class Visit>
GRANUM_DEVICE_FUNCTION void for_own_items(const Rounds& rounds, const Visit& visit) {
  const std::uint64_t thread = thread_in_grid(), threads = threads_in_grid();
  repeat<unrolled>(rounds.of(thread), [&](std::uint64_t k) { visit(thread + k * threads); });
}

template <class Shape>
struct Walk;

template <class Index, bool reversed>
struct Walk<Box<Index, 1, reversed>> : RangePlan {
  GRANUM_DEVICE_FUNCTION static bool contributes() { return true; }

  template <bool unrolled, class Visit>
  GRANUM_DEVICE_FUNCTION void over(const Visit& visit) const {
    for_own_items<unrolled>(rounds, [&](std::uint64_t item) { visit(Index(lower + item)); });
  }

  // For a kernel that ends with this. The loop's form decides how many registers the compiler gives the body: counting
  // up costs `riemann_solver` a fifth, and comparing the item with the end costs as much in a neighbour-list build.
  template <class Visit>
  GRANUM_DEVICE_FUNCTION void to_end(const Visit& visit) const {
    const std::uint64_t thread = thread_in_grid(), threads = threads_in_grid();
    std::uint64_t item = lower + thread;
    GRANUM_NO_UNROLL
    for (std::uint64_t left = rounds.of(thread); left > 0; --left, item += threads) {
      visit(Index(item));
      // After a body that might wait, as with atomics, the compiler leaves the lanes that have diverged apart. A lane
      // that is done must end instead, since the others' bodies may wait for the whole warp.
      if (left > 1) gpu::sync_lanes(~gpu::LaneMask{0});
    }
  }

  template <unsigned batch, class Visit>
  GRANUM_DEVICE_FUNCTION void in_batches(const Visit& visit) const {
    const std::uint64_t thread = thread_in_grid(), threads = threads_in_grid(), own = rounds.of(thread);
#if defined(GRANUM_GPU_COMPILER)
#pragma unroll batch
#endif
    for (std::uint64_t k = 0; k < own; ++k) visit(Index(lower + thread + k * threads));
  }
};

template <class Index, int rank, bool reversed>
struct Walk<Box<Index, rank, reversed>> : BoxPlan {
  GRANUM_DEVICE_FUNCTION static bool contributes() { return true; }

  template <bool unrolled, class Visit>
  GRANUM_DEVICE_FUNCTION void over(const Visit& visit) const {
    for_own_items<false>(rounds, [&](std::uint64_t item) {
      Index index[rank];
      const unsigned points = __builtin_expect(is_huge, false) ? locate(item, index) : locate(unsigned(item), index);
      const Index top = index[rank - 1];
      repeat<unrolled>(points, [&](unsigned k) {
        index[rank - 1] = Index(std::uint64_t(top) + k * spread.value);
        call(visit, index, std::make_integer_sequence<int, rank>{});
      });
    });
  }

 private:
  // Finds the first point of an item's column, and returns how many of its points are inside the box.
  template <class Number>
  GRANUM_DEVICE_FUNCTION unsigned locate(Number item, Index* index) const {
    Number at[rank], phase = 0;
    at[0] = across.take_digit(item);
    if constexpr (rank == 2) {
      phase = spread.take_digit(item);
      at[0] += tiles_across.take_digit(item) * Number(across.value);
    } else {
      at[1] = down.take_digit(item);
      if constexpr (rank == 3) phase = spread.take_digit(item);
      at[0] += tiles_across.take_digit(item) * Number(across.value);
      at[1] += tiles_down.take_digit(item) * Number(down.value);
      GRANUM_UNROLL
      for (int d = 2; d < rank - 1; ++d) at[d] = middle[d - 2].take_digit(item);
      if constexpr (rank > 3) phase = spread.take_digit(item);
    }
    at[rank - 1] = item * depth * Number(spread.value) + phase;
    GRANUM_UNROLL
    for (int d = 0; d < rank; ++d) index[d] = Index(lower[d] + at[d]);

    const auto length = Number(extent[rank - 1]);
    if (at[0] >= Number(extent[0]) || at[1] >= Number(extent[1]) || at[rank - 1] >= length) return 0;
    Number steps = length - 1 - at[rank - 1];
    spread.take_digit(steps);
    return unsigned(lesser<Number>(steps + 1, depth));
  }

  template <class Visit, int... position>
  GRANUM_DEVICE_FUNCTION static void call(const Visit& visit, const Index* index,
                                          std::integer_sequence<int, position...>) {
    visit(Index(index[reversed ? rank - 1 - position : position])...);
  }
};

template <>
struct Walk<League> : LeaguePlan {
  // A thread's vector lanes all run the body, and the first speaks for them.
  GRANUM_DEVICE_FUNCTION static bool contributes() { return gpu::thread_index().x == 0; }

  template <bool unrolled, class Visit>
  GRANUM_DEVICE_FUNCTION void over(const Visit& visit) const {
    GRANUM_NO_UNROLL
    for (unsigned rank = gpu::block_index().x; rank < size; rank += gpu::grid_size().x) {
      if (rank != gpu::block_index().x && near_bytes + far_bytes > 0)
        gpu::sync_block();  // This team reuses the last one's scratch.
      GpuTeam team(int(rank), int(size),
                   {gpu::dynamic_shared(), near_bytes, far + gpu::block_index().x * far_pitch, far_bytes});
      visit(team);
    }
  }
};

}  // namespace granum::detail
