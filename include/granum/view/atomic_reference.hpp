// What an element of a View with the Atomic trait looks like.
#pragma once

#include <granum/base/atomics.hpp>

namespace granum::detail {

template <class T>
class AtomicReference {
 public:
  KOKKOS_FUNCTION explicit AtomicReference(T& element) : element_(&element) {}
  KOKKOS_FUNCTION void operator+=(const T& value) const { Kokkos::atomic_add(element_, value); }

 private:
  T* element_;
};

}  // namespace granum::detail
