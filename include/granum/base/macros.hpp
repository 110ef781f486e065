// Function annotations and compiler identification.
#pragma once

#include <granum/base/config.hpp>

#if defined(__NVCC__)
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#endif
#if defined(__clang__)
#define KOKKOS_COMPILER_CLANG (__clang_major__ * 100 + __clang_minor__ * 10 + __clang_patchlevel__)
#elif defined(__GNUC__)
#define KOKKOS_COMPILER_GNU (__GNUC__ * 100 + __GNUC_MINOR__ * 10 + __GNUC_PATCHLEVEL__)
#endif

// This source reports its loads and stores, to ThreadSanitizer or else to Granum's sanitizer.
#if defined(__SANITIZE_THREAD__)
#define GRANUM_INSTRUMENTED
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define GRANUM_INSTRUMENTED
#endif
#endif
#if defined(GRANUM_INSTRUMENTED) && !defined(GRANUM_ENABLE_SANITIZER)
#define GRANUM_THREAD_SANITIZER
#endif

#if (defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)) && (defined(__CUDACC__) || defined(__HIP__))
#define GRANUM_GPU_COMPILER
#define KOKKOS_FUNCTION __host__ __device__
#define KOKKOS_FORCEINLINE_FUNCTION __host__ __device__ inline __attribute__((always_inline))
#define KOKKOS_DEDUCTION_GUIDE __host__ __device__
#define GRANUM_DEVICE_FUNCTION __device__ inline __attribute__((always_inline))
#else
#define KOKKOS_FUNCTION
#define KOKKOS_FORCEINLINE_FUNCTION inline __attribute__((always_inline))
#define KOKKOS_DEDUCTION_GUIDE
#define GRANUM_DEVICE_FUNCTION inline
#endif

// This source can hold a GPU's kernels.
#if defined(GRANUM_GPU_COMPILER) || defined(GRANUM_ENABLE_SIMULATED_GPU)
#define GRANUM_HAS_KERNELS
#endif

#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_DEFAULTED_FUNCTION
#define KOKKOS_RELOCATABLE_FUNCTION KOKKOS_FUNCTION
#define KOKKOS_LAMBDA [=] KOKKOS_FUNCTION
#define KOKKOS_CLASS_LAMBDA [ =, *this ] KOKKOS_FUNCTION
#define KOKKOS_FORCEINLINE_LAMBDA KOKKOS_LAMBDA
#define KOKKOS_FORCEINLINE_CLASS_LAMBDA KOKKOS_CLASS_LAMBDA
#define KOKKOS_RESTRICT __restrict__

#if defined(KOKKOS_ENABLE_DEPRECATION_WARNINGS)
#define KOKKOS_DEPRECATED [[deprecated]]
#define KOKKOS_DEPRECATED_WITH_COMMENT(comment) [[deprecated(comment)]]
#else
#define KOKKOS_DEPRECATED
#define KOKKOS_DEPRECATED_WITH_COMMENT(comment)
#endif

#define GRANUM_UNWRAP(...) __VA_ARGS__

// Removes the parentheses around its argument, if there are any. Either way it comes to follow the name GRANUM_OPENED,
// which is then pasted into a macro that expands to nothing.
#define GRANUM_UNWRAP_IF_WRAPPED(...) GRANUM_DROP_MARK(GRANUM_OPENED __VA_ARGS__)
#define GRANUM_OPENED(...) GRANUM_OPENED __VA_ARGS__
#define GRANUM_DROP_MARK(...) GRANUM_PASTE_MARK(__VA_ARGS__)
#define GRANUM_PASTE_MARK(...) GRANUM_DROPPED_##__VA_ARGS__
#define GRANUM_DROPPED_GRANUM_OPENED

// Code that exists on one side only, with or without a second pair of parentheses.
#if defined(GRANUM_GPU_COMPILER) && (defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__))
#define GRANUM_DEVICE_PASS
#define KOKKOS_IF_ON_DEVICE(...) \
  { GRANUM_UNWRAP_IF_WRAPPED(__VA_ARGS__) }
#define KOKKOS_IF_ON_HOST(...) \
  {}
#else
#define KOKKOS_IF_ON_DEVICE(...) \
  {}
#define KOKKOS_IF_ON_HOST(...) \
  { GRANUM_UNWRAP_IF_WRAPPED(__VA_ARGS__) }
#endif

// Code for a GPU, real or simulated. It must return, since in a simulation the host's code follows.
#if defined(GRANUM_ENABLE_SIMULATED_GPU)
#define GRANUM_IF_ON_GPU(...)             \
  if (granum::detail::gpu::in_kernel()) { \
    GRANUM_UNWRAP_IF_WRAPPED(__VA_ARGS__) \
  }
#else
#define GRANUM_IF_ON_GPU KOKKOS_IF_ON_DEVICE
#endif

// Precedes a statement that calls a user's code from one of our host-and-device functions. That code may be host-only
// unless it is meant for the GPU, and nvcc warns if its device pass so much as sees the call.
#if defined(GRANUM_DEVICE_PASS)
#define GRANUM_IF_CALLABLE(meant_for_gpu) if constexpr (meant_for_gpu)
#else
#define GRANUM_IF_CALLABLE(meant_for_gpu)
#endif

// Precedes a host-and-device function template that calls host-only code whenever the host is its only caller. This
// suits bodies that nvcc's device pass has to see, such as those that launch kernels.
#if defined(GRANUM_GPU_COMPILER) && defined(__NVCC__)
#define GRANUM_MAY_CALL_HOST _Pragma("nv_exec_check_disable")
#else
#define GRANUM_MAY_CALL_HOST
#endif

// Asks a GPU's compiler to unroll a loop, so that the arrays it indexes stay in registers, or not to, so that it needs
// few.
#if defined(GRANUM_DEVICE_PASS)
#define GRANUM_UNROLL _Pragma("unroll")
#define GRANUM_NO_UNROLL _Pragma("unroll 1")
#else
#define GRANUM_UNROLL
#define GRANUM_NO_UNROLL
#endif

#define KOKKOS_INVALID_INDEX (~std::size_t(0))
