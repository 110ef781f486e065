// The internal names of Kokkos with which clients signal a failure. Kokkos_Core_fwd.hpp has them too.
#pragma once

#include <string>

namespace Kokkos {

struct InvalidType {};

}  // namespace Kokkos

namespace Kokkos::Impl {

[[noreturn]] void throw_runtime_exception(const std::string& message);

}  // namespace Kokkos::Impl
