// A stable parallel merge sort, for any keys and comparator. It goes back and forth between the input and one buffer.
#pragma once

#include <granum/algorithms/radix_sort.hpp>

namespace granum::detail::algorithms {

// Keys, and the values that move with them.
template <class Keys, class Values>
struct Records {
  static constexpr bool has_values = !std::is_same_v<Values, NoValues>;
  Keys keys;
  Values values;

  template <class Other>
  KOKKOS_FORCEINLINE_FUNCTION void take(Position to, const Other& other, Position from) const {
    MoveAssign{}(keys[to], other.keys[from]);
    if constexpr (has_values) MoveAssign{}(values[to], other.values[from]);
  }
};

// Sorts each run by insertion, on its way from one place to the other.
template <class To, class From, class Before>
struct SortRuns {
  To to;
  From from;
  Before before;
  Position count, run;

  KOKKOS_FUNCTION void operator[](Position number) const {
    const Position first = number * run, last = lesser(first + run, count);
    for (Position next = first; next < last; ++next) {
      Position hole = next;
      for (; hole > first && before(from.keys[next], to.keys[hole - 1]); --hole) to.take(hole, to, hole - 1);
      to.take(hole, from, next);
    }
  }
};

// The output of a pass is cut into tiles, none across two merges. Element t is where tile t starts in the left run.
template <class Keys, class Before>
struct TileStarts {
  Keys keys;
  Before before;
  Position count, run, tile;

  KOKKOS_FUNCTION Position operator[](Position t) const {
    const Position out = t * tile, first = out & ~(2 * run - 1), middle = lesser(first + run, count);
    Position low = greater(first, out - (lesser(middle + run, count) - middle)), high = lesser(middle, out);
    while (low < high) {
      const Position left = (low + high) / 2;
      if (before(keys[middle + (out - left) - 1], keys[left])) high = left;
      else low = left + 1;
    }
    return low;
  }
};

template <class To, class From, class Before>
struct MergeTiles {
  To to;
  From from;
  Before before;
  Position count, run, tile;
  const Position* starts;  // found beforehand, since merging moves the keys away; null if a tile is a whole merge

  KOKKOS_FUNCTION void operator[](Position t) const {
    Position out = t * tile;
    const Position first = out & ~(2 * run - 1), middle = lesser(first + run, count), end = lesser(out + tile, count);
    Position left = out == first ? first : starts[t], right = middle + (out - left);
    const Position left_end = end == lesser(middle + run, count) ? middle : starts[t + 1];
    const Position right_end = middle + (end - left_end);
    while (left < left_end && right < right_end) {
      // Arithmetic instead of a branch, which unsorted keys would defeat.
      const auto takes_right = Position(bool(before(from.keys[right], from.keys[left])));
      to.take(out++, from, left + ((right - left) & -takes_right));
      right += takes_right;
      left += 1 - takes_right;
    }
    while (left < left_end) to.take(out++, from, left++);
    while (right < right_end) to.take(out++, from, right++);
  }
};

template <class Space, class To, class From, class Before>
void merge_runs(const Space& space, Position count, Position run, const To& to, const From& from,
                const Before& before) {
  const Position tile = lesser<Position>(2 * run, 4096), tiles = divide_up(count, tile);
  Kokkos::View<Position*, Space> starts;
  if (tile < 2 * run) {
    starts = temporary<Position>(space, tiles);
    const TileStarts<decltype(from.keys), Before> found{from.keys, before, count, run, tile};
    launch_each(sort_label, space, tiles, mapped(Assign{}, starts.data(), found));
  }
  launch_each(sort_label, space, tiles,
              MergeTiles<To, From, Before>{to, from, before, count, run, tile, starts.data()});
}

template <class Space, class Home, class Away, class Before>
void merge_sort_between(const Space& space, Position count, const Home& home, const Away& away, const Before& before) {
  // The first run length is chosen so that an odd number of merging passes follows, and the last one ends at home.
  int passes = 1;
  while (Position(8) << passes < count) ++passes;
  Position run = passes % 2 == 1 ? 8 : 16;
  launch_each(sort_label, space, divide_up(count, run), SortRuns<Away, Home, Before>{away, home, before, count, run});
  merge_runs(space, count, run, home, away, before);
  for (run *= 2; run < count; run *= 4) {
    merge_runs(space, count, run, away, home, before);
    merge_runs(space, count, 2 * run, home, away, before);
  }
}

template <class Space, class Keys, class Values, class Before>
void merge_sort(const Space& space, Position count, Keys keys, Values values, const Before& before) {
  const Records<Keys, Values> home{keys, values};
  const auto spare_keys = temporary<value_t<Keys>>(space, count);
  if constexpr (std::is_same_v<Values, NoValues>) {
    merge_sort_between(space, count, home, Records<value_t<Keys>*, NoValues>{spare_keys.data(), {}}, before);
  } else {
    const auto spare_values = temporary<value_t<Values>>(space, count);
    const Records<value_t<Keys>*, value_t<Values>*> away{spare_keys.data(), spare_values.data()};
    merge_sort_between(space, count, home, away, before);
  }
}

}  // namespace granum::detail::algorithms
