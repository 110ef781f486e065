// How lanes go to and from memory. A lane that is masked off touches none, and loads as zero.
#pragma once

#include <granum/simd/mask.hpp>

namespace granum::detail {

template <class T, class Abi>
struct Transfers {
  static constexpr int count = Abi::impl_count;
  using Values = Lanes<T, count>;
  using Mask = Kokkos::Experimental::basic_simd_mask<T, Abi>;
  using Moved = MovedAs<T>;
  using Native = Instructions<Moved, count>;

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION static Values load(const U* from) {
    if constexpr (is_vector<T, count> && std::is_same_v<U, T>) return *reinterpret_cast<const Unaligned*>(from);
    else return each([&](std::size_t i) { return from[i]; });
  }

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION static void store(U* to, const Values& values) {
    if constexpr (is_vector<T, count> && std::is_same_v<U, T>) *reinterpret_cast<Unaligned*>(to) = values;
    else
      for (int i = 0; i < count; ++i) to[i] = U(values[i]);
  }

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION static Values load(const U* from, const Mask& mask) {
    if constexpr (std::is_same_v<U, T> && requires { &Native::load; })
      return Values(Native::load(reinterpret_cast<const Moved*>(from), mask.impl_lanes));
    else return each([&](std::size_t i) { return mask[i] ? from[i] : U(); });
  }

  template <class U>
  KOKKOS_FORCEINLINE_FUNCTION static void store(U* to, const Mask& mask, const Values& values) {
    if constexpr (std::is_same_v<U, T> && requires { &Native::store; }) {
      Native::store(reinterpret_cast<Moved*>(to), mask.impl_lanes, Lanes<Moved, count>(values));
    } else {
      for (int i = 0; i < count; ++i)
        if (mask[i]) to[i] = U(values[i]);
    }
  }

  template <class U, class Index>
  KOKKOS_FORCEINLINE_FUNCTION static Values gather(const U* from, const Mask& mask,
                                                   const Kokkos::Experimental::basic_simd<Index, Abi>& indices) {
    if constexpr (std::is_same_v<U, T> && std::is_same_v<Index, std::int32_t> && requires { &Native::gather; })
      return Values(Native::gather(reinterpret_cast<const Moved*>(from), mask.impl_lanes, indices.impl_lanes));
    else return each([&](std::size_t i) { return mask[i] ? from[indices[i]] : U(); });
  }

  // Of lanes with the same index, the last one wins.
  template <class U, class Index>
  KOKKOS_FORCEINLINE_FUNCTION static void scatter(U* to, const Mask& mask,
                                                  const Kokkos::Experimental::basic_simd<Index, Abi>& indices,
                                                  const Values& values) {
    if constexpr (std::is_same_v<U, T> && std::is_same_v<Index, std::int32_t> && requires { &Native::scatter; }) {
      Native::scatter(reinterpret_cast<Moved*>(to), mask.impl_lanes, indices.impl_lanes, Lanes<Moved, count>(values));
    } else {
      for (int i = 0; i < count; ++i)
        if (mask[i]) to[indices[i]] = U(values[i]);
    }
  }

 private:
  // Unlike with memcpy, g++ knows that a store through this changes only T's, and keeps Views' pointers in registers.
  typedef Values Unaligned __attribute__((aligned(sizeof(T))));  // NOLINT(modernize-use-using)

  template <class G>
  KOKKOS_FORCEINLINE_FUNCTION static Values each(const G& lane) {
    return generated_values<T>(lane, std::make_index_sequence<count>{});
  }
};

}  // namespace granum::detail
