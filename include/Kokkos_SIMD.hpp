#pragma once

#include <Kokkos_Core.hpp>
#include <granum/compat/simd_names.hpp>
#include <granum/simd/math.hpp>
#include <granum/simd/memory.hpp>
#include <granum/simd/reductions.hpp>
#include <granum/simd/where.hpp>
