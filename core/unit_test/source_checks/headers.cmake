# cmake -DROOT=include "-DCOMPILE=compiler;flags" -P headers.cmake
# Each public header compiles alone, and the core reaches no costly standard header for its own needs.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/*.hpp ${ROOT}/*.h)
list(FILTER headers EXCLUDE REGEX "^granum/|^Granum_Runtime")
foreach(header IN LISTS headers)
  execute_process(COMMAND ${COMPILE} -DGRANUM_LEAN_HEADERS -include ${header} -x c++ /dev/null RESULT_VARIABLE failed)
  if(failed)
    message(SEND_ERROR "${header} does not compile alone")
  endif()
endforeach()

execute_process(COMMAND ${COMPILE} -DGRANUM_LEAN_HEADERS -include Kokkos_Core.hpp -M -x c++ /dev/null
                OUTPUT_VARIABLE reached ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
if(reached MATCHES "/(memory|mutex|atomic|functional|map|chrono)[ \n]")
  message(SEND_ERROR "Kokkos_Core.hpp reaches <${CMAKE_MATCH_1}>, which every client would pay for")
endif()
