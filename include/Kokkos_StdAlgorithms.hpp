#pragma once

#include <Kokkos_Core.hpp>
#include <granum/algorithms/standard.hpp>
