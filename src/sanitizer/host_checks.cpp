// Whether the host may touch an address: the device's memory never, and memory that queued work uses not yet.
#include <granum/base/integers.hpp>

#include <algorithm>

#include "../runtime/messages.hpp"
#include "checks.hpp"
#include "mirrors.hpp"

namespace granum::detail::sanitizer {

namespace {

void check_not_being_copied_to(const Region* region, const Access& access) {
  const Exclusive exclusive;
  const Operation* const copy = pending_copy_into(access);
  if (copy == nullptr) return;
  Access part = access;
  part.first = std::max(access.first, copy->host_target.first);
  report_missing_wait(part, region, *copy, {copy->first, nullptr, AccessKind::write});
}

void check_not_in_use(Region& region, const Access& access) {
  const Stamp last_clash = std::max(region.last_written.load(std::memory_order_relaxed),
                                    stores(access.kind) ? region.last_read.load(std::memory_order_relaxed) : 0);
  if (last_clash < oldest_pending.load(std::memory_order_relaxed)) return;

  const Exclusive exclusive;
  const auto [first, last] = region.cells_of(access);
  for (const Cell* cell = first; cell != last; ++cell) {
    for (const Mark earlier : {cell->write, cell->use}) {
      const Operation* const pending = pending_at(earlier.stamp());
      if (pending == nullptr || (!stores(earlier.kind()) && !stores(access.kind))) continue;
      // Polling for a kernel's flag is a wait.
      if (is_atomic(access.kind)) return note_wait(pending->instance, stores(earlier.kind()) ? earlier.stamp() : 0);
      Access part = access;
      part.first = region.address_of(*cell);
      return report_missing_wait(part, &region, *pending, earlier);
    }
  }
}

// The host's stores are not recorded, so only the poison of whole elements and eight-byte words is evidence. The C
// library's calls and Kokkos's copies only move what they read.
void check_written(const Region& region, const Access& access) {
  if (access.kind != AccessKind::read || access.call != nullptr || !region.is_poison(access)) return;
  const std::size_t size = region.shape.element_size, element = (access.first - region.span.first) / size * size;
  const std::size_t first = element / 8 * 8, last = round_up<std::size_t>(element + size, 8);
  if (!region.is_poison({region.span.first + first, last - first}) || running_kernel_label() == view_copy_label) return;

  const Exclusive exclusive;
  if (!is_first_sighting(Bug::uninitialised, region.label, running_kernel_label(), access.site)) return;
  raise({Bug::uninitialised,
         text(actor_name(), " reads ", region.name_of(access.first), ", which was never written"),
         {region.label, std::string(running_kernel_label())},
         {witness_of(access)},
         "fill all of it, or all of the View that it is copied from, or allocate that without WithoutInitializing."});
}

}  // namespace

void check_on_host(Region* region, const Access& access) {
  if (has_pending_host_targets.load(std::memory_order_relaxed)) check_not_being_copied_to(region, access);
  if (region == nullptr || !is_within_allocation(*region, access)) return;
  if (region->sides == host_side) {
    if (region->mirror_state.load(std::memory_order_relaxed) != MirrorState::no_mirror) check_written(*region, access);
    return note_mirror_access(*region, access);
  }

  if (region->sides == device_side) {
    const Exclusive exclusive;
    if (is_first_sighting(Bug::wrong_side, region->label, running_kernel_label(), access.site))
      report_wrong_side(region, access, region->name_of(access.first) + ", which is device memory");
  }
  // For device memory too, since a program with GPU-aware MPI suppresses the report above.
  check_not_in_use(*region, access);
  if (region->sides == both_sides) check_written(*region, access);
}

}  // namespace granum::detail::sanitizer
