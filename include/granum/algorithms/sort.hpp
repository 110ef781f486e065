// Kokkos::sort and sort_by_key.
#pragma once

#include <granum/algorithms/iterator.hpp>
#include <granum/algorithms/merge_sort.hpp>
#include <granum/algorithms/radix_sort.hpp>
#include <granum/runtime/lifetime.hpp>

#include <cmath>
#include <cstddef>

namespace granum::detail {

[[noreturn, gnu::cold]] void fail_sort_range(std::string_view label, std::size_t begin, std::size_t end,
                                             std::size_t extent);
[[noreturn, gnu::cold]] void fail_sort_lengths(const char* operation, std::string_view values_label, std::size_t values,
                                               std::size_t keys);

}  // namespace granum::detail

namespace granum::detail::algorithms {

template <class T>
concept ViewLike = requires(const T& view) {
  typename T::memory_space;
  view.extent(0);
};

// The elements of a container without iterators, such as a DynamicView.
template <class Container>
struct Indexed {
  using value_type = typename Container::non_const_value_type;
  Container container;
  Position first;
  KOKKOS_FORCEINLINE_FUNCTION value_type& operator[](Position i) const { return container(first + i); }
};

template <class Space, class Container>
auto sortable(const Container& container, std::size_t first = 0) {
  static_assert(can_reach<Space, typename Container::memory_space>,
                "Kokkos::sort: the execution space cannot reach the View's memory");
  using Element = typename Container::value_type;
  static_assert(!std::is_const_v<Element>, "Kokkos::sort: the View must be writable");
  if constexpr (Kokkos::is_view_v<Container>) return iterator_over<Element, Element&>(container) + Position(first);
  else return Indexed<Container>{container, Position(first)};
}

// The order that the radix sort gives, for where there is none: -0 before +0, and NaNs at the end of their sign.
struct FloatingOrder {
  template <class T>
  KOKKOS_FUNCTION bool operator()([[maybe_unused]] T a, [[maybe_unused]] T b) const {
    KOKKOS_IF_ON_HOST((return a < b || (!(b < a) && place(a) < place(b));))
    KOKKOS_IF_ON_DEVICE((return a < b;))  // Never reached: a GPU sorts all its floating-point types by radix.
  }

  template <class T>
  static int place(T x) {
    return (std::signbit(x) ? -1 : 1) * (std::isnan(x) ? 2 : 1);
  }
};

// Like std::sort, takes a comparator whose operator() is not const. Threads share it, so each call gets a copy.
template <class Before>
struct CopiedComparator {
  Before before;
  template <class A, class B>
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(A&& a, B&& b) const {
    Before copy = before;
    return bool(copy(a, b));
  }
};

template <class Space, class Keys, class Values, class Before>
void sort_records(const Space& space, std::size_t count, Keys keys, Values values, const Before& before) {
  if (count < 2) return;
  if constexpr (std::is_same_v<Before, Less> && sorts_by_radix<Space, value_t<Keys>>)
    algorithms::radix_sort(space, Position(count), keys, values);
  else if constexpr (std::is_same_v<Before, Less> && std::is_floating_point_v<value_t<Keys>>)
    algorithms::merge_sort(space, Position(count), keys, values, FloatingOrder{});
  else if constexpr (Callable<const Before, element_t<Keys>, element_t<Keys>>)
    algorithms::merge_sort(space, Position(count), keys, values, before);
  else algorithms::merge_sort(space, Position(count), keys, values, CopiedComparator<Before>{before});
}

}  // namespace granum::detail::algorithms

namespace Kokkos {

template <ExecutionSpace Space, granum::detail::algorithms::ViewLike Keys,
          class Before = granum::detail::algorithms::Less>
void sort(const Space& space, const Keys& keys, const Before& before = {}) {
  namespace algorithms = granum::detail::algorithms;
  algorithms::sort_records(space, keys.extent(0), algorithms::sortable<Space>(keys), granum::detail::NoValues{},
                           before);
}

template <ExecutionSpace Space, granum::detail::algorithms::ViewLike Keys>
void sort(const Space& space, const Keys& keys, std::size_t begin, std::size_t end) {
  namespace algorithms = granum::detail::algorithms;
  if (begin > end || end > keys.extent(0)) granum::detail::fail_sort_range(keys.label(), begin, end, keys.extent(0));
  algorithms::sort_records(space, end - begin, algorithms::sortable<Space>(keys, begin), granum::detail::NoValues{},
                           algorithms::Less{});
}

// Without an instance, a sort waits for all earlier work and is complete on return.
template <granum::detail::algorithms::ViewLike Keys, class... Rest>
void sort(const Keys& keys, const Rest&... rest) {
  Kokkos::fence("Kokkos::sort: before");
  const typename Keys::execution_space space;
  Kokkos::sort(space, keys, rest...);
  space.fence("Kokkos::sort: after");
}

namespace Experimental {

template <ExecutionSpace Space, class Keys, class Values, class Before = granum::detail::algorithms::Less>
void sort_by_key(const Space& space, const Keys& keys, const Values& values, const Before& before = {}) {
  namespace algorithms = granum::detail::algorithms;
  if (values.extent(0) != keys.extent(0))
    granum::detail::fail_sort_lengths("Kokkos::sort_by_key", values.label(), values.extent(0), keys.extent(0));
  algorithms::sort_records(space, keys.extent(0), algorithms::sortable<Space>(keys),
                           algorithms::sortable<Space>(values), before);
}

}  // namespace Experimental

}  // namespace Kokkos
