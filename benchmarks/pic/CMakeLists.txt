# A whole application, which builds against any installed Kokkos.
cmake_minimum_required(VERSION 3.25)
project(pic LANGUAGES CXX)

find_package(Kokkos REQUIRED)
add_executable(pic pic.cpp)
target_link_libraries(pic PRIVATE Kokkos::kokkos)
