#include <granum/compat/core_internals.hpp>

#include "../runtime/messages.hpp"

void Kokkos::Impl::throw_runtime_exception(const std::string& message) { granum::detail::throw_with(message); }
