// A parallel radix sort on the host, lowest byte first. Bytes in which all keys agree are skipped.
#include <granum/backend/host/engine.hpp>
#include <granum/base/bits.hpp>
#include <granum/base/integers.hpp>
#include <granum/runtime/sort.hpp>

#include <algorithm>
#include <cstring>

#include "host_queue.hpp"

namespace granum::detail {

namespace {

constexpr int radix_digits = 256;

// Below these, counting digits and starting threads cost more than they save.
constexpr std::size_t least_for_radix = 48, least_for_threads = 8192;

// What one worker tells the others.
struct RadixSlot {
  std::size_t counts[radix_digits];
  std::uint64_t varying_bits;
  bool is_sorted;
};

template <class Key, class Value>
class RadixSorter {
 public:
  RadixSorter(const RadixJob& job, const Worker& worker)
      : worker_(worker),
        count_(job.count),
        mine_(share_of<std::size_t>(job.count, worker.rank, worker.count)),
        from_{static_cast<RadixWord<Key>*>(job.keys), static_cast<RadixWord<Value>*>(job.values)},
        to_{static_cast<RadixWord<Key>*>(job.spare_keys), static_cast<RadixWord<Value>*>(job.spare_values)} {}

  void run() {
    if (count_ < least_for_radix) return sort_by_insertion();
    const std::uint64_t varying = bits_to_sort_by();
    bool is_home = true;
    for (unsigned shift = 0; shift < 8 * sizeof(Key); shift += 8) {
      if ((varying >> shift) % radix_digits == 0) continue;
      count_digits(shift);
      HostRun::barrier(worker_);
      scatter(shift);
      HostRun::barrier(worker_);
      std::swap(from_, to_);
      is_home = !is_home;
    }
    if (!is_home) to_.take(mine_.first, from_, mine_.first, mine_.last - mine_.first);
  }

 private:
  static constexpr bool has_values = !std::is_empty_v<Value>;

  struct Arrays {
    RadixWord<Key>* keys;
    RadixWord<Value>* values;

    [[gnu::always_inline]] void take(std::size_t to, const Arrays& other, std::size_t from, std::size_t count) const {
      std::memcpy(keys + to, other.keys + from, count * sizeof(Key));
      if constexpr (has_values) std::memcpy(values + to, other.values + from, count * sizeof(Value));
    }

    // A processor follows far fewer streams than there are buckets, so each line would miss at its first store.
    [[gnu::always_inline]] void expect_stores_after(std::size_t place) const {
      __builtin_prefetch(keys + place + 64 / sizeof(Key), 1);
      if constexpr (has_values) __builtin_prefetch(values + place + 64 / sizeof(Value), 1);
    }
  };

  RadixSlot& slot(int rank) const { return *static_cast<RadixSlot*>(worker_.run.slot(rank)); }

  void sort_by_insertion() const {
    for (std::size_t next = 1; next < count_; ++next) {
      to_.take(0, from_, next, 1);
      std::size_t hole = next;
      for (; hole > 0 && to_.keys[0].bits < from_.keys[hole - 1].bits; --hole) from_.take(hole, from_, hole - 1, 1);
      from_.take(hole, to_, 0, 1);
    }
  }

  // None, if the keys are in order already.
  std::uint64_t bits_to_sort_by() const {
    const RadixWord<Key>* const keys = from_.keys;
    Key varying = 0, descents = 0;
    for (std::size_t i = std::max<std::size_t>(mine_.first, 1); i < mine_.last; ++i) {
      varying |= Key(keys[i].bits ^ keys[i - 1].bits);
      descents |= Key(keys[i].bits < keys[i - 1].bits);
    }
    slot(worker_.rank).varying_bits = varying;
    slot(worker_.rank).is_sorted = descents == 0;
    HostRun::barrier(worker_);

    std::uint64_t all_varying = 0;
    bool is_sorted = true;
    for (int rank = 0; rank < worker_.count; ++rank) {
      all_varying |= slot(rank).varying_bits;
      is_sorted = is_sorted && slot(rank).is_sorted;
    }
    return is_sorted ? 0 : all_varying;
  }

  // Two tallies, so that a run of equal digits does not wait on one counter.
  void count_digits(unsigned shift) const {
    std::size_t even[radix_digits]{}, odd[radix_digits]{};
    const RadixWord<Key>*key = from_.keys + mine_.first, *const end = from_.keys + mine_.last;
    for (; end - key >= 2; key += 2) {
      ++even[std::uint8_t(key[0].bits >> shift)];
      ++odd[std::uint8_t(key[1].bits >> shift)];
    }
    if (key != end) ++even[std::uint8_t(key->bits >> shift)];
    for (int digit = 0; digit < radix_digits; ++digit) slot(worker_.rank).counts[digit] = even[digit] + odd[digit];
  }

  void scatter(unsigned shift) const {
    std::size_t next[radix_digits]{}, totals[radix_digits]{};
    for (int rank = 0; rank < worker_.count; ++rank) {
      if (rank == worker_.rank) std::copy_n(totals, radix_digits, next);
      for (int digit = 0; digit < radix_digits; ++digit) totals[digit] += slot(rank).counts[digit];
    }
    for (std::size_t digit = 0, before = 0; digit < radix_digits; before += totals[digit++]) next[digit] += before;
    if (crowds_the_cache(next)) scatter_in_batches(shift, next);
    else scatter_singly(shift, next);
  }

  // Evenly spread keys, such as a permutation, make buckets that start a multiple of 4 KiB apart. Those share a set of
  // the first-level cache, and evict each other at every store.
  bool crowds_the_cache(const std::size_t* starts) const {
    constexpr int sets = 64, line_bytes = 64, most_in_a_set = 15;
    int in_set[sets]{};
    for (int digit = 0; digit < radix_digits; ++digit)
      if (slot(worker_.rank).counts[digit] >= 128) ++in_set[starts[digit] * sizeof(Key) / line_bytes % sets];
    return *std::max_element(in_set, in_set + sets) > most_in_a_set;
  }

  void scatter_singly(unsigned shift, std::size_t* next) const {
    const Arrays to = to_, from = from_;
    for (std::size_t i = mine_.first, last = mine_.last; i < last; ++i) {
      const std::size_t place = next[std::uint8_t(from.keys[i].bits >> shift)]++;
      to.take(place, from, i, 1);
      to.expect_stores_after(place);
    }
  }

  void scatter_in_batches(unsigned shift, std::size_t* next) const {
    constexpr unsigned batch = 16;
    alignas(64) RadixWord<Key> keys[radix_digits * batch];
    alignas(64) RadixWord<Value> values[radix_digits * batch];
    unsigned held[radix_digits]{};
    const Arrays to = to_, from = from_, batches{keys, values};
    for (std::size_t i = mine_.first, last = mine_.last; i < last; ++i) {
      const unsigned digit = std::uint8_t(from.keys[i].bits >> shift), place = held[digit];
      batches.take(digit * batch + place, from, i, 1);
      held[digit] = (place + 1) % batch;
      if (place + 1 < batch) continue;
      to.take(next[digit], batches, digit * batch, batch);
      next[digit] += batch;
      to.expect_stores_after(next[digit] - 1);
    }
    for (unsigned digit = 0; digit < radix_digits; ++digit) to.take(next[digit], batches, digit * batch, held[digit]);
  }

  const Worker& worker_;
  std::size_t count_;
  Share<std::size_t> mine_;
  Arrays from_, to_;
};

template <class Key>
void radix_work(const void* erased, const Worker& worker) {
  const auto& job = *static_cast<const RadixJob*>(erased);
  if (job.value_bytes == 0) RadixSorter<Key, NoValues>(job, worker).run();
  else if (job.value_bytes == 4) RadixSorter<Key, std::uint32_t>(job, worker).run();
  else RadixSorter<Key, std::uint64_t>(job, worker).run();
}

}  // namespace

void HostQueue::sort(const RadixJob& job) {
  HostRun run(*this, {sort_label}, job.count < least_for_threads ? 1 : job.count, sizeof(RadixSlot), true);
  run.execute(job.key_bytes == 1   ? radix_work<std::uint8_t>
              : job.key_bytes == 2 ? radix_work<std::uint16_t>
              : job.key_bytes == 4 ? radix_work<std::uint32_t>
                                   : radix_work<std::uint64_t>,
              &job);
}

}  // namespace granum::detail
