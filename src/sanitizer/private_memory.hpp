// The host memory that stands for a GPU's registers, stacks, parameters, constants and heap, and which a kernel may
// use.
#pragma once

#include "access.hpp"

namespace granum::detail::sanitizer {

struct PrivateMemory {
  Span recent;  // the last to be used, besides the locals

  bool is_known_to_hold(Address address) const { return kernel_locals.contain(address) || recent.contains(address); }

  // These are for unchecked code.
  bool holds(const Access& access);
  void add(const Span& span);
  void remove(Address first);
};

inline PrivateMemory private_memory;

Span own_stack();

// Such as "a global or static variable", or null if there is no memory at all.
const char* describe_host_memory(Address address);

}  // namespace granum::detail::sanitizer
