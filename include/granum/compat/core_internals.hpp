// Internal names of Kokkos's core that clients reach for.
#pragma once

#include <granum/backend/spaces.hpp>
#include <granum/base/atomics.hpp>
#include <granum/compat/errors.hpp>
#include <granum/compat/macros.hpp>
#include <granum/policy/properties.hpp>
#include <granum/view/subview.hpp>

#include <type_traits>

#if defined(KOKKOS_ENABLE_CUDA)
#define KOKKOS_IMPL_CUDA_SAFE_CALL(call) ::granum::detail::gpu::check(call, #call)
#elif defined(KOKKOS_ENABLE_HIP)
#define KOKKOS_IMPL_HIP_SAFE_CALL(call) ::granum::detail::gpu::check(call, #call)
#endif

namespace Kokkos {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> volatile_load(T* object) {
  return Kokkos::atomic_load(object);
}

}  // namespace Kokkos

namespace Kokkos::Impl {

using granum::detail::PolicyTraits;
using std::is_same;

template <bool condition, class IfTrue, class IfFalse>
struct if_c : std::conditional<condition, IfTrue, IfFalse> {
  static constexpr bool value = condition;

  template <class First, class Second>
  KOKKOS_FUNCTION static constexpr auto& select([[maybe_unused]] First&& first, [[maybe_unused]] Second&& second) {
    if constexpr (condition) return first;
    else return second;
  }
};

template <class Layout>
struct layout_iterate_type_selector {
  static constexpr Iterate outer_iteration_pattern = std::is_same_v<Layout, LayoutLeft>    ? Iterate::Left
                                                     : std::is_same_v<Layout, LayoutRight> ? Iterate::Right
                                                                                           : Iterate::Default;
  static constexpr Iterate inner_iteration_pattern = outer_iteration_pattern;
};

// Whether a subview with these slices can have the layout `To`.
template <class To, class From, int rank, int parent_rank, int first_slice, class... Slices>
struct SubviewLegalArgsCompileTime {
  using Parent = View<granum::detail::dynamic_data_type_t<int, parent_rank>, From, HostSpace>;
  static constexpr bool value =
      std::is_same_v<To, typename granum::detail::Subview<Parent, Slices...>::type::array_layout>;
};

template <class To, class From>
struct MemorySpaceAccess {
  static constexpr bool assignable = granum::detail::space_assignable<To, From>;
  static constexpr bool accessible = granum::detail::can_reach<To, From>;
  static constexpr bool deepcopy = true;
};

// Only the form that asks whether a View with the traits `From` converts to one with the traits `To`.
template <class To, class... Arguments>
class ViewMapping;
template <class To, class From>
class ViewMapping<To, From, void> {
 public:
  static constexpr bool is_assignable = granum::detail::ViewConverts<To, From>;
};

#if defined(KOKKOS_ENABLE_CUDA)
using CudaTeamMember = Cuda::impl_team;

struct CudaTraits {
  static constexpr unsigned WarpSize = 32;
};
#elif defined(KOKKOS_ENABLE_HIP)
using HIPTeamMember = HIP::impl_team;

struct HIPTraits {
#if defined(KOKKOS_ARCH_AMD_GPU) && !defined(KOKKOS_ARCH_NAVI)
  static constexpr int WarpSize = 64;
#else
  static constexpr int WarpSize = 32;
#endif
};
#endif

}  // namespace Kokkos::Impl
