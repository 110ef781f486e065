#include <granum/backend/device_limits.hpp>

#include <algorithm>

#include "messages.hpp"

namespace granum::detail {

void check_array_length(std::string_view label, std::size_t count, std::size_t element_size) {
  constexpr std::size_t most_array_bytes = 180 * sizeof(double);  // Clients test for this very limit.
  if (count * element_size > most_array_bytes)
    throw_with(text("Kokkos::parallel_reduce (label=\"", label, "\"): a value_count of ", count, " takes ",
                    count * element_size, " bytes of shared memory for each thread, and the limit on CUDA is ",
                    most_array_bytes,
                    ". Pass granum::large_reduction(policy) to accumulate in device memory instead."));
}

void check_device_team(std::string_view label, const League& league, int team_size, int most_threads,
                       std::size_t most_scratch) {
  const int lanes = std::max(league.vector_length, 1);
  if (team_size > most_threads / lanes)
    throw_with(cause_then_phrase(
        text(kernel_called(label), " asks for teams of ", team_size, " threads with vector length ", lanes,
             ", and the maximum is ", most_threads / lanes, ". Use Kokkos::AUTO or team_size_max()."),
        text("Kokkos::TeamPolicy: Requested Team Size is too large! (\"", label, "\": ", team_size, " x ", lanes,
             ')')));
  if (const std::size_t bytes = league.scratch_bytes(0, team_size); bytes > most_scratch)
    throw_with(cause_then_phrase(
        text(kernel_called(label), " asks for ", bytes, " bytes of scratch at level 0, and the maximum is ",
             most_scratch, ". Ask for less, or use level 1."),
        text("Kokkos::TeamPolicy: insufficient shared memory (\"", label, "\": ", bytes, " bytes)")));
}

}  // namespace granum::detail
