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

HostMemory& host_memory() {
  static auto* const memory = new HostMemory;
  return *memory;
}

HostMemory::HostMemory() : CachedMemory(Kokkos::HostSpace::name(), host_side) {}

void HostMemory::start(const Kokkos::InitializationSettings& settings, int threads) {
  share_ = std::min(1.0, double(threads) / double(sysconf(_SC_NPROCESSORS_ONLN)));
  set_limit(settings, std::size_t(share_ * double(physical_memory_bytes()) / 8));
}

void* HostMemory::allocate(std::size_t bytes, Queue* /*queue*/, bool /*is_temporary*/) {
  if (bytes >= large_bytes && !under_address_sanitizer()) return hand_out({.bytes = bytes});
  // A size is a multiple of its elements' alignment.
  const std::size_t alignment = std::clamp<std::size_t>(bytes & -bytes, 64, 256);
  void* const data = aligned_bytes(alignment, bytes);
  return data == nullptr && empty_all_caches() ? aligned_bytes(alignment, bytes) : data;
}

void HostMemory::deallocate(void* data) {
  if (before_free != nullptr) before_free();
  if (!take_back(data)) std::free(data);
}

Queue& HostMemory::home_queue(const void* /*data*/) { return Kokkos::DefaultHostExecutionSpace::impl_default_queue(); }

Block HostMemory::obtain(std::size_t bytes, int /*device*/) {
  // Equally aligned arrays would compete for the same cache sets, so each starts a little further in.
  const std::size_t skew = large_blocks_made_++ % 16 * 1280;
  const auto page = std::size_t(sysconf(_SC_PAGESIZE));
  // Whole pages, so that pinning this block touches no other.
  const std::size_t length = round_up(bytes + skew, page);
  // One touch makes a huge page resident, which a program that uses its arrays sparsely may not have room for.
  const bool wants_huge_pages = bytes >= 2 * huge_page && fits_easily(bytes, 0);
  void* const origin = aligned_bytes(page, length);
  if (origin == nullptr) return {};
  // The system uses huge pages for the aligned part. Aligning all of it would cost address space.
  if (wants_huge_pages) madvise(origin, length, MADV_HUGEPAGE);
  return {static_cast<char*>(origin) + skew, bytes, 0, origin, Transfers::none};
}

void HostMemory::give_back(const Block& block) {
  if (block.stamp == Transfers::pinned) {
    unpin_(block.data);
    pinned_bytes_ -= block.bytes;
  }
  std::free(block.origin);
}

std::size_t HostMemory::measure_bytes_left(int /*device*/) {
  return std::min(std::size_t(share_ * double(shared_memory_left())), address_space_left());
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

#if !defined(GRANUM_ENABLE_SANITIZER)  // It has its own.
granum::detail::Memory& Kokkos::HostSpace::impl_memory() { return granum::detail::host_memory(); }
#endif
