# The tests that need more than one *_test.cpp file.
target_sources(core_tests PRIVATE atomics_second_file.cpp)
set_source_files_properties(atomics_second_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(no_contraction_tests no_contraction.cpp)
target_link_libraries(no_contraction_tests PRIVATE granum_test_main granum_test_support Granum::no_contraction)
granum_warnings(no_contraction_tests)
string(COMPARE EQUAL ${CMAKE_SYSTEM_PROCESSOR} x86_64 is_x86)
target_compile_options(no_contraction_tests PRIVATE -O2 $<$<AND:${is_x86},$<COMPILE_LANGUAGE:CXX>>:-mfma>)
add_test(NAME no_contraction_tests COMMAND no_contraction_tests)

add_library(printing_tool MODULE support/printing_tool.cpp)
granum_test_program(tool_loading_tests tool_loading.cpp)
target_compile_definitions(tool_loading_tests PRIVATE PRINTING_TOOL="$<TARGET_FILE:printing_tool>")
add_dependencies(tool_loading_tests printing_tool)

add_executable(profiled_program profiled_program.cpp)
target_link_libraries(profiled_program PRIVATE Kokkos::kokkos)
granum_warnings(profiled_program)
add_test(NAME profiler COMMAND ${CMAKE_COMMAND} "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:profiled_program>"
                               -P ${CMAKE_CURRENT_SOURCE_DIR}/profiler.cmake)
