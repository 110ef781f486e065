# Declares the build options, and lists the enabled ones in Kokkos_DEVICES, Kokkos_OPTIONS and Kokkos_TPLS.

set(Kokkos_DEVICES "")
set(Kokkos_OPTIONS "")
set(Kokkos_TPLS "")

# An option in the wrong case would be ignored in silence, and the build would lack what was asked for.
get_cmake_property(variables VARIABLES)
list(FILTER variables INCLUDE REGEX "^([Kk][Oo][Kk][Kk][Oo][Ss]|[Gg][Rr][Aa][Nn][Uu][Mm])_")
macro(granum_refuse_other_case name)
  string(TOUPPER ${name} wanted)
  foreach(variable IN LISTS variables)
    string(TOUPPER ${variable} given)
    if(given STREQUAL wanted AND NOT variable STREQUAL "${name}" AND ${variable} AND NOT ${name})
      message(FATAL_ERROR "The option ${variable} is spelt ${name}. Remove it with -U${variable}, and set that.")
    endif()
  endforeach()
endmacro()

macro(granum_option kind name default help)
  option(Kokkos_ENABLE_${name} "${help}" ${default})
  granum_refuse_other_case(Kokkos_ENABLE_${name})
  if(Kokkos_ENABLE_${name})
    list(APPEND Kokkos_${kind} ${name})
  endif()
endmacro()

foreach(missing HIP SYCL THREADS HPX OPENMPTARGET OPENACC)
  if(Kokkos_ENABLE_${missing})
    message(FATAL_ERROR "Granum has no ${missing} back end. It has Serial, OpenMP and CUDA: "
                        "configure with -DKokkos_ENABLE_${missing}=OFF.")
  endif()
endforeach()

granum_option(DEVICES CUDA OFF "Build the CUDA back end")
granum_option(DEVICES OPENMP OFF "Build the OpenMP back end")
granum_option(DEVICES SERIAL ON "Build the Serial back end")
if(NOT Kokkos_ENABLE_SERIAL AND NOT Kokkos_ENABLE_OPENMP)
  message(FATAL_ERROR "Granum needs a host back end: turn on Kokkos_ENABLE_SERIAL or Kokkos_ENABLE_OPENMP.")
endif()

option(Granum_ENABLE_EMULATOR "Make an emulated GPU the default execution space" OFF)
granum_refuse_other_case(Granum_ENABLE_EMULATOR)
if(Granum_ENABLE_EMULATOR AND Kokkos_ENABLE_CUDA)
  message(FATAL_ERROR "The emulator takes the GPU's place: turn off Granum_ENABLE_EMULATOR or Kokkos_ENABLE_CUDA.")
endif()

granum_option(OPTIONS DEBUG OFF "Check KOKKOS_ASSERT, even with NDEBUG")
granum_option(OPTIONS DEBUG_BOUNDS_CHECK OFF "Check every index and slice")
granum_option(OPTIONS DEPRECATED_CODE_4 OFF "Offer the Kokkos 4 forms that clash with Kokkos 5")
granum_option(OPTIONS COMPLEX_ALIGN ON "Align Kokkos::complex to its whole size")
granum_option(OPTIONS COMPILER_WARNINGS OFF "Compile Granum's own code with warnings")
granum_option(OPTIONS TESTS OFF "Build the tests")
granum_option(OPTIONS EXAMPLES OFF "Build the examples")
granum_option(TPLS LIBDL ON "Load tools at run time")
if(Kokkos_ENABLE_CUDA)
  granum_option(OPTIONS CUDA_CONSTEXPR ON "Let kernels call constexpr host functions")
  granum_option(OPTIONS CUDA_RELOCATABLE_DEVICE_CODE OFF "Let kernels call functions of other source files")
  granum_option(OPTIONS CUDA_UVM OFF "Make managed memory Cuda's own memory space")
  list(APPEND Kokkos_OPTIONS CUDA_LAMBDA)
  set(Kokkos_ENABLE_CUDA_LAMBDA ON CACHE BOOL "Always on with CUDA" FORCE)
endif()

# Build scripts pass these. They have no effect here, and reading them keeps CMake from calling them unused.
foreach(name CUDA_LAMBDA AGGRESSIVE_VECTORIZATION DEBUG_DUALVIEW_MODIFY_CHECK IMPL_CUDA_MALLOC_ASYNC HWLOC MPI PROFILING
             LIBRT EXPLICIT_INSTANTIATION PTHREAD DEPRECATION_WARNINGS)
  set(ignored "${Kokkos_ENABLE_${name}}")
endforeach()
