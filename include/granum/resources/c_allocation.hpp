// kokkos_malloc, kokkos_realloc and kokkos_free.
#pragma once

#include <granum/backend/spaces.hpp>

#include <cstddef>
#include <string_view>

namespace granum::detail {

void* c_allocate(Memory& memory, std::string_view label, std::size_t bytes);
// Both throw for a pointer that c_allocate did not give out for this memory, and leave it as it was.
void* c_reallocate(Memory& memory, void* data, std::size_t bytes);
void c_free(Memory& memory, void* data);

}  // namespace granum::detail

namespace Kokkos {

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::string_view label, std::size_t bytes) {
  return granum::detail::c_allocate(granum::detail::memory_of<typename Space::memory_space>(), label, bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::size_t bytes) {
  return Kokkos::kokkos_malloc<Space>("no-label", bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_realloc(void* data, std::size_t bytes) {
  return granum::detail::c_reallocate(granum::detail::memory_of<typename Space::memory_space>(), data, bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void kokkos_free(void* data) {
  granum::detail::c_free(granum::detail::memory_of<typename Space::memory_space>(), data);
}

}  // namespace Kokkos
