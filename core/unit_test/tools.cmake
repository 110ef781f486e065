# The tests that need more than one *_test.cpp file.
target_sources(core_tests PRIVATE atomics_second_file.cpp)

add_library(printing_tool MODULE support/printing_tool.cpp)
granum_test_program(tool_loading_tests tool_loading.cpp)
target_compile_definitions(tool_loading_tests PRIVATE PRINTING_TOOL="$<TARGET_FILE:printing_tool>")
add_dependencies(tool_loading_tests printing_tool)
