// A memory space that keeps freed blocks for reuse, since getting them from the system or the driver is slow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "backend.hpp"

namespace granum::detail {

struct Block {
  char* data = nullptr;
  std::size_t bytes = 0;
  int device = 0;
  void* origin = nullptr;   // what to hand back to the system
  std::uint64_t stamp = 0;  // for the memory space's own use
};

class CachedMemory : public Memory {
 public:
  CachedMemory(const char* space_name, unsigned sides);

  void* allocate(std::size_t bytes, Queue* queue, bool is_ordered) override;
  void deallocate(void* data) override;

  // The most that freed blocks may add up to: the user's setting, or else `usual`. Zero under AddressSanitizer.
  void set_limit(const Kokkos::InitializationSettings& settings, std::size_t usual);
  std::size_t cached_bytes();
  static void empty_all_caches();

 protected:
  // A block without data on failure.
  virtual Block obtain(std::size_t bytes, int device) = 0;
  virtual void give_back(const Block& block) = 0;
  virtual int device_for(const Queue* /*queue*/) const { return 0; }
  // Called as a block is freed, and then before it is reused; false if work on it cannot be ruled out or waited for.
  virtual void mark_freed(Block& /*block*/) {}
  virtual bool make_ready(const Block& /*block*/, Queue* /*queue*/, bool /*is_ordered*/) { return true; }

  // False, doing nothing, unless `data` came from `allocate`.
  bool take_back(void* data);

  std::mutex mutex_;
  std::map<const char*, Block> live_;

 private:
  std::optional<Block> take_cached(std::size_t bytes, int device);
  void keep(const Block& block);
  void shrink_to(std::size_t bytes);

  std::vector<Block> freed_;  // oldest first
  std::size_t freed_bytes_ = 0, limit_ = 0;
};

bool under_address_sanitizer();

}  // namespace granum::detail
