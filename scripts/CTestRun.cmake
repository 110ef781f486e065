# ctest -S scripts/CTestRun.cmake: configures, builds and tests in build/, writes JUnit, and submits to CDash.
# It fails if configuring, building or testing does. docs/pipeline.md lists its variables.
cmake_minimum_required(VERSION 3.25)

macro(default name value)
  if("${${name}}" STREQUAL "")
    set(${name} "${value}")
  endif()
endmacro()

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
cmake_host_system_information(RESULT host QUERY HOSTNAME)
default(CTEST_SOURCE_DIRECTORY "${checkout}")
default(CTEST_BINARY_DIRECTORY "${CTEST_SOURCE_DIRECTORY}/build")
default(CTEST_SITE "${host}")
default(CTEST_BUILD_NAME "${CMAKE_HOST_SYSTEM_NAME}")
default(CTEST_NIGHTLY_START_TIME "00:00:00 UTC")
default(CTEST_CHANGE_ID "${GITHUB_PR_ID}")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
math(EXPR tests_at_once "(${cores} + 2) / 3") # A test has three threads.
default(CTEST_PARALLEL_LEVEL "$ENV{CTEST_PARALLEL_LEVEL}")
default(CTEST_PARALLEL_LEVEL ${tests_at_once})
default(CDASH_MODEL Experimental)
default(OUTPUT_JUNIT_FILE results.xml)
cmake_path(ABSOLUTE_PATH CTEST_BINARY_DIRECTORY)
cmake_path(ABSOLUTE_PATH OUTPUT_JUNIT_FILE BASE_DIRECTORY "${CTEST_BINARY_DIRECTORY}")
if(NOT CDASH_MODEL MATCHES "^(Nightly|Continuous|Experimental)$")
  message(FATAL_ERROR "CDASH_MODEL is '${CDASH_MODEL}', but must be Nightly, Continuous or Experimental.")
endif()

# Nothing that is configured, built or tested gets to see the token, so none of their output can hold it.
set(token "$ENV{CDASH_TOKEN}")
unset(ENV{CDASH_TOKEN})
string(FIND "${CMAKE_OPTIONS}" "${token}" position)
if(token AND position GREATER -1)
  message(FATAL_ERROR "CMAKE_OPTIONS holds the dashboard's token, and would be published. Take it out.")
endif()

# Entries look like "-D NAME=value", "-DNAME='two words'" or "-G Ninja". One that is no flag continues a list value.
string(REGEX REPLACE "^[; ]+|[; ]+$" "" options "${CMAKE_OPTIONS}")
string(REGEX REPLACE ";[; ]*-" "\n-" options "${options}")
set(CTEST_CONFIGURE_COMMAND "\"${CMAKE_COMMAND}\" --fresh -S \"${CTEST_SOURCE_DIRECTORY}\" -B .")
while("${options}" MATCHES "^([^\n]+)\n?(.*)")
  set(option "${CMAKE_MATCH_1}")
  set(options "${CMAKE_MATCH_2}")
  string(REGEX REPLACE "^(-[A-Z]) +" "\\1" option "${option}")
  string(REGEX REPLACE "^([^=]*=)['\"]([^'\"]*)['\"]$" "\\1\\2" option "${option}")
  string(REGEX REPLACE "([\\\\\"' ])" "\\\\\\1" escaped "${option}")
  string(APPEND CTEST_CONFIGURE_COMMAND " ${escaped}")
endwhile()
set(CTEST_BUILD_COMMAND "\"${CMAKE_COMMAND}\" --build .")

# Unlike make, Ninja compiles the tests while the library is still being built.
find_program(ninja ninja)
if(ninja AND NOT DEFINED ENV{CMAKE_GENERATOR})
  set(ENV{CMAKE_GENERATOR} Ninja)
endif()

ctest_start(${CDASH_MODEL})
# Nightly runs of one day share a folder, so an earlier run's results could pass for this one's.
file(STRINGS "${CTEST_BINARY_DIRECTORY}/Testing/TAG" tag LIMIT_COUNT 1)
file(GLOB stale "${CTEST_BINARY_DIRECTORY}/Testing/${tag}/*.xml")
file(REMOVE "${OUTPUT_JUNIT_FILE}" ${stale})

set(step configure)
ctest_configure(RETURN_VALUE failed CAPTURE_CMAKE_ERROR broken)
if(NOT failed AND NOT broken)
  set(step build)
  ctest_build(RETURN_VALUE failed CAPTURE_CMAKE_ERROR broken NUMBER_WARNINGS warnings)
  message("Warnings in the build: ${warnings}")
endif()
if(NOT failed AND NOT broken)
  set(step test)
  ctest_test(RETURN_VALUE failed CAPTURE_CMAKE_ERROR broken OUTPUT_JUNIT "${OUTPUT_JUNIT_FILE}"
             PARALLEL_LEVEL ${CTEST_PARALLEL_LEVEL})
endif()
if(NOT EXISTS "${OUTPUT_JUNIT_FILE}")
  set(failed TRUE)
  file(WRITE "${OUTPUT_JUNIT_FILE}" "<testsuite name=\"pipeline\" tests=\"1\" failures=\"1\">"
       "<testcase classname=\"pipeline\" name=\"${step}\"><failure message=\"No test ran.\"/></testcase></testsuite>\n")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/CTestSubmit.cmake")
submit_results("${token}")

if(failed OR broken)
  message(FATAL_ERROR "The ${step} step failed.")
endif()
