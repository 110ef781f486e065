// The options that create_mirror, resize and their kin take before the View.
#pragma once

#include <granum/copy/elements.hpp>
#include <granum/view/options.hpp>

namespace granum::detail {

// However they were spelt, as one bundle.
inline Kokkos::Impl::ViewCtorProp<> options_from() { return {}; }

template <class... Options>
const Kokkos::Impl::ViewCtorProp<Options...>& options_from(const Kokkos::Impl::ViewCtorProp<Options...>& options) {
  using Bundle = Kokkos::Impl::ViewCtorProp<Options...>;
  static_assert(!Bundle::has_label && !Bundle::has_pointer,
                "these options must not hold a label or a pointer: the View's own label is used");
  return options;
}

template <AllocationOption... Options>
  requires(sizeof...(Options) > 0)
Kokkos::Impl::ViewCtorProp<Options...> options_from(const Options&... options) {
  return {{options}...};
}

template <class... Args>
concept OptionArguments = requires(const Args&... args) { options_from(args...); };

template <class Options>
auto instance_in([[maybe_unused]] const Options& options) {
  if constexpr (Options::has_execution_space) return options.template impl_get<typename Options::execution_space>();
  else return NoInstance{};
}

}  // namespace granum::detail
