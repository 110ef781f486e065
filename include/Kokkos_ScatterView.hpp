#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/scatter_view.hpp>
