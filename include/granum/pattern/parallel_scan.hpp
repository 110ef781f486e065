// Kokkos::parallel_scan over a policy.
#pragma once

#include <granum/pattern/run_with_results.hpp>

namespace Kokkos {

template <granum::detail::PolicyOrCount Policy, class Functor, class... Total>
  requires(sizeof...(Total) <= 1)
void parallel_scan(std::string_view label, Policy policy, const Functor& functor, Total&&... total) {
  namespace detail = granum::detail;
  detail::run_with_results<detail::Pattern::Scan>(label, detail::policy_from<Functor>(label, policy), functor,
                                                  total...);
}

template <granum::detail::PolicyOrCount Policy, class Functor, class... Total>
  requires(sizeof...(Total) <= 1)
void parallel_scan(Policy policy, const Functor& functor, Total&&... total) {
  namespace detail = granum::detail;
  detail::run_with_results<detail::Pattern::Scan>({}, detail::policy_from<Functor>({}, policy), functor, total...);
}

}  // namespace Kokkos
