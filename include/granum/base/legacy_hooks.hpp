// The members that Kokkos 2.0 had in core classes, and that GRANUM_LEGACY_V2 brings back. They hold no data, so that
// sources with and without the macro agree on every layout. Those that are only declared here are in compat/.
#pragma once

#include <granum/base/macros.hpp>

#if defined(GRANUM_LEGACY_V2)

#define KOKKOS_HAVE_CXX11
#if defined(KOKKOS_ENABLE_SERIAL)
#define KOKKOS_HAVE_SERIAL
#endif
#if defined(KOKKOS_ENABLE_OPENMP)
#define KOKKOS_HAVE_OPENMP
#endif
#if defined(KOKKOS_ENABLE_CUDA)
#define KOKKOS_HAVE_CUDA
#endif

#define GRANUM_LEGACY_DIMENSION(r) \
  KOKKOS_FUNCTION std::size_t dimension_##r() const { return this->extent(r); }

// For a class that has `extent`.
// clang-format off
#define GRANUM_LEGACY_DIMENSIONS                                                                              \
  GRANUM_LEGACY_DIMENSION(0) GRANUM_LEGACY_DIMENSION(1) GRANUM_LEGACY_DIMENSION(2) GRANUM_LEGACY_DIMENSION(3) \
  GRANUM_LEGACY_DIMENSION(4) GRANUM_LEGACY_DIMENSION(5) GRANUM_LEGACY_DIMENSION(6) GRANUM_LEGACY_DIMENSION(7) \
  KOKKOS_FUNCTION std::size_t dimension(std::size_t r) const { return this->extent(r); }
// clang-format on

#else
#define GRANUM_LEGACY_DIMENSIONS
#endif
