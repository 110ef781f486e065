// The 128-bit fixed-point numbers of a reproducible ScatterView. Integers add up the same in any order.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/bits.hpp>
#include <granum/base/exposed.hpp>

#include <cstdint>
#include <string_view>

namespace granum::detail {

// Not std::uint64_t, which is the type of a View's strides: a kernel would load those again after each store.
using FixedWord = unsigned long long;

// Two's complement, with the point between the words. Terms leave the last bit alone, so it can mark a refused one.
struct FixedPoint {
  static constexpr FixedWord refusal = 1;
  FixedWord fraction = 0, whole = 0;

  KOKKOS_FUNCTION bool has_refusal() const { return (fraction & refusal) != 0; }

  KOKKOS_FUNCTION void merge(const FixedPoint& other) {
    const FixedWord added = other.fraction & ~refusal;
    fraction += added;
    whole += other.whole + FixedWord(fraction < added);
    fraction |= other.fraction & refusal;
  }
};

// Converts to and from fixed point, where the bound lies between 2^27 and 2^28. That leaves a resolution of 2^-90 of
// the bound or finer, and room for 2^35 terms of its size. Every product and difference here is exact, so neither
// fusing nor reordering them changes a bit.
class FixedScale {
 public:
  static constexpr int bound_exponent = 27;
  static constexpr double least_bound = 1e-280;

  FixedScale() = default;
  // Throws unless the bound is finite and at least `least_bound`.
  FixedScale(std::string_view label, double bound);

  KOKKOS_FUNCTION double bound() const { return bound_; }

  // Compares bits, so that a NaN fails under -ffast-math too.
  KOKKOS_FORCEINLINE_FUNCTION bool admits(double value) const {
    return __builtin_bit_cast(FixedWord, value) << 1 <= __builtin_bit_cast(FixedWord, bound_) << 1;
  }

  // Truncates towards zero, so that opposite terms cancel.
  KOKKOS_FORCEINLINE_FUNCTION FixedPoint fixed(double term) const {
    const double scaled = term * factor_;
    const auto whole = std::int64_t(scaled), fraction = std::int64_t((scaled - double(whole)) * 0x1p63);
    return {FixedWord(fraction) << 1, FixedWord(whole + (fraction >> 63))};
  }

  // A CPU's short cut, in half the instructions: the significand times a power of two from a table. It declines the
  // terms that would lose bits, and those near the bound or beyond it.
  [[gnu::always_inline]] bool try_exactly(double term, FixedPoint& result) const {
    __extension__ using Wide = __int128;
    constexpr std::int64_t hidden_bit = std::int64_t{1} << 52;
    const auto bits = __builtin_bit_cast(FixedWord, term);
    const std::int64_t multiplier = multipliers_[bits >> 52];
    if (__builtin_expect(multiplier == 0, false)) return false;
    // Both factors are negated: g++ 12 takes two multiplications where it knows that one of them is positive.
    const Wide product = Wide(-hidden_bit - (std::int64_t(bits) & (hidden_bit - 1))) * multiplier;
    result = {FixedWord(product), FixedWord(product >> 64)};
    return true;
  }

  // The nearest T, with ties to even.
  template <class T>
  KOKKOS_FUNCTION T rounded(FixedPoint sum) const {
    const auto sign = FixedWord(std::int64_t(sum.whole) >> 63);
    sum = {(sum.fraction ^ sign) - sign, (sum.whole ^ sign) + (sign & FixedWord(sum.fraction == 0))};
    // The leading 64 bits, of which the last stands for all that follow.
    const int dropped = Kokkos::bit_width(sum.whole);
    const FixedWord leading = dropped == 0 ? sum.fraction
                                           : sum.whole << (64 - dropped) | sum.fraction >> (dropped - 1) >> 1 |
                                                 FixedWord(sum.fraction << (64 - dropped) != 0);
    const auto power = __builtin_bit_cast(double, sign << 63 | FixedWord(1023 + dropped - 64 - exponent_) << 52);
    return T(double(T(leading)) * power);
  }

 private:
  double bound_ = 0, factor_ = 1;
  int exponent_ = 0;                           // of the factor
  const std::int64_t* multipliers_ = nullptr;  // by sign and exponent, in the host's memory
};

namespace exposed {

// An element that can only be added to.
template <class T, bool is_atomic>
class FixedPointValue {
 public:
  KOKKOS_FORCEINLINE_FUNCTION FixedPointValue(FixedWord& fraction, FixedWord& whole, const FixedScale& scale)
      : fraction_(fraction), whole_(whole), scale_(scale) {}

  KOKKOS_FORCEINLINE_FUNCTION void update(T value) const {
    if constexpr (!is_atomic) {
      KOKKOS_IF_ON_HOST((if (FixedPoint term; scale_.try_exactly(value, term)) return add(term);))
    }
    if (scale_.admits(double(value))) add(scale_.fixed(double(value)));
    else if constexpr (is_atomic) Kokkos::atomic_or(&fraction_, FixedPoint::refusal);
    else fraction_ |= FixedPoint::refusal;
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(T value) const { update(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator-=(T value) const { update(-value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++() const { update(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++(int) const { update(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--() const { update(-1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--(int) const { update(-1); }

 private:
  // Whoever makes the fraction wrap around adds the carry, so the two words need not change in one step.
  KOKKOS_FORCEINLINE_FUNCTION void add(FixedPoint term) const {
    if constexpr (is_atomic) {
      if (term.fraction != 0)
        term.whole += FixedWord(Kokkos::atomic_add_fetch(&fraction_, term.fraction) < term.fraction);
      Kokkos::atomic_add(&whole_, term.whole);
    } else {
      const FixedWord fraction = fraction_ + term.fraction;
      fraction_ = fraction;
      whole_ += term.whole + FixedWord(fraction < term.fraction);
    }
  }

  FixedWord &fraction_, &whole_;
  const FixedScale& scale_;
};

}  // namespace exposed

}  // namespace granum::detail
