// How a back end calls a functor.
#pragma once

#include <granum/base/macros.hpp>

namespace granum::detail {

// Has no state, so the functor is never wrapped or copied on its way to a kernel. `Prefix` types are
// default-constructed and passed first.
template <class F, bool on_gpu, class... Prefix>
struct Body {
  using Functor = F;
  static constexpr bool is_for_gpu = on_gpu;

  template <class... Args>
  KOKKOS_FORCEINLINE_FUNCTION static void call([[maybe_unused]] const F& functor, [[maybe_unused]] Args&&... args) {
    GRANUM_IF_CALLABLE(on_gpu) functor(Prefix{}..., static_cast<Args&&>(args)...);
  }
};

}  // namespace granum::detail
