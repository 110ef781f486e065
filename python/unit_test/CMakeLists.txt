# pytest drives modules that are built here. docs/python.md says what it needs.
option(Granum_ENABLE_PYTHON_TESTS "Test Granum_Python.hpp, which needs nanobind, NumPy and pytest" OFF)
if(NOT Granum_ENABLE_PYTHON_TESTS)
  return()
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

function(granum_test_module name source library)
  nanobind_add_module(${name} NB_SUPPRESS_WARNINGS ${source})
  target_compile_definitions(${name} PRIVATE MODULE_NAME=${name})
  target_link_libraries(${name} PRIVATE ${library})
  granum_warnings(${name})
endfunction()

granum_test_module(views views.cpp Kokkos::kokkos)
granum_test_module(neighbour neighbour.cpp Kokkos::kokkos)
add_custom_target(python_modules DEPENDS views neighbour)
set(left_out --ignore=shared_library_test.py)

# Two more that share one copy of the library, however the library itself was built.
if(NOT Kokkos_ENABLE_CUDA)
  add_library(shared_runtime SHARED $<TARGET_OBJECTS:granum_runtime>)
  target_link_libraries(shared_runtime PUBLIC granum_host_usage)
  granum_test_module(first_sharer neighbour.cpp shared_runtime)
  granum_test_module(second_sharer neighbour.cpp shared_runtime)
  add_dependencies(python_modules first_sharer second_sharer)
  set(left_out --ignore=gpu_test.py)
endif()
if(NOT Granum_ENABLE_EMULATOR AND NOT Kokkos_ENABLE_CUDA)
  list(APPEND left_out --ignore=device_test.py)
endif()

add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${left_out}
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}
                                       ENVIRONMENT_MODIFICATION "${granum_test_environment}")
