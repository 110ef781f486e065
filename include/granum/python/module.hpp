// Starts the library for a Python module.
#pragma once

#include <granum/python/to_python.hpp>
#include <granum/runtime/interpreter.hpp>

namespace granum::python {

// What becomes of a mistake that the host detects outside kernels, and of Kokkos::abort there.
enum class Misuse { raises, aborts };

// Call it first in NB_MODULE. The settings count only if the library is not running yet; it then ends at exit.
inline void initialize(nanobind::module_& scope, const Kokkos::InitializationSettings& settings = {},
                       Misuse misuse = Misuse::raises) {
  detail::start_in_interpreter(settings, misuse == Misuse::raises);
  if constexpr (Kokkos::DefaultExecutionSpace::impl_side != detail::host_side)
    detail::python::define_device_array(scope);
}

}  // namespace granum::python
