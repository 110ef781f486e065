// The build's configuration. It alone decides type layouts and default spaces, so that every compiler agrees on them.
#pragma once

// CMake generates this file. Without CMake, the same macros come from the command line.
#if __has_include(<KokkosCore_config.h>)
#include <KokkosCore_config.h>
#else
#define KOKKOS_ENABLE_COMPLEX_ALIGN
#define KOKKOS_ENABLE_DEPRECATION_WARNINGS
#if !defined(KOKKOS_ENABLE_SERIAL)
#define KOKKOS_ENABLE_SERIAL
#endif
#endif

// Not an #error, because build systems run the preprocessor without -std to read the version and the options.
static_assert(__cplusplus >= 202002L,
              "Granum needs C++20: compile with -std=c++20, or link the CMake target Kokkos::kokkos");

// CMake reads both versions from these lines.
#define GRANUM_VERSION_MAJOR 0
#define GRANUM_VERSION_MINOR 2
#define GRANUM_VERSION_PATCH 0
#define KOKKOS_VERSION_MAJOR 5
#define KOKKOS_VERSION_MINOR 1
#define KOKKOS_VERSION_PATCH 0

#define GRANUM_VERSION_NUMBER(major, minor, patch) ((major)*10000 + (minor)*100 + (patch))
#define GRANUM_VERSION GRANUM_VERSION_NUMBER(GRANUM_VERSION_MAJOR, GRANUM_VERSION_MINOR, GRANUM_VERSION_PATCH)
#define KOKKOS_VERSION GRANUM_VERSION_NUMBER(KOKKOS_VERSION_MAJOR, KOKKOS_VERSION_MINOR, KOKKOS_VERSION_PATCH)

#define KOKKOS_VERSION_LESS(x, y, z) (KOKKOS_VERSION < GRANUM_VERSION_NUMBER(x, y, z))
#define KOKKOS_VERSION_LESS_EQUAL(x, y, z) (KOKKOS_VERSION <= GRANUM_VERSION_NUMBER(x, y, z))
#define KOKKOS_VERSION_EQUAL(x, y, z) (KOKKOS_VERSION == GRANUM_VERSION_NUMBER(x, y, z))
#define KOKKOS_VERSION_GREATER_EQUAL(x, y, z) (KOKKOS_VERSION >= GRANUM_VERSION_NUMBER(x, y, z))
#define KOKKOS_VERSION_GREATER(x, y, z) (KOKKOS_VERSION > GRANUM_VERSION_NUMBER(x, y, z))

#if defined(KOKKOS_ENABLE_CUDA) && !defined(KOKKOS_ENABLE_CUDA_LAMBDA)
#define KOKKOS_ENABLE_CUDA_LAMBDA
#endif

#if defined(GRANUM_ENABLE_SANITIZER) && !defined(GRANUM_ENABLE_EMULATOR)
#define GRANUM_ENABLE_EMULATOR
#endif

// The GPU engine serves the device.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(GRANUM_ENABLE_SIMULATED_GPU)
#define GRANUM_HAS_GPU
#endif
// The device's code is compiled with the host's, so only at run time is it known on which side a function runs.
#if defined(GRANUM_ENABLE_EMULATOR) || defined(GRANUM_ENABLE_SIMULATED_GPU)
#define GRANUM_DEVICE_IS_CPU
#endif
// A team there is a block of fibers. The sanitizer reasons about vector lanes without running them.
#if defined(GRANUM_DEVICE_IS_CPU) && !defined(GRANUM_ENABLE_SANITIZER)
#define GRANUM_SIMULATES_BLOCKS
#endif

#if defined(KOKKOS_ENABLE_CUDA)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_CUDA
#elif defined(KOKKOS_ENABLE_HIP)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_HIP
#elif defined(GRANUM_DEVICE_IS_CPU)  // Kokkos has no name for it.
#elif defined(KOKKOS_ENABLE_OPENMP)
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_OPENMP
#else
#define KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SERIAL
#endif

#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA
#define KOKKOS_ENABLE_IMPL_MDSPAN

// The vector instructions follow the architecture's compiler flag, which the CMake target hands to every client.
#if defined(__AVX512F__) && defined(__FMA__)
#define KOKKOS_ARCH_AVX512XEON
#elif defined(__AVX2__) && defined(__FMA__)
#define KOKKOS_ARCH_AVX2
#endif
#if defined(__ARM_NEON) && defined(__aarch64__)
#define KOKKOS_ARCH_ARM_NEON
#endif

#if __cplusplus > 202002L
#define KOKKOS_ENABLE_CXX23
#else
#define KOKKOS_ENABLE_CXX20
#endif
