#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/dynamic_view.hpp>
