granum_test_suite(core_tests)
granum_test_program(lifetime_tests lifetime_program.cpp)
add_subdirectory(source_checks)
include(tools.cmake)

if(Kokkos_ENABLE_LARGE_MEM_TESTS)
  granum_test_program(large_memory_tests large_memory.cpp)
  target_link_libraries(large_memory_tests PRIVATE granum_test_main)
  # Unoptimised, each pass over 2^32 elements would take minutes.
  target_compile_options(large_memory_tests PRIVATE -O3)
  set_tests_properties(large_memory_tests PROPERTIES LABELS once COST 100)
endif()
