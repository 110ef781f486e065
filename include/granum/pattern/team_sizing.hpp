// TeamPolicy's size queries, which depend on the kernel that a functor makes.
#pragma once

#include <granum/pattern/dispatch.hpp>
#include <granum/pattern/results.hpp>
#include <granum/policy/team.hpp>

namespace granum::detail {

template <class Policy, class F>
struct TeamSizing {
  using Kernel = Dispatch<Policy, F>;

  static TeamLimits limits(const Policy& policy, const F& functor, Kokkos::ParallelForTag) {
    return team_limits_for<typename Kernel::Body, typename Kernel::Hints>(
        policy.space(), Kernel::template shape<void>(policy, functor));
  }

  static TeamLimits limits(const Policy& policy, const F& functor, Kokkos::ParallelReduceTag tag) {
    return limits(policy, functor, NoResult<accumulator_t<F, typename Kernel::Tags, false>>{}, tag);
  }

  template <class Result>
  static TeamLimits limits(const Policy& policy, const F& functor, const Result& result, Kokkos::ParallelReduceTag) {
    using Form = Normalised<typename Kernel::Body, Result>;
    return team_limits_reduce<typename Form::Reduction, typename Form::Target, typename Kernel::Hints>(
        policy.space(), Kernel::template shape<void>(policy, functor), Form::reduction(functor, result));
  }
};

}  // namespace granum::detail
