// Copies and fills of elements that are plain bytes. `queue` is the caller's instance; without one, the operation
// waits for all earlier work and is complete on return.
#pragma once

#include <granum/base/integers.hpp>
#include <granum/runtime/allocation.hpp>
#include <granum/runtime/queue.hpp>
#include <granum/runtime/strided.hpp>

namespace granum::detail {

void deep_copy_bytes(Queue* queue, const Strided& to, const Strided& from);
void deep_fill_bytes(Queue* queue, const Strided& to, const void* value);

// Kokkos copies such a block as bytes, so clients put objects that hold Views in raw memory that way. Assigning to it
// would release whatever it seems to hold.
bool is_block_copy_to_raw_memory(const Strided& to, const Strided& from);

// The checks, waits and tool events around a copy whose elements the caller assigns.
class CopyScope {
 public:
  // Throws if the extents differ or the Views overlap.
  CopyScope(Queue* queue, const Strided& to, const Strided& from);
  // For a fill.
  CopyScope(Queue* queue, const Strided& to, const void* value);
  CopyScope(const CopyScope&) = delete;
  CopyScope& operator=(const CopyScope&) = delete;
  ~CopyScope();

  // False for an empty View, and for a copy of a View to itself.
  bool has_work() const { return has_work_; }

 private:
  void begin(Queue* queue, const Strided& to, const Strided& from, std::string_view from_label);

  bool has_work_ = false;
  bool announced_ = false;
};

// The loops of a copy, innermost first and as few as possible. Those beyond `rank` run once.
struct CopyLoops {
  static constexpr int capacity = max_rank + 1;  // the bytes of an element may be a loop too
  int rank;
  std::size_t extent[capacity], to_stride[capacity], from_stride[capacity];
};

struct LoopOffsets {
  std::size_t target = 0, source = 0;
};

// Where an iteration of the loops from `first` outwards begins.
KOKKOS_FORCEINLINE_FUNCTION LoopOffsets offsets_in(const CopyLoops& loops, std::size_t iteration, int first = 0) {
  LoopOffsets offsets;
  for (int r = first; r < loops.rank; ++r) {
    const std::size_t index = take_index(iteration, loops.extent[r], r + 1 == loops.rank);
    offsets.target += index * loops.to_stride[r];
    offsets.source += index * loops.from_stride[r];
  }
  return offsets;
}

// Strides are in elements.
CopyLoops loops_for(const Strided& to, const Strided& from);

// Allocates room in `memory` for the elements of `like`, in the same order but without gaps, and describes it.
Counted<Allocation> allocate_packed(const Strided& like, Memory& memory, Queue* queue, Strided& packed,
                                    bool is_temporary = false);

// Copies without checks or events, after earlier work on `queue` if it can reach either side.
void move_bytes(Queue* queue, const Strided& to, const Strided& from);

}  // namespace granum::detail
