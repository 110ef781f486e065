// The standard algorithms that reduce, scan and find extremes. entry.hpp explains their three forms.
#pragma once

#include <granum/algorithms/numeric.hpp>
#include <granum/algorithms/standard/entry.hpp>

namespace Kokkos::Experimental {

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Op = impl_std::Minus>
KOKKOS_FUNCTION Out adjacent_difference(const Where& where, It first, It last, Out out, Op op = {}) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::adjacent_difference_iterator_api_default");
  return impl_std::adjacent_difference(on, first, last, out, op);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out,
          class Op = impl_std::Minus>
KOKKOS_FUNCTION auto adjacent_difference(const Where& where, const Elements& view, const Out& out, Op op = {}) {
  const auto on = impl_std::executor(where, "Kokkos::adjacent_difference_view_api_default");
  return Experimental::adjacent_difference(on, impl_std::begin(view), impl_std::end(view),
                                           impl_std::start_of(out, impl_std::length_of(view)), op);
}
template <ExecutionSpace Space, class... Arguments>
auto adjacent_difference(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::adjacent_difference(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class T, class Op = impl_std::Plus>
KOKKOS_FUNCTION Out exclusive_scan(const Where& where, It first, It last, Out out, T start, Op op = {}) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::exclusive_scan_iterator_api_default");
  return impl_std::exclusive_scan(on, first, last, out, start, op);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class T,
          class Op = impl_std::Plus>
KOKKOS_FUNCTION auto exclusive_scan(const Where& where, const Elements& view, const Out& out, T start, Op op = {}) {
  const auto on = impl_std::executor(where, "Kokkos::exclusive_scan_view_api_default");
  return Experimental::exclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                      impl_std::start_of(out, impl_std::length_of(view)), start, op);
}
template <ExecutionSpace Space, class... Arguments>
auto exclusive_scan(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::exclusive_scan(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Op = impl_std::Plus>
KOKKOS_FUNCTION Out inclusive_scan(const Where& where, It first, It last, Out out, Op op = {}) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::inclusive_scan_iterator_api_default");
  return impl_std::inclusive_scan(on, first, last, out, op);
}
template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Op, class T>
KOKKOS_FUNCTION Out inclusive_scan(const Where& where, It first, It last, Out out, Op op, T start) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::inclusive_scan_iterator_api_default");
  return impl_std::inclusive_scan(on, first, last, out, op, start);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Op = impl_std::Plus>
KOKKOS_FUNCTION auto inclusive_scan(const Where& where, const Elements& view, const Out& out, Op op = {}) {
  const auto on = impl_std::executor(where, "Kokkos::inclusive_scan_view_api_default");
  return Experimental::inclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                      impl_std::start_of(out, impl_std::length_of(view)), op);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Op, class T>
KOKKOS_FUNCTION auto inclusive_scan(const Where& where, const Elements& view, const Out& out, Op op, T start) {
  const auto on = impl_std::executor(where, "Kokkos::inclusive_scan_view_api_default");
  return Experimental::inclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                      impl_std::start_of(out, impl_std::length_of(view)), op, start);
}
template <ExecutionSpace Space, class... Arguments>
auto inclusive_scan(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::inclusive_scan(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Before = impl_std::Less>
KOKKOS_FUNCTION It max_element(const Where& where, It first, It last, Before before = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::max_element_iterator_api_default");
  return impl_std::max_element(on, first, last, before);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Before = impl_std::Less>
KOKKOS_FUNCTION auto max_element(const Where& where, const Elements& view, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::max_element_view_api_default");
  return Experimental::max_element(on, impl_std::begin(view), impl_std::end(view), before);
}
template <ExecutionSpace Space, class... Arguments>
auto max_element(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::max_element(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Before = impl_std::Less>
KOKKOS_FUNCTION It min_element(const Where& where, It first, It last, Before before = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::min_element_iterator_api_default");
  return impl_std::min_element(on, first, last, before);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Before = impl_std::Less>
KOKKOS_FUNCTION auto min_element(const Where& where, const Elements& view, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::min_element_view_api_default");
  return Experimental::min_element(on, impl_std::begin(view), impl_std::end(view), before);
}
template <ExecutionSpace Space, class... Arguments>
auto min_element(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::min_element(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Before = impl_std::Less>
KOKKOS_FUNCTION pair<It, It> minmax_element(const Where& where, It first, It last, Before before = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::minmax_element_iterator_api_default");
  return impl_std::minmax_element(on, first, last, before);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Before = impl_std::Less>
KOKKOS_FUNCTION auto minmax_element(const Where& where, const Elements& view, Before before = {}) {
  const auto on = impl_std::executor(where, "Kokkos::minmax_element_view_api_default");
  return Experimental::minmax_element(on, impl_std::begin(view), impl_std::end(view), before);
}
template <ExecutionSpace Space, class... Arguments>
auto minmax_element(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::minmax_element(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T = impl_std::value_t<It>, class Op = impl_std::Plus>
KOKKOS_FUNCTION T reduce(const Where& where, It first, It last, T start = T(), Op op = {}) {
  const auto on = impl_std::executor<It>(where, "Kokkos::reduce_iterator_api_default");
  return impl_std::reduce(on, first, last, start, op);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T = typename Elements::non_const_value_type,
          class Op = impl_std::Plus>
KOKKOS_FUNCTION T reduce(const Where& where, const Elements& view, T start = T(), Op op = {}) {
  const auto on = impl_std::executor(where, "Kokkos::reduce_view_api_default");
  return Experimental::reduce(on, impl_std::begin(view), impl_std::end(view), start, op);
}
template <ExecutionSpace Space, class... Arguments>
auto reduce(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::reduce(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class T, class Op, class Transform>
KOKKOS_FUNCTION Out transform_exclusive_scan(const Where& where, It first, It last, Out out, T start, Op op,
                                             Transform transform) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::transform_exclusive_scan_iterator_api_default");
  return impl_std::transform_exclusive_scan(on, first, last, out, start, op, transform);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class T, class Op,
          class Transform>
KOKKOS_FUNCTION auto transform_exclusive_scan(const Where& where, const Elements& view, const Out& out, T start, Op op,
                                              Transform transform) {
  const auto on = impl_std::executor(where, "Kokkos::transform_exclusive_scan_view_api_default");
  return Experimental::transform_exclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                                impl_std::start_of(out, impl_std::length_of(view)), start, op,
                                                transform);
}
template <ExecutionSpace Space, class... Arguments>
auto transform_exclusive_scan(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::transform_exclusive_scan(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Op, class Transform>
KOKKOS_FUNCTION Out transform_inclusive_scan(const Where& where, It first, It last, Out out, Op op,
                                             Transform transform) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::transform_inclusive_scan_iterator_api_default");
  return impl_std::transform_inclusive_scan(on, first, last, out, op, transform);
}
template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Op, class Transform, class T>
KOKKOS_FUNCTION Out transform_inclusive_scan(const Where& where, It first, It last, Out out, Op op, Transform transform,
                                             T start) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::transform_inclusive_scan_iterator_api_default");
  return impl_std::transform_inclusive_scan(on, first, last, out, op, transform, start);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Op, class Transform>
KOKKOS_FUNCTION auto transform_inclusive_scan(const Where& where, const Elements& view, const Out& out, Op op,
                                              Transform transform) {
  const auto on = impl_std::executor(where, "Kokkos::transform_inclusive_scan_view_api_default");
  return Experimental::transform_inclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                                impl_std::start_of(out, impl_std::length_of(view)), op, transform);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Op, class Transform,
          class T>
KOKKOS_FUNCTION auto transform_inclusive_scan(const Where& where, const Elements& view, const Out& out, Op op,
                                              Transform transform, T start) {
  const auto on = impl_std::executor(where, "Kokkos::transform_inclusive_scan_view_api_default");
  return Experimental::transform_inclusive_scan(on, impl_std::begin(view), impl_std::end(view),
                                                impl_std::start_of(out, impl_std::length_of(view)), op, transform,
                                                start);
}
template <ExecutionSpace Space, class... Arguments>
auto transform_inclusive_scan(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::transform_inclusive_scan(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, class T, class Op = impl_std::Plus,
          class Transform = impl_std::Times>
KOKKOS_FUNCTION T transform_reduce(const Where& where, A a, A a_last, B b, T start, Op op = {},
                                   Transform transform = {}) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::transform_reduce_iterator_api_default");
  return impl_std::transform_reduce(on, a, a_last, b, start, op, transform);
}
template <impl_std::Executor Where, impl_std::Iterator It, class T, class Op, class Transform>
  requires(!impl_std::Iterator<T>)
KOKKOS_FUNCTION T transform_reduce(const Where& where, It first, It last, T start, Op op, Transform transform) {
  const auto on = impl_std::executor<It>(where, "Kokkos::transform_reduce_iterator_api_default");
  return impl_std::transform_reduce(on, first, last, start, op, transform);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::ViewOrIterator B, class T, class Op = impl_std::Plus,
          class Transform = impl_std::Times>
KOKKOS_FUNCTION T transform_reduce(const Where& where, const A& a, const B& b, T start, Op op = {},
                                   Transform transform = {}) {
  const auto on = impl_std::executor(where, "Kokkos::transform_reduce_view_api_default");
  return Experimental::transform_reduce(on, impl_std::begin(a), impl_std::end(a),
                                        impl_std::start_of(b, impl_std::length_of(a)), start, op, transform);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T, class Op, class Transform>
  requires(!impl_std::ViewOrIterator<T>)
KOKKOS_FUNCTION T transform_reduce(const Where& where, const Elements& view, T start, Op op, Transform transform) {
  const auto on = impl_std::executor(where, "Kokkos::transform_reduce_view_api_default");
  return Experimental::transform_reduce(on, impl_std::begin(view), impl_std::end(view), start, op, transform);
}
template <ExecutionSpace Space, class... Arguments>
auto transform_reduce(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::transform_reduce(impl_std::labelled(label, space), arguments...);
}

}  // namespace Kokkos::Experimental
