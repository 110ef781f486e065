// Standard headers that Granum does not need, but that existing programs use without including them. Define
// GRANUM_LEAN_HEADERS to do without, and compile faster.
#pragma once

#include <granum/base/config.hpp>

#if !defined(GRANUM_LEAN_HEADERS)
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

// clang's device pass reads the host code too, but leaves _OPENMP undefined.
#if defined(KOKKOS_ENABLE_OPENMP) && (defined(_OPENMP) || ((defined(__CUDA__) || defined(__HIP__)) && __has_include(<omp.h>)))
#include <omp.h>
#endif
#endif
