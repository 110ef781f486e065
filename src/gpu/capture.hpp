// Living beside stream captures, the program's own included.
#pragma once

#include "../vendor/runtime.hpp"

namespace granum::detail {

// For a scope, lets this thread allocate and free while a capture is under way. No graph depends on those calls.
class BesideCaptures {
 public:
  BesideCaptures() { gpu::exchange_capture_mode(mode_); }
  BesideCaptures(const BesideCaptures&) = delete;
  BesideCaptures& operator=(const BesideCaptures&) = delete;
  ~BesideCaptures() { gpu::exchange_capture_mode(mode_); }

 private:
  int mode_ = gpu::relaxed_capture_mode;
};

// A stream of the current device that nobody captures, and that is ordered with no other.
struct SideStream {
  SideStream() = default;
  SideStream(const SideStream&) = delete;
  SideStream& operator=(const SideStream&) = delete;
  ~SideStream() { gpu::destroy_stream(stream); }

  void wait() const { gpu::check(gpu::wait_for_stream(stream), "waiting for a stream"); }

  gpu::Stream const stream = gpu::new_stream(false);
};

// Keeps a block, even once it is freed, for as long as the graph that `stream` is capturing can run.
void lend_to_graph(Memory& memory, void* block, gpu::Stream stream);
// True if a graph still has the block, whose freeing is then put off.
bool postpone_if_lent(void* block);
// Frees the postponed blocks that no graph has any more, or all of them.
void free_returned_blocks(bool all = false);

}  // namespace granum::detail
