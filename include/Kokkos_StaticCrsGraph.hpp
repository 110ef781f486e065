#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/static_crs_graph.hpp>
