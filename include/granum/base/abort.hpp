// Stopping and printing, on the host and in kernels.
#pragma once

#include <granum/base/macros.hpp>
#include <granum/vendor/intrinsics.hpp>

#include <cassert>
#include <cstdio>

namespace granum::detail {

[[noreturn, gnu::cold]] void abort_on_host(const char* message);

}  // namespace granum::detail

namespace Kokkos {

[[noreturn]] KOKKOS_INLINE_FUNCTION void abort(const char* message) {
#if defined(GRANUM_DEVICE_PASS)
  granum::detail::gpu::abort(message);
#else
  granum::detail::abort_on_host(message);
#endif
}

template <class... Args>
KOKKOS_FORCEINLINE_FUNCTION void printf(const char* format, Args... args) {
  if constexpr (sizeof...(Args) == 0) ::printf("%s", format);
  else ::printf(format, args...);
}

}  // namespace Kokkos

#define GRANUM_STRING(text) #text
#define GRANUM_EXPANDED_STRING(text) GRANUM_STRING(text)
#define GRANUM_THIS_LINE __FILE__ ":" GRANUM_EXPANDED_STRING(__LINE__)

#if !defined(NDEBUG) || defined(KOKKOS_ENABLE_DEBUG)
#define GRANUM_CONTRACT(kind, ...)                                                                            \
  {                                                                                                           \
    if (!bool(__VA_ARGS__))                                                                                   \
      ::Kokkos::abort("`" #__VA_ARGS__ "` is false at " GRANUM_THIS_LINE                                      \
                      ". Known as: Kokkos contract violation: " kind " `" #__VA_ARGS__ "` evaluated false."); \
  }
#else
#define GRANUM_CONTRACT(kind, ...)
#endif

#define KOKKOS_ASSERT(...) GRANUM_CONTRACT("Asserted condition", __VA_ARGS__)
#define KOKKOS_EXPECTS(...) GRANUM_CONTRACT("Expected precondition", __VA_ARGS__)
#define KOKKOS_ENSURES(...) GRANUM_CONTRACT("Ensured postcondition", __VA_ARGS__)
