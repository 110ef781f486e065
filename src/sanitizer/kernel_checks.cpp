// Whether a kernel may touch an address at all, and whether anything has been stored there.
#include <algorithm>

#include "../runtime/messages.hpp"
#include "checks.hpp"
#include "handoffs.hpp"

namespace granum::detail::sanitizer {

namespace {

const char* action_of(const Access& access) { return stores(access.kind) ? " writes " : " reads "; }

// Any bug that is still held came first, and may be the cause.
bool is_new_bug(Bug bug, std::string_view label, Site site, Site other = nullptr) {
  if (!is_first_sighting(bug, label, running_kernel_label(), site, other)) return false;
  raise_held_reads();
  return true;
}

void check_host_memory(const Access& access) {
  const Unchecked unchecked;
  if (private_memory.holds(access) || !is_new_bug(Bug::wrong_side, "", access.site)) return;
  if (const char* const what = describe_host_memory(access.first))
    return report_wrong_side(nullptr, access, text("host memory: ", what));
  raise(
      {Bug::bounds,
       text(actor_name(), action_of(access), "address 0x", std::hex, access.first, ", which is in no allocation"),
       {std::string(running_kernel_label())},
       {witness_of(access)},
       "check how the pointer is computed. A null one may be an unallocated View, or scratch that was not requested."});
}

// The bytes must still be poison too, since code that is not instrumented may have stored to them. A struct counts as a
// whole, because copying one reads its padding and the members that it does not need.
bool is_unwritten(Region& region, const Access& access) {
  const auto [first, last] = region.cells_of(access);
  if (first->write || !region.is_poison(access)) return false;
  if (std::any_of(first, last, [](const Cell& cell) { return bool(cell.write); })) return false;

  // The host's stores are not recorded, and a single byte of theirs could be any.
  const std::size_t unit = std::max<std::size_t>(region.shape.element_size, region.sides == both_sides ? 4 : 1);
  const std::size_t offset = (access.first - region.span.first) / unit * unit;
  return region.is_poison({region.span.first + offset, unit});
}

void report_unwritten(const Region& region, const Access& access) {
  const Unchecked unchecked;
  if (!is_first_sighting(Bug::uninitialised, region.label, running_kernel_label(), access.site)) return;
  Report report{Bug::uninitialised,
                text(actor_name(), " reads ", region.name_of(access.first), ", which was never written"),
                {region.label, std::string(running_kernel_label())},
                {witness_of(access)},
                region.is_scratch
                    ? "scratch starts undefined for each team. Fill it, and then call team.team_barrier()."
                    : "fill all of it in an earlier kernel or copy, or allocate it without "
                      "WithoutInitializing."};
  if (schedule.thread != nullptr) return hold_unwritten_read(access.first, std::move(report));
  close_verdicts();
  raise(report);
}

// A View that a kernel holds may have lost its label, or never had one. Its memory has not.
std::string label_of_view(const Strided& view) {
  const Region* const region = region_at(as_address(view.data));
  return region != nullptr ? region->label : "**UNMANAGED**";
}

}  // namespace

void check_in_kernel(Region* region, const Access& access) {
  if (region == nullptr) return check_host_memory(access);
  if (!is_within_allocation(*region, access)) return;
  if (region->sides == host_side) {
    const Unchecked unchecked;
    if (is_new_bug(Bug::wrong_side, region->label, access.site))
      report_wrong_side(region, access, region->name_of(access.first) + ", which is host memory");
    return;
  }

  const Unchecked unchecked;
  if (is_atomic(access.kind)) note_atomic(access.first, access.kind);
  if (loads(access.kind) && !schedule.operation->only_moves_values && is_unwritten(*region, access))
    report_unwritten(*region, access);
  record_access(*region, access);
}

bool is_within_allocation(const Region& region, const Access& access) {
  if (!region.is_freed && region.holds(access)) return true;
  const Exclusive exclusive;
  const Bug bug = region.is_freed ? Bug::use_after_free : Bug::bounds;
  if (!is_new_bug(bug, region.label, access.site)) return false;

  Report report{bug,
                actor_name() + action_of(access),
                {region.label, std::string(running_kernel_label())},
                {witness_of(access)},
                ""};
  if (region.is_freed) {
    report.summary += region.name_of(access.first) + " after it was freed";
    report.witnesses.push_back({"it was freed", nullptr, region.freed_at});
    report.cure = "keep an owning View alive for as long as any pointer or unmanaged View uses its memory.";
  } else {
    const Address outside = region.span.contains(access.first) ? region.span.first + region.span.bytes : access.first;
    const bool has_extents = region.shape.rank > 0;
    report.summary += text(region.name_of(outside), ", outside its ", region.span.bytes, " bytes",
                           has_extents ? " and extents " + tuple_text(region.shape.extent, region.shape.rank) : "");
    report.cure = region.is_scratch ? "ask for more with set_scratch_size, or correct the offset."
                                    : "correct the pointer's offset, or the extents of the unmanaged View.";
  }
  raise(report);
  return false;
}

void report_wrong_side(const Region* region, const Access& access, const std::string& memory, std::string note) {
  const bool is_kernel = schedule.operation != nullptr;
  raise({Bug::wrong_side,
         text(actor_name(), access.kind == AccessKind::none ? " uses " : action_of(access), memory),
         {region != nullptr ? region->label : "", std::string(running_kernel_label())},
         {witness_of(access)},
         is_kernel ? "capture values by copy, with KOKKOS_LAMBDA or KOKKOS_CLASS_LAMBDA, and deep_copy arrays to a "
                     "device View."
                   : "deep_copy it to a mirror from create_mirror_view, and use that.",
         std::move(note)});
}

// The notes hold the phrases that clients' tests match.
void report_inaccessible(const Strided& view, const char* space, Site site) {
  const Exclusive exclusive;
  const std::string label = label_of_view(view);
  if (!is_new_bug(Bug::wrong_side, label, site)) return;
  report_wrong_side(region_at(as_address(view.data)), {{as_address(view.data), 0}, AccessKind::none, site},
                    text("the View \"", label, "\", which is ", schedule.operation ? "host" : "device", " memory"),
                    text("Kokkos::View ERROR: attempt to access inaccessible memory space (label=\"", label,
                         "\"): this code cannot reach ", space, " memory", in_which_kernel()));
}

void report_out_of_bounds(const Strided& view, const std::int64_t* indices, int count, Site site) {
  const Exclusive exclusive;
  const std::string label = label_of_view(view);
  if (!is_new_bug(Bug::bounds, label, site)) return;
  const std::string given = tuple_text(indices, count), extents = tuple_text(view.extent, view.rank);
  raise({Bug::bounds,
         text(actor_name(), " uses ", label, given, ", outside its extents ", extents),
         {label, std::string(running_kernel_label())},
         {{actor_name() + " uses it", site, current_trace()}},
         "correct the index or the loop's bounds, or allocate more. For a pointer to the end, use data() + size().",
         text("Kokkos::View ERROR: out of bounds access label=(\"", label, "\") with indices ", given, " but extents ",
              extents, in_which_kernel())});
}

}  // namespace granum::detail::sanitizer
