# Each source is a program that checks its own answer, so the tests run them all.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Kokkos::kokkos)
  granum_warnings(${name})
  add_test(NAME example_${name} COMMAND ${name})
endforeach()

target_link_libraries(reproducible_deposit PRIVATE Granum::no_contraction)

# The demo. Its advice comes last, where the build's output does not hide it.
set(advice "")
if(Granum_DETECT_CUDA AND NOT Kokkos_ENABLE_CUDA)
  string(APPEND advice "The GPU was skipped, because ${granum_why_no_cuda}.\n")
endif()
file(GENERATE OUTPUT advice$<CONFIG>.txt CONTENT "\n${advice}Try next:
  $<TARGET_FILE:solver> 256 --granum-profile
      shows where the time goes
  ${PROJECT_SOURCE_DIR}/docs/tutorial.md
      leads from a first program to a GPU run and the sanitizer
  ${PROJECT_SOURCE_DIR}/docs/building.md
      installs Granum for a program of your own\n")
add_custom_target(run_solver COMMAND solver 256 COMMAND ${CMAKE_COMMAND} -E cat advice$<CONFIG>.txt USES_TERMINAL)

add_subdirectory(tutorial)

option(Granum_ENABLE_MPI_EXAMPLE "Build the example that needs MPI" OFF)
if(Granum_ENABLE_MPI_EXAMPLE)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_subdirectory(mpi)
endif()

option(Granum_ENABLE_FORTRAN_EXAMPLE "Build the example that needs a Fortran compiler" OFF)
if(Granum_ENABLE_FORTRAN_EXAMPLE)
  enable_language(Fortran)
  add_subdirectory(fortran)
endif()
