// Hashing and comparing plain data by its bytes, and the comparisons that kernels may call.
#pragma once

#include <granum/base/macros.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace granum::detail {

// One to one, and each input bit affects every output bit. The constants are those of MurmurHash3's finaliser.
KOKKOS_FORCEINLINE_FUNCTION std::uint32_t avalanche(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x85ebca6bU;
  bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
  return bits ^ bits >> 16;
}

// An object's bytes, padded with zeros to whole words.
template <class T>
struct WordsOf {
  KOKKOS_FORCEINLINE_FUNCTION explicit WordsOf(const T& object) { memcpy(words, &object, sizeof(T)); }
  static constexpr std::size_t count = (sizeof(T) + 3) / 4;
  std::uint32_t words[count]{};
};

}  // namespace granum::detail

namespace Kokkos {

template <class T>
struct pod_hash {
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t operator()(const T& key, std::uint32_t seed = 0) const {
    const granum::detail::WordsOf<T> bytes(key);
    // The offset keeps a run of zero words from hashing to zero whatever its length.
    for (const std::uint32_t word : bytes.words) seed = granum::detail::avalanche((seed + 0x9e3779b9U) ^ word);
    return seed;
  }
};

template <class T>
struct pod_equal_to {
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const {
    const granum::detail::WordsOf<T> left(a), right(b);
    std::uint32_t difference = 0;
    for (std::size_t i = 0; i < left.count; ++i) difference |= left.words[i] ^ right.words[i];
    return difference == 0;
  }
};

template <class T>
struct pod_not_equal_to {
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const { return !pod_equal_to<T>()(a, b); }
};

#define GRANUM_COMPARISON(name, op)                                                              \
  template <class T>                                                                             \
  struct name {                                                                                  \
    KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& a, const T& b) const { return a op b; } \
  }

GRANUM_COMPARISON(equal_to, ==);
GRANUM_COMPARISON(not_equal_to, !=);
GRANUM_COMPARISON(less, <);
GRANUM_COMPARISON(less_equal, <=);
GRANUM_COMPARISON(greater, >);
GRANUM_COMPARISON(greater_equal, >=);

#undef GRANUM_COMPARISON

}  // namespace Kokkos
