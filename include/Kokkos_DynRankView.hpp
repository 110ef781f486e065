#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/dyn_rank_view.hpp>
