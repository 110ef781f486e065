# cmake -DRUN=program;argument... -DOUTCOME=success|failure -DOUTPUT=regex -P expect.cmake
# CTest by itself checks either the exit status or the output, and never accepts an abort.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${RUN} RESULT_VARIABLE status OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
set(outcome failure)
if(status EQUAL 0)
  set(outcome success)
endif()
if(NOT outcome STREQUAL OUTCOME OR NOT printed MATCHES "${OUTPUT}")
  message(FATAL_ERROR "Expected ${OUTCOME} and \"${OUTPUT}\", but got status ${status} and:\n${printed}")
endif()
