# Reads Granum's version, and the Kokkos version that it answers to, from the header that defines them.
file(READ ${CMAKE_CURRENT_LIST_DIR}/../include/granum/base/config.hpp config_text)
foreach(product GRANUM KOKKOS)
  string(REGEX MATCH "${product}_VERSION_MAJOR ([0-9]+)[^0-9]+([0-9]+)[^0-9]+([0-9]+)" found "${config_text}")
  set(version_of_${product} ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3})
endforeach()
set(Granum_OWN_VERSION ${version_of_GRANUM})
set(Kokkos_VERSION ${version_of_KOKKOS} CACHE INTERNAL "The Kokkos version that Granum answers to")
