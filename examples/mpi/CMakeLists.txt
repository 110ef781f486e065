add_executable(heat heat.cpp)
target_link_libraries(heat PRIVATE Kokkos::kokkos MPI::MPI_CXX)
granum_warnings(heat)
add_test(NAME example_heat
         COMMAND ${CMAKE_COMMAND} "-DLAUNCH=${MPIEXEC_EXECUTABLE};${MPIEXEC_NUMPROC_FLAG}" -DPROGRAM=$<TARGET_FILE:heat>
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/same_field.cmake)
