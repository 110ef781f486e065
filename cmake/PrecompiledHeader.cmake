# Lets a client precompile Kokkos_Core.hpp with one option, after find_package and add_subdirectory alike.

option(Granum_PRECOMPILE_HEADERS "Precompile Kokkos_Core.hpp for each target that links Kokkos::kokkos" OFF)

# CMake builds the header with each target's own flags, so it cannot be stale or mismatched.
function(granum_offer_precompiled_header target)
  if(NOT Granum_PRECOMPILE_HEADERS)
    return()
  elseif(Kokkos_CUDA_ARCHITECTURES OR Kokkos_HIP_ARCHITECTURES)
    message(STATUS "Granum_PRECOMPILE_HEADERS has no effect: a GPU's compiler cannot use a precompiled header")
  else()
    set_property(TARGET ${target} PROPERTY INTERFACE_PRECOMPILE_HEADERS
                 "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:<Kokkos_Core.hpp$<ANGLE-R>>>")
  endif()
endfunction()
