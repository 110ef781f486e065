// Reductions, scans and broadcasts within a warp and within a block. All keep the order of the threads, so `join`
// need not commute.
#pragma once

#include <granum/base/integers.hpp>
#include <granum/base/warp.hpp>

#include <cstring>

namespace granum::detail {

// A block has at most 1024 threads, and a warp at least 32.
inline constexpr unsigned most_warps = 32;

// `width` consecutive lanes of a warp, from lane `first`. Members are `step` lanes apart; we are `at` lanes in.
struct Segment {
  unsigned first, width, at, step;

  GRANUM_DEVICE_FUNCTION gpu::LaneMask mask() const {
    return ~gpu::LaneMask{0} >> (8 * sizeof(gpu::LaneMask) - width) << first;
  }

  // With a constant mask and width, shuffles unroll and need no test for convergence.
  GRANUM_DEVICE_FUNCTION static Segment full_warp() {
    return {0, gpu::warp_size(), thread_in_block() % gpu::warp_size(), 1};
  }

  // The last warp of a block may be short.
  GRANUM_DEVICE_FUNCTION static Segment own_warp(unsigned step) {
    const unsigned at = thread_in_block() % gpu::warp_size();
    return {0, lesser(gpu::warp_size(), threads_in_block() - (thread_in_block() - at)), at, step};
  }

  GRANUM_DEVICE_FUNCTION static Segment own_row() {
    return {thread_in_block() % gpu::warp_size() - gpu::thread_index().x, gpu::block_size().x, gpu::thread_index().x,
            1};
  }
};

// A source outside the segment gives a value that the caller must not use.
template <class T>
GRANUM_DEVICE_FUNCTION T shuffle(const Segment& segment, const T& value, unsigned source) {
  unsigned words[divide_up(sizeof(T), sizeof(unsigned))]{};
  memcpy(words, &value, sizeof(T));
  GRANUM_UNROLL
  for (unsigned& word : words) word = gpu::shuffle(segment.mask(), word, segment.first + source);
  T result = value;
  memcpy(static_cast<void*>(&result), words, sizeof(T));
  return result;
}

// Leaves the result with the first member. Only the first `contributors` contribute.
template <class T, class Join>
GRANUM_DEVICE_FUNCTION void warp_reduce(const Segment& segment, T& value, const Join& join,
                                        unsigned contributors = gpu::warp_size()) {
  for (unsigned distance = segment.step; distance < segment.width; distance *= 2) {
    const T later = shuffle(segment, value, segment.at + distance);
    if (segment.at + distance < lesser(contributors, segment.width)) join(value, later);
  }
}

// Given the identity in `total`, leaves the exclusive prefix in `value`, and the result in `total`.
template <class T, class Join>
GRANUM_DEVICE_FUNCTION void warp_scan(const Segment& segment, T& value, T& total, const Join& join) {
  for (unsigned distance = segment.step; distance < segment.width; distance *= 2) {
    T earlier = shuffle(segment, value, segment.at - distance);
    if (segment.at >= distance) {
      join(earlier, value);
      value = earlier;
    }
  }
  const T before = shuffle(segment, value, segment.at - segment.step),
          last = shuffle(segment, value, segment.width - segment.step);
  value = segment.at >= segment.step ? before : total;
  total = last;
}

// A slot for each warp, or as many as fit in 4 KiB.
template <class T>
inline constexpr unsigned exchange_slots =
    unsigned(greater<std::size_t>(lesser<std::size_t>(4096 / sizeof(T), most_warps), 1));

template <class T>
GRANUM_DEVICE_FUNCTION T* exchange_area() {
  alignas(T) GRANUM_SHARED unsigned char bytes[exchange_slots<T> * sizeof(T)];
  return reinterpret_cast<T*>(bytes);
}

// Every thread of the block calls `visit(warp, value)` for each warp in turn, with the value of that warp's first lane.
template <class T, class Visit>
GRANUM_DEVICE_FUNCTION void visit_warps(const T& mine, const Visit& visit) {
  T* const slots = exchange_area<T>();
  const unsigned warp = thread_in_block() / gpu::warp_size(),
                 warps = (threads_in_block() + gpu::warp_size() - 1) / gpu::warp_size();
  for (unsigned first = 0; first < warps; first += exchange_slots<T>) {
    gpu::sync_block();  // Somebody may still be reading the last exchange.
    if (thread_in_block() % gpu::warp_size() == 0 && warp - first < exchange_slots<T>) slots[warp - first] = mine;
    gpu::sync_block();
    GRANUM_NO_UNROLL
    for (unsigned other = first; other < lesser(warps, first + exchange_slots<T>); ++other)
      visit(other, slots[other - first]);
    if constexpr (exchange_slots<T> == most_warps) break;
  }
}

// Threads whose number is a multiple of `step` contribute, and all get the result.
template <class T, class Join>
GRANUM_DEVICE_FUNCTION void block_reduce(T& value, const Join& join, unsigned step = 1) {
  T partial = value;
  warp_reduce(Segment::own_warp(step), partial, join);
  visit_warps(partial, [&](unsigned warp, const T& theirs) {
    if (warp == 0) value = theirs;
    else join(value, theirs);
  });
}

// All threads contribute, and only the first gets the result. Where it can, one warp does the second stage by itself.
template <class T, class Join>
GRANUM_DEVICE_FUNCTION void block_reduce_to_first(T& value, const Join& join) {
  if (exchange_slots<T> < most_warps || threads_in_block() % gpu::warp_size() != 0) return block_reduce(value, join);
  const Segment warp = Segment::full_warp();
  const unsigned warps = threads_in_block() / gpu::warp_size();
  T* const slots = exchange_area<T>();
  warp_reduce(warp, value, join);
  gpu::sync_block();
  if (warp.at == 0) slots[thread_in_block() / gpu::warp_size()] = value;
  gpu::sync_block();
  if (thread_in_block() >= gpu::warp_size()) return;
  value = slots[lesser(warp.at, warps - 1)];
  warp_reduce(warp, value, join, warps);
}

// Given the identity in `total`, leaves the join of the earlier warps' sums in `sum`, and that of all in `total`.
template <class T, class Join>
GRANUM_DEVICE_FUNCTION void scan_warp_sums(T& sum, T& total, const Join& join) {
  const T mine = sum;
  visit_warps(mine, [&](unsigned warp, const T& theirs) {
    if (warp == thread_in_block() / gpu::warp_size()) sum = total;
    join(total, theirs);
  });
}

template <class T, class Join>
GRANUM_DEVICE_FUNCTION void block_scan(T& value, T& total, const Join& join, unsigned step) {
  T prefix = total;
  if (step == 1 && threads_in_block() % gpu::warp_size() == 0) warp_scan(Segment::full_warp(), value, prefix, join);
  else warp_scan(Segment::own_warp(step), value, prefix, join);
  scan_warp_sums(prefix, total, join);
  join(prefix, value);
  value = prefix;
}

template <class T>
GRANUM_DEVICE_FUNCTION void block_broadcast(T& value, unsigned source) {
  T* const slot = exchange_area<T>();
  gpu::sync_block();
  if (thread_in_block() == source) *slot = value;
  gpu::sync_block();
  value = *slot;
}

}  // namespace granum::detail
