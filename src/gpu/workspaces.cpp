#include "workspaces.hpp"

#include <algorithm>

#include "capture.hpp"
#include "recording.hpp"

namespace granum::detail {

// A graph goes on using the block after the workspace has grown or its instance has gone.
char* KernelWorkspaces::reserve(Workspace& workspace, std::size_t bytes, std::string_view label) {
  char* const block = workspace.reserve(bytes, queue_, label);
  if (bytes > 0 && is_launch_captured(queue_)) lend_to_graph(memory_, block, queue_.stream);
  return block;
}

unsigned* KernelWorkspaces::block_counter() {
  char* const counter = reserve(counter_, sizeof(unsigned), "Kokkos::gpu::block_counter");
  if (!is_counter_zero_) {
    gpu::fill(counter, 0, sizeof(unsigned), queue_.stream);
    is_counter_zero_ = !is_launch_captured(queue_);  // A captured fill has not happened yet.
  }
  return reinterpret_cast<unsigned*>(counter);
}

// Generous at first, so that ordinary reductions and scans never grow it.
char* KernelWorkspaces::partials(std::size_t bytes) {
  return reserve(partials_, std::max<std::size_t>(bytes, 256 << 10), "Kokkos::gpu::partials");
}

char* KernelWorkspaces::accumulators(std::size_t bytes) {
  return reserve(accumulators_, bytes, "Kokkos::gpu::accumulators");
}

char* KernelWorkspaces::team_scratch(std::size_t bytes) { return reserve(scratch_, bytes, "Kokkos::team_scratch"); }

const void* KernelWorkspaces::copy_of_functor(const void* functor, std::size_t bytes) {
  // A captured kernel gets a block of its own, which stays lent to the graph.
  const bool is_captured = is_launch_captured(queue_);
  if (is_captured) functor_.clear();
  char* const copy = functor_.reserve(bytes, queue_, "Kokkos::gpu::functor");
  queue_.upload(copy, functor, bytes);
  if (is_captured) functor_.clear();
  return copy;
}

void KernelWorkspaces::clear() {
  for (Workspace* workspace : {&counter_, &partials_, &accumulators_, &scratch_, &functor_}) workspace->clear();
  is_counter_zero_ = false;
}

}  // namespace granum::detail
