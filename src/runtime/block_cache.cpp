#include "block_cache.hpp"

#include "messages.hpp"

// Defined if the program, not only this library, was built with AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_init();  // NOLINT(*-reserved-identifier, readability-identifier-naming)

namespace granum::detail {

namespace {

// Keeps the search short.
constexpr std::size_t most_cached_blocks = 512;

// Each memory space registers as the library starts, and none is ever destroyed.
std::vector<CachedMemory*>& all_caches() {
  static auto* const caches = new std::vector<CachedMemory*>;
  return *caches;
}

}  // namespace

bool under_address_sanitizer() { return __asan_init != nullptr; }

CachedMemory::CachedMemory(const char* space_name, unsigned sides) : Memory(space_name, sides) {
  all_caches().push_back(this);
}

void CachedMemory::set_limit(const Kokkos::InitializationSettings& settings, std::size_t usual) {
  if (settings.get_block_cache_mib() < 0)
    abort_with(text("Error: the setting block_cache_mib=", settings.get_block_cache_mib(),
                    " must not be negative. Raised by Kokkos::initialize()."));
  const std::size_t wanted = settings.has_block_cache_mib() ? std::size_t(settings.get_block_cache_mib()) << 20 : usual;
  limit_ = under_address_sanitizer() ? 0 : wanted;
}

void* CachedMemory::allocate(std::size_t bytes, Queue* queue, bool is_ordered) {
  const int device = device_for(queue);
  std::optional<Block> block = take_cached(bytes, device);
  if (block && !make_ready(*block, queue, is_ordered)) {
    keep(*block);
    block.reset();
  }
  if (!block) block = obtain(bytes, device);
  if (block->data == nullptr) {
    empty_all_caches();
    block = obtain(bytes, device);
    if (block->data == nullptr) return nullptr;
  }
  const std::lock_guard lock(mutex_);
  live_.emplace(block->data, *block);
  return block->data;
}

void CachedMemory::deallocate(void* data) {
  if (!take_back(data)) fail_foreign_block(*this, data);
}

bool CachedMemory::take_back(void* data) {
  std::unique_lock lock(mutex_);
  auto entry = live_.extract(static_cast<char*>(data));
  lock.unlock();
  if (entry.empty()) return false;
  mark_freed(entry.mapped());
  if (entry.mapped().bytes > limit_) {
    give_back(entry.mapped());
  } else {
    keep(entry.mapped());
    shrink_to(limit_);
  }
  return true;
}

// The closest fit that wastes at most an eighth, and of equals the oldest, which is likeliest to be idle.
std::optional<Block> CachedMemory::take_cached(std::size_t bytes, int device) {
  const std::size_t slack = bytes / 8 + 512;
  const std::lock_guard lock(mutex_);
  auto best = freed_.end();
  for (auto block = freed_.begin(); block != freed_.end(); ++block) {
    const bool fits = block->device == device && block->bytes >= bytes && block->bytes - bytes <= slack;
    if (fits && (best == freed_.end() || block->bytes < best->bytes)) best = block;
  }
  if (best == freed_.end()) return std::nullopt;
  const Block taken = *best;
  freed_.erase(best);
  freed_bytes_ -= taken.bytes;
  return taken;
}

void CachedMemory::keep(const Block& block) {
  const std::lock_guard lock(mutex_);
  freed_.push_back(block);
  freed_bytes_ += block.bytes;
}

void CachedMemory::shrink_to(std::size_t bytes) {
  std::unique_lock lock(mutex_);
  while (freed_bytes_ > bytes || freed_.size() > most_cached_blocks) {
    const Block oldest = freed_.front();
    freed_.erase(freed_.begin());
    freed_bytes_ -= oldest.bytes;
    lock.unlock();  // Giving back may wait for a device.
    give_back(oldest);
    lock.lock();
  }
}

std::size_t CachedMemory::cached_bytes() {
  const std::lock_guard lock(mutex_);
  return freed_bytes_;
}

void CachedMemory::empty_all_caches() {
  for (CachedMemory* cache : all_caches()) cache->shrink_to(0);
}

}  // namespace granum::detail
