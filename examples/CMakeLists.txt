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

add_custom_target(run_solver COMMAND solver 256 USES_TERMINAL)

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
