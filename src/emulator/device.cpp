// The emulated device's limits and rules, which are the same with and without the sanitizer.
#include <granum/backend/emulator/engine.hpp>

#include <algorithm>

#include "../host/host_memory.hpp"
#include "../runtime/messages.hpp"
#include "../runtime/tool_events.hpp"
#include "emulator.hpp"

namespace granum::detail {

namespace {

constexpr std::size_t most_near_bytes = 227 << 10;

}  // namespace

TeamLimits emulator_team_limits(const League& league) {
  const int lanes = std::max(league.vector_length, 1);
  int largest = most_team_threads / lanes;
  while (largest > 0 && league.scratch_bytes(0, largest) > most_near_bytes) --largest;
  // Less than a GPU would choose, since every thread costs time here.
  return {largest, std::min(largest, std::max(32 / lanes, 4))};
}

TeamShape plan_teams(std::string_view label, const League& league) {
  const int size = league.team_size > 0 ? league.team_size : std::max(emulator_team_limits(league).recommended, 1);
  check_device_team(label, league, size, most_team_threads, most_near_bytes);
  const TeamShape shape{league.size,
                        size,
                        std::max(league.vector_length, 1),
                        {league.scratch_bytes(0, size), league.scratch_bytes(1, size)}};
  if (league.size > 0 && shape.scratch_bytes[1] > physical_memory_bytes() / emulator_workers)
    fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(shape.scratch_bytes[1]), "");
  return shape;
}

void refuse_inside_kernel(const char* action) {
  if (in_device_kernel())
    abort_with(text("granum::Emulator: the kernel \"", current_kernel->label, "\" tried to ", action,
                    ", which only the host can do"));
}

void await_kernels(Queue& queue) {
  const FenceEvent event(fence_for_result, &queue);
  queue.wait();
}

}  // namespace granum::detail
