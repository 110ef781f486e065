add_library(fortran_kernels STATIC kernels.cpp)
target_link_libraries(fortran_kernels PRIVATE Kokkos::kokkos)
granum_warnings(fortran_kernels)

add_executable(fortran_caller main.f90)
target_link_libraries(fortran_caller PRIVATE fortran_kernels)
# The C++ compiler links, since it knows the flags for OpenMP and CUDA.
set_target_properties(fortran_caller PROPERTIES LINKER_LANGUAGE CXX)
add_test(NAME example_fortran COMMAND fortran_caller)
