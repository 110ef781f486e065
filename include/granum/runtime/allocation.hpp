// Labelled, reference-counted allocations, and the raw memory beneath them.
#pragma once

#include <granum/runtime/queue.hpp>
#include <granum/runtime/strided.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace granum::detail {

// The part of an allocation's record that headers touch.
struct Allocation {
  void* data = nullptr;
  std::size_t elements = 0;
  // Set for elements that need it, once they are constructed.
  void (*destroy_elements)(const Allocation&) = nullptr;
  const char* label_text = "";  // for debuggers, which may know nothing of the rest
  int references = 1;
};

inline void retain(Allocation* allocation) noexcept {
  __atomic_fetch_add(&allocation->references, 1, __ATOMIC_RELAXED);
}
void release(Allocation* allocation) noexcept;
int use_count(const Allocation* allocation) noexcept;
const std::string& label_of(const Allocation* allocation);

struct AllocationRequest {
  std::string_view label;
  Queue* queue = nullptr;  // chooses the device, and does the zeroing
  bool is_async = false;   // the zeroes need only be ready for later work on that queue
  bool zeroed = false;
  bool is_temporary = false;  // only the library's own work on that queue uses it, so freeing it need not wait
};

// The label of the fence that waits for a new View's elements. The profiler knows it, and adds the View's label.
inline constexpr const char* initialization_fence = "Kokkos::View::initialization: fence afterwards";

// Allocates the span of `shape` in its memory. Throws std::runtime_error if that is too much, however large.
Allocation* allocate(const Strided& shape, const AllocationRequest& request);

// What a memory space's allocate and deallocate do.
void* allocate_bytes(Memory& memory, Queue* queue, std::string_view label, std::size_t bytes,
                     bool is_temporary = false);
void deallocate_bytes(Memory& memory, std::string_view label, void* data, std::size_t bytes);

}  // namespace granum::detail
