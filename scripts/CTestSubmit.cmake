# The submit step of CTestRun.cmake. It runs this file in a second CTest, so that it can take the token out of all that
# CTest prints, which includes the request's headers and the server's answer.
cmake_minimum_required(VERSION 3.25)

if(IS_SUBMITTER)
  set(header "")
  if(NOT "$ENV{CDASH_TOKEN}" STREQUAL "")
    set(header HTTPHEADER "Authorization: Bearer $ENV{CDASH_TOKEN}")
  endif()
  ctest_start(APPEND QUIET)
  ctest_submit(SUBMIT_URL "$ENV{CDASH_URL}" ${header} RETRY_COUNT 2 RETRY_DELAY ${CDASH_RETRY_DELAY})
  return()
endif()

function(hide_token variable token)
  if(NOT token STREQUAL "")
    string(REPLACE "${token}" "[token]" hidden "${${variable}}")
    set(${variable} "${hidden}" PARENT_SCOPE)
  endif()
endfunction()

function(submit_results token)
  set(results "${CTEST_BINARY_DIRECTORY}/Testing")
  if("$ENV{CDASH_URL}" STREQUAL "")
    message("CDASH_URL is not set, so nothing is submitted. The results are in ${results}.")
    return()
  endif()

  set(notes "")
  foreach(file IN LISTS CTEST_NOTES_FILES)
    cmake_path(ABSOLUTE_PATH file)
    if(NOT EXISTS "${file}")
      message("The note ${file} does not exist, and is left out.")
      continue()
    endif()
    file(READ "${file}" note)
    hide_token(note "${token}")
    list(LENGTH notes number)
    cmake_path(GET file FILENAME name)
    file(WRITE "${results}/Notes/${number}/${name}" "${note}")
    list(APPEND notes "${results}/Notes/${number}/${name}")
  endforeach()

  default(CDASH_RETRY_DELAY 10)
  set(ENV{CDASH_TOKEN} "${token}")
  execute_process(
    COMMAND "${CMAKE_CTEST_COMMAND}" -V -S "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" -D IS_SUBMITTER=ON
            -D "CTEST_SOURCE_DIRECTORY=${CTEST_SOURCE_DIRECTORY}" -D "CTEST_BINARY_DIRECTORY=${CTEST_BINARY_DIRECTORY}"
            -D "CTEST_SITE=${CTEST_SITE}" -D "CTEST_BUILD_NAME=${CTEST_BUILD_NAME}" -D "CTEST_NOTES_FILES=${notes}"
            -D "CTEST_CHANGE_ID=${CTEST_CHANGE_ID}" -D "CDASH_RETRY_DELAY=${CDASH_RETRY_DELAY}"
    OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE refused TIMEOUT 900)
  hide_token(output "${token}")
  message("${output}")
  file(GLOB logs "${results}/Temporary/LastSubmit*.log")
  foreach(file IN LISTS logs)
    file(READ "${file}" log)
    hide_token(log "${token}")
    file(WRITE "${file}" "${log}")
  endforeach()

  # CTest exits with 0 when the server answers with an error of CDash's own.
  if(refused OR NOT output MATCHES "Submission successful")
    message(WARNING "The dashboard could not be reached, or refused the results. They are kept in ${results}.")
  endif()
endfunction()
