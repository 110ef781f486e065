// How kernels avoid reference counting: they run on a copy of their functor whose Views only borrow their memory.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/runtime/kernel_frame.hpp>

namespace granum::detail {

extern __thread bool copies_borrow;

// For a scope, decides whether this thread's copies of an owning View borrow its memory or share in it.
class Borrowing {
 public:
  explicit Borrowing(bool is_on) : before_(copies_borrow) { copies_borrow = is_on; }
  Borrowing(const Borrowing&) = delete;
  Borrowing& operator=(const Borrowing&) = delete;
  ~Borrowing() { copies_borrow = before_; }

 private:
  bool before_;
};

// For a value in a functor that the kernel will store: any Views in it must stay owners.
GRANUM_MAY_CALL_HOST
template <class T>
KOKKOS_FUNCTION T owning_copy(const T& value) {
#if !defined(GRANUM_DEVICE_PASS)
  // A device always borrows. The fibers of an emulated team share the flag, so they must not write it.
  if (in_device_kernel()) return value;
  const Borrowing owning(false);
#endif
  return value;
}

}  // namespace granum::detail
