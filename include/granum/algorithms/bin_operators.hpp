// The bin operators that come with BinSort. A key outside their bounds goes to the nearest bin.
#pragma once

#include <granum/base/macros.hpp>

#include <type_traits>

namespace granum::detail {

KOKKOS_FORCEINLINE_FUNCTION int clamped_bin(double place, int last) {
  return place >= last ? last : place > 0 ? int(place) : 0;
}

// Exact for integers that are close together, however large they are.
template <class Key>
KOKKOS_FORCEINLINE_FUNCTION double key_offset(Key key, Key origin) {
  using Wide = unsigned long long;
  if constexpr (std::is_integral_v<Key>) return key < origin ? -1 : double(Wide(key) - Wide(origin));
  else return double(key) - double(origin);
}

inline double bins_per_unit(int bins, double width) { return width > 0 ? bins / width : 0; }

}  // namespace granum::detail

namespace Kokkos {

template <class KeyView>
struct BinOp1D {
  using key_type = typename KeyView::non_const_value_type;

  // One bin more than asked for, which takes `max` itself.
  int max_bins_ = 0;
  double mul_ = 0;
  key_type min_{};

  BinOp1D() = default;
  BinOp1D(int bins, key_type min, key_type max)
      : max_bins_(bins + 1),
        mul_(granum::detail::bins_per_unit(bins, granum::detail::key_offset(max, min))),
        min_(min) {
    if (std::is_integral_v<key_type> && mul_ > 1) mul_ = 1;  // so that neighbouring integers get neighbouring bins
  }

  template <class Keys>
  KOKKOS_FUNCTION int bin(const Keys& keys, int i) const {
    return granum::detail::clamped_bin(mul_ * granum::detail::key_offset<key_type>(keys(i), min_), max_bins_ - 1);
  }
  KOKKOS_FUNCTION int max_bins() const { return max_bins_; }

  template <class Keys, class I, class J>
  KOKKOS_FUNCTION bool operator()(const Keys& keys, const I& i, const J& j) const {
    return keys(i) < keys(j);
  }
};

template <class KeyView>
struct BinOp3D {
  using key_type = typename KeyView::non_const_value_type;

  int max_bins_[3]{};
  double mul_[3]{};
  key_type min_[3]{};

  BinOp3D() = default;
  BinOp3D(const int bins[], const key_type min[], const key_type max[]) {
    for (int d = 0; d < 3; ++d) {
      max_bins_[d] = bins[d];
      mul_[d] = granum::detail::bins_per_unit(bins[d], granum::detail::key_offset(max[d], min[d]));
      min_[d] = min[d];
    }
  }

  template <class Keys>
  KOKKOS_FUNCTION int bin(const Keys& keys, int i) const {
    namespace detail = granum::detail;
    int number = 0;
    for (int d = 0; d < 3; ++d)
      number = number * max_bins_[d] +
               detail::clamped_bin(mul_[d] * detail::key_offset<key_type>(keys(i, d), min_[d]), max_bins_[d] - 1);
    return number;
  }
  KOKKOS_FUNCTION int max_bins() const { return max_bins_[0] * max_bins_[1] * max_bins_[2]; }

  // Larger coordinates come first within a bin, as they do with Kokkos.
  template <class Keys, class I, class J>
  KOKKOS_FUNCTION bool operator()(const Keys& keys, const I& i, const J& j) const {
    for (int d = 0; d < 3; ++d)
      if (keys(i, d) != keys(j, d)) return keys(i, d) > keys(j, d);
    return false;
  }
};

}  // namespace Kokkos
