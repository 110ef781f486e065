// The built-in reducers.
#pragma once

#include <granum/base/reduction_identity.hpp>
#include <granum/view/view.hpp>

#include <type_traits>

namespace Kokkos {

template <class Scalar, class Index>
struct ValLocScalar {
  Scalar val;
  Index loc;
};

template <class Scalar>
struct MinMaxScalar {
  Scalar min_val, max_val;
};

template <class Scalar, class Index>
struct MinMaxLocScalar {
  Scalar min_val, max_val;
  Index min_loc, max_loc;
};

template <class Index>
struct FirstLocScalar {
  Index min_loc_true;
};

template <class Index>
struct LastLocScalar {
  Index max_loc_true;
};

}  // namespace Kokkos

namespace granum::detail {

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

enum class Prefer { least, greatest };

template <Prefer prefer, class T>
KOKKOS_FORCEINLINE_FUNCTION void start_extreme(T& value) {
  if constexpr (prefer == Prefer::least) value = Kokkos::reduction_identity<T>::min();
  else value = Kokkos::reduction_identity<T>::max();
}

template <Prefer prefer, class T>
KOKKOS_FORCEINLINE_FUNCTION bool beats(const T& a, const T& b) {
  if constexpr (prefer == Prefer::least) return a < b;
  else return a > b;
}

template <Prefer prefer, class T>
KOKKOS_FORCEINLINE_FUNCTION void keep_extreme(T& into, const T& from) {
  if (beats<prefer>(from, into)) into = from;
}

// Ties go by location wherever locations can be compared, so the answer is the same on every back end.
template <Prefer by_value, Prefer by_location, class T, class Index>
KOKKOS_FORCEINLINE_FUNCTION void keep_extreme(T& value, Index& location, const T& other, const Index& other_location) {
  bool wins = beats<by_value>(other, value);
  if constexpr (std::is_arithmetic_v<Index>)
    wins = wins || (other == value && beats<by_location>(other_location, location));
  if (wins) {
    value = other;
    location = other_location;
  }
}

template <class Reducer, Prefer prefer, class Scalar, class Index, class Space>
struct LocatingReducer
    : BuiltinReducer<Reducer, Kokkos::ValLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>, Space> {
  using LocatingReducer::BuiltinReducer::BuiltinReducer;
  using typename LocatingReducer::BuiltinReducer::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    start_extreme<prefer>(value.val);
    start_extreme<Prefer::least>(value.loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    keep_extreme<prefer, Prefer::least>(into.val, into.loc, from.val, from.loc);
  }
};

template <class Reducer, Prefer among_maxima, class Scalar, class Index, class Space>
struct BothEndsReducer
    : BuiltinReducer<Reducer, Kokkos::MinMaxLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>, Space> {
  using BothEndsReducer::BuiltinReducer::BuiltinReducer;
  using typename BothEndsReducer::BuiltinReducer::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    start_extreme<Prefer::least>(value.min_val);
    start_extreme<Prefer::greatest>(value.max_val);
    start_extreme<Prefer::least>(value.min_loc);
    start_extreme<among_maxima>(value.max_loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    keep_extreme<Prefer::least, Prefer::least>(into.min_val, into.min_loc, from.min_val, from.min_loc);
    keep_extreme<Prefer::greatest, among_maxima>(into.max_val, into.max_loc, from.max_val, from.max_loc);
  }
};

}  // namespace granum::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and statements.

// Deduces a reducer's parameters from a result of type `Value`, or from a View of one.
#define GRANUM_REDUCER_GUIDES(Name, parameters, arguments, Value)                     \
  template <GRANUM_UNWRAP parameters>                                                 \
    requires(!is_view_v<GRANUM_UNWRAP Value> && !is_reducer_v<GRANUM_UNWRAP Value>)   \
  KOKKOS_DEDUCTION_GUIDE Name(GRANUM_UNWRAP Value&) -> Name<GRANUM_UNWRAP arguments>; \
  template <GRANUM_UNWRAP parameters, class... Properties>                            \
  KOKKOS_DEDUCTION_GUIDE Name(const View<GRANUM_UNWRAP Value, Properties...>&)        \
      ->Name<GRANUM_UNWRAP arguments, typename View<GRANUM_UNWRAP Value, Properties...>::memory_space>

#define GRANUM_REDUCER(Name, Value, initialise, combine)                                                      \
  template <class Scalar, class Space = HostSpace>                                                            \
  struct Name : granum::detail::BuiltinReducer<Name<Scalar, Space>, Value<std::remove_cv_t<Scalar>>, Space> { \
    using Name::BuiltinReducer::BuiltinReducer;                                                               \
    using typename Name::BuiltinReducer::value_type;                                                          \
    using Identity = reduction_identity<std::remove_cv_t<Scalar>>;                                            \
    KOKKOS_FUNCTION void init(value_type& value) const { GRANUM_UNWRAP initialise; }                          \
    KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { GRANUM_UNWRAP combine; }      \
  };                                                                                                          \
  GRANUM_REDUCER_GUIDES(Name, (class Scalar), (Scalar), (Value<Scalar>))

#define GRANUM_LOCATING_REDUCER(Name, Base, preference, Value)                                                       \
  template <class Scalar, class Index, class Space = HostSpace>                                                      \
  struct Name                                                                                                        \
      : granum::detail::Base<Name<Scalar, Index, Space>, granum::detail::Prefer::preference, Scalar, Index, Space> { \
    using Name::Base::Base;                                                                                          \
  };                                                                                                                 \
  GRANUM_REDUCER_GUIDES(Name, (class Scalar, class Index), (Scalar, Index), (Value<Scalar, Index>))

// NOLINTEND(bugprone-macro-parentheses)

namespace granum::detail {

template <class T>
using Itself = T;

}  // namespace granum::detail

namespace Kokkos {

GRANUM_REDUCER(Sum, granum::detail::Itself, (value = Identity::sum()), (into += from));
GRANUM_REDUCER(Prod, granum::detail::Itself, (value = Identity::prod()), (into *= from));
GRANUM_REDUCER(Min, granum::detail::Itself, (value = Identity::min()),
               (granum::detail::keep_extreme<granum::detail::Prefer::least>(into, from)));
GRANUM_REDUCER(Max, granum::detail::Itself, (value = Identity::max()),
               (granum::detail::keep_extreme<granum::detail::Prefer::greatest>(into, from)));
GRANUM_REDUCER(LAnd, granum::detail::Itself, (value = Identity::land()), (into = into && from));
GRANUM_REDUCER(LOr, granum::detail::Itself, (value = Identity::lor()), (into = into || from));
GRANUM_REDUCER(BAnd, granum::detail::Itself, (value = Identity::band()), (into = into & from));
GRANUM_REDUCER(BOr, granum::detail::Itself, (value = Identity::bor()), (into = into | from));
GRANUM_REDUCER(MinMax, MinMaxScalar, (value.min_val = Identity::min(); value.max_val = Identity::max()),
               (granum::detail::keep_extreme<granum::detail::Prefer::least>(into.min_val, from.min_val);
                granum::detail::keep_extreme<granum::detail::Prefer::greatest>(into.max_val, from.max_val)));
GRANUM_REDUCER(FirstLoc, FirstLocScalar, (value.min_loc_true = Identity::min()),
               (granum::detail::keep_extreme<granum::detail::Prefer::least>(into.min_loc_true, from.min_loc_true)));
GRANUM_REDUCER(LastLoc, LastLocScalar, (value.max_loc_true = Identity::max()),
               (granum::detail::keep_extreme<granum::detail::Prefer::greatest>(into.max_loc_true, from.max_loc_true)));

GRANUM_LOCATING_REDUCER(MinLoc, LocatingReducer, least, ValLocScalar);
GRANUM_LOCATING_REDUCER(MaxLoc, LocatingReducer, greatest, ValLocScalar);
GRANUM_LOCATING_REDUCER(MinFirstLoc, LocatingReducer, least, ValLocScalar);
GRANUM_LOCATING_REDUCER(MaxFirstLoc, LocatingReducer, greatest, ValLocScalar);
GRANUM_LOCATING_REDUCER(MinMaxLoc, BothEndsReducer, least, MinMaxLocScalar);
GRANUM_LOCATING_REDUCER(MinMaxFirstLastLoc, BothEndsReducer, greatest, MinMaxLocScalar);

}  // namespace Kokkos

#undef GRANUM_LOCATING_REDUCER
#undef GRANUM_REDUCER
#undef GRANUM_REDUCER_GUIDES
