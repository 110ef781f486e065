# Gives kokkoscore and its clients HIP's headers and runtime, and on AMD's platform the flags for kernels. On NVIDIA's,
# Cuda.cmake gives those.

set(hip_roots ${HIP_ROOT} $ENV{HIP_PATH} $ENV{ROCM_PATH})
find_path(Granum_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ${hip_roots} PATHS /opt/rocm PATH_SUFFIXES include)
if(NOT Granum_HIP_INCLUDE_DIR)
  message(FATAL_ERROR "HIP is on, but hip/hip_runtime_api.h was not found. Set HIP_ROOT to where HIP is installed.")
endif()
target_include_directories(granum_host_usage SYSTEM INTERFACE ${Granum_HIP_INCLUDE_DIR})

if(NOT granum_targets_amd)
  target_compile_definitions(granum_host_usage INTERFACE __HIP_PLATFORM_NVIDIA__)
  target_link_libraries(granum_host_usage INTERFACE CUDA::cuda_driver)
  return()
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "HIP's kernels need clang: set CMAKE_CXX_COMPILER to hipcc, amdclang++ or clang++.")
endif()
find_library(Granum_HIP_LIBRARY amdhip64 HINTS ${hip_roots} PATHS /opt/rocm PATH_SUFFIXES lib REQUIRED)
find_path(Granum_ROCPRIM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${Granum_HIP_INCLUDE_DIR} REQUIRED)
target_link_libraries(granum_host_usage INTERFACE ${Granum_HIP_LIBRARY})
target_compile_definitions(granum_host_usage INTERFACE __HIP_PLATFORM_AMD__)
target_include_directories(kokkoscore SYSTEM PRIVATE ${Granum_ROCPRIM_INCLUDE_DIR})

list(TRANSFORM Kokkos_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE code_flags)
if(Kokkos_ENABLE_HIP_RELOCATABLE_DEVICE_CODE)
  list(APPEND code_flags -fgpu-rdc)
  set(granum_hip_link_flags --hip-link ${code_flags})
  target_link_options(kokkoscore INTERFACE "$<$<LINK_LANGUAGE:CXX>:${granum_hip_link_flags}>")
endif()
set(granum_hip_flags -xhip ${code_flags})
target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${granum_hip_flags}>")
