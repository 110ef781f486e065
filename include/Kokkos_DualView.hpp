#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/dual_view.hpp>
