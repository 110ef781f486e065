// The storage behind UnorderedMap: dense entries, whose positions are the map's indices, and a sparse index of them.
//
// The index is probed linearly. A slot is one word: an entry's number, and above it as many bits of the hash as fit, so
// that few probes have to look at an entry. The index is never more than 40% full, so probes are short and always end.
//
// An insert locks the empty slot that ends its probe, fills an entry and then publishes it. Inserts wait at a locked
// slot and never pass it, so one key gets one entry, and a slot can be emptied again if no entry is left. Lookups do
// not wait: no key that they could want lies beyond a locked slot.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/containers/index_allocator.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/pattern/parallel_scan.hpp>
#include <granum/policy/range.hpp>

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

namespace granum::detail {

// The aligned words that one load brings. A warp waits for its longest probe, so a GPU takes several at a time.
#if defined(GRANUM_DEVICE_PASS) || defined(GRANUM_ENABLE_SIMULATED_GPU)
inline constexpr std::uint32_t words_per_load = 4;
#else
inline constexpr std::uint32_t words_per_load = 1;
#endif

template <bool acquires>
KOKKOS_FORCEINLINE_FUNCTION void load_words(const std::uint32_t* from, std::uint32_t* to) {
  if constexpr (acquires) {
    GRANUM_IF_ON_GPU((return gpu::load_acquire_4(from, to);))
    KOKKOS_IF_ON_HOST(
        (for (std::uint32_t i = 0; i < words_per_load; ++i) to[i] = __atomic_load_n(from + i, __ATOMIC_ACQUIRE);))
  } else {
    constexpr std::size_t bytes = words_per_load * sizeof(*to);
    memcpy(to, __builtin_assume_aligned(from, bytes), bytes);
  }
}

KOKKOS_FORCEINLINE_FUNCTION void store_release(std::uint32_t* word, std::uint32_t value) {
  GRANUM_IF_ON_GPU((return gpu::store_release(word, value);))
  KOKKOS_IF_ON_HOST((__atomic_store_n(word, value, __ATOMIC_RELEASE);))
}

// One bit says that the entry is in use. The others belong to the allocator's index of that number, not to the entry:
// they say how far below it the free entry lies that this index stands for. They are zero until something is erased.
struct EntryState {
  static constexpr std::uint32_t in_use = std::uint32_t{1} << 31;
  std::uint32_t bits;
};

// The members are in the order that needs the least padding.
template <class Key, class Value, bool is_key_wide = (alignof(Key) > alignof(EntryState))>
struct HashEntry {
  EntryState state;
  Key key;
  Value value;
};
template <class Key, class Value>
  requires(!std::is_void_v<Value>)
struct HashEntry<Key, Value, true> {
  Key key;
  EntryState state;
  Value value;
};
template <class Key, bool is_key_wide>
struct HashEntry<Key, void, is_key_wide> {
  EntryState state;
  Key key;
};

// Gives each free entry to one of the allocator's indices that follow the `size` used ones.
template <class Entries>
struct ListFreeEntries {
  Entries entries;
  std::uint32_t size;

  KOKKOS_FUNCTION void operator()(std::uint32_t entry, std::uint32_t& used_before, bool is_final) const {
    if ((Kokkos::atomic_load(&entries(entry).state.bits) & EntryState::in_use) != 0) {
      ++used_before;
    } else if (is_final) {
      const std::uint32_t used_after = size - used_before;
      std::uint32_t* const index = &entries(entry + used_after).state.bits;
      Kokkos::atomic_store(index, (Kokkos::atomic_load(index) & EntryState::in_use) | used_after);
    }
  }
};

template <class Key, class Value, class Memory>
struct HashTable {
  using Entry = HashEntry<Key, Value>;
  static constexpr std::uint32_t none = IndexAllocator<Memory>::none;
  static constexpr std::uint32_t max_capacity = std::uint32_t{1} << 31;

  // Values such as Views are made, copied and destroyed outside kernels, where their references count.
  static constexpr bool is_sequential = !std::is_trivially_destructible_v<Entry> && host_can_reach<Memory>;

  struct Inserted {
    std::uint32_t entry;  // `none` if the table is full
    bool is_new;
  };

  Kokkos::View<Entry*, Memory> entries;
  Kokkos::View<std::uint32_t*, Memory> slots;
  Kokkos::View<std::uint32_t, Memory> is_erasing;
  IndexAllocator<Memory> allocator;
  std::uint32_t entry_mask = 0;

  HashTable() = default;

  template <class... Instance>
  HashTable(const std::string& label, std::uint32_t capacity, const Instance&... instance)
      : slots(Kokkos::view_alloc(label + " - index", instance...),
              lesser<std::size_t>(std::size_t{capacity} / 2 * 5, none / 4 * 4)),
        is_erasing(Kokkos::view_alloc(label + " - erasing", instance...)),
        allocator(Kokkos::view_alloc(label + " - counters", instance...), capacity),
        entry_mask(none >> std::countl_zero(capacity + first_entry)) {
    if constexpr (is_sequential)
      entries = decltype(entries)(Kokkos::view_alloc(label, Kokkos::SequentialHostInit), capacity);
    else entries = decltype(entries)(Kokkos::view_alloc(label, instance...), capacity);
  }

  // ---- In kernels

  KOKKOS_FORCEINLINE_FUNCTION bool is_used(std::uint32_t entry) const {
    // Another thread may be erasing it. A GPU's plain load is as good, and shares its cache line with the key's.
    const std::uint32_t& bits = entries(entry).state.bits;
    KOKKOS_IF_ON_HOST((return (Kokkos::atomic_load(&bits) & EntryState::in_use) != 0;))
    KOKKOS_IF_ON_DEVICE((return (bits & EntryState::in_use) != 0;))
  }

  // `may_race` with inserts.
  template <bool may_race, class Equal>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t find(const Key& key, std::uint32_t hash, const Equal& equal) const {
    std::uint32_t position = home_of(hash);
    const std::uint32_t slot = probe<may_race>(key, hash, equal, position);
    return slot < first_entry ? none : entry_in(slot);
  }

  // `fill(entry)` sets the value of a new entry.
  template <class Equal, class Fill>
  KOKKOS_FORCEINLINE_FUNCTION Inserted insert(const Key& key, std::uint32_t hash, const Equal& equal,
                                              const Fill& fill) const {
    const Inserted result = find_or_add(key, hash, equal, fill);
    if (result.entry == none) allocator.note_refusal();
    return result;
  }

  // Whether this call was the one that erased it. The slot stays until the index is rebuilt.
  KOKKOS_FUNCTION bool erase(std::uint32_t entry) const {
    if ((Kokkos::atomic_fetch_and(&entries(entry).state.bits, ~EntryState::in_use) & EntryState::in_use) == 0)
      return false;
    allocator.note_return();
    return true;
  }

  // For an entry whose key is known to be in no slot.
  KOKKOS_FUNCTION void add_to_index(std::uint32_t entry, std::uint32_t hash) const {
    std::uint32_t position = home_of(hash);
    while (Kokkos::atomic_compare_exchange(&slots(position), empty, slot_for(hash, entry)) != empty) advance(position);
  }

  // ---- On the host

  void clear() const {
    Kokkos::deep_copy(entries, Entry());
    Kokkos::deep_copy(slots, std::uint32_t{empty});
    Kokkos::deep_copy(is_erasing, 0U);
    allocator.restart(0, false);
  }

  // Puts erased entries on offer again, and moves none of the others.
  template <class Space>
  void recycle_entries() const {
    const auto [size, any_refused] = allocator.summary();
    Kokkos::parallel_scan("Kokkos::UnorderedMap::end_erase: list free entries",
                          Kokkos::RangePolicy<Space, Kokkos::IndexType<std::uint32_t>>(0, entries.extent(0)),
                          ListFreeEntries<decltype(entries)>{entries, size});
    allocator.restart(size, any_refused);
  }

  template <class OtherMemory>
  void copy_from(const HashTable<Key, Value, OtherMemory>& other) const {
    Kokkos::deep_copy(entries, other.entries);
    Kokkos::deep_copy(slots, other.slots);
    Kokkos::deep_copy(is_erasing, other.is_erasing);
    Kokkos::deep_copy(allocator.stripes(), other.allocator.stripes());
  }

 private:
  static constexpr std::uint32_t empty = 0, locked = 1, first_entry = 2;

  // The position takes the hash's high bits, and the slot its low ones.
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t home_of(std::uint32_t hash) const {
    return std::uint32_t(std::uint64_t{hash} * std::uint32_t(slots.extent(0)) >> 32);
  }
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t tag_of(std::uint32_t hash) const { return hash * (entry_mask + 1); }
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t slot_for(std::uint32_t hash, std::uint32_t entry) const {
    return tag_of(hash) | (entry + first_entry);
  }
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t entry_in(std::uint32_t slot) const {
    return (slot & entry_mask) - first_entry;
  }
  KOKKOS_FORCEINLINE_FUNCTION void advance(std::uint32_t& position) const {
    if (++position == std::uint32_t(slots.extent(0))) position = 0;
  }

  // Moves on to the first slot that is empty, locked or has the tag, and returns what it held.
  template <bool may_race>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t skip_others(std::uint32_t tag, std::uint32_t& position) const {
    for (;; advance(position)) {
      const std::uint32_t skipped = position % words_per_load, first = position - skipped;
      std::uint32_t words[words_per_load], found = 0;
      load_words<may_race>(&slots(first), words);
      bool is_found = false;
      position = first + words_per_load - 1;
      for (std::uint32_t i = words_per_load; i-- > 0;) {
        if (i < skipped || (words[i] >= first_entry && (words[i] & ~entry_mask) != tag)) continue;
        found = words[i];
        position = first + i;
        is_found = true;
      }
      if (is_found) return found;
    }
  }

  // Moves on to the first slot that is empty, locked or the key's, and returns what it held.
  template <bool may_race, class Equal>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t probe(const Key& key, std::uint32_t hash, const Equal& equal,
                                                  std::uint32_t& position) const {
    for (;; advance(position)) {
      const std::uint32_t slot = skip_others<may_race>(tag_of(hash), position);
      if (slot < first_entry || (is_used(entry_in(slot)) && equal(entries(entry_in(slot)).key, key))) return slot;
    }
  }

  // Once the table is known to be full, a crowd of threads need not queue for a lock in order to fail.
  template <class Equal, class Fill>
  KOKKOS_FORCEINLINE_FUNCTION Inserted find_or_add(const Key& key, std::uint32_t hash, const Equal& equal,
                                                   const Fill& fill) const {
    std::uint32_t position = home_of(hash);
    GRANUM_IF_ON_GPU((return find_or_add_as_warp(key, hash, equal, fill, position);))
#if !defined(GRANUM_DEVICE_PASS)
    // The shorter the usual path, the sooner a CPU starts on the next insert's cache miss. It looks before it locks,
    // so as not to take the cache line away from other readers.
    for (bool is_full = false;; is_full = allocator.is_known_exhausted()) {
      const std::uint32_t slot = probe<true>(key, hash, equal, position);
      if (slot >= first_entry) return {entry_in(slot), false};
      if (slot == locked) [[unlikely]]
        let_others_run();
      else if (is_full) return {none, false};
      else if (std::uint32_t* const wanted = &slots(position); try_lock(wanted)) [[likely]]
        return add_and_unlock(wanted, key, hash, fill);
    }
#endif
  }

#if defined(GRANUM_HAS_KERNELS)
  template <class Equal, class Fill>
  GRANUM_DEVICE_FUNCTION Inserted find_or_add_as_warp(const Key& key, std::uint32_t hash, const Equal& equal,
                                                      const Fill& fill, std::uint32_t position) const {
    const ActiveLanes lanes;
    Inserted result{none, false};
    // Each round is finite, so a thread that holds a lock never waits for one that wants it. The first guesses that
    // the home slot is empty, since a failed attempt to lock it costs no more than a look.
    for (bool is_pending = true, is_full = false, guesses = true; lanes.any(is_pending); guesses = false) {
      const std::uint32_t slot = guesses ? empty : is_pending ? probe<true>(key, hash, equal, position) : locked;
      if (slot >= first_entry) result.entry = entry_in(slot);
      is_pending = is_pending && (slot == locked || (slot == empty && !is_full));

      // Neighbouring threads often bring the same key, and atomic operations on one address take turns.
      std::uint32_t* const wanted = is_pending && slot == empty ? &slots(position) : nullptr;
      const bool has_lock = !lanes.follows_another(wanted) && wanted != nullptr && try_lock(wanted);
      if (lanes.any(has_lock) && has_lock) {
        result = add_and_unlock(wanted, key, hash, fill);
        is_pending = false;
      }
      if (is_pending) is_full = allocator.is_known_exhausted();
    }
    return result;
  }
#endif

  KOKKOS_FORCEINLINE_FUNCTION static bool try_lock(std::uint32_t* slot) {
    return Kokkos::atomic_compare_exchange(slot, empty, locked) == empty;
  }

  template <class Fill>
  KOKKOS_FORCEINLINE_FUNCTION Inserted add_and_unlock(std::uint32_t* slot, const Key& key, std::uint32_t hash,
                                                      const Fill& fill) const {
    const std::uint32_t entry = new_entry(key, fill);
    store_release(slot, entry == none ? empty : slot_for(hash, entry));
    return {entry, entry != none};
  }

  template <class Fill>
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t new_entry(const Key& key, const Fill& fill) const {
    const std::uint32_t index = allocator.allocate();
    if (index == none) return none;
    // Only one thread ever changes a state here, and it leaves the index's bits as they are.
    std::uint32_t state = Kokkos::atomic_load(&entries(index).state.bits);
    const std::uint32_t entry = index - (state & ~EntryState::in_use);
    Entry& target = entries(entry);
    if (entry != index) state = Kokkos::atomic_load(&target.state.bits);
    target.key = key;
    fill(target);
    Kokkos::atomic_store(&target.state.bits, state | EntryState::in_use);
    return entry;
  }
};

}  // namespace granum::detail
