#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/vector.hpp>
