# Installs Granum as the CMake package Kokkos.
include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Kokkos)

install(TARGETS ${granum_libraries} granum_host_usage EXPORT KokkosTargets)
install(EXPORT KokkosTargets NAMESPACE Kokkos:: DESTINATION ${package_directory})
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(PROGRAMS bin/nvcc_wrapper bin/kokkos_launch_compiler TYPE BIN)
install(FILES LICENSE TYPE DOC)

set(package_settings "")
foreach(name IN LISTS granum_package_variables)
  string(APPEND package_settings "set(Kokkos_${name} \"${Kokkos_${name}}\")\n")
endforeach()
configure_package_config_file(cmake/KokkosConfig.cmake.in ${PROJECT_BINARY_DIR}/package/KokkosConfig.cmake
                              INSTALL_DESTINATION ${package_directory} PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/KokkosConfigVersion.cmake
                                 VERSION ${Kokkos_VERSION} COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_directory})
install(FILES cmake/KokkosFunctions.cmake DESTINATION ${package_directory})
