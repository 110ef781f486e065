// The standard algorithms that copy, fill, transform and rearrange. entry.hpp explains their three forms.
#pragma once

#include <granum/algorithms/modifying.hpp>
#include <granum/algorithms/standard/entry.hpp>

namespace Kokkos::Experimental {

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out copy(const Where& where, It first, It last, Out out) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::copy_iterator_api_default");
  return impl_std::copy(on, first, last, out);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out>
KOKKOS_FUNCTION auto copy(const Where& where, const Elements& view, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::copy_view_api_default");
  return Experimental::copy(on, impl_std::begin(view), impl_std::end(view),
                            impl_std::start_of(out, impl_std::length_of(view)));
}
template <ExecutionSpace Space, class... Arguments>
auto copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out copy_backward(const Where& where, It first, It last, Out out_last) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::copy_backward_iterator_api_default");
  return impl_std::copy_backward(on, first, last, out_last);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::AnyView Out>
KOKKOS_FUNCTION auto copy_backward(const Where& where, const Elements& view, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::copy_backward_view_api_default");
  return Experimental::copy_backward(on, impl_std::begin(view), impl_std::end(view),
                                     impl_std::start_of(out, impl_std::length_of(view)) + impl_std::length_of(out));
}
template <ExecutionSpace Space, class... Arguments>
auto copy_backward(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::copy_backward(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out copy_n(const Where& where, It first, std::ptrdiff_t count, Out out) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::copy_n_iterator_api_default");
  return impl_std::copy_n(on, first, count, out);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out>
KOKKOS_FUNCTION auto copy_n(const Where& where, const Elements& view, std::ptrdiff_t count, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::copy_n_view_api_default");
  return Experimental::copy_n(on, impl_std::start_of(view, count), count, impl_std::start_of(out, count));
}
template <ExecutionSpace Space, class... Arguments>
auto copy_n(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::copy_n(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION void fill(const Where& where, It first, It last, const T& value) {
  const auto on = impl_std::executor<It>(where, "Kokkos::fill_iterator_api_default");
  impl_std::fill(on, first, last, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION void fill(const Where& where, const Elements& view, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::fill_view_api_default");
  Experimental::fill(on, impl_std::begin(view), impl_std::end(view), value);
}
template <ExecutionSpace Space, class... Arguments>
auto fill(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::fill(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION It fill_n(const Where& where, It first, std::ptrdiff_t count, const T& value) {
  const auto on = impl_std::executor<It>(where, "Kokkos::fill_n_iterator_api_default");
  return impl_std::fill_n(on, first, count, value);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION auto fill_n(const Where& where, const Elements& view, std::ptrdiff_t count, const T& value) {
  const auto on = impl_std::executor(where, "Kokkos::fill_n_view_api_default");
  return Experimental::fill_n(on, impl_std::start_of(view, count), count, value);
}
template <ExecutionSpace Space, class... Arguments>
auto fill_n(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::fill_n(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class F>
KOKKOS_FUNCTION void for_each(const Where& where, It first, It last, F function) {
  const auto on = impl_std::executor<It>(where, "Kokkos::for_each_iterator_api_default");
  impl_std::for_each(on, first, last, function);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class F>
KOKKOS_FUNCTION void for_each(const Where& where, const Elements& view, F function) {
  const auto on = impl_std::executor(where, "Kokkos::for_each_view_api_default");
  Experimental::for_each(on, impl_std::begin(view), impl_std::end(view), function);
}
template <ExecutionSpace Space, class... Arguments>
auto for_each(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::for_each(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class F>
KOKKOS_FUNCTION It for_each_n(const Where& where, It first, std::ptrdiff_t count, F function) {
  const auto on = impl_std::executor<It>(where, "Kokkos::for_each_n_iterator_api_default");
  return impl_std::for_each_n(on, first, count, function);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class F>
KOKKOS_FUNCTION auto for_each_n(const Where& where, const Elements& view, std::ptrdiff_t count, F function) {
  const auto on = impl_std::executor(where, "Kokkos::for_each_n_view_api_default");
  return Experimental::for_each_n(on, impl_std::start_of(view, count), count, function);
}
template <ExecutionSpace Space, class... Arguments>
auto for_each_n(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::for_each_n(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Generator>
KOKKOS_FUNCTION void generate(const Where& where, It first, It last, Generator generator) {
  const auto on = impl_std::executor<It>(where, "Kokkos::generate_iterator_api_default");
  impl_std::generate(on, first, last, generator);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Generator>
KOKKOS_FUNCTION void generate(const Where& where, const Elements& view, Generator generator) {
  const auto on = impl_std::executor(where, "Kokkos::generate_view_api_default");
  Experimental::generate(on, impl_std::begin(view), impl_std::end(view), generator);
}
template <ExecutionSpace Space, class... Arguments>
auto generate(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::generate(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Generator>
KOKKOS_FUNCTION It generate_n(const Where& where, It first, std::ptrdiff_t count, Generator generator) {
  const auto on = impl_std::executor<It>(where, "Kokkos::generate_n_iterator_api_default");
  return impl_std::generate_n(on, first, count, generator);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Generator>
KOKKOS_FUNCTION auto generate_n(const Where& where, const Elements& view, std::ptrdiff_t count, Generator generator) {
  const auto on = impl_std::executor(where, "Kokkos::generate_n_view_api_default");
  return Experimental::generate_n(on, impl_std::start_of(view, count), count, generator);
}
template <ExecutionSpace Space, class... Arguments>
auto generate_n(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::generate_n(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out move(const Where& where, It first, It last, Out out) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::move_iterator_api_default");
  return impl_std::move(on, first, last, out);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out>
KOKKOS_FUNCTION auto move(const Where& where, const Elements& view, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::move_view_api_default");
  return Experimental::move(on, impl_std::begin(view), impl_std::end(view),
                            impl_std::start_of(out, impl_std::length_of(view)));
}
template <ExecutionSpace Space, class... Arguments>
auto move(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::move(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out move_backward(const Where& where, It first, It last, Out out_last) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::move_backward_iterator_api_default");
  return impl_std::move_backward(on, first, last, out_last);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::AnyView Out>
KOKKOS_FUNCTION auto move_backward(const Where& where, const Elements& view, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::move_backward_view_api_default");
  return Experimental::move_backward(on, impl_std::begin(view), impl_std::end(view),
                                     impl_std::start_of(out, impl_std::length_of(view)) + impl_std::length_of(out));
}
template <ExecutionSpace Space, class... Arguments>
auto move_backward(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::move_backward(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class T>
KOKKOS_FUNCTION void replace(const Where& where, It first, It last, const T& old, const T& replacement) {
  const auto on = impl_std::executor<It>(where, "Kokkos::replace_iterator_api_default");
  impl_std::replace(on, first, last, old, replacement);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class T>
KOKKOS_FUNCTION void replace(const Where& where, const Elements& view, const T& old, const T& replacement) {
  const auto on = impl_std::executor(where, "Kokkos::replace_view_api_default");
  Experimental::replace(on, impl_std::begin(view), impl_std::end(view), old, replacement);
}
template <ExecutionSpace Space, class... Arguments>
auto replace(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::replace(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class T>
KOKKOS_FUNCTION Out replace_copy(const Where& where, It first, It last, Out out, const T& old, const T& replacement) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::replace_copy_iterator_api_default");
  return impl_std::replace_copy(on, first, last, out, old, replacement);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class T>
KOKKOS_FUNCTION auto replace_copy(const Where& where, const Elements& view, const Out& out, const T& old,
                                  const T& replacement) {
  const auto on = impl_std::executor(where, "Kokkos::replace_copy_view_api_default");
  return Experimental::replace_copy(on, impl_std::begin(view), impl_std::end(view),
                                    impl_std::start_of(out, impl_std::length_of(view)), old, replacement);
}
template <ExecutionSpace Space, class... Arguments>
auto replace_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::replace_copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class Predicate, class T>
KOKKOS_FUNCTION Out replace_copy_if(const Where& where, It first, It last, Out out, Predicate predicate,
                                    const T& replacement) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::replace_copy_if_iterator_api_default");
  return impl_std::replace_copy_if(on, first, last, out, predicate, replacement);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class Predicate, class T>
KOKKOS_FUNCTION auto replace_copy_if(const Where& where, const Elements& view, const Out& out, Predicate predicate,
                                     const T& replacement) {
  const auto on = impl_std::executor(where, "Kokkos::replace_copy_if_view_api_default");
  return Experimental::replace_copy_if(on, impl_std::begin(view), impl_std::end(view),
                                       impl_std::start_of(out, impl_std::length_of(view)), predicate, replacement);
}
template <ExecutionSpace Space, class... Arguments>
auto replace_copy_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::replace_copy_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, class Predicate, class T>
KOKKOS_FUNCTION void replace_if(const Where& where, It first, It last, Predicate predicate, const T& replacement) {
  const auto on = impl_std::executor<It>(where, "Kokkos::replace_if_iterator_api_default");
  impl_std::replace_if(on, first, last, predicate, replacement);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, class Predicate, class T>
KOKKOS_FUNCTION void replace_if(const Where& where, const Elements& view, Predicate predicate, const T& replacement) {
  const auto on = impl_std::executor(where, "Kokkos::replace_if_view_api_default");
  Experimental::replace_if(on, impl_std::begin(view), impl_std::end(view), predicate, replacement);
}
template <ExecutionSpace Space, class... Arguments>
auto replace_if(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::replace_if(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It>
KOKKOS_FUNCTION void reverse(const Where& where, It first, It last) {
  const auto on = impl_std::executor<It>(where, "Kokkos::reverse_iterator_api_default");
  impl_std::reverse(on, first, last);
}
template <impl_std::Executor Where, impl_std::AnyView Elements>
KOKKOS_FUNCTION void reverse(const Where& where, const Elements& view) {
  const auto on = impl_std::executor(where, "Kokkos::reverse_view_api_default");
  Experimental::reverse(on, impl_std::begin(view), impl_std::end(view));
}
template <ExecutionSpace Space, class... Arguments>
auto reverse(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::reverse(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out reverse_copy(const Where& where, It first, It last, Out out) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::reverse_copy_iterator_api_default");
  return impl_std::reverse_copy(on, first, last, out);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out>
KOKKOS_FUNCTION auto reverse_copy(const Where& where, const Elements& view, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::reverse_copy_view_api_default");
  return Experimental::reverse_copy(on, impl_std::begin(view), impl_std::end(view),
                                    impl_std::start_of(out, impl_std::length_of(view)));
}
template <ExecutionSpace Space, class... Arguments>
auto reverse_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::reverse_copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It>
KOKKOS_FUNCTION It rotate(const Where& where, It first, It middle, It last) {
  const auto on = impl_std::executor<It>(where, "Kokkos::rotate_iterator_api_default");
  return impl_std::rotate(on, first, middle, last);
}
template <impl_std::Executor Where, impl_std::AnyView Elements>
KOKKOS_FUNCTION auto rotate(const Where& where, const Elements& view, std::ptrdiff_t middle) {
  const auto on = impl_std::executor(where, "Kokkos::rotate_view_api_default");
  return Experimental::rotate(on, impl_std::begin(view), impl_std::begin(view) + middle, impl_std::end(view));
}
template <ExecutionSpace Space, class... Arguments>
auto rotate(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::rotate(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out>
KOKKOS_FUNCTION Out rotate_copy(const Where& where, It first, It middle, It last, Out out) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::rotate_copy_iterator_api_default");
  return impl_std::rotate_copy(on, first, middle, last, out);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out>
KOKKOS_FUNCTION auto rotate_copy(const Where& where, const Elements& view, std::ptrdiff_t middle, const Out& out) {
  const auto on = impl_std::executor(where, "Kokkos::rotate_copy_view_api_default");
  return Experimental::rotate_copy(on, impl_std::begin(view), impl_std::begin(view) + middle, impl_std::end(view),
                                   impl_std::start_of(out, impl_std::length_of(view)));
}
template <ExecutionSpace Space, class... Arguments>
auto rotate_copy(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::rotate_copy(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B>
KOKKOS_FUNCTION B swap_ranges(const Where& where, A a, A a_last, B b) {
  const auto on = impl_std::executor<A, B>(where, "Kokkos::swap_ranges_iterator_api_default");
  return impl_std::swap_ranges(on, a, a_last, b);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::ViewOrIterator B>
KOKKOS_FUNCTION auto swap_ranges(const Where& where, const A& a, const B& b) {
  const auto on = impl_std::executor(where, "Kokkos::swap_ranges_view_api_default");
  return Experimental::swap_ranges(on, impl_std::begin(a), impl_std::end(a),
                                   impl_std::start_of(b, impl_std::length_of(a)));
}
template <ExecutionSpace Space, class... Arguments>
auto swap_ranges(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::swap_ranges(impl_std::labelled(label, space), arguments...);
}

template <impl_std::Executor Where, impl_std::Iterator It, impl_std::Iterator Out, class F>
KOKKOS_FUNCTION Out transform(const Where& where, It first, It last, Out out, F function) {
  const auto on = impl_std::executor<It, Out>(where, "Kokkos::transform_iterator_api_default");
  return impl_std::transform(on, first, last, out, function);
}
template <impl_std::Executor Where, impl_std::Iterator A, impl_std::Iterator B, impl_std::Iterator Out, class F>
KOKKOS_FUNCTION Out transform(const Where& where, A a, A a_last, B b, Out out, F function) {
  const auto on = impl_std::executor<A, B, Out>(where, "Kokkos::transform_iterator_api_default");
  return impl_std::transform(on, a, a_last, b, out, function);
}
template <impl_std::Executor Where, impl_std::AnyView Elements, impl_std::ViewOrIterator Out, class F>
KOKKOS_FUNCTION auto transform(const Where& where, const Elements& view, const Out& out, F function) {
  const auto on = impl_std::executor(where, "Kokkos::transform_view_api_default");
  return Experimental::transform(on, impl_std::begin(view), impl_std::end(view),
                                 impl_std::start_of(out, impl_std::length_of(view)), function);
}
template <impl_std::Executor Where, impl_std::AnyView A, impl_std::ViewOrIterator B, impl_std::ViewOrIterator Out,
          class F>
KOKKOS_FUNCTION auto transform(const Where& where, const A& a, const B& b, const Out& out, F function) {
  const auto on = impl_std::executor(where, "Kokkos::transform_view_api_default");
  return Experimental::transform(on, impl_std::begin(a), impl_std::end(a),
                                 impl_std::start_of(b, impl_std::length_of(a)),
                                 impl_std::start_of(out, impl_std::length_of(a)), function);
}
template <ExecutionSpace Space, class... Arguments>
auto transform(std::string_view label, const Space& space, const Arguments&... arguments) {
  return Experimental::transform(impl_std::labelled(label, space), arguments...);
}

// Runs on the default execution space, and waits for it.
template <class A, class B>
void iter_swap(A a, B b) {
  Experimental::swap_ranges("Kokkos::iter_swap", DefaultExecutionSpace(), a, a + 1, b);
}

}  // namespace Kokkos::Experimental
