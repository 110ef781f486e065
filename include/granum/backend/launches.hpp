// Every enabled back end's launches.
#pragma once

#include <granum/backend/body.hpp>
#include <granum/backend/host/for.hpp>
#include <granum/backend/host/reduce.hpp>
#include <granum/backend/host/scan.hpp>
#include <granum/backend/spaces.hpp>
#if defined(KOKKOS_ENABLE_CUDA)
#include <granum/backend/cuda/team.hpp>
#endif
#if defined(GRANUM_COMPILING_CUDA)
#include <granum/backend/cuda/for.hpp>
#include <granum/backend/cuda/reduce.hpp>
#include <granum/backend/cuda/scan.hpp>
#endif
#if defined(GRANUM_ENABLE_EMULATOR)
#include <granum/backend/emulator/for.hpp>
#include <granum/backend/emulator/reduce.hpp>
#include <granum/backend/emulator/scan.hpp>
#endif
