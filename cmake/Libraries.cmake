# The library targets, and the variables that describe them to a parent project.

include(${CMAKE_CURRENT_LIST_DIR}/ConfigHeader.cmake)

function(granum_warnings target)
  if(Kokkos_ENABLE_COMPILER_WARNINGS)
    set(through_nvcc $<COMPILE_LANG_AND_ID:CUDA,NVIDIA>)
    target_compile_options(${target} PRIVATE "$<$<NOT:${through_nvcc}>:-Wall;-Wextra;-Wshadow;-Wpedantic>"
                                             "$<${through_nvcc}:-Xcompiler=-Wall,-Wextra,-Wshadow>")
  endif()
endfunction()

# Scripts such as VPIC's replace each semicolon of this list by -I and by -L. So in a build tree it starts with an empty
# item, and names the libraries' folder too.
set(granum_include_directories $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}>)

# What every source needs, whether or not it goes through nvcc.
add_library(granum_host_usage INTERFACE)
target_include_directories(granum_host_usage INTERFACE ${granum_include_directories})
target_compile_features(granum_host_usage INTERFACE cxx_std_20)
find_package(Threads REQUIRED)
target_link_libraries(granum_host_usage INTERFACE Threads::Threads)
if(Kokkos_ENABLE_LIBDL)
  target_link_libraries(granum_host_usage INTERFACE ${CMAKE_DL_LIBS})
endif()
set(granum_openmp_flags "")
if(Kokkos_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  set(granum_openmp_flags ${OpenMP_CXX_FLAGS})
  target_link_libraries(granum_host_usage INTERFACE OpenMP::OpenMP_CXX)
endif()

# Sources named *_kernels.cpp hold device code. The host compiler takes the rest, several times faster than nvcc.
file(GLOB runtime_sources CONFIGURE_DEPENDS src/*/*.cpp)
if(NOT Granum_ENABLE_EMULATOR)
  list(FILTER runtime_sources EXCLUDE REGEX "/emulator/[^/]*$")
endif()
if(Granum_ENABLE_SANITIZER) # It has its own queues, memory and launches.
  list(FILTER runtime_sources EXCLUDE REGEX "/emulator/(backend|memory|workers|teams)\\.cpp$")
else()
  list(FILTER runtime_sources EXCLUDE REGEX "/sanitizer/[^/]*$")
endif()
list(FILTER runtime_sources EXCLUDE REGEX "/(gpu|vendor|specialize)/[^/]*$")
if(Kokkos_ENABLE_CUDA)
  file(GLOB gpu_sources CONFIGURE_DEPENDS src/gpu/*.cpp src/vendor/*.cpp src/vendor/cuda/*.cpp src/specialize/*.cpp)
elseif(Kokkos_ENABLE_HIP)
  file(GLOB gpu_sources CONFIGURE_DEPENDS src/gpu/*.cpp src/vendor/*.cpp src/vendor/hip/*.cpp)
elseif(Granum_ENABLE_SIMULATED_GPU)
  file(GLOB gpu_sources CONFIGURE_DEPENDS src/gpu/*.cpp src/vendor/simulated/*.cpp)
elseif(Granum_ENABLE_EMULATOR AND NOT Granum_ENABLE_SANITIZER)
  set(gpu_sources src/vendor/simulated/block.cpp)
else()
  set(gpu_sources "")
endif()
# Every simulated thread passes through these many times.
set_property(SOURCE src/vendor/simulated/block.cpp src/vendor/simulated/scheduler.cpp src/host/fiber.cpp APPEND
             PROPERTY COMPILE_OPTIONS -O2)
list(APPEND runtime_sources ${gpu_sources})
# HIP's NVIDIA platform shows its graphs only to nvcc.
set(for_gpu_compiler "(_kernels|/hip/runtime)\\.cpp$")
set(kernel_sources ${runtime_sources})
list(FILTER kernel_sources INCLUDE REGEX "${for_gpu_compiler}")
list(FILTER runtime_sources EXCLUDE REGEX "${for_gpu_compiler}")

# These are the longest compilations, so a unity build would put them in a row.
set_property(SOURCE ${kernel_sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

granum_compiler_is_nvcc(granum_uses_wrapper)
set(granum_host_only $<${granum_uses_wrapper}:--host-only>)

add_library(granum_runtime OBJECT ${runtime_sources})
target_link_libraries(granum_runtime PRIVATE granum_host_usage)
target_compile_options(granum_runtime PRIVATE ${granum_cpu_flags} ${granum_host_only})
granum_warnings(granum_runtime)

add_library(kokkoscore $<TARGET_OBJECTS:granum_runtime> ${kernel_sources})
target_link_libraries(kokkoscore PUBLIC granum_host_usage)
target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${granum_cpu_flags}>")
granum_warnings(kokkoscore)
set_target_properties(granum_runtime kokkoscore PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(kokkoscore PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH_USE_LINK_PATH ON
                                            SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(Kokkos_COMPILE_LANGUAGE CXX)
if(granum_targets_nvidia)
  include(${CMAKE_CURRENT_LIST_DIR}/Cuda.cmake)
elseif(Granum_ENABLE_SANITIZER)
  include(${CMAKE_CURRENT_LIST_DIR}/Sanitizer.cmake)
endif()
if(Kokkos_ENABLE_HIP)
  include(${CMAKE_CURRENT_LIST_DIR}/Hip.cmake)
endif()

# These packages are all headers, but build scripts look for their library files.
add_library(kokkos INTERFACE)
target_link_libraries(kokkos INTERFACE kokkoscore)
set(granum_libraries kokkos kokkoscore)
foreach(package containers algorithms simd)
  set(anchor ${PROJECT_BINARY_DIR}/kokkos${package}.cpp)
  file(CONFIGURE OUTPUT ${anchor} CONTENT "extern const int granum_@package@_anchor = 0;\n")
  add_library(kokkos${package} ${anchor})
  target_compile_options(kokkos${package} PRIVATE ${granum_host_only})
  target_link_libraries(kokkos${package} INTERFACE kokkoscore)
  list(APPEND granum_libraries kokkos${package})
endforeach()

foreach(library IN LISTS granum_libraries)
  # Directly on each, because clients read the property.
  target_include_directories(${library} INTERFACE ${granum_include_directories})
  add_library(Kokkos::${library} ALIAS ${library})
endforeach()
add_library(Kokkos::all_libs ALIAS kokkos)
granum_offer_precompiled_header(kokkoscore)

# What a parent project may read, as it would after find_package.
set(Kokkos_CXX_COMPILER ${CMAKE_CXX_COMPILER})
set(Kokkos_CXX_COMPILER_ID ${CMAKE_CXX_COMPILER_ID})
set(Kokkos_CXX_COMPILER_VERSION ${CMAKE_CXX_COMPILER_VERSION})
if(granum_targets_nvidia AND NOT Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE AND NOT Granum_ENABLE_CLANG_CUDA)
  set(Kokkos_CXX_COMPILER_ID NVIDIA)
  set(Kokkos_CXX_COMPILER_VERSION ${CUDAToolkit_VERSION})
endif()
set(Kokkos_CXX_STANDARD 20)
if(CMAKE_CXX_STANDARD MATCHES "^2")
  set(Kokkos_CXX_STANDARD ${CMAKE_CXX_STANDARD})
endif()
set(Kokkos_ENABLE_IMPL_VIEW_LEGACY ON) # What clients ask before they define a layout of their own.
set(granum_package_variables DEVICES OPTIONS TPLS ARCH CUDA_ARCHITECTURES HIP_ARCHITECTURES CXX_COMPILER CXX_COMPILER_ID
    CXX_COMPILER_VERSION CXX_STANDARD COMPILE_LANGUAGE ENABLE_IMPL_VIEW_LEGACY)
foreach(name IN LISTS granum_package_variables)
  set(Kokkos_${name} "${Kokkos_${name}}" CACHE INTERNAL "")
endforeach()
set(Granum_VERSION ${PROJECT_VERSION} CACHE INTERNAL "")
set(Kokkos_SOURCE_DIR ${PROJECT_SOURCE_DIR} CACHE INTERNAL "")
set(Kokkos_BINARY_DIR ${PROJECT_BINARY_DIR} CACHE INTERNAL "")
