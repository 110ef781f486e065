// MemoryPool: allocation inside kernels. The pool is cut into superblocks, each of which holds blocks of one
// power-of-two size for as long as any of them is in use.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/bits.hpp>
#include <granum/base/exposed.hpp>
#include <granum/copy/mirror.hpp>
#include <granum/runtime/lifetime.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>

namespace granum::detail {

namespace exposed {

struct PoolUsage {
  std::size_t capacity_bytes, superblock_bytes, max_block_bytes, min_block_bytes, capacity_superblocks;
  std::size_t consumed_superblocks, consumed_blocks, consumed_bytes;
  std::size_t reserved_blocks, reserved_bytes;  // free, but in superblocks that are tied to a size
};

}  // namespace exposed

// Each superblock has a state word, with its blocks' log size above the count of those in use, and then a bit a block.
// After all those come `search_words` for each size of block.
struct PoolShape {
  using Bits = unsigned long long;
  static constexpr Bits count_mask = 0xffffffff;
  static constexpr std::size_t search_words = 2;
  int min_log = 0, max_log = 0, superblock_log = 0;
  std::size_t superblocks = 0, words_each = 0;

  // Zero chooses a default. Throws if the sizes contradict each other.
  static PoolShape choose(std::size_t capacity, std::size_t min_block, std::size_t max_block, std::size_t superblock);
  PoolUsage usage(const Bits* words) const;
  void print(std::ostream& out, const Bits* words) const;
};

}  // namespace granum::detail

namespace Kokkos {

template <class DeviceType>
class MemoryPool {
  using Shape = granum::detail::PoolShape;
  using Bits = Shape::Bits;

 public:
  using memory_space = typename DeviceType::memory_space;
  using usage_statistics = granum::detail::PoolUsage;
  enum : std::uint32_t { max_superblock_size = 1U << 31 };

  MemoryPool() = default;
  MemoryPool(const memory_space&, std::size_t capacity, std::size_t min_block = 0, std::size_t max_block = 0,
             std::size_t superblock = 0)
      : shape_(Shape::choose(capacity, min_block, max_block, superblock)),
        data_(view_alloc("Kokkos::MemoryPool", WithoutInitializing), shape_.superblocks << shape_.superblock_log),
        words_("Kokkos::MemoryPool::state",
               shape_.superblocks * shape_.words_each + (shape_.max_log + 1) * Shape::search_words) {}

  KOKKOS_FUNCTION std::size_t capacity() const noexcept { return data_.extent(0); }
  KOKKOS_FUNCTION std::size_t min_block_size() const noexcept { return std::size_t{1} << shape_.min_log; }
  KOKKOS_FUNCTION std::size_t max_block_size() const noexcept { return std::size_t{1} << shape_.max_log; }
  KOKKOS_FUNCTION int number_of_superblocks() const noexcept { return int(shape_.superblocks); }
  // Zero if that is too much for one block.
  KOKKOS_FUNCTION std::uint32_t allocate_block_size(std::uint64_t bytes) const noexcept {
    return bytes > max_block_size() ? 0 : 1U << log_for(bytes);
  }

  // Null for no bytes, and when that many searches found no room.
  KOKKOS_FUNCTION void* allocate(std::size_t bytes, int attempts = 1) const noexcept {
    if (bytes > max_block_size())
      Kokkos::abort(
          "A MemoryPool is asked for more than its max_block_size(). Known as: "
          "Kokkos MemoryPool allocation request exceeded specified maximum allocation size");
    for (; bytes > 0 && capacity() > 0 && attempts > 0; --attempts)
      if (void* const block = find_block(log_for(bytes))) return block;
    return nullptr;
  }

  KOKKOS_FUNCTION void deallocate(void* block, std::size_t /*bytes*/) const noexcept {
    if (block == nullptr) return;
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(data_.data());
    if (offset >= capacity())
      Kokkos::abort(
          "A MemoryPool is given back a pointer that is not in it. Known as: "
          "Kokkos MemoryPool::deallocate given erroneous pointer");
    Bits* const state = &words_((offset >> shape_.superblock_log) * shape_.words_each);
    const int log = int(Kokkos::atomic_load(state) >> 32);
    const std::size_t index = (offset & ((std::size_t{1} << shape_.superblock_log) - 1)) >> log;
    const Bits bit = Bits{1} << index % 64;
    Kokkos::store_fence();
    if (log < shape_.min_log || offset >> log << log != offset ||
        (Kokkos::atomic_fetch_and(state + 1 + index / 64, ~bit) & bit) == 0)
      Kokkos::abort(
          "A MemoryPool is given back a pointer at which no block in use starts. Known as: "
          "Kokkos MemoryPool::deallocate given erroneous pointer");
    Kokkos::store_fence();
    const Bits used = Kokkos::atomic_fetch_dec(state) & Shape::count_mask;
    if (used >= Bits{1} << (shape_.superblock_log - log)) Kokkos::atomic_store(has_holes(log), Bits{1});
  }

  void get_usage_statistics(usage_statistics& usage) const { usage = shape_.usage(words_on_host().data()); }
  void print_state(std::ostream& out) const { shape_.print(out, words_on_host().data()); }

 private:
  enum Fit { same_size, or_empty, or_larger };

  KOKKOS_FUNCTION int log_for(std::uint64_t bytes) const {
    return bytes <= min_block_size() ? shape_.min_log : Kokkos::bit_width(bytes - 1);
  }

  // Two hints for each size keep searches short: the superblock that served it last, and whether a full one has had a
  // block freed since they were all searched. A stale hint costs time, but never hides a free block.
  KOKKOS_FUNCTION Bits* last_served(int log) const {
    return &words_(shape_.superblocks * shape_.words_each + log * Shape::search_words);
  }
  KOKKOS_FUNCTION Bits* has_holes(int log) const { return last_served(log) + 1; }

  // Fills the holes before it ties up an empty superblock, which another size may need.
  KOKKOS_FUNCTION void* find_block(int log) const {
    if (void* const block = take_from(Kokkos::atomic_load(last_served(log)), log, same_size)) return block;
    if (Kokkos::atomic_load(has_holes(log)) != 0) {
      if (void* const block = search(log, same_size)) return block;
      Kokkos::atomic_store(has_holes(log), Bits{0});
    }
    if (void* const block = search(log, or_empty)) return block;
    return search(log, or_larger);
  }

  // Goes once round the pool, from where the last search ended.
  KOKKOS_FUNCTION void* search(int log, Fit fit) const {
    std::size_t superblock = Kokkos::atomic_load(last_served(log));
    for (std::size_t tried = 0; tried < shape_.superblocks; ++tried) {
      if (void* const block = take_from(superblock, log, fit)) {
        Kokkos::atomic_store(last_served(log), Bits(superblock));
        return block;
      }
      if (++superblock == shape_.superblocks) superblock = 0;
    }
    return nullptr;
  }

  // Raising the count reserves some block, and fixes the size; the bits then say which block.
  KOKKOS_FUNCTION void* take_from(std::size_t superblock, int wanted, Fit fit) const {
    Bits* const state = &words_(superblock * shape_.words_each);
    const auto has_room = [&](Bits seen) {
      const int log = int(seen >> 32);
      return (fit == or_larger ? log >= wanted : log == wanted) &&
             (seen & Shape::count_mask) < Bits{1} << (shape_.superblock_log - log);
    };
    Bits seen = Kokkos::atomic_load(state);
    if ((seen & Shape::count_mask) == 0 && int(seen >> 32) != wanted && fit != same_size) {
      Kokkos::atomic_compare_exchange(state, seen, Bits(wanted) << 32);
      seen = Kokkos::atomic_load(state);
    }
    if (!has_room(seen)) return nullptr;
    // An addition, since a GPU's threads would mostly fail to swap.
    seen = Kokkos::atomic_fetch_inc(state);
    if (!has_room(seen)) {
      Kokkos::atomic_dec(state);
      return nullptr;
    }
    Kokkos::load_fence();
    const int log = int(seen >> 32);
    const Bits last = (Bits{1} << (shape_.superblock_log - log)) - 1;
    for (Bits index = seen & Shape::count_mask;;) {
      const Bits bit = Bits{1} << index % 64, before = Kokkos::atomic_fetch_or(state + 1 + index / 64, bit);
      if ((before & bit) == 0) {
        Kokkos::load_fence();
        return data_.data() + (superblock << shape_.superblock_log) + (index << log);
      }
      index += Kokkos::countr_one(before >> index % 64);
      if (index > last) index = 0;
    }
  }

  auto words_on_host() const {
    Kokkos::fence("Kokkos::MemoryPool: fence before reading its state");
    return Kokkos::create_mirror_view_and_copy(HostSpace(), words_);
  }

  Shape shape_;
  View<char*, memory_space> data_;
  View<Bits*, memory_space> words_;
};

}  // namespace Kokkos
