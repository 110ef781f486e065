// Sorting arithmetic keys. Kernels here turn them into unsigned integers of the same order and back, so that the sort
// itself is compiled once, in src/.
#pragma once

#include <granum/algorithms/executors.hpp>
#include <granum/base/bits.hpp>
#include <granum/runtime/sort.hpp>

#include <cstdint>
#include <type_traits>

namespace granum::detail::algorithms {

template <class Space, class Key>
inline constexpr bool sorts_by_radix =
    std::is_arithmetic_v<Key> && sizeof(Key) <= 8 && Space::impl_least_radix_bytes > 0;

template <std::size_t bytes>
using Unsigned = std::conditional_t<
    bytes == 1, std::uint8_t,
    std::conditional_t<bytes == 2, std::uint16_t, std::conditional_t<bytes == 4, std::uint32_t, std::uint64_t>>>;

// A code may lie in the memory of its own key.
template <class Keys, class Stored, bool is_decoding>
struct Recode {
  using Key = value_t<Keys>;
  using Bits = Unsigned<sizeof(Key)>;
  Keys keys;
  RadixWord<Stored>* codes;

  // Flipping the sign bit puts negative numbers first. Negative floating-point numbers also count downwards.
  KOKKOS_FORCEINLINE_FUNCTION static Bits flipped(Bits bits) {
    constexpr auto sign = Bits(Bits(1) << (8 * sizeof(Key) - 1));
    if constexpr (std::is_floating_point_v<Key>) return ((bits & sign) != 0) != is_decoding ? ~bits : bits ^ sign;
    else return std::is_signed_v<Key> ? Bits(bits ^ sign) : bits;
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator[](Position i) const {
    if constexpr (is_decoding) keys[i] = Kokkos::bit_cast<Key>(flipped(Bits(codes[i].bits)));
    else codes[i].bits = flipped(Kokkos::bit_cast<Bits>(Key(keys[i])));
  }
};

// Null unless the elements lie side by side.
template <class Sequence>
value_t<Sequence>* contiguous([[maybe_unused]] const Sequence& sequence) {
  if constexpr (requires { sequence.stride(); }) return sequence.stride() == 1 ? sequence.data() : nullptr;
  else return nullptr;
}

template <class Space, class Keys>
void radix_sort_carrying(const Space& space, Position count, Keys keys, void* values, int value_bytes) {
  using Key = value_t<Keys>;
  using Stored = Unsigned<greater(sizeof(Key), Space::impl_least_radix_bytes)>;
  void* const own = sizeof(Stored) == sizeof(Key) ? algorithms::contiguous(keys) : nullptr;
  const auto packed = temporary<Stored>(space, own != nullptr ? 0 : count), spare = temporary<Stored>(space, count);
  const auto spare_values = temporary<std::uint64_t>(space, divide_up<Position>(count * value_bytes, 8));
  auto* const codes = static_cast<RadixWord<Stored>*>(own != nullptr ? own : packed.data());
  const bool recodes = own == nullptr || std::is_signed_v<Key>;

  if (recodes) launch_each(sort_label, space, count, Recode<Keys, Stored, false>{keys, codes});
  const RadixJob job{std::size_t(count), sizeof(Stored), 8 * sizeof(Key),    value_bytes, codes,
                     spare.data(),       values,         spare_values.data()};
  sort_on_queue(space.impl_queue(), job);
  if (recodes) launch_each(sort_label, space, count, Recode<Keys, Stored, true>{keys, codes});
}

template <class Values, class Index>
struct Gathered {
  Values values;
  const Index* origins;
  KOKKOS_FORCEINLINE_FUNCTION element_t<Values> operator[](Position i) const { return values[Position(origins[i])]; }
};

// Values that the sort cannot carry as words follow their keys' old positions.
template <class Index, class Space, class Keys, class Values>
void radix_sort_through_origins(const Space& space, Position count, Keys keys, Values values) {
  const auto origins = temporary<Index>(space, count);
  launch_each(sort_label, space, count, algorithms::mapped(Assign{}, origins.data(), Counting{}));
  radix_sort_carrying(space, count, keys, origins.data(), sizeof(Index));
  const auto sorted = temporary<value_t<Values>>(space, count);
  launch_each(sort_label, space, count,
              algorithms::mapped(MoveAssign{}, sorted.data(), Gathered<Values, Index>{values, origins.data()}));
  launch_each(sort_label, space, count, algorithms::mapped(MoveAssign{}, values, sorted.data()));
}

template <class Space, class Keys, class Values>
void radix_sort(const Space& space, Position count, Keys keys, [[maybe_unused]] Values values) {
  if constexpr (std::is_same_v<Values, NoValues>) {
    radix_sort_carrying(space, count, keys, nullptr, 0);
  } else {
    using Value = value_t<Values>;
    constexpr int bytes = sizeof(Value);
    if constexpr (std::is_trivially_copyable_v<Value> && (bytes == 4 || bytes == 8) && alignof(Value) == bytes) {
      Value* const own = algorithms::contiguous(values);
      const auto packed = temporary<Value>(space, own != nullptr ? 0 : count);
      if (own == nullptr) launch_each(sort_label, space, count, algorithms::mapped(Assign{}, packed.data(), values));
      radix_sort_carrying(space, count, keys, own != nullptr ? own : packed.data(), bytes);
      if (own == nullptr) launch_each(sort_label, space, count, algorithms::mapped(Assign{}, values, packed.data()));
    } else if (count <= Position(UINT32_MAX)) {
      radix_sort_through_origins<std::uint32_t>(space, count, keys, values);
    } else {
      radix_sort_through_origins<std::uint64_t>(space, count, keys, values);
    }
  }
}

}  // namespace granum::detail::algorithms
