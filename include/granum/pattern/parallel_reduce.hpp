// Kokkos::parallel_reduce over a policy.
#pragma once

#include <granum/pattern/run_with_results.hpp>

namespace Kokkos {

template <granum::detail::PolicyOrCount Policy, class Functor, class... Results>
void parallel_reduce(std::string_view label, Policy policy, const Functor& functor, Results&&... results) {
  namespace detail = granum::detail;
  detail::run_with_results<detail::Pattern::Reduce>(label, detail::policy_from<Functor>(label, policy), functor,
                                                    results...);
}

template <granum::detail::PolicyOrCount Policy, class Functor, class... Results>
void parallel_reduce(Policy policy, const Functor& functor, Results&&... results) {
  namespace detail = granum::detail;
  detail::run_with_results<detail::Pattern::Reduce>({}, detail::policy_from<Functor>({}, policy), functor, results...);
}

}  // namespace Kokkos
