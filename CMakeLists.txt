cmake_minimum_required(VERSION 3.25)

include(cmake/Versions.cmake)
project(Granum VERSION ${Granum_OWN_VERSION} LANGUAGES CXX
        DESCRIPTION "An independent implementation of the Kokkos programming model")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Options.cmake)
include(cmake/Architectures.cmake)
include(cmake/KokkosFunctions.cmake)
include(cmake/Libraries.cmake)
include(cmake/Install.cmake)

if(Kokkos_ENABLE_TESTS OR Kokkos_ENABLE_EXAMPLES)
  enable_testing()
endif()
if(Kokkos_ENABLE_EXAMPLES)
  add_subdirectory(examples)
endif()
if(Kokkos_ENABLE_TESTS)
  include(cmake/Testing.cmake)
  add_subdirectory(core/unit_test)
endif()
