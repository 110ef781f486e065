// The built-in reducers of values alone. `Space` is HostSpace by default, as base/forward.hpp declares.
#pragma once

#include <granum/base/forward.hpp>
#include <granum/pattern/builtin_reducer.hpp>

namespace Kokkos {

template <class Scalar>
struct MinMaxScalar {
  Scalar min_val, max_val;
};

template <class Scalar, class Space>
struct Sum : granum::detail::BuiltinReducer<Sum<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using Sum::BuiltinReducer::BuiltinReducer;
  using typename Sum::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { granum::detail::start_sum(value); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into += from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE Sum(Scalar&) -> Sum<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE Sum(const View<Scalar, Properties...>&)
    -> Sum<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct Prod : granum::detail::BuiltinReducer<Prod<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using Prod::BuiltinReducer::BuiltinReducer;
  using typename Prod::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { granum::detail::start_product(value); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into *= from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE Prod(Scalar&) -> Prod<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE Prod(const View<Scalar, Properties...>&)
    -> Prod<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct Min : granum::detail::BuiltinReducer<Min<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using Min::BuiltinReducer::BuiltinReducer;
  using typename Min::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { granum::detail::start_minimum(value); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { granum::detail::keep_least(into, from); }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE Min(Scalar&) -> Min<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE Min(const View<Scalar, Properties...>&)
    -> Min<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct Max : granum::detail::BuiltinReducer<Max<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using Max::BuiltinReducer::BuiltinReducer;
  using typename Max::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { granum::detail::start_maximum(value); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_greatest(into, from);
  }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE Max(Scalar&) -> Max<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE Max(const View<Scalar, Properties...>&)
    -> Max<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct MinMax : granum::detail::BuiltinReducer<MinMax<Scalar, Space>, MinMaxScalar<std::remove_cv_t<Scalar>>, Space> {
  using MinMax::BuiltinReducer::BuiltinReducer;
  using typename MinMax::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const {
    granum::detail::start_minimum(value.min_val);
    granum::detail::start_maximum(value.max_val);
  }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const {
    granum::detail::keep_least(into.min_val, from.min_val);
    granum::detail::keep_greatest(into.max_val, from.max_val);
  }
};
template <class Scalar>
KOKKOS_DEDUCTION_GUIDE MinMax(MinMaxScalar<Scalar>&) -> MinMax<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE MinMax(const View<MinMaxScalar<Scalar>, Properties...>&)
    -> MinMax<Scalar, granum::detail::space_of_view<MinMaxScalar<Scalar>, Properties...>>;

template <class Scalar, class Space>
struct LAnd : granum::detail::BuiltinReducer<LAnd<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using LAnd::BuiltinReducer::BuiltinReducer;
  using typename LAnd::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::land(); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into = into && from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE LAnd(Scalar&) -> LAnd<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE LAnd(const View<Scalar, Properties...>&)
    -> LAnd<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct LOr : granum::detail::BuiltinReducer<LOr<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using LOr::BuiltinReducer::BuiltinReducer;
  using typename LOr::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::lor(); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into = into || from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE LOr(Scalar&) -> LOr<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE LOr(const View<Scalar, Properties...>&)
    -> LOr<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct BAnd : granum::detail::BuiltinReducer<BAnd<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using BAnd::BuiltinReducer::BuiltinReducer;
  using typename BAnd::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::band(); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into = into & from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE BAnd(Scalar&) -> BAnd<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE BAnd(const View<Scalar, Properties...>&)
    -> BAnd<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

template <class Scalar, class Space>
struct BOr : granum::detail::BuiltinReducer<BOr<Scalar, Space>, std::remove_cv_t<Scalar>, Space> {
  using BOr::BuiltinReducer::BuiltinReducer;
  using typename BOr::BuiltinReducer::value_type;
  KOKKOS_FUNCTION void init(value_type& value) const { value = reduction_identity<value_type>::bor(); }
  KOKKOS_FUNCTION void join(value_type& into, const value_type& from) const { into = into | from; }
};
template <class Scalar>
  requires granum::detail::PlainResult<Scalar>
KOKKOS_DEDUCTION_GUIDE BOr(Scalar&) -> BOr<Scalar>;
template <class Scalar, class... Properties>
KOKKOS_DEDUCTION_GUIDE BOr(const View<Scalar, Properties...>&)
    -> BOr<Scalar, granum::detail::space_of_view<Scalar, Properties...>>;

}  // namespace Kokkos
