// Kokkos::parallel_for over a policy.
#pragma once

#include <granum/pattern/dispatch.hpp>

#include <utility>

namespace Kokkos {

// Counts are taken by value throughout, so that a static const member needs no definition.
template <granum::detail::PolicyOrCount Policy, class Functor>
void parallel_for(std::string_view label, Policy policy_or_count, const Functor& functor) {
  namespace detail = granum::detail;
  const auto& policy = detail::policy_from<Functor>(label, policy_or_count);
  using Kernel = detail::Dispatch<std::remove_cvref_t<decltype(policy)>, Functor>;
  if constexpr (Kernel::template Call<detail::Types<>>::check()) {
    const detail::KernelScope scope = Kernel::scope(detail::Pattern::For, label, policy);
    const auto copy = detail::copy_for_kernel<Kernel::Space::impl_is_gpu>(functor);
    const auto shape = Kernel::template shape<detail::Types<>>(policy, *copy);
    if (scope.is_announced()) detail::note_shape(shape);
    detail::run_for<typename Kernel::Body, typename Kernel::Hints>(policy.space(), Kernel::launch(label, policy), shape,
                                                                   *copy);
  }
}

template <granum::detail::PolicyOrCount Policy, class Functor>
void parallel_for(Policy policy, const Functor& functor) {
  Kokkos::parallel_for(std::string_view(), std::move(policy), functor);
}

}  // namespace Kokkos
