// The functions that g++ and clang call from code compiled with -fsanitize=thread, and the library's own hooks for
// atomics.
#include <granum/base/atomic_words.hpp>

#include <bit>

#include "checks.hpp"
#include "handoffs.hpp"

namespace granum::detail::sanitizer {

namespace {

// Out of line, so that the callbacks need no frame for the cases that end in them.
[[gnu::noinline]] void check_in_full(Address address, std::size_t bytes, AccessKind kind, Site site) {
  check({{address, bytes}, kind, site});
}

// A plain access to exactly one cell, which no concurrent code has written. Returns false if it is not that.
template <std::size_t bytes, AccessKind kind>
[[gnu::always_inline]] inline bool record_quickly(Region& region, Address address, Site site) {
  const std::size_t offset = address - region.span.first;
  if (offset >= region.bytes_in_cells[std::countr_zero(bytes)] || offset % bytes != 0) return false;
  Cell& cell = region.cells[offset / bytes];
  const Stamp now = schedule.now, written = cell.write.stamp(), used = cell.use.stamp();
  const auto is_ordered = [&](Stamp stamp) { return stamp < schedule.horizon || stamp == now; };
  if (!is_ordered(written) || !Mark::is_at_home(site)) return false;

  if constexpr (kind == AccessKind::write) {
    if (!is_ordered(used) || has_open_verdicts || (used == now && schedule.vector_length > 1)) return false;
    cell = {{now, site, kind}, {}};
    region.last_written.store(now, std::memory_order_relaxed);
  } else {
    if (written == 0) return false;
    if (is_ordered(used)) cell.use = {now, site, kind};
    else if (cell.use.kind() != kind || used < schedule.pass_start || used >= schedule.unit_start) return false;
    region.last_read.store(now, std::memory_order_relaxed);
  }
  return true;
}

template <std::size_t bytes, AccessKind kind>
[[gnu::noinline]] void on_access_beyond_locals(Address address, Site site) {
  Region* const region = region_at(address);
  if constexpr (bytes <= 8)
    if (region != nullptr && record_quickly<bytes, kind>(*region, address, site)) return;
  check_in_full(address, bytes, kind, site);
}

template <std::size_t bytes, AccessKind kind>
[[gnu::always_inline]] inline void on_access(Address address, Site site) {
  if (thread_mode == Mode::kernel) {
    if (!private_memory.is_known_to_hold(address)) on_access_beyond_locals<bytes, kind>(address, site);
  } else if (thread_mode == Mode::host && !needs_no_host_check(region_at(address), {address, bytes})) {
    check_in_full(address, bytes, kind, site);
  }
}

void on_fence(int order) {
  if (thread_mode != Mode::kernel || order < __ATOMIC_RELEASE) return;
  close_verdicts();
  const Unchecked unchecked;
  note_release_fence();
}

template <class T>
T swap_if_equal(volatile T* word, T expected, T desired) {
  if constexpr (sizeof(T) == sizeof(WideWord)) {
    auto* const wide = reinterpret_cast<WideWord*>(const_cast<T*>(word));
    return std::bit_cast<T>(
        compare_exchange_word(wide, std::bit_cast<WideWord>(expected), std::bit_cast<WideWord>(desired)));
  } else {
    return __sync_val_compare_and_swap(word, expected, desired);
  }
}

template <class T>
T load_atomically(const volatile T* word, Site site) {
  check_in_full(as_address(word), sizeof(T), AccessKind::atomic_load, site);
  if constexpr (sizeof(T) == sizeof(WideWord)) return swap_if_equal<T>(const_cast<volatile T*>(word), 0, 0);
  else return __atomic_load_n(word, __ATOMIC_SEQ_CST);
}

// Replaces the word by `change(word)`, and returns what it was.
template <class T, class Change>
T update_atomically(volatile T* word, AccessKind kind, int order, Site site, Change change) {
  on_fence(order);
  check_in_full(as_address(word), sizeof(T), kind, site);
  for (T seen = *word;;) {
    const T found = swap_if_equal(word, seen, T(change(seen)));
    if (found == seen) return seen;
    seen = found;
  }
}

template <class T>
T compare_exchange(volatile T* word, T expected, T desired, int order, Site site) {
  return update_atomically(word, AccessKind::atomic_update, order, site,
                           [&](T old) { return old == expected ? desired : old; });
}

}  // namespace

Unchecked::Unchecked() noexcept : before_(std::exchange(thread_mode, Mode::unchecked)) {}
Unchecked::~Unchecked() { thread_mode = before_; }

void check_pointer_read(const void* first, Site site) noexcept {
  on_access<8, AccessKind::read>(as_address(first), site);
}

AtomicOperation::AtomicOperation(const void* object, std::size_t bytes, AccessKind kind) noexcept {
  thread_mode = before_;
  check({{as_address(object), bytes}, kind, __builtin_return_address(0)});
  thread_mode = Mode::unchecked;
}

// NOLINTBEGIN(*-reserved-identifier, bugprone-macro-parentheses): the compilers choose the names
#define GRANUM_SITE __builtin_return_address(0)

// Programs use volatile for what others may change at any time, so it counts as atomic.
#define GRANUM_ACCESS_CALLBACKS(prefix, bytes)                                        \
  void __tsan_##prefix##read##bytes(void* address) {                                  \
    on_access<bytes, AccessKind::read>(as_address(address), GRANUM_SITE);             \
  }                                                                                   \
  void __tsan_##prefix##write##bytes(void* address) {                                 \
    on_access<bytes, AccessKind::write>(as_address(address), GRANUM_SITE);            \
  }                                                                                   \
  void __tsan_##prefix##volatile_read##bytes(void* address) {                         \
    check_in_full(as_address(address), bytes, AccessKind::atomic_load, GRANUM_SITE);  \
  }                                                                                   \
  void __tsan_##prefix##volatile_write##bytes(void* address) {                        \
    check_in_full(as_address(address), bytes, AccessKind::atomic_store, GRANUM_SITE); \
  }

#define GRANUM_UPDATE_CALLBACK(bits, T, name, kind, result)                   \
  T __tsan_atomic##bits##_##name(volatile T* word, T value, int order) {      \
    return update_atomically(word, AccessKind::kind, order, GRANUM_SITE,      \
                             [=]([[maybe_unused]] T old) { return result; }); \
  }

#define GRANUM_SWAP_CALLBACK(bits, T, name)                                                     \
  int __tsan_atomic##bits##_##name(volatile T* word, T* expected, T desired, int order, int) {  \
    const T wanted = *expected;                                                                 \
    return (*expected = compare_exchange(word, wanted, desired, order, GRANUM_SITE)) == wanted; \
  }

#define GRANUM_ATOMIC_CALLBACKS(bits, T)                                                                   \
  T __tsan_atomic##bits##_load(const volatile T* word, int) { return load_atomically(word, GRANUM_SITE); } \
  void __tsan_atomic##bits##_store(volatile T* word, T value, int order) {                                 \
    update_atomically(word, AccessKind::atomic_store, order, GRANUM_SITE, [=](T) { return value; });       \
  }                                                                                                        \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* word, T expected, T desired, int order, int) {  \
    return compare_exchange(word, expected, desired, order, GRANUM_SITE);                                  \
  }                                                                                                        \
  GRANUM_SWAP_CALLBACK(bits, T, compare_exchange_strong)                                                   \
  GRANUM_SWAP_CALLBACK(bits, T, compare_exchange_weak)                                                     \
  GRANUM_UPDATE_CALLBACK(bits, T, exchange, atomic_store, value)                                           \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_add, atomic_sum, old + value)                                      \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_sub, atomic_sum, old - value)                                      \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_and, atomic_update, (old & value))                                 \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_or, atomic_update, old | value)                                    \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_xor, atomic_update, old ^ value)                                   \
  GRANUM_UPDATE_CALLBACK(bits, T, fetch_nand, atomic_update, ~(old & value))

extern "C" {

// clang-format off
GRANUM_ACCESS_CALLBACKS(, 1) GRANUM_ACCESS_CALLBACKS(, 2) GRANUM_ACCESS_CALLBACKS(, 4) GRANUM_ACCESS_CALLBACKS(, 8)
GRANUM_ACCESS_CALLBACKS(, 16)
GRANUM_ACCESS_CALLBACKS(unaligned_, 2) GRANUM_ACCESS_CALLBACKS(unaligned_, 4) GRANUM_ACCESS_CALLBACKS(unaligned_, 8)
GRANUM_ACCESS_CALLBACKS(unaligned_, 16)
GRANUM_ATOMIC_CALLBACKS(8, std::uint8_t) GRANUM_ATOMIC_CALLBACKS(16, std::uint16_t)
GRANUM_ATOMIC_CALLBACKS(32, std::uint32_t) GRANUM_ATOMIC_CALLBACKS(64, std::uint64_t)
GRANUM_ATOMIC_CALLBACKS(128, __uint128_t)

void __tsan_read_range(void* address, std::size_t bytes) {
  // clang-format on
  check_in_full(as_address(address), bytes, AccessKind::read, GRANUM_SITE);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  check_in_full(as_address(address), bytes, AccessKind::write, GRANUM_SITE);
}
void __tsan_vptr_read(void** address) { on_access<8, AccessKind::read>(as_address(address), GRANUM_SITE); }
void __tsan_vptr_update(void** address, void* /*value*/) {
  on_access<8, AccessKind::write>(as_address(address), GRANUM_SITE);
}

void __tsan_atomic_thread_fence(int order) {
  on_fence(order);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

// These tell ThreadSanitizer of stacks and of the host's locks. The standard library's headers call some of them.
void __tsan_atomic_signal_fence(int /*order*/) {}
void __tsan_init() {}
void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
void __tsan_acquire(void* /*token*/) {}
void __tsan_release(void* /*token*/) {}
void __tsan_mutex_destroy(void* /*mutex*/, unsigned /*flags*/) {}
void __tsan_mutex_pre_lock(void* /*mutex*/, unsigned /*flags*/) {}
void __tsan_mutex_post_lock(void* /*mutex*/, unsigned /*flags*/, int /*depth*/) {}
int __tsan_mutex_pre_unlock(void* /*mutex*/, unsigned /*flags*/) { return 0; }
void __tsan_mutex_post_unlock(void* /*mutex*/, unsigned /*flags*/) {}
void __tsan_mutex_pre_signal(void* /*mutex*/, unsigned /*flags*/) {}
void __tsan_mutex_post_signal(void* /*mutex*/, unsigned /*flags*/) {}

}  // extern "C"

#undef GRANUM_ATOMIC_CALLBACKS
#undef GRANUM_SWAP_CALLBACK
#undef GRANUM_UPDATE_CALLBACK
#undef GRANUM_ACCESS_CALLBACKS
#undef GRANUM_SITE
// NOLINTEND(*-reserved-identifier, bugprone-macro-parentheses)

}  // namespace granum::detail::sanitizer
