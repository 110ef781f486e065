#include "conflicts.hpp"

#include <cstring>
#include <optional>

#include "../runtime/messages.hpp"
#include "handoffs.hpp"

namespace granum::detail::sanitizer {

namespace {

using Kind = AccessKind;

struct Conflict {
  const Region* region;
  Address address;
  Mark earlier, later;
};

// A store that is harmless if it leaves the bytes as a concurrent one did.
struct RepeatedStore : Conflict {
  std::size_t bytes;
  std::uint64_t value_before;
};

struct OpenVerdicts {
  std::vector<RepeatedStore> stores;
  std::optional<Conflict> read;  // which is better told as a write if it is the first half of an update
  std::vector<std::pair<Address, Report>> unwritten_reads;
};

// Never destroyed: clients finalize from atexit handlers.
OpenVerdicts& open_verdicts() {
  static auto* const verdicts = new OpenVerdicts;
  return *verdicts;
}

std::uint64_t value_at(const Region& region, Address address, std::size_t bytes) {
  std::uint64_t value = 0;
  std::memcpy(&value, region.data() + (address - region.span.first), bytes);
  return value;
}

// Whether two concurrent accesses need an order between them.
bool clash(Kind a, Kind b, bool is_one_kernel) {
  if ((!stores(a) && !stores(b)) || (is_atomic(a) && is_atomic(b))) return false;
  const bool has_read = a == Kind::read || b == Kind::read, has_sum = a == Kind::atomic_sum || b == Kind::atomic_sum;
  const bool is_peek = has_read && (is_atomic(a) || is_atomic(b)) && !has_sum;
  return !(is_peek && is_one_kernel);
}

bool conflicts_with(Mark earlier, Kind kind) {
  return schedule.is_concurrent(earlier.stamp()) &&
         clash(earlier.kind(), kind, earlier.stamp() >= schedule.pass_start) && !was_handed_over(earlier.stamp());
}

const char* cure_for(const Conflict& race) {
  const Stamp earlier = race.earlier.stamp();
  const bool both_store = stores(race.earlier.kind()) && stores(race.later.kind());
  if (schedule.thread == nullptr || earlier < schedule.unit_start)
    return both_store ? "use Kokkos::atomic_add or another atomic, a ScatterView or a reduction, or give each its own "
                        "element."
                      : "write to a second View, or split the kernel in two. If any value will do, access it "
                        "atomically on both lines.";
  if (earlier >= schedule.thread_start)
    return "the iterations of a nested range run at once. Use a nested parallel_reduce or an atomic, or give each its "
           "own element.";
  return both_store ? "use Kokkos::single(Kokkos::PerTeam(team), ...), an atomic or a nested parallel_reduce, or put "
                      "team.team_barrier() between the two."
                    : "put team.team_barrier() between the two.";
}

void report_race(const Conflict& race) {
  const Operation& kernel = *schedule.operation;
  std::erase_if(open_verdicts().unwritten_reads, [&](const auto& held) { return held.first == race.address; });
  if (!is_first_sighting(Bug::race, race.region->label, kernel.label, race.later.site(), race.earlier.site())) return;

  const std::string first = schedule.name_of(race.earlier.stamp()), second = schedule.name_of(race.later.stamp());
  const TeamThread::Loop* const loop = schedule.thread ? schedule.loop_that_splits(race.earlier.stamp()) : nullptr;
  constexpr std::string_view iteration = "iteration ";
  const std::string both =
      first.starts_with(iteration)
          ? text("iterations ", first.substr(iteration.size()), " and ", second.substr(iteration.size()))
          : text(loop != nullptr && schedule.is_shared_by_lanes(*loop) ? "the vector lanes that run " : "", first,
                 " and ", second);
  const char* const action = !stores(race.earlier.kind()) ? "read and write"
                             : !stores(race.later.kind()) ? "write and read"
                                                          : "both write";
  raise({Bug::race,
         text(both, " of ", kernel.name(), ' ', action, ' ', race.region->name_of(race.address)),
         {race.region->label, kernel.label},
         {{text(first, ' ', verb_for(race.earlier.kind())), race.earlier.site(), kernel.launched_at},
          {text(second, ' ', verb_for(race.later.kind())), race.later.site(), kernel.launched_at}},
         cure_for(race)});
}

void report_missing_single(const Region& region, const Access& access) {
  const Operation& kernel = *schedule.operation;
  // An atomic sum is no race. It is applied once for each lane on a GPU, which a program that only tests it for zero
  // need not mind.
  const Bug bug = is_atomic(access.kind) ? Bug::repeated_atomic : Bug::race;
  if (!is_first_sighting(bug, region.label, kernel.label, access.site)) return;
  raise({bug,
         text("all ", schedule.vector_length, " vector lanes of ", actor_name(), " update ",
              region.name_of(access.first)),
         {region.label, kernel.label},
         {{text("each lane ", verb_for(access.kind)), access.site, current_trace()}},
         "every lane runs the code outside a vector range. Put the update in Kokkos::single(Kokkos::PerThread(team), "
         "...), or PerTeam."});
}

// The emulator runs a thread's lanes as one. Were they to repeat an update, each would apply it or race with the rest.
void check_lanes(const Region& region, const Cell& cell, const Access& access) {
  if (!schedule.is_repeated_by_lanes()) return;
  const bool was_just_read = cell.use.stamp() == schedule.now && cell.use.kind() == Kind::read;
  // The library's own counters hand each lane something of its own, as a lock does.
  if (access.kind == Kind::write ? was_just_read
                                 : access.kind == Kind::atomic_sum && !region.label.starts_with("Kokkos::"))
    report_missing_single(region, access);
  else if (is_atomic(access.kind)) schedule.thread->lanes_differ = true;
}

// Returns whether the access is a store that may only repeat a concurrent one, and whose verdict is now open.
bool judge(const Region& region, const Cell& cell, const Access& access, Mark mark) {
  // Having stored the same value itself, the running code no longer depends on the first to do so.
  const bool has_repeated = cell.use.kind() == Kind::repeated_write && !schedule.is_concurrent(cell.use.stamp());
  const bool with_write = conflicts_with(cell.write, access.kind) && !(has_repeated && !stores(access.kind));
  if (!with_write && !conflicts_with(cell.use, access.kind)) return false;

  const Unchecked unchecked;
  OpenVerdicts& open = open_verdicts();
  const Conflict conflict{&region, region.address_of(cell), with_write ? cell.write : cell.use, mark};
  if (conflict.earlier.stamp() < schedule.pass_start) {
    Access part = access;
    part.first = conflict.address;
    report_missing_wait(part, &region, *pending_at(conflict.earlier.stamp()), conflict.earlier);
  } else if (access.kind == Kind::write && conflict.earlier.kind() == Kind::write) {
    const std::size_t bytes = std::size_t{1} << region.cell_shift;
    open.stores.push_back({conflict, bytes, value_at(region, conflict.address, bytes)});
    return has_open_verdicts = true;
  } else if (access.kind != Kind::read) {
    report_race(conflict);
  } else if (!open.read) {
    open.read = conflict;
    has_open_verdicts = true;
  }
  return false;
}

void remember(Cell& cell, Mark mark) {
  if (mark.kind() == Kind::write) {
    cell = {mark, {}};
    return;
  }
  // An atomic must not hide this pass's plain store from the atomics of others.
  const bool keeps_write = cell.write.kind() == Kind::write && cell.write.stamp() >= schedule.pass_start;
  Mark& slot = stores(mark.kind()) && !keeps_write ? cell.write : cell.use;
  const bool vouches_for_write = slot.kind() == Kind::repeated_write && schedule.is_concurrent(cell.write.stamp());
  if (!schedule.is_concurrent(slot.stamp()) && !vouches_for_write) slot = mark;
}

// Judges the last store, and a read that this store completes.
void close_verdicts_before(const Access& store, Mark mark) {
  std::optional<Conflict>& read = open_verdicts().read;
  if (read && store.contains(read->address)) read->later = mark;
  give_open_verdicts();
}

}  // namespace

void record_access(Region& region, const Access& access) {
  const Mark mark(schedule.now, access.site, access.kind);
  if (has_open_verdicts && stores(access.kind)) close_verdicts_before(access, mark);
  if (loads(access.kind)) region.last_read.store(schedule.now, std::memory_order_relaxed);
  if (stores(access.kind)) region.last_written.store(schedule.now, std::memory_order_relaxed);

  const auto [first, last] = region.cells_of(access);
  if (schedule.thread != nullptr && stores(access.kind)) {
    const Unchecked unchecked;
    if (is_atomic(access.kind)) schedule.thread->knows_itself = true;
    check_lanes(region, *first, access);
  }
  for (Cell* cell = first; cell != last; ++cell) {
    const bool is_recent = std::max(cell->write.stamp(), cell->use.stamp()) >= schedule.horizon;
    if (is_recent && judge(region, *cell, access, mark)) cell->use = {schedule.now, access.site, Kind::repeated_write};
    else remember(*cell, mark);
  }
}

void give_open_verdicts() {
  const Unchecked unchecked;
  OpenVerdicts& open = open_verdicts();
  has_open_verdicts = false;
  if (open.read) report_race(*std::exchange(open.read, std::nullopt));
  for (const RepeatedStore& store : open.stores)
    if (value_at(*store.region, store.address, store.bytes) != store.value_before) report_race(store);
  open.stores.clear();
}

void hold_unwritten_read(Address address, Report report) {
  open_verdicts().unwritten_reads.emplace_back(address, std::move(report));
}

void raise_held_reads() {
  close_verdicts();
  for (const auto& [address, report] : std::exchange(open_verdicts().unwritten_reads, {})) raise(report);
}

std::string actor_name() {
  if (schedule.operation == nullptr)
    return current_kernel != nullptr ? text("the host's kernel \"", current_kernel->label, '"') : "the host";
  const Operation& running = *schedule.operation;
  return running.is_kernel ? text(schedule.name_of(schedule.now), " of ", running.name()) : running.name();
}

std::string_view running_kernel_label() { return current_kernel != nullptr ? current_kernel->label : ""; }

const char* verb_for(AccessKind kind) {
  if (kind == Kind::none) return "uses it";
  if (is_atomic(kind)) return stores(kind) ? "updates it atomically" : "reads it atomically";
  return stores(kind) ? "writes it" : "reads it";
}

Witness witness_of(const Access& access) {
  return {text(actor_name(), ' ', verb_for(access.kind), access.call != nullptr ? text(" in ", access.call) : ""),
          access.site, current_trace()};
}

void report_missing_wait(const Access& access, const Region* region, const Operation& pending, Mark earlier) {
  const std::string label = region != nullptr ? region->label : "";
  // A copy has no site of its own, so its launch tells it from the others.
  const Site other = earlier.site() != nullptr ? earlier.site() : digest_of(pending.launched_at);
  if (!is_first_sighting(Bug::missing_wait, label, text(running_kernel_label(), pending.label), access.site, other))
    return;
  const bool is_host = schedule.operation == nullptr;
  raise(
      {Bug::missing_wait,
       text(actor_name(), stores(access.kind) ? " writes " : " reads ",
            region != nullptr ? region->name_of(access.first) : "unmanaged host memory", " while ", pending.name(),
            is_host ? "" : " on another instance", " may still be ", stores(earlier.kind()) ? "writing" : "reading",
            " it"),
       {label, pending.label, std::string(running_kernel_label())},
       {{text(pending.name(), ' ', verb_for(earlier.kind())), earlier.site(), pending.launched_at}, witness_of(access)},
       is_host ? "call fence() on that instance, or Kokkos::fence(), before the host's access."
               : "call fence() on the first instance before launching the second, or put both on one instance."});
}

}  // namespace granum::detail::sanitizer
