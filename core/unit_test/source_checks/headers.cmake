# cmake -DROOT=include "-DCOMPILE=compiler;flags" -P headers.cmake
# Each public header compiles alone, and the core reaches no costly standard header for its own needs.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/*.hpp ${ROOT}/*.h)
# The Python tests include their header first, and only they have nanobind.
list(FILTER headers EXCLUDE REGEX "^granum/|^Granum_Runtime|^Granum_Python")
set(seen "")
foreach(header IN LISTS headers)
  # Most only include another one, and are alike to the byte.
  file(MD5 ${ROOT}/${header} content)
  if(content IN_LIST seen)
    continue()
  endif()
  list(APPEND seen ${content})
  execute_process(COMMAND ${COMPILE} -DGRANUM_LEAN_HEADERS -include ${header} -x c++ /dev/null RESULT_VARIABLE failed)
  if(failed)
    message(SEND_ERROR "${header} does not compile alone")
  endif()
endforeach()

execute_process(COMMAND ${COMPILE} -include Kokkos_BitManipulation.hpp -M -x c++ /dev/null
                OUTPUT_VARIABLE reached ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
if(NOT reached MATCHES "numeric_traits")
  message(SEND_ERROR "Programs expect Kokkos_BitManipulation.hpp to bring the numeric traits")
endif()

execute_process(COMMAND ${COMPILE} -H ${CMAKE_CURRENT_LIST_DIR}/forward.cpp ERROR_VARIABLE reached RESULT_VARIABLE failed)
if(failed OR reached MATCHES "granum/(view|pattern)/")
  message(SEND_ERROR "Kokkos_Core_fwd.hpp must declare what forward.cpp uses, and define no View or pattern:\n${reached}")
endif()

# As build systems read the configuration.
execute_process(COMMAND ${COMPILE} -std=c++17 -E -dM -include Kokkos_Macros.hpp -x c++ /dev/null
                OUTPUT_VARIABLE macros COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_[A-Z]+|GRANUM_ENABLE_EMULATOR" defaults "${macros}")
if(NOT defaults MATCHES "^[A-Z_]+$")
  message(SEND_ERROR "Exactly one macro must name the default device, not '${defaults}'")
endif()

execute_process(COMMAND ${COMPILE} -DGRANUM_LEAN_HEADERS -include Kokkos_Core.hpp -M -x c++ /dev/null
                OUTPUT_VARIABLE reached ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
if(reached MATCHES "/(memory|mutex|atomic|functional|map|chrono)[ \n]")
  message(SEND_ERROR "Kokkos_Core.hpp reaches <${CMAKE_MATCH_1}>, which every client would pay for")
endif()
