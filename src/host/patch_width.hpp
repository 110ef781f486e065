// How wide a patch can be, given that a kernel's loop may count its columns in an int.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>

namespace granum::detail {

// An int that starts at `first_index` can count this far. The limit leaves a loop room to step past the end.
inline std::uint64_t widest_patch_from(std::uint64_t first_index) {
  return std::uint64_t(std::min<std::int64_t>(std::int64_t{INT_MAX} - int(first_index) + 1, INT_MAX / 2));
}

}  // namespace granum::detail
