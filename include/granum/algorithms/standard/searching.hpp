// The standard algorithms that search, count and compare. entry.hpp explains their three forms.
#pragma once

#include <granum/algorithms/searching.hpp>
#include <granum/algorithms/standard/entry.hpp>

namespace Kokkos::Experimental {

template <impl_std::Executor Where, impl_std::Iterator It, class Same = impl_std::Equal>
KOKKOS_FUNCTION It adjacent_find(const Where& where, It first, It last, Same same = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::adjacent_find_iterator_api_default");
  return impl_std::adjacent_find(on, first, last, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto adjacent_find(const Where& where, const Elements& view, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::adjacent_find_view_api_default");
  return Experimental::adjacent_find(on, impl_std::begin(view), impl_std::end(view), same);
}
template <ExecutionSpace Space, class... Arguments>
auto adjacent_find(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::adjacent_find(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION bool all_of(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::all_of_iterator_api_default");
  return impl_std::all_of(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION bool all_of(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::all_of_view_api_default");
  return Experimental::all_of(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto all_of(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::all_of(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION bool any_of(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::any_of_iterator_api_default");
  return impl_std::any_of(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION bool any_of(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::any_of_view_api_default");
  return Experimental::any_of(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto any_of(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::any_of(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION std::ptrdiff_t count(const Where& where, It first, It last, const T& value) {
  const auto on = impl_std::executor<It>(where, "Kokkos::count_iterator_api_default");
  return impl_std::count(on, first, last, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION std::ptrdiff_t count(const Where& where, const Elements& view, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::count_view_api_default");
  return Experimental::count(on, impl_std::begin(view), impl_std::end(view), value);
}
template <ExecutionSpace Space, class... Arguments>
auto count(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::count(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION std::ptrdiff_t count_if(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::count_if_iterator_api_default");
  return impl_std::count_if(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION std::ptrdiff_t count_if(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::count_if_view_api_default");
  return Experimental::count_if(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto count_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::count_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, class Same = impl_std::Equal>
KOKKOS_FUNCTION bool equal(const Where& where, A a, A a_last, B b, B b_last, Same same = {}) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::equal_iterator_api_default");
  return impl_std::equal(on, a, a_last, b, b_last, same);
}
template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, class Same = impl_std::Equal>
  requires(!impl_std::Iterator<Same>)
KOKKOS_FUNCTION bool equal(const Where& where, A a, A a_last, B b, Same same = {}) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::equal_iterator_api_default");
  return impl_std::equal(on, a, a_last, b, same);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::ViewOrIterator B, class Same = impl_std::Equal>
KOKKOS_FUNCTION bool equal(const Where& where, const A& a, const B& b, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::equal_view_api_default");
  return Experimental::equal(on, impl_std::begin(a), impl_std::end(a), impl_std::start_of(b, impl_std::length_of(a)),
                             same);
}
template <ExecutionSpace Space, class... Arguments>
auto equal(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::equal(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION It find(const Where& where, It first, It last, const T& value) {
  const auto on = impl_std::executor<It>(where, "Kokkos::find_iterator_api_default");
  return impl_std::find(on, first, last, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION auto find(const Where& where, const Elements& view, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::find_view_api_default");
  return Experimental::find(on, impl_std::begin(view), impl_std::end(view), value);
}
template <ExecutionSpace Space, class... Arguments>
auto find(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::find(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Pattern, class Same = impl_std::Equal>
KOKKOS_FUNCTION It find_end(const Where& where, It first, It last, Pattern pattern, Pattern pattern_last,
                            Same same = {}) {
  const auto on = impl_std::executor<It, Pattern>(where, "Kokkos::find_end_iterator_api_default");
  return impl_std::find_end(on, first, last, pattern, pattern_last, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::AnyView Pattern, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto find_end(const Where& where, const Elements& view, const Pattern& pattern, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::find_end_view_api_default");
  return Experimental::find_end(on, impl_std::begin(view), impl_std::end(view), impl_std::begin(pattern),
                                impl_std::end(pattern), same);
}
template <ExecutionSpace Space, class... Arguments>
auto find_end(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::find_end(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Choices, class Same = impl_std::Equal>
KOKKOS_FUNCTION It find_first_of(const Where& where, It first, It last, Choices choices, Choices choices_last,
                                 Same same = {}) {
  const auto on = impl_std::executor<It, Choices>(where, "Kokkos::find_first_of_iterator_api_default");
  return impl_std::find_first_of(on, first, last, choices, choices_last, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::AnyView Choices, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto find_first_of(const Where& where, const Elements& view, const Choices& choices, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::find_first_of_view_api_default");
  return Experimental::find_first_of(on, impl_std::begin(view), impl_std::end(view), impl_std::begin(choices),
                                     impl_std::end(choices), same);
}
template <ExecutionSpace Space, class... Arguments>
auto find_first_of(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::find_first_of(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION It find_if(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::find_if_iterator_api_default");
  return impl_std::find_if(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION auto find_if(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::find_if_view_api_default");
  return Experimental::find_if(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto find_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::find_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION It find_if_not(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::find_if_not_iterator_api_default");
  return impl_std::find_if_not(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION auto find_if_not(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::find_if_not_view_api_default");
  return Experimental::find_if_not(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto find_if_not(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::find_if_not(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION bool is_partitioned(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::is_partitioned_iterator_api_default");
  return impl_std::is_partitioned(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION bool is_partitioned(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::is_partitioned_view_api_default");
  return Experimental::is_partitioned(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto is_partitioned(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::is_partitioned(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Before = impl_std::Less>
KOKKOS_FUNCTION bool is_sorted(const Where& where, It first, It last, Before before = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::is_sorted_iterator_api_default");
  return impl_std::is_sorted(on, first, last, before);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Before = impl_std::Less>
KOKKOS_FUNCTION bool is_sorted(const Where& where, const Elements& view, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::is_sorted_view_api_default");
  return Experimental::is_sorted(on, impl_std::begin(view), impl_std::end(view), before);
}
template <ExecutionSpace Space, class... Arguments>
auto is_sorted(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::is_sorted(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Before = impl_std::Less>
KOKKOS_FUNCTION It is_sorted_until(const Where& where, It first, It last, Before before = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::is_sorted_until_iterator_api_default");
  return impl_std::is_sorted_until(on, first, last, before);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Before = impl_std::Less>
KOKKOS_FUNCTION auto is_sorted_until(const Where& where, const Elements& view, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::is_sorted_until_view_api_default");
  return Experimental::is_sorted_until(on, impl_std::begin(view), impl_std::end(view), before);
}
template <ExecutionSpace Space, class... Arguments>
auto is_sorted_until(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::is_sorted_until(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, class Before = impl_std::Less>
KOKKOS_FUNCTION bool lexicographical_compare(const Where& where, A a, A a_last, B b, B b_last, Before before = {}) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::lexicographical_compare_iterator_api_default");
  return impl_std::lexicographical_compare(on, a, a_last, b, b_last, before);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::AnyView B, class Before = impl_std::Less>
KOKKOS_FUNCTION bool lexicographical_compare(const Where& where, const A& a, const B& b, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::lexicographical_compare_view_api_default");
  return Experimental::lexicographical_compare(on, impl_std::begin(a), impl_std::end(a), impl_std::begin(b),
                                               impl_std::end(b), before);
}
template <ExecutionSpace Space, class... Arguments>
auto lexicographical_compare(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::lexicographical_compare(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, class Same = impl_std::Equal>
KOKKOS_FUNCTION pair<A, B> mismatch(const Where& where, A a, A a_last, B b, B b_last, Same same = {}) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::mismatch_iterator_api_default");
  return impl_std::mismatch(on, a, a_last, b, b_last, same);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::AnyView B, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto mismatch(const Where& where, const A& a, const B& b, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::mismatch_view_api_default");
  return Experimental::mismatch(on, impl_std::begin(a), impl_std::end(a), impl_std::begin(b), impl_std::end(b), same);
}
template <ExecutionSpace Space, class... Arguments>
auto mismatch(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::mismatch(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION bool none_of(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::none_of_iterator_api_default");
  return impl_std::none_of(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION bool none_of(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::none_of_view_api_default");
  return Experimental::none_of(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto none_of(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::none_of(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION It partition_point(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::partition_point_iterator_api_default");
  return impl_std::partition_point(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION auto partition_point(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::partition_point_view_api_default");
  return Experimental::partition_point(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto partition_point(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::partition_point(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Pattern, class Same = impl_std::Equal>
KOKKOS_FUNCTION It search(const Where& where, It first, It last, Pattern pattern, Pattern pattern_last,
                          Same same = {}) {
  const auto on = impl_std::executor<It, Pattern>(where, "Kokkos::search_iterator_api_default");
  return impl_std::search(on, first, last, pattern, pattern_last, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::AnyView Pattern, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto search(const Where& where, const Elements& view, const Pattern& pattern, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::search_view_api_default");
  return Experimental::search(on, impl_std::begin(view), impl_std::end(view), impl_std::begin(pattern),
                              impl_std::end(pattern), same);
}
template <ExecutionSpace Space, class... Arguments>
auto search(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::search(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T, class Same = impl_std::Equal>
KOKKOS_FUNCTION It search_n(const Where& where, It first, It last, std::ptrdiff_t size, const T& value,
                            Same same = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::search_n_iterator_api_default");
  return impl_std::search_n(on, first, last, size, value, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto search_n(const Where& where, const Elements& view, std::ptrdiff_t size, const T& value,
                              Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::search_n_view_api_default");
  return Experimental::search_n(on, impl_std::begin(view), impl_std::end(view), size, value, same);
}
template <ExecutionSpace Space, class... Arguments>
auto search_n(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::search_n(impl_std::labelled(label, space), arguments...);
}

}  // namespace Kokkos::Experimental
