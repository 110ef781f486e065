// Kokkos::parallel_for over a policy.
#pragma once

#include <granum/pattern/dispatch.hpp>

namespace Kokkos {

template <granum::detail::PolicyOrCount Policy, class Functor>
void parallel_for(std::string_view label, const Policy& policy_or_count, const Functor& functor) {
  using namespace granum::detail;
  const auto& policy = policy_from<Functor>(label, policy_or_count);
  using Kernel = Dispatch<std::remove_cvref_t<decltype(policy)>, Functor>;
  if constexpr (Kernel::template Call<Types<>>::check()) {
    const KernelScope scope = Kernel::scope(Pattern::For, label, policy);
    run_for<typename Kernel::Body, typename Kernel::Hints>(policy.space(), Kernel::launch(label, policy),
                                                           Kernel::template shape<Types<>>(policy, functor), functor);
  }
}

template <granum::detail::PolicyOrCount Policy, class Functor>
void parallel_for(const Policy& policy, const Functor& functor) {
  Kokkos::parallel_for(std::string_view(), policy, functor);
}

}  // namespace Kokkos
