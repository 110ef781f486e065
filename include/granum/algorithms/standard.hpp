// The public names of the standard algorithms. Each takes an execution space, with or without a label, or a team; and
// then either iterators or Views.
#pragma once

#include <granum/algorithms/executors.hpp>
#include <granum/algorithms/modifying.hpp>
#include <granum/algorithms/numeric.hpp>
#include <granum/algorithms/searching.hpp>
#include <granum/algorithms/selecting.hpp>
#include <granum/algorithms/view_forms.hpp>

#include <string_view>

#define GRANUM_ALGORITHM(name, Form)                                                                               \
  namespace granum::detail::algorithms {                                                                           \
  struct name##_algorithm {                                                                                        \
    template <class... Arguments>                                                                                  \
    KOKKOS_FUNCTION static auto run(const Arguments&... arguments) {                                               \
      return algorithms::name(arguments...);                                                                       \
    }                                                                                                              \
  };                                                                                                               \
  }                                                                                                                \
  namespace Kokkos::Experimental {                                                                                 \
  template <ExecutionSpace Space, class... Arguments>                                                              \
  auto name(std::string_view label, const Space& space, const Arguments&... arguments) {                           \
    namespace inner = granum::detail::algorithms;                                                                  \
    return inner::enter<inner::name##_algorithm, inner::Form>(inner::OnSpace<Space>{label, space}, arguments...);  \
  }                                                                                                                \
  template <ExecutionSpace Space, class First, class... Rest>                                                      \
  auto name(const Space& space, const First& first, const Rest&... rest) {                                         \
    return Experimental::name(                                                                                     \
        is_view_v<First> ? "Kokkos::" #name "_view_api_default" : "Kokkos::" #name "_iterator_api_default", space, \
        first, rest...);                                                                                           \
  }                                                                                                                \
  template <TeamHandle Team, class... Arguments>                                                                   \
  KOKKOS_FUNCTION auto name(const Team& team, const Arguments&... arguments) {                                     \
    namespace inner = granum::detail::algorithms;                                                                  \
    return inner::enter<inner::name##_algorithm, inner::Form>(inner::OnTeam<Team>{team}, arguments...);            \
  }                                                                                                                \
  }

GRANUM_ALGORITHM(adjacent_difference, InStep)
GRANUM_ALGORITHM(adjacent_find, OneRange)
GRANUM_ALGORITHM(all_of, OneRange)
GRANUM_ALGORITHM(any_of, OneRange)
GRANUM_ALGORITHM(copy, InStep)
GRANUM_ALGORITHM(copy_backward, ToEnd)
GRANUM_ALGORITHM(copy_if, Selective)
GRANUM_ALGORITHM(copy_n, WithCount)
GRANUM_ALGORITHM(count, OneRange)
GRANUM_ALGORITHM(count_if, OneRange)
GRANUM_ALGORITHM(equal, InStep)
GRANUM_ALGORITHM(exclusive_scan, InStep)
GRANUM_ALGORITHM(fill, OneRange)
GRANUM_ALGORITHM(fill_n, WithCount)
GRANUM_ALGORITHM(find, OneRange)
GRANUM_ALGORITHM(find_end, TwoRanges)
GRANUM_ALGORITHM(find_first_of, TwoRanges)
GRANUM_ALGORITHM(find_if, OneRange)
GRANUM_ALGORITHM(find_if_not, OneRange)
GRANUM_ALGORITHM(for_each, OneRange)
GRANUM_ALGORITHM(for_each_n, WithCount)
GRANUM_ALGORITHM(generate, OneRange)
GRANUM_ALGORITHM(generate_n, WithCount)
GRANUM_ALGORITHM(inclusive_scan, InStep)
GRANUM_ALGORITHM(is_partitioned, OneRange)
GRANUM_ALGORITHM(is_sorted, OneRange)
GRANUM_ALGORITHM(is_sorted_until, OneRange)
GRANUM_ALGORITHM(lexicographical_compare, TwoRanges)
GRANUM_ALGORITHM(max_element, OneRange)
GRANUM_ALGORITHM(min_element, OneRange)
GRANUM_ALGORITHM(minmax_element, OneRange)
GRANUM_ALGORITHM(mismatch, TwoRanges)
GRANUM_ALGORITHM(move, InStep)
GRANUM_ALGORITHM(move_backward, ToEnd)
GRANUM_ALGORITHM(none_of, OneRange)
GRANUM_ALGORITHM(partition_copy, Selective)
GRANUM_ALGORITHM(partition_point, OneRange)
GRANUM_ALGORITHM(reduce, OneRange)
GRANUM_ALGORITHM(remove, OneRange)
GRANUM_ALGORITHM(remove_copy, Selective)
GRANUM_ALGORITHM(remove_copy_if, Selective)
GRANUM_ALGORITHM(remove_if, OneRange)
GRANUM_ALGORITHM(replace, OneRange)
GRANUM_ALGORITHM(replace_copy, InStep)
GRANUM_ALGORITHM(replace_copy_if, InStep)
GRANUM_ALGORITHM(replace_if, OneRange)
GRANUM_ALGORITHM(reverse, OneRange)
GRANUM_ALGORITHM(reverse_copy, InStep)
GRANUM_ALGORITHM(rotate, WithMiddle)
GRANUM_ALGORITHM(rotate_copy, WithMiddle)
GRANUM_ALGORITHM(search, TwoRanges)
GRANUM_ALGORITHM(search_n, OneRange)
GRANUM_ALGORITHM(shift_left, OneRange)
GRANUM_ALGORITHM(shift_right, OneRange)
GRANUM_ALGORITHM(swap_ranges, InStep)
GRANUM_ALGORITHM(transform, InStep)
GRANUM_ALGORITHM(transform_exclusive_scan, InStep)
GRANUM_ALGORITHM(transform_inclusive_scan, InStep)
GRANUM_ALGORITHM(transform_reduce, InStep)
GRANUM_ALGORITHM(unique, OneRange)
GRANUM_ALGORITHM(unique_copy, Selective)

#undef GRANUM_ALGORITHM

namespace Kokkos::Experimental {

// Runs on the default execution space, and waits for it.
template <class A, class B>
void iter_swap(A a, B b) {
  Experimental::swap_ranges("Kokkos::iter_swap", DefaultExecutionSpace(), a, a + 1, b);
}

}  // namespace Kokkos::Experimental
