#pragma once

#include <Kokkos_Core.hpp>
#include <granum/base/reproducible_math.hpp>
#include <granum/containers/reproducible_scatter_view.hpp>
#include <granum/pattern/reproducible_sum.hpp>
#include <granum/random/counter.hpp>
#include <granum/random/saved_state.hpp>
