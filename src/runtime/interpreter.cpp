#include <granum/runtime/interpreter.hpp>
#include <granum/runtime/lifetime.hpp>

#include <cstdlib>
#include <exception>

#include "../host/openmp.hpp"
#include "backend.hpp"
#include "messages.hpp"

namespace granum::detail {

bool views_may_outlive_finalize = false;

namespace {

// This runs once the interpreter has dropped all that it will, and before the GPU's runtime, which started earlier,
// shuts down. A forked child has neither its parent's threads nor its GPU.
void finalize_at_exit() {
  if (!Kokkos::is_initialized() || is_forked_child()) return;
  try {
    Kokkos::finalize();
  } catch (const std::exception& error) {
    warn(text("Warning: Kokkos::finalize failed at exit: ", error.what()));
  }
}

}  // namespace

void start_in_interpreter(const Kokkos::InitializationSettings& settings, bool misuse_throws) {
  if (Kokkos::is_finalized())
    throw_with("granum::python::initialize: Kokkos::finalize() has been called, and the library cannot start again");
  views_may_outlive_finalize = true;
  instead_of_abort = misuse_throws ? throw_with : nullptr;
  if (Kokkos::is_initialized()) return;
  Kokkos::initialize(settings);
  std::atexit(finalize_at_exit);
}

int device_holding(const Strided& view) {
  const bool can_ask = view.data != nullptr && Kokkos::is_initialized();
  return can_ask ? view.memory->home_queue(view.data).device : chosen_device.id;
}

}  // namespace granum::detail
