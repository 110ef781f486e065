// A sum of floats or doubles that never rounds until it is read, and so does not depend on the order of its terms.
#pragma once

#include <granum/base/integers.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

// A call would keep the window in memory. That costs a CPU little, but a GPU writes each term through to its L2 cache.
#if defined(GRANUM_DEVICE_PASS)
#define GRANUM_RARE_PATH KOKKOS_FORCEINLINE_FUNCTION
#else
#define GRANUM_RARE_PATH [[gnu::noinline]] KOKKOS_FUNCTION
#endif

namespace granum {

// The sum is one long two's-complement integer, in units of the smallest subnormal. Terms of similar size collect in a
// 128-bit window that can stay in registers, and the window spills into the long integer when it has to move. All of it
// is integer arithmetic, which -ffast-math and fused multiply-adds leave alone.
template <class T>
class ExactSum {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "granum::ExactSum takes float or double");

 public:
  ExactSum() = default;
  KOKKOS_FUNCTION explicit ExactSum(T term) { *this += term; }

  // A CPU gathers terms, to take them in with vector instructions.
  KOKKOS_FORCEINLINE_FUNCTION ExactSum& operator+=(T term) {
#if defined(GRANUM_DEVICE_PASS)
    add(term);
#else
    unsigned waiting = waiting_;
    batch_[waiting++] = term;
    if (waiting == batch_size) [[unlikely]] {
      add_batch();
      waiting = 0;
    }
    waiting_ = waiting;
#endif
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION ExactSum& operator-=(T term) { return *this += -term; }

  KOKKOS_FUNCTION ExactSum& operator+=(const ExactSum& other) {
    const Wide theirs = other.window();
    if ((other.flags_ & has_spilled) != 0) add_words(0, other.words_, word_count, 0);
    flags_ |= other.flags_;
    if (other.base_ == base_ && has_room(theirs) && has_room(window())) set_window(window() + theirs);
    else spill(theirs, other.base_);
    add_singly(other.batch_, other.waiting_);
    return *this;
  }

  // The exact sum, rounded once to the nearest T, with ties to even.
  KOKKOS_FUNCTION T value() const {
    ExactSum whole = *this;
    whole.add_singly(batch_, waiting_);
    constexpr Word infinity = Word{special_exponent} << fraction_bits, sign = Word{1} << (8 * sizeof(T) - 1);
    const auto as_value = [](Word bits) { return __builtin_bit_cast(T, Bits(bits)); };
    const unsigned specials = whole.flags_ & has_nan;
    if (specials == has_nan) return as_value(infinity | hidden_bit >> 1);
    if (specials != 0) return as_value(specials == has_negative_infinity ? infinity | sign : infinity);

    whole.spill(whole.window(), whole.base_);
    const bool is_negative = whole.words_[word_count - 1] >> 63 != 0;
    if (is_negative) {
      GRANUM_NO_UNROLL
      for (Word& word : whole.words_) word = ~word;
      whole.spill(1, 1);
    }
    return as_value(detail::lesser(whole.rounded_magnitude(), infinity) | (is_negative ? sign : 0));
  }

  KOKKOS_FUNCTION explicit operator T() const { return value(); }

 private:
  using Word = std::uint64_t;
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  __extension__ using Wide = __int128;
  __extension__ using UnsignedWide = unsigned __int128;

  static constexpr unsigned fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr unsigned special_exponent = 2 * std::numeric_limits<T>::max_exponent - 1;
  static constexpr Word hidden_bit = Word{1} << fraction_bits;
  static constexpr unsigned window_binades = 63, batch_size = 16;
  // Room for 2^64 of the largest terms.
  static constexpr unsigned word_count = (special_exponent + fraction_bits + 64) / 64 + 1;
  // Infinities of both signs make a NaN, so that is how a NaN is noted.
  static constexpr unsigned has_positive_infinity = 1, has_negative_infinity = 2, has_nan = 3, has_spilled = 4;

  KOKKOS_FORCEINLINE_FUNCTION static unsigned exponent_of(Bits bits) {
    return unsigned(bits >> fraction_bits) & special_exponent;
  }
  KOKKOS_FORCEINLINE_FUNCTION static Word fraction_of(Bits bits) { return bits & (hidden_bit - 1); }

  // Both factors are negated: g++ 12 takes two multiplications where it knows that one of them is positive.
  KOKKOS_FORCEINLINE_FUNCTION static Wide scaled(Bits bits, Word leading_bit, unsigned shift) {
    const std::int64_t other_sign = std::make_signed_t<Bits>(~bits) >> (8 * sizeof(T) - 1) | 1;
    return Wide(-std::int64_t(leading_bit) - std::int64_t(fraction_of(bits))) * (other_sign << shift);
  }

  // Windows start at few places, so that different threads mostly have the same one. None holds the exponent of zero
  // or of infinity.
  KOKKOS_FUNCTION static constexpr unsigned base_for(unsigned exponent) {
    return exponent < 40 ? 1 : detail::lesser((exponent - 24) & ~15U, special_exponent - window_binades);
  }

  KOKKOS_FORCEINLINE_FUNCTION Wide window() const { return Wide(UnsignedWide(high_) << 64 | low_); }

  KOKKOS_FORCEINLINE_FUNCTION void set_window(Wide sum) {
    low_ = Word(sum);
    high_ = Word(sum >> 64);
  }

  // The window is read and written just once on every path, so that a loop of these can keep it in registers.
  KOKKOS_FORCEINLINE_FUNCTION void add(T term) {
    const auto bits = __builtin_bit_cast(Bits, term);
    const unsigned shift = exponent_of(bits) - base_;
    Wide sum = window();
    if (shift < window_binades && has_room(sum)) [[likely]] {
      sum += scaled(bits, hidden_bit, shift);
    } else if (Bits(bits << 1) != 0) {
      const unsigned base = base_for(exponent_of(bits));
      sum = reopen_window(sum, base, bits);
      base_ = base;
    }
    set_window(sum);
  }

  KOKKOS_FUNCTION void add_singly(const T* terms, unsigned count) {
    GRANUM_NO_UNROLL
    for (unsigned k = 0; k < count; ++k) add(terms[k]);
  }

  // Cuts each term in two at bit 58 of the window, so that a batch of either part cannot overflow a word.
  [[gnu::noinline]] void add_batch() {
    constexpr Word cut = 58, last_shift = window_binades - 1;
    Word lower = 0, upper = 0, outside = 0;
    for (const T term : batch_) {
      const Word bits = __builtin_bit_cast(Bits, term), sign = -(bits >> (8 * sizeof(T) - 1));
      const Word is_nonzero = -Word{Word(Bits(bits << 1)) != 0};
      const Word shift = ((bits >> fraction_bits & special_exponent) - base_) & is_nonzero;
      const Word significand = ((bits & (hidden_bit - 1)) | hidden_bit) & is_nonzero;
      outside |= shift | (shift + 1);
      lower += ((significand << shift % 64 & ((Word{1} << cut) - 1)) ^ sign) - sign;
      upper += ((significand << (last_shift - cut) >> (last_shift - shift) % 64) ^ sign) - sign;
    }
    static_assert(window_binades == 63, "`outside` has a bit above the sixth just if some shift is 63 or more");
    if (outside > window_binades || !has_room(window())) add_singly(batch_, batch_size);
    else set_window(window() + std::int64_t(lower) + Wide(std::int64_t(upper)) * (Wide{1} << cut));
  }

  // Within 2^126 of zero, so that a term or another such window can be added.
  KOKKOS_FORCEINLINE_FUNCTION static bool has_room(Wide sum) { return (Word(sum >> 64) + (Word{1} << 62)) >> 63 == 0; }

  // Spills the window, and returns one at `base` that holds just this term.
  GRANUM_RARE_PATH Wide reopen_window(Wide sum, unsigned base, Bits bits) {
    spill(sum, base_);
    const unsigned exponent = exponent_of(bits);
    if (exponent == 0) return scaled(bits, 0, 0);
    if (exponent != special_exponent) return scaled(bits, hidden_bit, exponent - base);
    const bool is_negative = std::make_signed_t<Bits>(bits) < 0;
    flags_ |= fraction_of(bits) != 0 ? has_nan : is_negative ? has_negative_infinity : has_positive_infinity;
    return 0;
  }

  KOKKOS_FUNCTION void spill(Wide sum, unsigned base) {
    if (sum == 0) return;
    const unsigned shift = (base - 1) % 64;
    const Word pieces[] = {Word(sum) << shift, Word(sum >> (64 - shift)), Word(sum >> 64 >> (64 - shift))};
    add_words((base - 1) / 64, pieces, 3, sum < 0 ? ~Word{0} : 0);
    flags_ |= has_spilled;
  }

  // Adds `count` words from word `first` on, and `extension` to all above them.
  KOKKOS_FUNCTION void add_words(unsigned first, const Word* pieces, unsigned count, Word extension) {
    Word carry = 0;
    GRANUM_NO_UNROLL
    for (unsigned k = 0; first + k < word_count && (k < count || extension + carry != 0); ++k) {
      const UnsignedWide sum = UnsignedWide(words_[first + k]) + (k < count ? pieces[k] : extension) + carry;
      words_[first + k] = Word(sum);
      carry = Word(sum >> 64);
    }
  }

  // The words, taken as positive, as the bits of a T. A carry out of the significand raises the exponent by itself.
  KOKKOS_FUNCTION Word rounded_magnitude() const {
    const auto bit = [&](unsigned position) { return words_[position / 64] >> position % 64 & 1; };
    unsigned top = word_count * 64 - 1;
    while (top > 63 && words_[top / 64] == 0) top -= 64;
    while (top > fraction_bits && bit(top) == 0) --top;
    if (top == fraction_bits) return words_[0];

    const unsigned last = top - fraction_bits, half = last - 1;
    const Word above = last / 64 + 1 < word_count ? words_[last / 64 + 1] : 0;
    const auto significand = Word((UnsignedWide(above) << 64 | words_[last / 64]) >> last % 64);
    Word beyond_half = words_[half / 64] & ((Word{1} << half % 64) - 1);
    GRANUM_NO_UNROLL
    for (unsigned k = 0; k < half / 64; ++k) beyond_half |= words_[k];
    return (Word{last} << fraction_bits) + significand + (bit(half) & (beyond_half != 0 ? 1 : significand));
  }

  Word low_ = 0, high_ = 0;
  unsigned base_ = base_for(special_exponent / 2), flags_ = 0, waiting_ = 0;
  T batch_[batch_size]{};
  Word words_[word_count]{};
};

}  // namespace granum

#undef GRANUM_RARE_PATH
