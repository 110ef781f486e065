#include "host_memory.hpp"

#include <granum/backend/host/spaces.hpp>
#include <granum/base/integers.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace granum::detail {

namespace {

constexpr std::size_t large_bytes = 256 << 10, huge_page = 2 << 20;

// The values of a host block's stamp.
enum Transfers : std::uint64_t { none, one, pinned, unpinnable };

void* aligned_bytes(std::size_t alignment, std::size_t bytes) {
  void* data = nullptr;
  return posix_memalign(&data, alignment, bytes) == 0 ? data : nullptr;
}

}  // namespace

std::size_t physical_memory_bytes() {
  return std::size_t(sysconf(_SC_PHYS_PAGES)) * std::size_t(sysconf(_SC_PAGESIZE));
}

HostMemory& host_memory() {
  static auto* const memory = new HostMemory;
  return *memory;
}

HostMemory::HostMemory() : CachedMemory(Kokkos::HostSpace::name(), host_side) {}

void* HostMemory::allocate(std::size_t bytes, Queue* queue, bool is_ordered) {
  if (bytes >= large_bytes && !under_address_sanitizer()) return CachedMemory::allocate(bytes, queue, is_ordered);
  // A size is a multiple of its elements' alignment.
  return aligned_bytes(std::clamp<std::size_t>(bytes & -bytes, 64, 256), bytes);
}

void HostMemory::deallocate(void* data) {
  if (!take_back(data)) std::free(data);
}

Queue& HostMemory::home_queue(const void* /*data*/) { return Kokkos::DefaultHostExecutionSpace::impl_default_queue(); }

Block HostMemory::obtain(std::size_t bytes, int /*device*/) {
  // Equally aligned arrays would compete for the same cache sets, so each starts a little further in.
  const std::size_t skew = large_blocks_made_++ % 16 * 1280;
  const std::size_t page = bytes >= 2 * huge_page ? huge_page : std::size_t(sysconf(_SC_PAGESIZE));
  // Whole small pages, so that pinning this block touches no other.
  const std::size_t length = round_up(bytes + skew, std::size_t(sysconf(_SC_PAGESIZE)));
  void* const origin = aligned_bytes(page, length);
  if (origin == nullptr) return {};
  if (page == huge_page) madvise(origin, length, MADV_HUGEPAGE);  // Only advice: failure changes nothing.
  return {static_cast<char*>(origin) + skew, bytes, 0, origin, Transfers::none};
}

void HostMemory::give_back(const Block& block) {
  if (block.stamp == Transfers::pinned) {
    unpin_(block.data);
    pinned_bytes_ -= block.bytes;
  }
  std::free(block.origin);
}

bool HostMemory::note_transfer(const void* data, std::size_t bytes, const Pinning& pinning) {
  const auto* const first = static_cast<const char*>(data);
  const std::lock_guard lock(mutex_);
  auto entry = live_.upper_bound(first);
  if (entry == live_.begin()) return false;
  Block& block = (--entry)->second;
  if (first >= block.data + block.bytes) return false;

  const bool is_worthwhile = bytes >= block.bytes / 4;
  if (is_worthwhile && block.stamp == Transfers::none) {
    block.stamp = Transfers::one;
  } else if (is_worthwhile && block.stamp == Transfers::one &&
             pinned_bytes_ + block.bytes <= physical_memory_bytes() / 16) {
    unpin_ = pinning.unpin;
    block.stamp = pinning.pin(block.data, block.bytes) ? Transfers::pinned : Transfers::unpinnable;
    if (block.stamp == Transfers::pinned) pinned_bytes_ += block.bytes;
  }
  return block.stamp == Transfers::pinned;
}

}  // namespace granum::detail

granum::detail::Memory& Kokkos::HostSpace::impl_memory() { return granum::detail::host_memory(); }
