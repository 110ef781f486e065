// The containers' checks and messages.
#include <granum/backend/spaces.hpp>
#include <granum/containers/errors.hpp>
#include <granum/containers/sync_watch.hpp>
#include <granum/runtime/copy.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>
#include <functional>

#include "../runtime/messages.hpp"

namespace granum::detail {

namespace {

std::size_t hash_of_contents(const Strided& view) {
  if (view.data == nullptr || std::count(view.extent, view.extent + view.rank, 0) > 0) return 0;
  Kokkos::fence("Kokkos::DualView: fence before looking for unmarked changes");
  Strided packed{};
  const Counted<Allocation> owner = allocate_packed(view, Kokkos::HostSpace::impl_memory(), nullptr, packed);
  move_bytes(nullptr, packed, view);
  return std::hash<std::string_view>()(
      {static_cast<const char*>(packed.data), owner.get()->elements * packed.element_size});
}

}  // namespace

void SyncWatch::remember(const Strided& host, const Strided& device) {
  sides[0] = {host.data, host, hash_of_contents(host)};
  sides[1] = {device.data, device, hash_of_contents(device)};
}

void SyncWatch::check_before_sync(const char* operation, const Strided& target, const Strided& source) const {
  for (const Side& side : sides) {
    if (side.data != target.data || !std::ranges::equal(side.geometry.extent, target.extent) ||
        !std::ranges::equal(side.geometry.stride, target.stride))
      continue;
    const std::size_t now = hash_of_contents(target);
    if (now == side.contents || now == hash_of_contents(source)) return;
    const bool is_host = &side == sides;
    const char* const changed = is_host ? "host" : "device";
    const std::string name = name_of((is_host ? source : target).allocation);
    abort_with(cause_then_phrase(
        text(operation, " would overwrite changes to the ", changed, " side of the DualView \"", name,
             "\". Call modify_", changed, "() after changing it, or clear_sync_state() to discard the changes."),
        text("Kokkos::DualView::", operation, " ERROR: unmarked changes to the ", changed, " View of \"", name, '"')));
  }
}

void fail_modified_on_both_sides(const char* operation, std::string_view label) {
  abort_with(
      cause_then_phrase(text(operation, " marks one side of the DualView \"", label,
                             "\" while the other has changes. Sync it, or call clear_sync_state(), first."),
                        text("Kokkos::DualView::", operation,
                             " ERROR: Concurrent modification of host and device views in DualView \"", label, '"')));
}

void fail_container_size(const char* operation, std::string_view label, const char* quantity, Integer value,
                         const char* rule, Integer limit) {
  throw_with(text(operation, " (label=\"", label, "\"): ", quantity, " is ", value, ", but must ", rule, ' ', limit));
}

void check_offset_bounds(std::string_view label, std::size_t rank, const std::int64_t* begins, std::size_t begin_count,
                         const std::int64_t* ends, std::size_t end_count) {
  std::string faults;
  if (begin_count != rank) faults += text(" begins.size() (", begin_count, ") != Rank (", rank, ").");
  if (end_count != rank) faults += text(" ends.size() (", end_count, ") != Rank (", rank, ").");
  for (std::size_t r = 0; r < rank && begin_count == rank && end_count == rank; ++r) {
    std::int64_t extent = 0;
    const bool overflows = __builtin_sub_overflow(ends[r], begins[r], &extent);
    if (overflows || extent < 0)
      faults += text(" (ends[", r, "] (", ends[r], ") - begins[", r, "] (", begins[r], ")) ",
                     ends[r] < begins[r] ? "must be non-negative." : "overflows.");
  }
  if (faults.empty()) return;
  const std::string view = label.empty() ? "unmanaged OffsetView" : text("OffsetView \"", label, '"');
  abort_with(
      cause_then_phrase(text("The ", view, " of rank ", rank, " cannot run from ", tuple_text(begins, int(begin_count)),
                             " up to ", tuple_text(ends, int(end_count)), '.'),
                        text("Kokkos::Experimental::OffsetView ERROR: for ", view, ':', faults)));
}

}  // namespace granum::detail
