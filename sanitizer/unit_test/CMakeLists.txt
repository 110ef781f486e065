if(NOT Granum_ENABLE_SANITIZER)
  return()
endif()

# Optimised, because the optimiser decides which accesses there are to see. The other suites cover the unoptimised case.
granum_test_suite(sanitizer_tests)
target_compile_options(sanitizer_tests PRIVATE -O2)

if(Granum_ENABLE_MPI_EXAMPLE)
  find_package(MPI REQUIRED COMPONENTS CXX)
  granum_test_program(sanitizer_mpi_tests mpi_program.cpp)
  target_link_libraries(sanitizer_mpi_tests PRIVATE granum_test_main MPI::MPI_CXX)
endif()
