cmake_path(GET CMAKE_CTEST_COMMAND PARENT_PATH cmake_folder)
granum_script_test(pipeline pipeline_test.py Pipeline ENVIRONMENT CMAKE_FOLDER=${cmake_folder})
