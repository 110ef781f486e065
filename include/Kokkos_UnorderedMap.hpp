#pragma once

#include <Kokkos_Core.hpp>
#include <granum/compat/unordered_map_print.hpp>
#include <granum/containers/bitset.hpp>
#include <granum/containers/unordered_map.hpp>
