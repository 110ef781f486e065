#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/segmented_view.hpp>
