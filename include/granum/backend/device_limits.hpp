// The limits and rules of a launch on a GPU, which the emulator shares.
#pragma once

#include <granum/backend/shapes.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace granum::detail {

// How many threads keep a partial result in a reduction over `items`. With none it is one, since the result is then
// what `init` gives, which a join with itself might change.
template <class Count>
constexpr Count partial_results(std::uint64_t items, Count threads) {
  return items == 0 ? 1 : threads;
}

// Throws if a run-time array is too long for shared memory.
void check_array_length(std::string_view label, std::size_t count, std::size_t element_size);

// Throws if a team of that size has more threads and lanes, or more scratch at level 0, than a block can.
void check_device_team(std::string_view label, const League& league, int team_size, int most_threads,
                       std::size_t most_scratch);

}  // namespace granum::detail
