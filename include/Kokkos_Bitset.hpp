#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/bitset.hpp>
