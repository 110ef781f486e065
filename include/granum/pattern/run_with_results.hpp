// What parallel_reduce and parallel_scan do with a policy. They differ only in the back end's function.
#pragma once

#include <granum/pattern/dispatch.hpp>
#include <granum/pattern/results.hpp>
#include <granum/runtime/errors.hpp>

#include <type_traits>

namespace granum::detail {

template <Kokkos::Reducer Reducer>
auto address_in(const Reducer& reducer) {
  if constexpr (requires { reducer.impl_address(); }) return reducer.impl_address();
  else return reducer.view().data();
}

template <class Space, class Result>
Destination<result_value_t<Result>, Space::impl_is_gpu> destination_for(Result& result) {
  using Plain = std::remove_cv_t<Result>;
  using Where = typename ResultTraits<Plain>::memory_space;
  static_assert(can_reach<Space, Where> || host_can_reach<Where>,
                "the result must lie in memory that the execution space or the host can reach");
  constexpr bool in_kernel = can_reach<Space, Where>;
  if constexpr (Kokkos::Reducer<Plain>) return {address_in(result), 1, in_kernel};
  else if constexpr (Kokkos::is_view_v<Plain>)
    return {result.data(), Plain::rank == 1 ? result.stride(0) : 1, in_kernel};
  else return {detail::address_of(result), 1, in_kernel};
}

// Views may be written later; every other result is there on return.
template <class Result>
bool is_awaited([[maybe_unused]] const Result& result) {
  if constexpr (requires { result.references_scalar(); }) return result.references_scalar();
  else return !ViewResult<Result> && !Kokkos::Reducer<Result>;
}

template <class Reduction, class Result>
void check_room([[maybe_unused]] std::string_view label, const Reduction& reduction,
                [[maybe_unused]] const Result& result) {
  std::size_t room = reduction.count();
  if constexpr (Kokkos::Reducer<Result>) {
    room = address_in(result) == nullptr ? 0 : 1;
  } else if constexpr (Kokkos::is_view_v<Result>) {
    static_assert(Result::rank <= 1, "a result View has rank 0, or rank 1 for an array reduction");
    if (result.data() != nullptr || !requires { requires Reduction::has_final; }) room = result.size();
  } else if constexpr (std::is_array_v<Result>) {
    room = std::extent_v<Result>;
  }
  if (room < reduction.count() || int(reduction.count()) < 0) fail_result_length(label, int(reduction.count()), room);
}

template <Pattern pattern, class Policy, class F, class... Results>
void run_with_results(std::string_view label, const Policy& policy, const F& functor, Results&... results) {
  using Kernel = Dispatch<Policy, F>;
  using Form = Normalised<typename Kernel::Body, std::remove_cv_t<Results>...>;
  using Values = std::conditional_t<pattern == Pattern::Scan, typename Form::template Arguments<Types, bool>,
                                    typename Form::template Arguments<Types>>;
  if constexpr (Kernel::template Call<Values>::check()) {
    const auto reduction = Form::reduction(functor, results...);
    (check_room(label, reduction, results), ...);
    const auto destination = Form::target(destination_for<typename Kernel::Space>(results)...);
    const KernelScope scope = Kernel::scope(pattern, label, policy);
    const Launch launch = Kernel::launch(label, policy);
    const auto copy = detail::copy_for_kernel<Kernel::Space::impl_is_gpu>(functor);
    const auto shape = Kernel::template shape<Values>(policy, *copy);
    if (scope.is_announced()) detail::note_shape(shape);
    if constexpr (pattern == Pattern::Scan)
      run_scan<typename Kernel::Hints>(policy.space(), launch, shape, *copy, reduction, destination);
    else run_reduce<typename Kernel::Hints>(policy.space(), launch, shape, *copy, reduction, destination);

    if constexpr (Kernel::Space::impl_side != host_side)
      if (!destination.wanted_on_host() && (is_awaited(results) || ...))
        policy.space().fence("Kokkos::parallel_reduce: fence for a scalar result");
  }
}

template <Pattern pattern, class Policy, class F>
void run_with_results(std::string_view label, const Policy& policy, const F& functor) {
  using Kernel = Dispatch<Policy, F>;
  using Value = accumulator_t<F, typename Kernel::Tags, pattern == Pattern::Scan>;
  static_assert(!std::is_void_v<Value>,
                "without a result, the functor must define value_type, or take its accumulator by non-const reference");
  if constexpr (!std::is_void_v<Value>) {
    static_assert(
        pattern == Pattern::Scan || FunctorReduction<typename Kernel::Body, Value, ReducesArray<F>>::has_final,
        "parallel_reduce needs a result argument, or a functor with final()");
    const NoResult<Value> nowhere;
    run_with_results<pattern>(label, policy, functor, nowhere);
  }
}

}  // namespace granum::detail
