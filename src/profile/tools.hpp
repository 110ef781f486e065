// The tools that are built in. They hear the same events as any other.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "../runtime/tool_events.hpp"

namespace granum::detail {

// Starts the profiler if the settings ask for it. Aborts if one of its files cannot be written.
void start_profiler(const Kokkos::InitializationSettings& settings);
// Ends the report with this text. Does nothing without the profiler.
void add_to_profile(const std::string& section);
void start_nvtx();

// The engines tell the profiler more than the events do, about the kernel that this thread is dispatching. They test
// this first.
extern bool profiler_listening;
void note_thread_seconds(std::span<const double> seconds);
void note_gpu_launch(const void* function, unsigned block_threads, std::size_t shared_bytes);

inline std::string copy_text(const std::string& to, const std::string& from) {
  return "deep_copy(" + (to.empty() ? "unlabelled" : to) + ", " + (from.empty() ? "unlabelled" : from) + ")";
}

}  // namespace granum::detail
