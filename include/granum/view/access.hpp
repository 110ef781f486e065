// How a View reaches its elements: what its memory traits tell the compiler, and what the sanitizer checks.
#pragma once

#include <granum/backend/spaces.hpp>
#include <granum/base/macros.hpp>
#include <granum/base/sanitizer_hooks.hpp>
#include <granum/runtime/strided.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

template <class Traits>
using stored_pointer_t = std::conditional_t<Traits::memory_traits::is_restrict, typename Traits::value_type* __restrict,
                                            typename Traits::value_type*>;

template <class Space>
inline constexpr bool is_gpu_global_memory = requires { requires Space::impl_is_gpu_global_memory; };

// Not a read-only load, since programs take the element's address. nvcc heeds `restrict` only on a variable of a
// function's outermost block, and goes on to the read-only path only in a kernel without inline assembly.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION const T& read_only_element(const T* data, std::size_t offset) {
  const T* __restrict unaliased = data;
  return unaliased[offset];
}

template <class Traits, class T>
KOKKOS_FORCEINLINE_FUNCTION T& hinted_element(T* data, std::size_t offset) {
  using Flags = typename Traits::memory_traits;
  using Space = typename Traits::memory_space;
  // Scratch memory is aligned only as its elements need, whatever the View says.
  constexpr bool is_scratch = std::is_same_v<Space, typename Traits::execution_space::scratch_memory_space>;
  if constexpr (Flags::is_aligned && !is_scratch)
    data = static_cast<T*>(__builtin_assume_aligned(const_cast<std::remove_cv_t<T>*>(data), 64));
  if constexpr (std::is_const_v<T> && (Flags::is_random_access || Flags::is_restrict) && is_gpu_global_memory<Space>)
    return detail::read_only_element(data, offset);
  else return data[offset];
}

#if defined(GRANUM_ENABLE_SANITIZER)
// One call, in place of a check on each load of the View's pointer, extents and strides.
template <class View, class... Indices>
GRANUM_UNWATCHED_FUNCTION typename View::pointer_type watched_address(const View& view, Indices... indices) noexcept {
  using Space = typename View::memory_space;
  const void* const site = __builtin_return_address(0);
  if (in_device_kernel() && !sanitizer::kernel_locals.contain(reinterpret_cast<sanitizer::Address>(&view)))
    sanitizer::check_pointer_read(&view, site);
  if (!reachable_from_here<Space>()) sanitizer::report_inaccessible(view.impl_strided(), Space::name(), site);
  [[maybe_unused]] std::size_t r = 0;
  if (!((std::size_t(indices) < view.extent(r++)) && ...)) {
    const std::int64_t all[max_rank]{std::int64_t(indices)...};
    sanitizer::report_out_of_bounds(view.impl_strided(), all, sizeof...(Indices), site);
  }
  return view.data() + view.impl_mapping().offset(indices...);
}

template <class View, class... Indices>
KOKKOS_FORCEINLINE_FUNCTION typename View::value_type& watched_element(const View& view, Indices... indices) {
  const typename View::pointer_type address = detail::watched_address(view, indices...);
  asm volatile("" : : "r"(address));  // The checks stay even if the element goes unused.
  return *address;
}
#endif

}  // namespace granum::detail
