#include "mirrors.hpp"

#include <map>
#include <vector>

#include "../runtime/messages.hpp"
#include "report.hpp"
#include "schedule.hpp"

namespace granum::detail::sanitizer {

namespace {

struct MirrorLink {
  const Region* source;  // null once it has been freed
  std::string source_label;
  bool is_lazy;
  Stamp source_last_read = 0;  // when it was freed
  Stamp changed_at = 0;
  Witness change{};
};

// Never destroyed: clients finalize from atexit handlers.
std::map<Region*, MirrorLink>& mirror_links() {
  static auto* const links = new std::map<Region*, MirrorLink>;
  return *links;
}

// The mirror that this thread's deep_copy is filling from the device. It may do so with the host's own stores.
__thread Region* mirror_being_filled = nullptr;

bool is_changed(const Region& region) { return region.mirror_state >= MirrorState::written; }

void warn_if_lost(const Region& mirror, const MirrorLink& link, bool is_overwritten) {
  const Stamp last_read = link.source != nullptr ? link.source->last_read.load() : link.source_last_read;
  const bool was_missed = last_read > link.changed_at;
  const bool was_useless = mirror.mirror_state == MirrorState::written && !is_overwritten && !link.is_lazy;
  if (!is_changed(mirror) || !(was_missed || was_useless) ||
      !is_first_sighting(Bug::mirror, mirror.label, "", link.change.site))
    return;
  raise({Bug::mirror,
         text("the mirror \"", mirror.label, "\" was written and never copied to \"", link.source_label, '"',
              was_missed ? ", which the device has since read" : ""),
         {mirror.label, link.source_label},
         {link.change},
         "call Kokkos::deep_copy(view, mirror) after writing it, or modify_host() and sync_device() on a DualView."});
}

}  // namespace

void note_mirror(const void* mirror, const void* source, bool is_lazy) {
  const Exclusive exclusive;
  Region *const on_host = region_at(as_address(mirror)), *const on_device = region_at(as_address(source));
  if (on_host == nullptr || on_device == nullptr || on_host->sides != host_side || on_device->sides == host_side ||
      on_device->is_freed)
    return;
  on_host->mirror_state = MirrorState::unchanged;
  on_device->has_mirror = true;
  mirror_links()[on_host] = {on_device, on_device->label, is_lazy};
}

void note_mirror_change(Region& mirror, const Access& access) {
  const Exclusive exclusive;
  MirrorLink& link = mirror_links().at(&mirror);
  link.changed_at = schedule.now;
  link.change = {"the host writes " + mirror.name_of(access.first), access.site, current_trace()};
  mirror.mirror_state = MirrorState::written;
}

void note_copy_begin(const void* to, const void* from) {
  const Exclusive exclusive;
  Region *const target = region_at(as_address(to)), *const source = region_at(as_address(from));
  if (source == nullptr) return;
  if (is_changed(*source)) source->mirror_state = MirrorState::unchanged;
  if (target == nullptr || target->mirror_state == MirrorState::no_mirror || source->sides == host_side) return;
  warn_if_lost(*target, mirror_links().at(target), true);
  mirror_being_filled = target;
}

void note_copy_end() {
  if (mirror_being_filled != nullptr)
    std::exchange(mirror_being_filled, nullptr)->mirror_state = MirrorState::unchanged;
}

void forget_mirrors(Region& freed) {
  if (freed.mirror_state != MirrorState::no_mirror) {
    warn_if_lost(freed, mirror_links().extract(&freed).mapped(), false);
    freed.mirror_state = MirrorState::no_mirror;
  }
  if (!freed.has_mirror) return;
  for (auto& [mirror, link] : mirror_links())
    if (link.source == &freed) link.source_last_read = std::exchange(link.source, nullptr)->last_read;
}

void forget_all_mirrors() {
  while (!mirror_links().empty()) forget_mirrors(*mirror_links().begin()->first);
}

}  // namespace granum::detail::sanitizer
