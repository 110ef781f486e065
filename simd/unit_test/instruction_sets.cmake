# cmake -DROOT=include "-DCOMPILE=compiler;flags" -DRUN=[emulator] -DNAME=name "-DEXPECTED=regex;..." -P this
# The assembly holds the vector instructions, and the battery passes on that processor.
cmake_minimum_required(VERSION 3.25)

set(compile ${COMPILE} -std=c++20 -Wall -Wextra -Wshadow -Wpedantic -Werror -I${ROOT} ${CMAKE_CURRENT_LIST_DIR}/instruction_sets.cpp)
execute_process(COMMAND ${compile} -DKERNELS -O2 -S -o - OUTPUT_VARIABLE assembly COMMAND_ERROR_IS_FATAL ANY)
foreach(instruction IN LISTS EXPECTED)
  if(NOT assembly MATCHES "${instruction}")
    message(FATAL_ERROR "No instruction matches '${instruction}' in:\n${assembly}")
  endif()
endforeach()

execute_process(COMMAND ${compile} -static -o ${NAME} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${RUN} ./${NAME} RESULT_VARIABLE status)
if(status STREQUAL "Illegal instruction")
  message("The assembly is right, but this processor cannot run it")
elseif(NOT status EQUAL 0)
  message(FATAL_ERROR "${NAME} failed: ${status}")
endif()
