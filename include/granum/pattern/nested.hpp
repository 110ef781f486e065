// parallel_for, parallel_reduce, parallel_scan and single inside a team, written once for every nested range.
#pragma once

#include <granum/pattern/nested_ranges.hpp>
#include <granum/pattern/results.hpp>
#include <granum/pattern/signature.hpp>

#include <type_traits>

namespace granum::detail {

template <class F, class Team>
using NestedBody = Body<F, Team::execution_space::impl_is_gpu>;

template <bool on_gpu, class Result>
KOKKOS_FORCEINLINE_FUNCTION Destination<result_value_t<Result>, on_gpu> nested_destination(Result& result) {
  if constexpr (requires { result.impl_address(); }) {
    return {result.impl_address()};
  } else if constexpr (Kokkos::Reducer<std::remove_cv_t<Result>>) {
    result_value_t<Result>* target = nullptr;
    GRANUM_IF_CALLABLE(on_gpu) target = &result.reference();
    return {target};
  } else {
    return {detail::address_of(result)};
  }
}

// `rows` values that are scanned side by side, each by itself.
template <class T, int rows>
struct Batch {
  T row[rows];
};

template <class Reduction, bool is_in_index_order = false>
struct JoinByReduction {
  using Value = typename Reduction::value_type;
  const Reduction& reduction;
  const typename Reduction::Functor& functor;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Value& into, const Value& from) const {
    if constexpr (is_in_index_order) reduction.join_later(functor, &into, &from);
    else reduction.join(functor, &into, &from);
  }

  template <int rows>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Batch<Value, rows>& into, const Batch<Value, rows>& from) const {
    GRANUM_UNROLL
    for (int r = 0; r < rows; ++r) (*this)(into.row[r], from.row[r]);
  }
};

// Each member of the group has a contiguous share: sum it, scan the sums, and go over it again.
template <class Range, class F, class Reduction>
KOKKOS_FORCEINLINE_FUNCTION void scan_shares(const Range& range, const F& functor, const Reduction& reduction,
                                             typename Reduction::value_type& total) {
  const bool is_alone = range.member.template impl_size<Range::level>() == 1;
  typename Reduction::value_type prefix = total;
  if (!is_alone) {
    range.walk([&](auto i) { reduction.scan(functor, i, &prefix, false); });
    range.member.template impl_scan<Range::level>(prefix, total, JoinByReduction<Reduction>{reduction, functor});
  }
  range.walk([&](auto i) { reduction.scan(functor, i, &prefix, true); });
  if (is_alone) total = prefix;
}

// The group takes `rows` rows of consecutive indices at a time.
template <int rows, class Range, class F, class Reduction>
KOKKOS_FORCEINLINE_FUNCTION void scan_rows(const Range& range, const F& functor, const Reduction& reduction,
                                           typename Reduction::value_type& total) {
  using Value = typename Reduction::value_type;
  using Count = typename Range::Count;
  const JoinByReduction<Reduction> join{reduction, functor};
  const Stride<Count> mine = stride_of<Range::level>(range.member, range.count());

  for (Count base = 0; base < mine.last; base += rows * mine.step) {
    Batch<Value, rows> prefixes{}, sums{};
    GRANUM_UNROLL
    for (int r = 0; r < rows; ++r) {
      reduction.init(functor, &prefixes.row[r]);
      reduction.init(functor, &sums.row[r]);
      const Count offset = base + r * mine.step + mine.first;
      if (offset < mine.last) reduction.scan(functor, range.at(offset), &prefixes.row[r], false);
    }
    range.member.template impl_scan<Range::level>(prefixes, sums, join);
    GRANUM_UNROLL
    for (int r = 0; r < rows; ++r) {
      Value prefix = total;
      join(prefix, prefixes.row[r]);
      const Count offset = base + r * mine.step + mine.first;
      if (offset < mine.last) reduction.scan(functor, range.at(offset), &prefix, true);
      join(total, sums.row[r]);
    }
  }
}

// A whole team takes several rows of a long range at once, to have more loads in flight for each of its barriers.
template <class Range, class F, class Reduction>
KOKKOS_FORCEINLINE_FUNCTION void scan_interleaved(const Range& range, const F& functor, const Reduction& reduction,
                                                  typename Reduction::value_type& total) {
  GRANUM_IF_SANITIZED(const sanitizer::SharedByLanes shared(Range::level));
  if constexpr (Range::level != Level::Lanes && sizeof(total) <= 8)
    if (range.count() > 2 * typename Range::Count(range.member.template impl_size<Range::level>()))
      return scan_rows<4>(range, functor, reduction, total);
  scan_rows<1>(range, functor, reduction, total);
}

}  // namespace granum::detail

namespace Kokkos {

template <granum::detail::Nested Range, class Functor>
KOKKOS_FORCEINLINE_FUNCTION void parallel_for(const Range& range, const Functor& functor) {
  using Body = granum::detail::NestedBody<Functor, typename Range::team_type>;
  range.walk([&](auto... indices) { Body::call(functor, indices...); });
  if constexpr (Range::level != granum::detail::Level::Threads) range.member.impl_sync_lanes();
}

template <granum::detail::Nested Range, class Functor, class... Results>
KOKKOS_FORCEINLINE_FUNCTION void parallel_reduce(const Range& range, const Functor& functor, Results&&... results) {
  namespace detail = granum::detail;
  using Body = detail::NestedBody<Functor, typename Range::team_type>;
  using Form = detail::Normalised<Body, std::remove_cvref_t<Results>...>;
  using Reduction = typename Form::Reduction;
  static_assert(!Reduction::is_array, "a nested parallel_reduce cannot reduce a run-time array");

  const Reduction reduction = Form::reduction(functor, results...);
  typename Reduction::value_type value{};
  reduction.init(functor, &value);
  range.walk([&](auto... indices) { reduction.accumulate(functor, &value, indices...); });
  constexpr bool is_in_index_order = !Range::team_type::impl_interleaves && Range::rank == 1;
  range.member.template impl_reduce<Range::level>(
      value, detail::JoinByReduction<Reduction, is_in_index_order>{reduction, functor});
  reduction.final(functor, &value);
  Form::target(detail::nested_destination<Body::is_for_gpu>(results)...).store(&value, 1, true);
}

template <granum::detail::Nested Range, class Functor, class Total>
KOKKOS_FORCEINLINE_FUNCTION void parallel_scan(const Range& range, const Functor& functor, Total&& total) {
  namespace detail = granum::detail;
  using Body = detail::NestedBody<Functor, typename Range::team_type>;
  using Form = detail::Normalised<Body, std::remove_cvref_t<Total>>;

  const typename Form::Reduction reduction = Form::reduction(functor, total);
  typename Form::Reduction::value_type sum{};
  reduction.init(functor, &sum);
  if constexpr (Range::team_type::impl_interleaves) detail::scan_interleaved(range, functor, reduction, sum);
  else detail::scan_shares(range, functor, reduction, sum);
  if constexpr (Range::level != detail::Level::Threads) range.member.impl_sync_lanes();
  Form::target(detail::nested_destination<Body::is_for_gpu>(total)).store(&sum, 1, true);
}

template <granum::detail::Nested Range, class Functor>
KOKKOS_FORCEINLINE_FUNCTION void parallel_scan(const Range& range, const Functor& functor) {
  namespace detail = granum::detail;
  using Value = detail::accumulator_t<Functor, detail::Types<>, true>;
  static_assert(!std::is_void_v<Value>,
                "without a total, the functor must take its accumulator by non-const reference");
  Kokkos::parallel_scan(range, functor, detail::NoResult<Value>{});
}

template <granum::detail::Level level, class Team, class Functor, class... Value>
  requires(sizeof...(Value) <= 1)
KOKKOS_FORCEINLINE_FUNCTION void single(const granum::detail::Single<level, Team>& scope, const Functor& functor,
                                        Value&... value) {
  const Team& team = scope.team_member;
  if (team.template impl_rank<level>() == 0) {
    GRANUM_IF_SANITIZED(const granum::detail::sanitizer::SharedByLanes once(level));
    granum::detail::NestedBody<Functor, Team>::call(functor, value...);
  }
  if constexpr (level == granum::detail::Level::Lanes) team.impl_sync_lanes();
  (team.template impl_broadcast<level>(value, 0), ...);
}

}  // namespace Kokkos
