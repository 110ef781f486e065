#pragma once

#include <Kokkos_Core.hpp>
#include <granum/algorithms/standard/modifying.hpp>
#include <granum/algorithms/standard/numeric.hpp>
#include <granum/algorithms/standard/searching.hpp>
#include <granum/algorithms/standard/selecting.hpp>
