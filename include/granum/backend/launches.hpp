// Every enabled back end's launches.
#pragma once

#include <granum/backend/body.hpp>
#include <granum/backend/host/for.hpp>
#include <granum/backend/host/reduce.hpp>
#include <granum/backend/host/scan.hpp>
#include <granum/backend/spaces.hpp>
#if defined(GRANUM_HAS_GPU)
#include <granum/backend/gpu/team.hpp>
#endif
#if defined(GRANUM_HAS_KERNELS)
#include <granum/backend/gpu/for.hpp>
#include <granum/backend/gpu/reduce.hpp>
#include <granum/backend/gpu/scan.hpp>
#endif
#if defined(GRANUM_ENABLE_EMULATOR)
#include <granum/backend/emulator/for.hpp>
#include <granum/backend/emulator/reduce.hpp>
#include <granum/backend/emulator/scan.hpp>
#endif
