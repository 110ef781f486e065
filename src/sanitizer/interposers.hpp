// The sanitizer defines some functions of the C library and of MPI, which the linker then prefers, and passes them on.
#pragma once

#include <atomic>

namespace granum::detail::sanitizer {

// The definition that ours hides. Aborts if there is none.
void* find_hidden(const char* name);

// It needs no constructor, since calls come before those run.
template <class Function>
struct Hidden {
  const char* name;
  std::atomic<Function*> found{nullptr};

  Function* get() {
    if (found.load(std::memory_order_relaxed) == nullptr)
      found.store(reinterpret_cast<Function*>(find_hidden(name)), std::memory_order_relaxed);
    return found.load(std::memory_order_relaxed);
  }
};

// An archive's member is linked only if something needs it, and the functions themselves might be found elsewhere.
void link_interposers();
void link_mpi_interposers();

}  // namespace granum::detail::sanitizer
