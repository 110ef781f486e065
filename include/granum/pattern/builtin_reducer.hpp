// What the built-in reducers share.
#pragma once

#include <granum/base/exposed.hpp>
#include <granum/base/start_value.hpp>
#include <granum/view/view.hpp>

#include <type_traits>

namespace granum::detail {

namespace exposed {

// Where a reducer's result goes. All built-in reducers commute.
template <class Reducer, class Value, class Space>
class BuiltinReducer {
 public:
  using reducer = Reducer;
  using value_type = Value;
  using result_view_type = Kokkos::View<value_type, Space>;
  // Names the built-in, so that a client's class that derives from it and overrides `join` is not taken for one.
  using impl_commuting = Reducer;

  KOKKOS_FUNCTION BuiltinReducer(value_type& result) : result_(&result), references_scalar_(true) {}
  KOKKOS_FUNCTION BuiltinReducer(const result_view_type& result) : result_(result), references_scalar_(false) {}

  KOKKOS_FUNCTION value_type& reference() const { return *result_.data(); }
  KOKKOS_FUNCTION result_view_type view() const { return result_; }
  KOKKOS_FUNCTION bool references_scalar() const { return references_scalar_; }

 private:
  result_view_type result_;
  bool references_scalar_;
};

}  // namespace exposed

// For deduction guides.
template <class T>
concept PlainResult = !Kokkos::is_view_v<T> && !Kokkos::is_reducer_v<T>;
template <class... ViewArguments>
using space_of_view = typename Kokkos::View<ViewArguments...>::memory_space;

enum class Prefer { least, greatest };

template <Prefer prefer, class T>
KOKKOS_FORCEINLINE_FUNCTION void start_extreme(T& value) {
  if constexpr (prefer == Prefer::least) start_minimum(value);
  else start_maximum(value);
}

template <Prefer prefer, class T>
KOKKOS_FORCEINLINE_FUNCTION bool beats(const T& a, const T& b) {
  if constexpr (prefer == Prefer::least) return a < b;
  else return a > b;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void keep_least(T& into, const T& from) {
  if (from < into) into = from;
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void keep_greatest(T& into, const T& from) {
  if (from > into) into = from;
}

}  // namespace granum::detail
