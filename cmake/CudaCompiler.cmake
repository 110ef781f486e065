# Decides whether nvcc or clang compiles the kernels of C++ sources, and sets granum_clang_cuda_flags for clang.

# With a toolkit that is split into packages, nvcc may find its parts only when called where we found it.
cmake_path(GET CUDAToolkit_NVCC_EXECUTABLE PARENT_PATH granum_nvcc_directory)
cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)

# Machine code for each GPU, and PTX for later ones.
list(GET Kokkos_CUDA_ARCHITECTURES -1 granum_newest_gpu)
list(TRANSFORM Kokkos_CUDA_ARCHITECTURES PREPEND --cuda-gpu-arch=sm_ OUTPUT_VARIABLE granum_clang_cuda_flags)
list(PREPEND granum_clang_cuda_flags -xcuda --cuda-path=${toolkit} -Wno-unknown-cuda-version)
list(APPEND granum_clang_cuda_flags --cuda-include-ptx=sm_${granum_newest_gpu})
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 17)
  list(APPEND granum_clang_cuda_flags --include=granum/vendor/clang_16_cuda.hpp)
endif()

# Sets `variable` to the reason why the C++ compiler cannot compile kernels by itself, or to nothing.
function(granum_find_obstacle_to_clang variable)
  set(obstacle "")
  if(granum_uses_wrapper OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    set(obstacle "the C++ compiler is not clang")
  elseif(Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE)
    set(obstacle "in the CUDA language, CMAKE_CUDA_COMPILER chooses the compiler")
  elseif(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
    set(obstacle "relocatable device code needs nvcc")
  else()
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(compiles SOURCE_FROM_CONTENT kernel.cpp "#include <memory>\n__global__ void kernel() {}\n" NO_CACHE
                CXX_STANDARD 20 CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}/include
                COMPILE_DEFINITIONS ${granum_clang_cuda_flags} OUTPUT_VARIABLE output)
    if(NOT compiles)
      string(REGEX MATCH "error: [^\n]*" error "${output}")
      set(obstacle "clang ${CMAKE_CXX_COMPILER_VERSION} cannot compile for CUDA ${CUDAToolkit_VERSION} (${error})")
    endif()
  endif()
  set(${variable} "${obstacle}" PARENT_SCOPE)
endfunction()

granum_find_obstacle_to_clang(obstacle)
string(COMPARE EQUAL "${obstacle}" "" clang_can)
option(Granum_ENABLE_CLANG_CUDA "Let clang compile the kernels itself, in nvcc's place" ${clang_can})
granum_refuse_other_case(Granum_ENABLE_CLANG_CUDA)
if(Granum_ENABLE_CLANG_CUDA AND NOT clang_can)
  message(FATAL_ERROR "Granum_ENABLE_CLANG_CUDA is on, but ${obstacle}. Turn it off to use nvcc.")
elseif(obstacle MATCHES "^clang")
  message(STATUS "nvcc compiles the kernels, because ${obstacle}")
endif()
