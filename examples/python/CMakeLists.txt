cmake_minimum_required(VERSION 3.25)
project(heat LANGUAGES CXX)

# An installed Granum if Kokkos_ROOT names one, and otherwise the one around this example.
if(DEFINED Kokkos_ROOT OR DEFINED ENV{Kokkos_ROOT})
  find_package(Kokkos REQUIRED)
else()
  option(Kokkos_ENABLE_OPENMP "" ON)
  add_subdirectory(../.. granum EXCLUDE_FROM_ALL)
endif()
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Without NOMINSIZE, nanobind optimises the kernels for size.
nanobind_add_module(heat NOMINSIZE heat.cpp)
target_link_libraries(heat PRIVATE Kokkos::kokkos)
set_target_properties(heat PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS heat DESTINATION .)
