// A copy or fill reduced to the fewest loops over the widest words.
#pragma once

#include <granum/runtime/copy.hpp>

#include <cstddef>
#include <optional>

namespace granum::detail {

struct CopyPlan {
  char* to;
  const char* from;   // null for a fill
  std::size_t word;   // 1, 2, 4, 8 or 16 bytes; every address is a multiple of it
  CopyLoops loops;    // over words, with strides in bytes
  bool is_transpose;  // the source is read fastest along loop 1, and the target written fastest along loop 0
  // Which sides are ordinary host memory, and who owns the target.
  bool pageable_source = false, pageable_target = false;
  const Allocation* target_allocation = nullptr;

  static CopyPlan of(const Strided& to, const Strided& from);
  static CopyPlan single_run(void* to, const void* from, std::size_t bytes);

  // Whether loop 0 runs over adjacent words on both sides.
  bool has_runs() const { return loops.to_stride[0] == word && loops.from_stride[0] == word; }
  bool is_single_run() const { return loops.rank <= 1 && has_runs(); }

  // The number of iterations of loop `first` and those outside it.
  std::size_t iterations(int first = 0) const {
    std::size_t product = 1;
    for (int r = first; r < loops.rank; ++r) product *= loops.extent[r];
    return product;
  }
  std::size_t bytes() const { return iterations() * word; }
};

// The 16 bytes that a fill repeats from the start of each run.
struct FillPattern {
  alignas(16) unsigned char bytes[16]{};

  // None if the value does not repeat with that period.
  static std::optional<FillPattern> of(const void* value, std::size_t size);
  bool is_one_byte() const;
};

}  // namespace granum::detail
