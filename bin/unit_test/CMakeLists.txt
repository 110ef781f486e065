# The wrapper is tested against a real nvcc, in any build that can find one. It needs no GPU.
find_program(Granum_TEST_NVCC nvcc HINTS ${CUDAToolkit_BIN_DIR} PATHS /usr/local/cuda/bin)
find_program(Granum_TEST_CCACHE ccache)
find_program(Granum_TEST_MPICXX NAMES mpicxx.openmpi mpicxx)
set(compiler NVCC_WRAPPER_NVCC=${Granum_TEST_NVCC})

granum_script_test(nvcc_wrapper wrapper_test.py CommandLines NEEDS Granum_TEST_NVCC
                   ENVIRONMENT ${compiler} CMAKE=${CMAKE_COMMAND})
granum_script_test(nvcc_wrapper_ccache wrapper_test.py UnderCcache NEEDS Granum_TEST_NVCC Granum_TEST_CCACHE
                   ENVIRONMENT ${compiler})
granum_script_test(nvcc_wrapper_mpi wrapper_test.py UnderMpi NEEDS Granum_TEST_NVCC Granum_TEST_MPICXX
                   ENVIRONMENT ${compiler} MPICXX=${Granum_TEST_MPICXX})
granum_script_test(granum_profile profile_test.py Summaries)
