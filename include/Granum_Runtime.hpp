// The whole compiled library, for a build without CMake: exactly one source file of a program includes this.
// Every file of src/ is listed here, so no two of them may define the same private name.
#pragma once

#include <Kokkos_Macros.hpp>

// NOLINTBEGIN(bugprone-suspicious-include)
#include "../src/host/atomic_locks.cpp"
#include "../src/host/backend.cpp"
#include "../src/host/box_cursor.cpp"
#include "../src/host/copy.cpp"
#include "../src/host/engine.cpp"
#include "../src/host/host_memory.cpp"
#include "../src/host/radix_sort.cpp"
#include "../src/host/team.cpp"
#include "../src/profile/escape.cpp"
#include "../src/profile/instance_tracks.cpp"
#include "../src/profile/nvtx.cpp"
#include "../src/profile/profiler.cpp"
#include "../src/profile/report.cpp"
#include "../src/profile/trace.cpp"
#include "../src/runtime/allocation.cpp"
#include "../src/runtime/block_cache.cpp"
#include "../src/runtime/c_allocation.cpp"
#include "../src/runtime/containers.cpp"
#include "../src/runtime/copy.cpp"
#include "../src/runtime/copy_plan.cpp"
#include "../src/runtime/device_choice.cpp"
#include "../src/runtime/device_limits.cpp"
#include "../src/runtime/errors.cpp"
#include "../src/runtime/gpu_match.cpp"
#include "../src/runtime/graph.cpp"
#include "../src/runtime/kernel_scope.cpp"
#include "../src/runtime/league.cpp"
#include "../src/runtime/lifetime.cpp"
#include "../src/runtime/memory_pool.cpp"
#include "../src/runtime/messages.cpp"
#include "../src/runtime/options.cpp"
#include "../src/runtime/queue.cpp"
#include "../src/runtime/sort_errors.cpp"
#include "../src/runtime/tool_events.cpp"
#include "../src/runtime/tool_library.cpp"
#include "../src/runtime/unique_token.cpp"
#include "../src/runtime/work_graph.cpp"

#if defined(KOKKOS_ENABLE_CUDA)
#include "../src/cuda/backend.cpp"
#include "../src/cuda/copy_kernels.cpp"
#include "../src/cuda/engine.cpp"
#include "../src/cuda/gpu_locks.cpp"
#include "../src/cuda/graph.cpp"
#include "../src/cuda/memory.cpp"
#include "../src/cuda/plans.cpp"
#include "../src/cuda/probe_kernels.cpp"
#include "../src/cuda/radix_sort_kernels.cpp"
#include "../src/cuda/stopwatch.cpp"
#elif defined(GRANUM_ENABLE_EMULATOR)
#include "../src/emulator/backend.cpp"
#include "../src/emulator/fiber.cpp"
#include "../src/emulator/memory.cpp"
#include "../src/emulator/parties.cpp"
#include "../src/emulator/teams.cpp"
#endif
// NOLINTEND(bugprone-suspicious-include)
