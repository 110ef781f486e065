// The reducers that locate an extreme under a program's own comparator.
#pragma once

#include <granum/pattern/locating_reducers.hpp>

namespace granum::detail {

// A comparator may rank the identity's value anywhere, so a result is known to be empty by its location.
template <Prefer prefer, Tie tie, class T, class Index, class Less>
KOKKOS_FUNCTION void keep_extreme_by(const Less& less, T& value, Index& location, const T& other,
                                     const Index& other_location) {
  using Identity = Kokkos::reduction_identity<Index>;
  const Index nowhere = tie == Tie::highest ? Identity::max() : Identity::min();
  if (other_location == nowhere) return;
  const bool wins = prefer == Prefer::least ? less(other, value) : less(value, other);
  const bool loses = prefer == Prefer::least ? less(value, other) : less(other, value);
  if (location == nowhere || wins || (!loses && detail::yields<tie>(location, other_location))) {
    value = other;
    location = other_location;
  }
}

namespace exposed {

// `Plain` is the reducer that orders by `<`, and lends its result and its identity.
template <class Reducer, class Plain, class Less>
class ComparingReducer : public Plain {
 public:
  using reducer = Reducer;
  using impl_commuting = void;

  KOKKOS_FUNCTION ComparingReducer(typename Plain::value_type& result, Less less) : Plain(result), less_(less) {}
  KOKKOS_FUNCTION ComparingReducer(const typename Plain::result_view_type& result, Less less)
      : Plain(result), less_(less) {}

 protected:
  Less less_;
};

}  // namespace exposed
}  // namespace granum::detail

namespace Kokkos {

template <class Scalar, class Index, class Less, class Space = HostSpace>
struct MinFirstLocCustomComparator
    : granum::detail::ComparingReducer<MinFirstLocCustomComparator<Scalar, Index, Less, Space>,
                                       MinFirstLoc<Scalar, Index, Space>, Less> {
  using MinFirstLocCustomComparator::ComparingReducer::ComparingReducer;
  using typename MinFirstLocCustomComparator::ComparingReducer::value_type;
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    using granum::detail::Prefer, granum::detail::Tie;
    granum::detail::keep_extreme_by<Prefer::least, Tie::lowest>(this->less_, into.val, into.loc, from.val, from.loc);
  }
};
template <class Scalar, class Index, class Less>
KOKKOS_DEDUCTION_GUIDE MinFirstLocCustomComparator(ValLocScalar<Scalar, Index>&, Less)
    -> MinFirstLocCustomComparator<Scalar, Index, Less>;
template <class Scalar, class Index, class... Properties, class Less>
KOKKOS_DEDUCTION_GUIDE MinFirstLocCustomComparator(const View<ValLocScalar<Scalar, Index>, Properties...>&, Less)
    -> MinFirstLocCustomComparator<Scalar, Index, Less,
                                   granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Less, class Space = HostSpace>
struct MaxFirstLocCustomComparator
    : granum::detail::ComparingReducer<MaxFirstLocCustomComparator<Scalar, Index, Less, Space>,
                                       MaxFirstLoc<Scalar, Index, Space>, Less> {
  using MaxFirstLocCustomComparator::ComparingReducer::ComparingReducer;
  using typename MaxFirstLocCustomComparator::ComparingReducer::value_type;
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    using granum::detail::Prefer, granum::detail::Tie;
    granum::detail::keep_extreme_by<Prefer::greatest, Tie::lowest>(this->less_, into.val, into.loc, from.val, from.loc);
  }
};
template <class Scalar, class Index, class Less>
KOKKOS_DEDUCTION_GUIDE MaxFirstLocCustomComparator(ValLocScalar<Scalar, Index>&, Less)
    -> MaxFirstLocCustomComparator<Scalar, Index, Less>;
template <class Scalar, class Index, class... Properties, class Less>
KOKKOS_DEDUCTION_GUIDE MaxFirstLocCustomComparator(const View<ValLocScalar<Scalar, Index>, Properties...>&, Less)
    -> MaxFirstLocCustomComparator<Scalar, Index, Less,
                                   granum::detail::space_of_view<ValLocScalar<Scalar, Index>, Properties...>>;

template <class Scalar, class Index, class Less, class Space = HostSpace>
struct MinMaxFirstLastLocCustomComparator
    : granum::detail::ComparingReducer<MinMaxFirstLastLocCustomComparator<Scalar, Index, Less, Space>,
                                       MinMaxFirstLastLoc<Scalar, Index, Space>, Less> {
  using MinMaxFirstLastLocCustomComparator::ComparingReducer::ComparingReducer;
  using typename MinMaxFirstLastLocCustomComparator::ComparingReducer::value_type;
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    using granum::detail::Prefer, granum::detail::Tie;
    granum::detail::keep_extreme_by<Prefer::least, Tie::lowest>(this->less_, into.min_val, into.min_loc, from.min_val,
                                                                from.min_loc);
    granum::detail::keep_extreme_by<Prefer::greatest, Tie::highest>(this->less_, into.max_val, into.max_loc,
                                                                    from.max_val, from.max_loc);
  }
};
template <class Scalar, class Index, class Less>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLocCustomComparator(MinMaxLocScalar<Scalar, Index>&, Less)
    -> MinMaxFirstLastLocCustomComparator<Scalar, Index, Less>;
template <class Scalar, class Index, class... Properties, class Less>
KOKKOS_DEDUCTION_GUIDE MinMaxFirstLastLocCustomComparator(const View<MinMaxLocScalar<Scalar, Index>, Properties...>&,
                                                          Less)
    -> MinMaxFirstLastLocCustomComparator<Scalar, Index, Less,
                                          granum::detail::space_of_view<MinMaxLocScalar<Scalar, Index>, Properties...>>;

}  // namespace Kokkos
