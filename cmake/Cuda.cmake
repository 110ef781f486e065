# Gives kokkoscore and its clients the flags for kernels. Sources in CMake's CUDA language always get them. C++ sources
# get them too, and go through nvcc_wrapper or clang, unless the build is for the CUDA language alone.

include(${CMAKE_CURRENT_LIST_DIR}/CudaCompiler.cmake)

# The shared runtime, so that a program and all its libraries have the same one.
target_link_libraries(granum_host_usage INTERFACE CUDA::cudart)

# Specialised kernels must come from the assembler that built the general ones.
set_property(SOURCE src/specialize/assembler.cpp APPEND
             PROPERTY COMPILE_DEFINITIONS GRANUM_PTXAS="${CUDAToolkit_BIN_DIR}/ptxas")

# Machine code for each GPU, and PTX for later ones.
list(TRANSFORM Kokkos_CUDA_ARCHITECTURES REPLACE ".+" "-gencode=arch=compute_\\0,code=sm_\\0" OUTPUT_VARIABLE code_flags)
list(APPEND code_flags -gencode=arch=compute_${granum_newest_gpu},code=compute_${granum_newest_gpu})

set(kernel_flags --extended-lambda -Wext-lambda-captures-this)
if(Kokkos_ENABLE_CUDA_CONSTEXPR)
  list(APPEND kernel_flags --expt-relaxed-constexpr)
endif()
if(Kokkos_ENABLE_DEBUG)
  list(APPEND kernel_flags -lineinfo)
endif()
set(linkage_flags "")
if(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
  set(linkage_flags --relocatable-device-code=true)
endif()

separate_arguments(host_flags UNIX_COMMAND "${granum_cpu_flags} ${granum_openmp_flags}")
list(TRANSFORM host_flags PREPEND -Xcompiler= OUTPUT_VARIABLE forwarded_flags)
set(language_flags ${code_flags} ${kernel_flags} ${linkage_flags} ${forwarded_flags})
target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:${language_flags}>"
                                         "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${host_flags}>")
granum_require_cuda_20(kokkoscore)

set(in_clang "$<OR:$<BOOL:${Granum_ENABLE_CLANG_CUDA}>,$<COMPILE_LANG_AND_ID:CUDA,Clang>>")
# Unlike nvcc, clang does not tell host code which GPUs it compiles for.
list(JOIN Kokkos_CUDA_ARCHITECTURES "0," gpu_list)
target_compile_definitions(kokkoscore PRIVATE "$<${in_clang}:GRANUM_CUDA_ARCH_LIST=${gpu_list}0>")
# CUB declares variadic device functions, which it never calls.
target_compile_options(kokkoscore PRIVATE "$<${in_clang}:SHELL:-Xclang -fcuda-allow-variadic-functions>")

if(Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE)
  set(Kokkos_COMPILE_LANGUAGE CUDA)
  set_source_files_properties(${kernel_sources} PROPERTIES LANGUAGE CUDA)
  # The property tells CMake to give each client a device link.
  set_target_properties(kokkoscore PROPERTIES CUDA_SEPARABLE_COMPILATION ${Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE}
                                              EXPORT_PROPERTIES CUDA_SEPARABLE_COMPILATION)
elseif(Granum_ENABLE_CLANG_CUDA)
  target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${granum_clang_cuda_flags}>")
else()
  if(Kokkos_CUDA_ARCHITECTURES STREQUAL granum_newest_gpu)
    set(code_flags -arch=sm_${granum_newest_gpu})
  endif()
  set(link_flags -DKOKKOS_DEPENDENCE ${code_flags} ${linkage_flags})
  target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${link_flags};${kernel_flags}>")
  target_link_options(kokkoscore INTERFACE "$<$<LINK_LANGUAGE:CXX>:${link_flags}>")
  set(Kokkos_COMPILE_LAUNCHER ${PROJECT_SOURCE_DIR}/bin/kokkos_launch_compiler CACHE INTERNAL "")
  set(Kokkos_NVCC_WRAPPER ${PROJECT_SOURCE_DIR}/bin/nvcc_wrapper CACHE INTERNAL "")
  granum_offer_launcher("${Kokkos_COMPILE_LAUNCHER}" "${CUDAToolkit_NVCC_EXECUTABLE}")
  kokkos_compilation(GLOBAL)
endif()
set(granum_nvcc_flags ${code_flags} ${linkage_flags} ${kernel_flags})

# Our tests and examples are clients too, and a client of the CUDA language must say which sources are in it.
function(granum_compile_programs_as_cuda parent)
  get_directory_property(directories DIRECTORY ${parent} SUBDIRECTORIES)
  foreach(directory IN LISTS directories)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(libraries ${target} LINK_LIBRARIES)
      if(libraries MATCHES "Kokkos::kokkos|Granum::no_contraction|granum_test_support")
        get_target_property(sources ${target} SOURCES)
        list(TRANSFORM sources PREPEND ${directory}/ REGEX "^[^/]")
        set_source_files_properties(${sources} DIRECTORY ${directory} PROPERTIES LANGUAGE CUDA)
      endif()
    endforeach()
    granum_compile_programs_as_cuda(${directory})
  endforeach()
endfunction()
