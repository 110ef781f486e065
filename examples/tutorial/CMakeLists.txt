# The programs of docs/tutorial.md, as a project of their own.
cmake_minimum_required(VERSION 3.25)
project(tutorial LANGUAGES CXX)

# Granum's own build has the target already.
if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos REQUIRED)
endif()

set(programs 01_first_view 02_reduction 03_heat 05_race 05_race_fixed)
foreach(program IN LISTS programs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE Kokkos::kokkos)
endforeach()

if(Kokkos_ENABLE_EXAMPLES AND NOT PROJECT_IS_TOP_LEVEL)
  include(tests.cmake)
endif()
