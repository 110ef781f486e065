#pragma once

#include <Kokkos_Core.hpp>
#include <granum/containers/error_reporter.hpp>
