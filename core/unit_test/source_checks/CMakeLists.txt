# Checks of the sources themselves. They need only the host compiler, so one configuration's worth is enough.
set(root ${PROJECT_SOURCE_DIR}/include)
set(compile ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${root} -I${PROJECT_BINARY_DIR}/include)

set(checks layers vendor_names docs reference)
if(NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP)
  list(APPEND checks headers internal_headers)
  # The limits on an error's length are for g++'s way of reporting it.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND checks mistakes)
  endif()
endif()

foreach(check IN LISTS checks)
  add_test(NAME source_${check}
           COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DCOMPILE=${compile}" -P ${CMAKE_CURRENT_SOURCE_DIR}/${check}.cmake)
  set_tests_properties(source_${check} PROPERTIES LABELS once)
endforeach()
