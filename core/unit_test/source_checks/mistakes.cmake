# cmake "-DCOMPILE=compiler;flags" -P mistakes.cmake
# Each mistake in mistakes.cpp gets one short error, which says what the comment beside the mistake says.
cmake_minimum_required(VERSION 3.25)

set(source ${CMAKE_CURRENT_LIST_DIR}/mistakes.cpp)
list(APPEND COMPILE -DGRANUM_LEAN_HEADERS ${source})
execute_process(COMMAND ${COMPILE} -DMISTAKE=0 COMMAND_ERROR_IS_FATAL ANY)

file(STRINGS ${source} mistakes REGEX "MISTAKE == [0-9]+ +// ")
foreach(mistake IN LISTS mistakes)
  string(REGEX MATCH "MISTAKE == ([0-9]+) +// (.*)" found "${mistake}")
  set(number ${CMAKE_MATCH_1})
  set(expected "${CMAKE_MATCH_2}")
  execute_process(COMMAND ${COMPILE} -DMISTAKE=${number} ERROR_VARIABLE output)
  string(REGEX MATCHALL "error:" errors "${output}")
  string(REGEX MATCHALL "\n" lines "${output}")
  list(LENGTH errors errors)
  list(LENGTH lines lines)
  string(LENGTH "${output}" bytes)
  if(NOT output MATCHES "error:[^\n]*${expected}" OR NOT errors EQUAL 1 OR lines GREATER 25 OR bytes GREATER 4096)
    message(SEND_ERROR "Mistake ${number} should say '${expected}', but gave ${errors} errors in ${lines} lines and "
                       "${bytes} bytes:\n${output}")
  endif()
endforeach()
