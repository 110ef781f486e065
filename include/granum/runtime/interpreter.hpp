// What the library does differently inside an interpreter, which owns neither main nor the order of destruction.
#pragma once

#include <granum/runtime/allocation.hpp>
#include <granum/runtime/settings.hpp>

#include <string_view>

namespace granum::detail {

// Initializes unless somebody has, and then finalizes at exit. From now on a View may outlive finalize, and with
// `misuse_throws`, what would abort outside a kernel throws std::runtime_error. Throws after finalize.
void start_in_interpreter(const Kokkos::InitializationSettings& settings, bool misuse_throws);

// A record for memory that belongs to `owner`, which is given back when the last View of it goes.
Allocation* adopt_memory(void* data, std::string_view label, void* owner, void (*give_back)(void*));

// The number of the device that holds the elements.
int device_holding(const Strided& view);

}  // namespace granum::detail
