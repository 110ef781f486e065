# The tests that need more than one *_test.cpp file.
target_sources(core_tests PRIVATE atomics_second_file.cpp)
set_source_files_properties(atomics_second_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(printing_tool MODULE support/printing_tool.cpp)
granum_test_program(tool_loading_tests tool_loading.cpp)
target_compile_definitions(tool_loading_tests PRIVATE PRINTING_TOOL="$<TARGET_FILE:printing_tool>")
add_dependencies(tool_loading_tests printing_tool)

add_executable(profiled_program profiled_program.cpp)
target_link_libraries(profiled_program PRIVATE Kokkos::kokkos)
granum_warnings(profiled_program)
add_test(NAME profiler COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:profiled_program>"
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/profiler.cmake)
