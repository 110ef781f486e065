granum_test_suite(core_tests)
granum_test_program(lifetime_tests lifetime_program.cpp)
add_subdirectory(source_checks)
include(tools.cmake)
