#pragma once

#include <Kokkos_Core.hpp>
#include <granum/algorithms/nested_sort.hpp>
