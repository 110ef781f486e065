// Atomic operations.
#pragma once

#include <granum/base/macros.hpp>

#include <type_traits>

namespace Kokkos {

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T atomic_fetch_add(T* target, std::type_identity_t<T> value) {
#if defined(GRANUM_DEVICE_PASS)
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8) return T(atomicAdd((unsigned long long*)target, value));
  else return atomicAdd(target, value);
#else
  T seen = *target, next = seen + value;
  while (!__atomic_compare_exchange(target, &seen, &next, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    next = seen + value;
  return seen;
#endif
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_add(T* target, std::type_identity_t<T> value) {
  atomic_fetch_add(target, value);
}

}  // namespace Kokkos
