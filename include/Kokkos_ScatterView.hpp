#pragma once

#include <Kokkos_Core.hpp>
#include <granum/compat/scatter_defaults.hpp>
#include <granum/containers/scatter_view.hpp>
