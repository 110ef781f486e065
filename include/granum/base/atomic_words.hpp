// Atomic loads, stores and swaps of aligned words, and any update of any object built from those or from a lock.
#pragma once

#include <granum/base/atomic_locks.hpp>
#include <granum/base/sanitizer_hooks.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace granum::detail {

#if defined(GRANUM_DEVICE_PASS)
inline constexpr std::size_t widest_word = gpu::widest_exchange;
#elif defined(__x86_64__) || defined(__aarch64__)
inline constexpr std::size_t widest_word = 16;
#else
inline constexpr std::size_t widest_word = 8;
#endif

struct alignas(16) WideWord {
  unsigned long long low, high;
  KOKKOS_FORCEINLINE_FUNCTION bool operator==(const WideWord& other) const {
    return low == other.low && high == other.high;
  }
};

template <std::size_t bytes>
using Word = std::conditional_t<
    bytes <= 2, std::conditional_t<bytes == 1, unsigned char, unsigned short>,
    std::conditional_t<bytes == 4, unsigned, std::conditional_t<bytes == 8, unsigned long long, WideWord>>>;

template <class T>
concept WordSized = std::is_trivially_copyable_v<T> && sizeof(T) <= widest_word && (sizeof(T) & (sizeof(T) - 1)) == 0;

// One instruction loads or stores any object of this type.
template <class T>
concept NarrowWord = WordSized<T> && sizeof(T) <= 8 && std::alignment_of_v<T> == sizeof(T);

template <class T>
KOKKOS_FORCEINLINE_FUNCTION Word<sizeof(T)>* word_at(T* object) {
  return reinterpret_cast<Word<sizeof(T)>*>(object);
}

// The halves of a wide word are loaded apart, so that is only a guess for compare_exchange_word to confirm.
template <class W>
KOKKOS_FORCEINLINE_FUNCTION W load_word(const W* word) {
  if constexpr (sizeof(W) == 16) {
    return {load_word(&word->low), load_word(&word->high)};
  } else {
    GRANUM_IF_ON_GPU((return gpu::atomic_load(word);))
    KOKKOS_IF_ON_HOST((return __atomic_load_n(word, __ATOMIC_RELAXED);))
  }
}

template <class W>
KOKKOS_FORCEINLINE_FUNCTION void store_word(W* word, W value) {
  GRANUM_IF_ON_GPU((return gpu::atomic_store(word, value);))
  KOKKOS_IF_ON_HOST((__atomic_store_n(word, value, __ATOMIC_RELAXED);))
}

#if defined(GRANUM_HAS_KERNELS)
// A word that is too narrow for the hardware is changed within the four bytes that hold it.
template <class W>
GRANUM_DEVICE_FUNCTION W compare_exchange_on_gpu(W* word, W expected, W desired) {
  if constexpr (sizeof(W) < gpu::narrowest_exchange) {
    const unsigned offset = reinterpret_cast<std::uintptr_t>(word) % 4, shift = 8 * offset;
    auto* const whole = reinterpret_cast<unsigned*>(word - offset / sizeof(W));
    unsigned seen = gpu::atomic_load(whole);
    while (W(seen >> shift) == expected) {
      const unsigned found = gpu::compare_exchange(whole, seen, seen ^ unsigned(expected ^ desired) << shift);
      if (found == seen) break;
      seen = found;
    }
    return W(seen >> shift);
  } else {
    return gpu::compare_exchange(word, expected, desired);
  }
}
#endif

// Stores `desired` if the word equals `expected`, and returns what it was. Never fails spuriously.
template <class W>
KOKKOS_FORCEINLINE_FUNCTION W compare_exchange_word(W* word, W expected, W desired) {
  GRANUM_IF_ON_GPU((return detail::compare_exchange_on_gpu(word, expected, desired);))
#if !defined(GRANUM_DEVICE_PASS)
  if constexpr (sizeof(W) < 16) {
    __atomic_compare_exchange_n(word, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  } else {
    // The __atomic built-ins would call libatomic here, and on x86-64 the __sync one needs -mcx16.
#if defined(__x86_64__)
    asm volatile("lock cmpxchg16b %0"
                 : "+m"(*word), "+a"(expected.low), "+d"(expected.high)
                 : "b"(desired.low), "c"(desired.high)
                 : "cc", "memory");
#else
    return __builtin_bit_cast(
        W, __sync_val_compare_and_swap(reinterpret_cast<__uint128_t*>(word), __builtin_bit_cast(__uint128_t, expected),
                                       __builtin_bit_cast(__uint128_t, desired)));
#endif
  }
  return expected;
#endif
}

// Replaces *object by change(*object) in one step, and returns the earlier value. An update that `often_idles`, such as
// a maximum, does not write a value that is there already.
template <bool often_idles = false, class T, class Change>
KOKKOS_FORCEINLINE_FUNCTION T atomic_update(T* object, const Change& change) {
  GRANUM_IF_SANITIZED(const sanitizer::AtomicOperation whole(object, sizeof(T), sanitizer::AccessKind::atomic_update));
  if constexpr (WordSized<T>) {
    using W = Word<sizeof(T)>;
    // An object keeps its address, so all who update it take the same path.
    if (std::alignment_of_v<T> == sizeof(T) || reinterpret_cast<std::uintptr_t>(object) % sizeof(T) == 0) {
      for (W seen = load_word(word_at(object));;) {
        const T before = __builtin_bit_cast(T, seen), after = change(before);
        const W desired = __builtin_bit_cast(W, after);
        if (often_idles && sizeof(T) < 16 && desired == seen) return before;
        const W found = compare_exchange_word(word_at(object), seen, desired);
        if (found == seen) return before;
        seen = found;
      }
    }
  }
  GRANUM_IF_ON_GPU((return detail::update_under_gpu_lock(object, change);))
#if !defined(GRANUM_DEVICE_PASS)
  const HostLock lock(object);
  T before = *object;
  *object = change(before);
  return before;
#endif
}

}  // namespace granum::detail
