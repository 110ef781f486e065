// The limits that a GPU imposes at launch, and that the emulator imposes in the same words.
#pragma once

#include <granum/backend/shapes.hpp>

#include <cstddef>
#include <string_view>

namespace granum::detail {

// Throws if a run-time array is too long for shared memory.
void check_array_length(std::string_view label, std::size_t count, std::size_t element_size);

// Throws if a team of that size has more threads and lanes, or more scratch at level 0, than a block can.
void check_device_team(std::string_view label, const League& league, int team_size, int most_threads,
                       std::size_t most_scratch);

}  // namespace granum::detail
