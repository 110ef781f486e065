#pragma once

#include <Kokkos_Core.hpp>
#include <granum/pattern/reproducible_sum.hpp>
#include <granum/random/counter.hpp>
