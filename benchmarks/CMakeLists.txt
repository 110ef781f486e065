# A project of its own, which builds against any installed Kokkos.
cmake_minimum_required(VERSION 3.25)
project(GranumBenchmarks LANGUAGES CXX)

if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos REQUIRED)
endif()
find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_link_libraries(benchmarks PRIVATE Kokkos::kokkos benchmark::benchmark)
