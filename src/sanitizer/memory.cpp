// The memory spaces under the sanitizer, HostSpace among them. A freed allocation keeps its addresses for a while, so
// that a stale pointer is known for what it is.
#include <granum/backend/emulator/spaces.hpp>

#include <algorithm>
#include <bit>
#include <deque>

#include "../host/host_memory.hpp"
#include "mirrors.hpp"
#include "operations.hpp"
#include "regions.hpp"

namespace granum::detail::sanitizer {

namespace {

// Only the first and last pages of each stay resident.
class Quarantine {
 public:
  void add(Region& region) {
    retire_region(region);
    regions_.push_back(&region);
    bytes_ += region.footprint.bytes;
    while (regions_.size() > most_regions || (bytes_ > most_bytes && regions_.size() > 1)) release_oldest();
  }

  void empty() {
    while (!regions_.empty()) release_oldest();
  }

 private:
  static constexpr std::size_t most_regions = 4096, most_bytes = 512 << 20;

  void release_oldest() {
    bytes_ -= regions_.front()->footprint.bytes;
    delete_region(regions_.front());
    regions_.pop_front();
  }

  std::deque<Region*> regions_;
  std::size_t bytes_ = 0;
};

// Never destroyed: clients finalize from atexit handlers.
Quarantine& quarantine() {
  static auto* const freed = new Quarantine;
  return *freed;
}

template <class Space>
class WatchedMemory final : public Memory {
 public:
  WatchedMemory() : Memory(Space::name(), Space::impl_reachable_from) {}

  static Memory& instance() {
    const Unchecked also_in_kernels;
    static auto* const memory = new WatchedMemory;
    return *memory;
  }

  void* allocate(std::size_t bytes, Queue* /*queue*/, bool /*is_temporary*/) override {
    if (bytes > physical_memory_bytes()) return nullptr;
    const Exclusive exclusive;
    Region* region = new_region(bytes, Side(reachable_from));
    if (region == nullptr) {
      quarantine().empty();
      region = new_region(bytes, Side(reachable_from));
    }
    return region != nullptr ? region->data() : nullptr;
  }

  void deallocate(void* data) override {
    const Exclusive exclusive;
    Region* const region = region_at(as_address(data));
    if (region == nullptr || region->data() != data || region->is_freed) fail_foreign_block(*this, data);
    forget_mirrors(*region);
    forget_copies_into(region->span);
    region->freed_at = current_trace();
    quarantine().add(*region);
  }

  Queue& home_queue(const void* /*data*/) override { return Space::execution_space::impl_default_queue(); }
};

}  // namespace

void name_allocation(const void* data, std::string_view label, const Strided* shape) {
  const Exclusive exclusive;
  Region* const region = region_at(as_address(data));
  if (region == nullptr) return;
  region->label = label;
  if (shape == nullptr) return;
  static_cast<Geometry&>(region->shape) = *shape;
  region->shape.rank = shape->rank;
  region->shape.element_size = shape->element_size;
  region->cell_shift = std::min(region->cell_shift, std::countr_zero(shape->element_size));
  // The one byte of an empty View only gives it an address.
  if (std::count(shape->extent, shape->extent + shape->rank, 0) > 0) region->span.bytes = 0;
}

}  // namespace granum::detail::sanitizer

namespace granum {

using detail::sanitizer::WatchedMemory;

detail::Memory& EmulatorSpace::impl_memory() { return WatchedMemory<EmulatorSpace>::instance(); }
detail::Memory& EmulatorSharedSpace::impl_memory() { return WatchedMemory<EmulatorSharedSpace>::instance(); }
detail::Memory& EmulatorHostPinnedSpace::impl_memory() { return WatchedMemory<EmulatorHostPinnedSpace>::instance(); }

}  // namespace granum

granum::detail::Memory& Kokkos::HostSpace::impl_memory() { return granum::WatchedMemory<HostSpace>::instance(); }
