# Tests of the build system. Those that compile Granum again do so for the host, unoptimised and as one file.
find_program(Granum_TEST_GDB gdb)
find_program(Granum_TEST_GIT git)
find_program(Granum_TEST_PKG_CONFIG pkg-config)
find_program(Granum_TEST_NINJA ninja)

set(host_compiler ${CMAKE_CXX_COMPILER})
if(granum_uses_wrapper)
  set(host_compiler g++)
endif()
list(GET Kokkos_DEVICES 0 default_space)
if(Granum_ENABLE_EMULATOR)
  set(default_space Emulator)
endif()
set(settings CXX=${host_compiler} CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND} BUILD=${PROJECT_BINARY_DIR}
    SPACE=${default_space} LANGUAGE=${Kokkos_COMPILE_LANGUAGE} "BUILD_FLAGS=${CMAKE_CXX_FLAGS}")
# The tests that a CUDA build adds something to, and that need no GPU.
set(label "")
if(Kokkos_ENABLE_CUDA)
  list(APPEND settings CUDACXX=${CUDAToolkit_NVCC_EXECUTABLE} NVCC_WRAPPER_NVCC=${CUDAToolkit_NVCC_EXECUTABLE})
  set(label cuda_build)
endif()

granum_script_test(client_installed client_test.py Installed LABELS ${label} ENVIRONMENT ${settings})
granum_script_test(client_pkg_config client_test.py PkgConfig NEEDS Granum_TEST_PKG_CONFIG LABELS ${label}
                   ENVIRONMENT ${settings})
granum_script_test(client_tools client_test.py InstalledTools NEEDS Granum_TEST_GDB ENVIRONMENT ${settings})
granum_script_test(client_archive client_test.py Archive ENVIRONMENT ${settings})
granum_script_test(client_subdirectory client_test.py Subdirectory ENVIRONMENT ${settings})
granum_script_test(client_fetched client_test.py Fetched NEEDS Granum_TEST_GIT ENVIRONMENT ${settings})
granum_script_test(client_without_cmake client_test.py WithoutCMake ENVIRONMENT ${settings})
granum_script_test(configure_host configure_test.py Host ENVIRONMENT ${settings})
if(Kokkos_ENABLE_CUDA AND NOT Granum_ENABLE_CLANG_CUDA)
  if(NOT Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE)
    granum_script_test(client_cuda client_test.py CudaChoices LABELS ${label} ENVIRONMENT ${settings})
  endif()
  if(TEST client_cuda)
    # In the CUDA language, CMake leaves the toolkit out of a program's run path.
    set_property(TEST client_cuda APPEND PROPERTY ENVIRONMENT_MODIFICATION
                 LD_LIBRARY_PATH=path_list_append:${CUDAToolkit_LIBRARY_DIR})
  endif()
  granum_script_test(configure_cuda configure_test.py Cuda NEEDS Granum_TEST_NINJA LABELS ${label}
                     ENVIRONMENT ${settings})
elseif(Kokkos_ENABLE_CUDA)
  granum_script_test(client_clang_cuda client_test.py ClangCuda LABELS ${label} ENVIRONMENT ${settings})
  granum_script_test(configure_clang_cuda configure_test.py ClangCuda LABELS ${label}
                     ENVIRONMENT ${settings} CUDAToolkit_ROOT=${granum_nvcc_directory}/..)
endif()

add_test(NAME source_runtime_list
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/runtime_list.cmake)
set_tests_properties(source_runtime_list PROPERTIES LABELS once)
