#pragma once

#include <Kokkos_Core.hpp>
#include <granum/algorithms/bin_sort.hpp>
#include <granum/algorithms/nested_sort.hpp>
#include <granum/algorithms/sort.hpp>
