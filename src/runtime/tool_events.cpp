#include "tool_events.hpp"

namespace granum::detail {

bool tools_listening = false;

void start_tools(const Kokkos::InitializationSettings&) {}
void stop_tools() {}
std::uint64_t announce_kernel_begin(Pattern, std::string_view, Queue&) { return 0; }
void announce_kernel_end(Pattern, std::uint64_t) {}
std::uint64_t announce_fence_begin(std::string_view, const Queue*) { return 0; }
void announce_fence_end(std::uint64_t) {}
void announce_allocation(const Memory&, std::string_view, const void*, std::size_t) {}
void announce_deallocation(const Memory&, std::string_view, const void*, std::size_t) {}
void announce_copy_begin(const CopySide&, const CopySide&, std::size_t) {}
void announce_copy_end() {}

}  // namespace granum::detail
