#pragma once

#include <Kokkos_Macros.hpp>
#include <cstddef>
#include <cstdint>
#include <granum/backend/defaults.hpp>
#include <granum/base/abort.hpp>
#include <granum/base/forward.hpp>
#include <granum/compat/errors.hpp>
#include <granum/runtime/lifetime.hpp>
#include <type_traits>
#include <utility>
