#pragma once

#include <Kokkos_Core.hpp>
#include <granum/pattern/reproducible_sum.hpp>
