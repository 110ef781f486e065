# cmake -DROOT=checkout -P runtime_list.cmake
# Granum_Runtime.hpp includes every source of the library.
cmake_minimum_required(VERSION 3.25)

file(READ ${ROOT}/include/Granum_Runtime.hpp listed)
file(GLOB_RECURSE sources RELATIVE ${ROOT} ${ROOT}/src/*.cpp)
foreach(source IN LISTS sources)
  if(NOT listed MATCHES "\n#include \"../${source}\"")
    message(SEND_ERROR "include/Granum_Runtime.hpp lacks: #include \"../${source}\"")
  endif()
endforeach()
