// The standard algorithms that keep some elements and drop others. entry.hpp explains their three forms.
#pragma once

#include <granum/algorithms/selecting.hpp>
#include <granum/algorithms/standard/entry.hpp>

namespace Kokkos::Experimental {

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Predicate>
KOKKOS_FUNCTION Out copy_if(const Where& where, It first, It last, Out out, Predicate predicate) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::copy_if_iterator_api_default");
  return impl_std::copy_if(on, first, last, out, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Predicate>
KOKKOS_FUNCTION auto copy_if(const Where& where, const Elements& view, const Out& out, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::copy_if_view_api_default");
  return Experimental::copy_if(on, impl_std::begin(view), impl_std::end(view), impl_std::start_of(out, 0), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto copy_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::copy_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Yes, impl_std::Iterator No,
          class Predicate>
KOKKOS_FUNCTION pair<Yes, No> partition_copy(const Where& where, It first, It last, Yes yes, No no,
                                             Predicate predicate) {
  const auto on = impl_std::executor<It, Yes, No>(where, "Kokkos::partition_copy_iterator_api_default");
  return impl_std::partition_copy(on, first, last, yes, no, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Yes,
          impl_std::ViewOrIterator No, class Predicate>
KOKKOS_FUNCTION auto partition_copy(const Where& where, const Elements& view, const Yes& yes, const No& no,
                                    Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::partition_copy_view_api_default");
  return Experimental::partition_copy(on, impl_std::begin(view), impl_std::end(view), impl_std::start_of(yes, 0),
                                      impl_std::start_of(no, 0), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto partition_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::partition_copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION It remove(const Where& where, It first, It last, const T& value) {
  const auto on = impl_std::executor<It>(where, "Kokkos::remove_iterator_api_default");
  return impl_std::remove(on, first, last, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION auto remove(const Where& where, const Elements& view, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::remove_view_api_default");
  return Experimental::remove(on, impl_std::begin(view), impl_std::end(view), value);
}
template <ExecutionSpace Space, class... Arguments>
auto remove(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::remove(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class T>
KOKKOS_FUNCTION Out remove_copy(const Where& where, It first, It last, Out out, const T& value) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::remove_copy_iterator_api_default");
  return impl_std::remove_copy(on, first, last, out, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class T>
KOKKOS_FUNCTION auto remove_copy(const Where& where, const Elements& view, const Out& out, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::remove_copy_view_api_default");
  return Experimental::remove_copy(on, impl_std::begin(view), impl_std::end(view), impl_std::start_of(out, 0), value);
}
template <ExecutionSpace Space, class... Arguments>
auto remove_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::remove_copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Predicate>
KOKKOS_FUNCTION Out remove_copy_if(const Where& where, It first, It last, Out out, Predicate predicate) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::remove_copy_if_iterator_api_default");
  return impl_std::remove_copy_if(on, first, last, out, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Predicate>
KOKKOS_FUNCTION auto remove_copy_if(const Where& where, const Elements& view, const Out& out, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::remove_copy_if_view_api_default");
  return Experimental::remove_copy_if(on, impl_std::begin(view), impl_std::end(view), impl_std::start_of(out, 0),
                                      predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto remove_copy_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::remove_copy_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate>
KOKKOS_FUNCTION It remove_if(const Where& where, It first, It last, Predicate predicate) {
  const auto on = impl_std::executor<It>(where, "Kokkos::remove_if_iterator_api_default");
  return impl_std::remove_if(on, first, last, predicate);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate>
KOKKOS_FUNCTION auto remove_if(const Where& where, const Elements& view, Predicate predicate) {
  const auto on = impl_std::executor(where, "Kokkos::remove_if_view_api_default");
  return Experimental::remove_if(on, impl_std::begin(view), impl_std::end(view), predicate);
}
template <ExecutionSpace Space, class... Arguments>
auto remove_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::remove_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It>
KOKKOS_FUNCTION It shift_left(const Where& where, It first, It last, std::ptrdiff_t places) {
  const auto on = impl_std::executor<It>(where, "Kokkos::shift_left_iterator_api_default");
  return impl_std::shift_left(on, first, last, places);
}
template <impl_std::Executor Where, impl_std::AnyView Elements>
KOKKOS_FUNCTION auto shift_left(const Where& where, const Elements& view, std::ptrdiff_t places) {
  const auto on = impl_std::executor(where, "Kokkos::shift_left_view_api_default");
  return Experimental::shift_left(on, impl_std::begin(view), impl_std::end(view), places);
}
template <ExecutionSpace Space, class... Arguments>
auto shift_left(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::shift_left(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It>
KOKKOS_FUNCTION It shift_right(const Where& where, It first, It last, std::ptrdiff_t places) {
  const auto on = impl_std::executor<It>(where, "Kokkos::shift_right_iterator_api_default");
  return impl_std::shift_right(on, first, last, places);
}
template <impl_std::Executor Where, impl_std::AnyView Elements>
KOKKOS_FUNCTION auto shift_right(const Where& where, const Elements& view, std::ptrdiff_t places) {
  const auto on = impl_std::executor(where, "Kokkos::shift_right_view_api_default");
  return Experimental::shift_right(on, impl_std::begin(view), impl_std::end(view), places);
}
template <ExecutionSpace Space, class... Arguments>
auto shift_right(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::shift_right(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Same = impl_std::Equal>
KOKKOS_FUNCTION It unique(const Where& where, It first, It last, Same same = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::unique_iterator_api_default");
  return impl_std::unique(on, first, last, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Same = impl_std::Equal>
KOKKOS_FUNCTION auto unique(const Where& where, const Elements& view, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::unique_view_api_default");
  return Experimental::unique(on, impl_std::begin(view), impl_std::end(view), same);
}
template <ExecutionSpace Space, class... Arguments>
auto unique(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::unique(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Same = impl_std::Equal>
KOKKOS_FUNCTION Out unique_copy(const Where& where, It first, It last, Out out, Same same = {}) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::unique_copy_iterator_api_default");
  return impl_std::unique_copy(on, first, last, out, same);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out,
          class Same = impl_std::Equal>
KOKKOS_FUNCTION auto unique_copy(const Where& where, const Elements& view, const Out& out, Same same = {}) {
  const auto on = impl_std::executor(where, "Kokkos::unique_copy_view_api_default");
  return Experimental::unique_copy(on, impl_std::begin(view), impl_std::end(view), impl_std::start_of(out, 0), same);
}
template <ExecutionSpace Space, class... Arguments>
auto unique_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::unique_copy(impl_std::labelled(label, space), arguments...);
}

}  // namespace Kokkos::Experimental
