// The built-in reducers that find where something is. `Space` is HostSpace by default, as base/forward.hpp declares.
#pragma once

#include <granum/base/forward.hpp>
#include <granum/pattern/builtin_reducer.hpp>

namespace Kokkos {

template <class Scalar, class Index>
struct ValLocScalar {
  Scalar val;
  Index loc;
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

template <class Index>
struct StdIsPartScalar {
  Index max_loc_true, min_loc_false;
};

template <class Index>
struct StdPartPointScalar {
  Index min_loc_false;
};

}  // namespace Kokkos

namespace granum::detail {

// What decides between equal values.
enum class Tie {
  earlier,  // the location in hand, unless none was ever set
  lowest,   // the lower location
  highest,  // the higher location
};

template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_tied(const T& a, const T& b) {
  if constexpr (requires { a == b; }) return a == b;
  else return !(a < b) && !(b < a);
}

template <Tie tie, class Index>
concept ComparesLocations = tie != Tie::earlier && requires(const Index& location) { location < location; };

template <Tie tie, class Index>
KOKKOS_FORCEINLINE_FUNCTION bool yields([[maybe_unused]] const Index& location, [[maybe_unused]] const Index& other) {
  if constexpr (ComparesLocations<tie, Index>) return tie == Tie::lowest ? other < location : location < other;
  else if constexpr (!requires { location == other; }) return false;
  else if constexpr (tie == Tie::highest) return location == Kokkos::reduction_identity<Index>::max();
  else return location == Kokkos::reduction_identity<Index>::min();
}

template <Prefer prefer, Tie tie, class T, class Index>
KOKKOS_FORCEINLINE_FUNCTION void keep_extreme(T& value, Index& location, const T& other, const Index& other_location) {
  if (detail::beats<prefer>(other, value) ||
      (detail::is_tied(other, value) && detail::yields<tie>(location, other_location))) {
    value = other;
    location = other_location;
  }
}

// On a host, the `join` of MinLoc and its kin keeps the earlier of equal values, as in Kokkos. Where indices come in no
// particular order, numbers go by their own, so that the answer does not depend on how the work was shared out.
KOKKOS_FORCEINLINE_FUNCTION bool visits_in_order() { return reachable_from_here<Kokkos::HostSpace>(); }

template <class Index>
inline constexpr Tie unordered_tie = std::is_arithmetic_v<Index> ? Tie::lowest : Tie::earlier;

namespace exposed {

template <class Reducer, Prefer prefer, bool orders_locations, class Scalar, class Index, class Space>
struct LocatingReducer
    : BuiltinReducer<Reducer, Kokkos::ValLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>, Space> {
  using LocatingReducer::BuiltinReducer::BuiltinReducer;
  using typename LocatingReducer::BuiltinReducer::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    start_extreme<prefer>(value.val);
    start_minimum(value.loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    constexpr Tie tie = orders_locations ? Tie::lowest : Tie::earlier;
    if (!visits_in_order()) impl_join_unordered(into, from);
    else detail::keep_extreme<prefer, tie>(into.val, into.loc, from.val, from.loc);
  }
  KOKKOS_FUNCTION void impl_join_unordered(value_type& into, const value_type& from) const {
    constexpr Tie tie = orders_locations ? Tie::lowest : unordered_tie<Index>;
    detail::keep_extreme<prefer, tie>(into.val, into.loc, from.val, from.loc);
  }
};

// With `orders_locations`, it finds the first minimum and the last maximum.
template <class Reducer, bool orders_locations, class Scalar, class Index, class Space>
struct BothEndsReducer
    : BuiltinReducer<Reducer, Kokkos::MinMaxLocScalar<std::remove_cv_t<Scalar>, std::remove_cv_t<Index>>, Space> {
  using BothEndsReducer::BuiltinReducer::BuiltinReducer;
  using typename BothEndsReducer::BuiltinReducer::value_type;

  KOKKOS_FUNCTION void init(value_type& value) const {
    start_minimum(value.min_val);
    start_maximum(value.max_val);
    start_minimum(value.min_loc);
    start_extreme<orders_locations ? Prefer::greatest : Prefer::least>(value.max_loc);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    if (!visits_in_order()) impl_join_unordered(into, from);
    else keep_both<Tie::earlier>(into, from);
  }
  KOKKOS_FUNCTION void impl_join_unordered(value_type& into, const value_type& from) const {
    keep_both<unordered_tie<Index>>(into, from);
  }

 private:
  template <Tie tie>
  KOKKOS_FORCEINLINE_FUNCTION static void keep_both(value_type& into, const value_type& from) {
    constexpr Tie among_minima = orders_locations ? Tie::lowest : tie,
                  among_maxima = orders_locations ? Tie::highest : tie;
    detail::keep_extreme<Prefer::least, among_minima>(into.min_val, into.min_loc, from.min_val, from.min_loc);
    detail::keep_extreme<Prefer::greatest, among_maxima>(into.max_val, into.max_loc, from.max_val, from.max_loc);
  }
};

}  // namespace exposed

}  // namespace granum::detail

namespace Kokkos {

template <class Scalar, class Index, class Space>
struct MinLoc : granum::detail::LocatingReducer<MinLoc<Scalar, Index, Space>, granum::detail::Prefer::least, false,
                                                Scalar, Index, Space> {
  using MinLoc::LocatingReducer::LocatingReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MinLoc(ValLocScalar<Scalar, Index>&) -> MinLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MinLoc(const View<ValLocScalar<Scalar, Index>, Properties...>&)
    -> MinLoc<Scalar, Index, granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Space>
struct MaxLoc : granum::detail::LocatingReducer<MaxLoc<Scalar, Index, Space>, granum::detail::Prefer::greatest, false,
                                                Scalar, Index, Space> {
  using MaxLoc::LocatingReducer::LocatingReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MaxLoc(ValLocScalar<Scalar, Index>&) -> MaxLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MaxLoc(const View<ValLocScalar<Scalar, Index>, Properties...>&)
    -> MaxLoc<Scalar, Index, granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Space>
struct MinFirstLoc : granum::detail::LocatingReducer<MinFirstLoc<Scalar, Index, Space>, granum::detail::Prefer::least,
                                                     true, Scalar, Index, Space> {
  using MinFirstLoc::LocatingReducer::LocatingReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MinFirstLoc(ValLocScalar<Scalar, Index>&) -> MinFirstLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MinFirstLoc(const View<ValLocScalar<Scalar, Index>, Properties...>&)
    -> MinFirstLoc<Scalar, Index, granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Space>
struct MaxFirstLoc : granum::detail::LocatingReducer<MaxFirstLoc<Scalar, Index, Space>,
                                                     granum::detail::Prefer::greatest, true, Scalar, Index, Space> {
  using MaxFirstLoc::LocatingReducer::LocatingReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MaxFirstLoc(ValLocScalar<Scalar, Index>&) -> MaxFirstLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MaxFirstLoc(const View<ValLocScalar<Scalar, Index>, Properties...>&)
    -> MaxFirstLoc<Scalar, Index, granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Space>
struct MinMaxLoc : granum::detail::BothEndsReducer<MinMaxLoc<Scalar, Index, Space>, false, Scalar, Index, Space> {
  using MinMaxLoc::BothEndsReducer::BothEndsReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MinMaxLoc(MinMaxLocScalar<Scalar, Index>&) -> MinMaxLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MinMaxLoc(const View<MinMaxLocScalar<Scalar, Index>, Properties...>&)
    -> MinMaxLoc<Scalar, Index, granum::detail::space_of_view<MinMaxLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Space>
struct MinMaxFirstLastLoc
    : granum::detail::BothEndsReducer<MinMaxFirstLastLoc<Scalar, Index, Space>, true, Scalar, Index, Space> {
  using MinMaxFirstLastLoc::BothEndsReducer::BothEndsReducer;
};
template <class Scalar, class Index>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLoc(MinMaxLocScalar<Scalar, Index>&) -> MinMaxFirstLastLoc<Scalar, Index>;
template <class Scalar, class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLoc(const View<MinMaxLocScalar<Scalar, Index>, Properties...>&)
    -> MinMaxFirstLastLoc<Scalar, Index, granum::detail::space_of_view<MinMaxLocScalar<Scalar, Index>, Properties...>>;

template <class Index, class Space>
struct FirstLoc
    : granum::detail::BuiltinReducer<FirstLoc<Index, Space>, FirstLocScalar<std::remove_cv_t<Index>>, Space> {
  using FirstLoc::BuiltinReducer::BuiltinReducer;
  using typename FirstLoc::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const {
    value.min_loc_true = reduction_identity<std::remove_cv_t<Index>>::min();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_least(into.min_loc_true, from.min_loc_true);
  }
};
template <class Index>
KOKKOS_DEDUCTION_GUIDE FirstLoc(FirstLocScalar<Index>&) -> FirstLoc<Index>;
template <class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE FirstLoc(const View<FirstLocScalar<Index>, Properties...>&)
    -> FirstLoc<Index, granum::detail::space_of_view<FirstLocScalar<Index>, Properties...>>;

template <class Index, class Space>
struct LastLoc : granum::detail::BuiltinReducer<LastLoc<Index, Space>, LastLocScalar<std::remove_cv_t<Index>>, Space> {
  using LastLoc::BuiltinReducer::BuiltinReducer;
  using typename LastLoc::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const {
    value.max_loc_true = reduction_identity<std::remove_cv_t<Index>>::max();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_greatest(into.max_loc_true, from.max_loc_true);
  }
};
template <class Index>
KOKKOS_DEDUCTION_GUIDE LastLoc(LastLocScalar<Index>&) -> LastLoc<Index>;
template <class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE LastLoc(const View<LastLocScalar<Index>, Properties...>&)
    -> LastLoc<Index, granum::detail::space_of_view<LastLocScalar<Index>, Properties...>>;

template <class Index, class Space>
struct StdPartitionPoint : granum::detail::BuiltinReducer<StdPartitionPoint<Index, Space>,
                                                          StdPartPointScalar<std::remove_cv_t<Index>>, Space> {
  using StdPartitionPoint::BuiltinReducer::BuiltinReducer;
  using typename StdPartitionPoint::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const {
    value.min_loc_false = reduction_identity<std::remove_cv_t<Index>>::min();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_least(into.min_loc_false, from.min_loc_false);
  }
};
template <class Index>
KOKKOS_DEDUCTION_GUIDE StdPartitionPoint(StdPartPointScalar<Index>&) -> StdPartitionPoint<Index>;
template <class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE StdPartitionPoint(const View<StdPartPointScalar<Index>, Properties...>&)
    -> StdPartitionPoint<Index, granum::detail::space_of_view<StdPartPointScalar<Index>, Properties...>>;

template <class Index, class Space>
struct StdIsPartitioned
    : granum::detail::BuiltinReducer<StdIsPartitioned<Index, Space>, StdIsPartScalar<std::remove_cv_t<Index>>, Space> {
  using StdIsPartitioned::BuiltinReducer::BuiltinReducer;
  using typename StdIsPartitioned::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const {
    value.max_loc_true = reduction_identity<std::remove_cv_t<Index>>::max();
    value.min_loc_false = reduction_identity<std::remove_cv_t<Index>>::min();
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_greatest(into.max_loc_true, from.max_loc_true);
    granum::detail::keep_least(into.min_loc_false, from.min_loc_false);
  }
};
template <class Index>
KOKKOS_DEDUCTION_GUIDE StdIsPartitioned(StdIsPartScalar<Index>&) -> StdIsPartitioned<Index>;
template <class Index, class... Properties>
KOKKOS_DEDUCTION_GUIDE StdIsPartitioned(const View<StdIsPartScalar<Index>, Properties...>&)
    -> StdIsPartitioned<Index, granum::detail::space_of_view<StdIsPartScalar<Index>, Properties...>>;

}  // namespace Kokkos
