// What the emulator's source files share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "../runtime/backend.hpp"

namespace granum::detail {

// All bits set: NaN in every floating-point type, and -1 or the maximum in integers.
inline constexpr int poison = 0xff;

struct EmulatorSettings {
  int seed = 1, threads = 4;
};
inline EmulatorSettings emulator_settings;

// Aborts if a kernel is the caller.
void refuse_inside_kernel(const char* action);

// Runs `worker(p)` for every worker, on threads that know the current kernel and do not synchronise with each other.
void run_workers(const std::function<void(int)>& worker);
void stop_worker_threads();
void free_team_fibers();

// Tasks are numbered as they are queued. Those before the oldest unfinished one are all complete.
std::uint64_t next_task_number();
std::uint64_t oldest_unfinished_task();
void wait_for_emulator();

// Poisons the freed blocks that no task can use any longer, and releases the oldest, or `all`, of them.
void tend_freed_blocks(bool all = false);

}  // namespace granum::detail
