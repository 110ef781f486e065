// HostSpace. Small requests go straight to malloc; large ones get huge pages and the block cache.
#pragma once

#include <atomic>
#include <cstddef>

#include "../runtime/block_cache.hpp"

namespace granum::detail {

// How a device back end page-locks host memory, so that it can copy at full speed.
struct Pinning {
  bool (*pin)(void* data, std::size_t bytes);
  void (*unpin)(void* data);
};

class HostMemory final : public CachedMemory {
 public:
  HostMemory();

  void* allocate(std::size_t bytes, Queue* queue, bool is_ordered) override;
  void deallocate(void* data) override;
  Queue& home_queue(const void* data) override;

  // Notes a transfer of these bytes to or from a device, and says whether they are page-locked. Pinning costs about as
  // much as one slow transfer, so a large block is pinned at its second. It stays so while it is in the cache.
  bool note_transfer(const void* data, std::size_t bytes, const Pinning& pinning);

 private:
  Block obtain(std::size_t bytes, int device) override;
  void give_back(const Block& block) override;

  std::atomic<std::size_t> large_blocks_made_{0}, pinned_bytes_{0};
  void (*unpin_)(void* data) = nullptr;
};

HostMemory& host_memory();
std::size_t physical_memory_bytes();

}  // namespace granum::detail
