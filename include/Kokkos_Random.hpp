#pragma once

#include <Kokkos_Core.hpp>
#include <granum/random/fill.hpp>
#include <granum/random/pool.hpp>
