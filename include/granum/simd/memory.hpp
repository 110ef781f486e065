// Loading, storing, gathering and scattering simd values. The type to load may be named; otherwise the mask or the
// indices give its width.
#pragma once

#include <granum/simd/simd.hpp>

namespace granum::detail {

template <class Named, class T, class Abi>
using Loaded = std::conditional_t<std::is_void_v<Named>, Kokkos::Experimental::basic_simd<T, Abi>, Named>;

// A range is an array, or has data() and size(). Where its size is not needed, a pointer will do.
GRANUM_MAY_CALL_HOST
template <class Range>
  requires requires(Range& range) { range.data(); }
KOKKOS_FORCEINLINE_FUNCTION decltype(std::declval<Range&>().data()) data_of(Range& range) {
  return range.data();
}
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T* data_of(T* data) {
  return data;
}

template <class Range>
using range_value_t = std::remove_cvref_t<decltype(*detail::data_of(std::declval<Range&>()))>;

GRANUM_MAY_CALL_HOST
template <class Range, class Index, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Kokkos::Experimental::basic_simd_mask<Index, Abi> inside(
    [[maybe_unused]] const Range& range, const Kokkos::Experimental::basic_simd<Index, Abi>& indices) {
  std::size_t size = std::extent_v<Range>;
  if constexpr (!std::is_array_v<Range>) size = range.size();
  constexpr auto largest = std::size_t(above_all<Index>);
  if (size > largest) return indices >= 0;
  if constexpr (std::is_signed_v<Index>) return indices >= 0 && indices < size;
  else return indices < size;
}

}  // namespace granum::detail

namespace Kokkos::Experimental {

template <class Named = void, class T, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto simd_unchecked_load(const T* from, simd_flags<Flags...> = {}) {
  return granum::detail::Loaded<Named, T, typename simd<T>::abi_type>(from);
}

template <class Named = void, class T, class U, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto simd_unchecked_load(const T* from, const basic_simd_mask<U, Abi>& mask,
                                                     simd_flags<Flags...> = {}) {
  return granum::detail::Loaded<Named, T, Abi>(from, mask);
}

template <class T, class Abi, class U, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void simd_unchecked_store(const basic_simd<T, Abi>& values, U* to,
                                                      simd_flags<Flags...> = {}) {
  values.copy_to(to);
}

template <class T, class Abi, class U, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void simd_unchecked_store(const basic_simd<T, Abi>& values, U* to,
                                                      const typename basic_simd<T, Abi>::mask_type& mask,
                                                      simd_flags<Flags...> = {}) {
  granum::detail::Transfers<T, Abi>::store(to, mask, values.impl_lanes);
}

// A pointer has no end to check, so these are the unchecked forms.
template <class Named = void, class T, class... Rest>
KOKKOS_FORCEINLINE_FUNCTION auto simd_partial_load(const T* from, Rest... rest) {
  return Experimental::simd_unchecked_load<Named>(from, rest...);
}

template <class T, class Abi, class U, class... Rest>
KOKKOS_FORCEINLINE_FUNCTION void simd_partial_store(const basic_simd<T, Abi>& values, U* to, Rest... rest) {
  Experimental::simd_unchecked_store(values, to, rest...);
}

template <class Named = void, class Range, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto unchecked_gather_from(Range&& from,
                                                       const typename basic_simd<Index, Abi>::mask_type& mask,
                                                       const basic_simd<Index, Abi>& indices,
                                                       simd_flags<Flags...> = {}) {
  namespace detail = granum::detail;
  using Result = detail::Loaded<Named, detail::range_value_t<Range>, Abi>;
  return Result::impl_from(
      detail::Transfers<typename Result::value_type, Abi>::gather(detail::data_of(from), mask, indices));
}

template <class Named = void, class Range, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto unchecked_gather_from(Range&& from, const basic_simd<Index, Abi>& indices,
                                                       simd_flags<Flags...> = {}) {
  return Experimental::unchecked_gather_from<Named>(from, basic_simd_mask<Index, Abi>(true), indices);
}

template <class T, class Abi, class Range, class Index, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void unchecked_scatter_to(const basic_simd<T, Abi>& values, Range&& to,
                                                      const typename basic_simd<Index, Abi>::mask_type& mask,
                                                      const basic_simd<Index, Abi>& indices,
                                                      simd_flags<Flags...> = {}) {
  granum::detail::Transfers<T, Abi>::scatter(granum::detail::data_of(to), mask, indices, values.impl_lanes);
}

template <class T, class Abi, class Range, class Index, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void unchecked_scatter_to(const basic_simd<T, Abi>& values, Range&& to,
                                                      const basic_simd<Index, Abi>& indices,
                                                      simd_flags<Flags...> = {}) {
  Experimental::unchecked_scatter_to(values, to, basic_simd_mask<Index, Abi>(true), indices);
}

// The partial forms also mask off the lanes whose indices lie outside the range.
template <class Named = void, class Range, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto partial_gather_from(Range&& from,
                                                     const typename basic_simd<Index, Abi>::mask_type& mask,
                                                     const basic_simd<Index, Abi>& indices, simd_flags<Flags...> = {}) {
  return Experimental::unchecked_gather_from<Named>(from, mask && granum::detail::inside(from, indices), indices);
}

template <class Named = void, class Range, class Index, class Abi, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION auto partial_gather_from(Range&& from, const basic_simd<Index, Abi>& indices,
                                                     simd_flags<Flags...> = {}) {
  return Experimental::unchecked_gather_from<Named>(from, granum::detail::inside(from, indices), indices);
}

template <class T, class Abi, class Range, class Index, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void partial_scatter_to(const basic_simd<T, Abi>& values, Range&& to,
                                                    const typename basic_simd<Index, Abi>::mask_type& mask,
                                                    const basic_simd<Index, Abi>& indices, simd_flags<Flags...> = {}) {
  Experimental::unchecked_scatter_to(values, to, mask && granum::detail::inside(to, indices), indices);
}

template <class T, class Abi, class Range, class Index, class... Flags>
KOKKOS_FORCEINLINE_FUNCTION void partial_scatter_to(const basic_simd<T, Abi>& values, Range&& to,
                                                    const basic_simd<Index, Abi>& indices, simd_flags<Flags...> = {}) {
  Experimental::unchecked_scatter_to(values, to, granum::detail::inside(to, indices), indices);
}

}  // namespace Kokkos::Experimental
