# cmake "-DLAUNCH=mpirun;-n" -DPROGRAM=heat -P same_field.cmake
# The heat example gives the right answer, and the same bits, on 1, 2 and 4 ranks.
cmake_minimum_required(VERSION 3.25)

# Open MPI 4 and 5 must be told that CI has fewer cores than ranks, and runs as root.
set(ENV{OMPI_MCA_rmaps_base_oversubscribe} 1)
set(ENV{PRTE_MCA_rmaps_default_mapping_policy} :oversubscribe)
set(ENV{OMPI_ALLOW_RUN_AS_ROOT} 1)
set(ENV{OMPI_ALLOW_RUN_AS_ROOT_CONFIRM} 1)
set(ENV{OMP_NUM_THREADS} 1)

foreach(ranks 1 2 4)
  execute_process(COMMAND ${LAUNCH} ${ranks} ${PROGRAM} OUTPUT_VARIABLE on_${ranks} COMMAND_ERROR_IS_FATAL ANY)
  message(STATUS "${ranks}: ${on_${ranks}}")
  if(NOT on_${ranks} MATCHES "digest" OR NOT on_${ranks} STREQUAL on_1)
    message(FATAL_ERROR "The field on ${ranks} ranks differs from that on one")
  endif()
endforeach()
