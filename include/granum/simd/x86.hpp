// The Instructions of AVX2 and AVX-512.
#pragma once

#include <granum/simd/lanes.hpp>

#if (defined(KOKKOS_ARCH_AVX2) || defined(KOKKOS_ARCH_AVX512XEON)) && !defined(GRANUM_DEVICE_PASS)
#include <immintrin.h>

namespace granum::detail {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

// `mm` and `p` spell an intrinsic's width and type. `Bits` is the integer register of that width.
#define GRANUM_AVX2(T, count, mm, p, Bits, IndexBits)                                                          \
  template <>                                                                                                  \
  struct Instructions<T, count> {                                                                              \
    using Values = Lanes<T, count>;                                                                            \
    using Mask = Lanes<MaskLane<T>, count>;                                                                    \
    static Values sqrt(Values x) { return mm##_sqrt_##p(x); }                                                  \
    static Values floor(Values x) { return mm##_floor_##p(x); }                                                \
    static Values ceil(Values x) { return mm##_ceil_##p(x); }                                                  \
    static Values trunc(Values x) { return mm##_round_##p(x, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC); }        \
    static Values round(Values x) { return mm##_round_##p(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC); } \
    static Values fma(Values x, Values y, Values z) { return mm##_fmadd_##p(x, y, z); }                        \
    static unsigned mask_bits(Mask mask) { return unsigned(mm##_movemask_##p(Values(mask))); }                 \
    static Values load(const T* from, Mask mask) { return mm##_maskload_##p(from, Bits(mask)); }               \
    static void store(T* to, Mask mask, Values values) { mm##_maskstore_##p(to, Bits(mask), values); }         \
    static Values gather(const T* from, Mask mask, Lanes<std::int32_t, count> indices) {                       \
      IndexBits wide{};                                                                                        \
      __builtin_memcpy(&wide, &indices, sizeof(indices));                                                      \
      return mm##_mask_i32gather_##p(Values{}, from, wide, Values(mask), sizeof(T));                           \
    }                                                                                                          \
  }

GRANUM_AVX2(float, 4, _mm, ps, __m128i, __m128i);
GRANUM_AVX2(double, 2, _mm, pd, __m128i, __m128i);
GRANUM_AVX2(float, 8, _mm256, ps, __m256i, __m256i);
GRANUM_AVX2(double, 4, _mm256, pd, __m256i, __m128i);
#undef GRANUM_AVX2

#if defined(KOKKOS_ARCH_AVX512XEON)
// Only masked forms: g++ 12 warns that the others use an uninitialised value.
#define GRANUM_AVX512(T, count, p, epi, IndexBits)                                                                \
  template <>                                                                                                     \
  struct Instructions<T, count> {                                                                                 \
    using Values = Lanes<T, count>;                                                                               \
    using Mask = Lanes<MaskLane<T>, count>;                                                                       \
    using Indices = Lanes<std::int32_t, count>;                                                                   \
    template <int mode>                                                                                           \
    static Values rounded(Values x) {                                                                             \
      return _mm512_maskz_roundscale_##p(__mmask##count(~0), x, mode | _MM_FROUND_NO_EXC);                        \
    }                                                                                                             \
    static Values sqrt(Values x) { return _mm512_maskz_sqrt_##p(__mmask##count(~0), x); }                         \
    static Values floor(Values x) { return rounded<_MM_FROUND_TO_NEG_INF>(x); }                                   \
    static Values ceil(Values x) { return rounded<_MM_FROUND_TO_POS_INF>(x); }                                    \
    static Values trunc(Values x) { return rounded<_MM_FROUND_TO_ZERO>(x); }                                      \
    static Values round(Values x) { return rounded<_MM_FROUND_TO_NEAREST_INT>(x); }                               \
    static Values fma(Values x, Values y, Values z) { return _mm512_fmadd_##p(x, y, z); }                         \
    static __mmask##count mask_bits(Mask mask) { return _mm512_test_##epi##_mask(__m512i(mask), __m512i(mask)); } \
    static Values load(const T* from, Mask mask) { return _mm512_maskz_loadu_##p(mask_bits(mask), from); }        \
    static void store(T* to, Mask mask, Values values) { _mm512_mask_storeu_##p(to, mask_bits(mask), values); }   \
    static Values gather(const T* from, Mask mask, Indices indices) {                                             \
      return _mm512_mask_i32gather_##p(Values{}, mask_bits(mask), IndexBits(indices), from, sizeof(T));           \
    }                                                                                                             \
    static void scatter(T* to, Mask mask, Indices indices, Values values) {                                       \
      _mm512_mask_i32scatter_##p(to, mask_bits(mask), IndexBits(indices), values, sizeof(T));                     \
    }                                                                                                             \
  }

GRANUM_AVX512(float, 16, ps, epi32, __m512i);
GRANUM_AVX512(double, 8, pd, epi64, __m256i);
#undef GRANUM_AVX512
#endif
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace granum::detail
#endif
