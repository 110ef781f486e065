#include "schedule.hpp"

#include <algorithm>
#include <optional>

#include "../runtime/messages.hpp"

namespace granum::detail::sanitizer {

namespace {

// Who ran from each of these stamps on. Iterations of a box take a stamp each, so they need an entry only after a gap.
struct UnitEntry {
  Stamp stamp;
  std::uint64_t number;
};
struct ThreadEntry {
  Stamp stamp;
  int rank;
  std::optional<std::int64_t> index;  // in a nested loop
};

// Beyond this, a report names the thread alone.
constexpr std::size_t most_nested_entries = 1 << 20;

struct PassLog {
  enum { serial, box_points, teams } form = serial;
  BoxBounds box{};
  bool is_reversed = false;
  std::vector<UnitEntry> units;
  std::vector<ThreadEntry> threads;  // of the running phase

  template <class Entry>
  static const Entry& entry_at(const std::vector<Entry>& entries, Stamp stamp) {
    return *(std::ranges::upper_bound(entries, stamp, {}, &Entry::stamp) - 1);
  }

  std::uint64_t point_at(Stamp stamp) const {
    const UnitEntry& entry = entry_at(units, stamp);
    return entry.number + (stamp - entry.stamp);
  }

  std::string point_text(std::uint64_t point) const {
    std::int64_t index[max_box_rank]{};
    for (int d = 0; d < box.rank; point /= box.extent[d++])
      index[is_reversed ? box.rank - 1 - d : d] = std::int64_t(box.lower[d] + point % box.extent[d]);
    return box.rank == 1 ? text(index[0]) : tuple_text(index, box.rank);
  }
};

// Never destroyed: clients finalize from atexit handlers.
PassLog& pass_log() {
  static auto* const log = new PassLog;
  return *log;
}

}  // namespace

void Schedule::begin_operation(Operation& begun) {
  if (now >> (63 - Mark::stamp_shift) != 0)
    abort_with("Granum sanitizer: this run has more iterations than it can tell apart. Try a shorter one.");
  operation = &begun;
  begin_serial_part();
  begun.first = now;
}

void Schedule::end_operation() {
  operation->last = now;
  add_pending(std::move(*std::exchange(operation, nullptr)));
}

void Schedule::begin_serial_part() {
  pass_start = unit_start = ++now;
  horizon = std::min(pass_start, oldest_pending_except(operation->instance));
  thread = nullptr;
  team_size = vector_length = 1;
  pass_log().form = PassLog::serial;
  pass_log().units.clear();
}

void Schedule::begin_pass(const BoxBounds& box, bool is_reversed) {
  begin_serial_part();
  PassLog& log = pass_log();
  log.form = PassLog::box_points;
  log.box = box;
  log.is_reversed = is_reversed;
  log.units.push_back({now + 1, 0});
}

void Schedule::begin_pass(int threads, int lanes) {
  begin_serial_part();
  pass_log().form = PassLog::teams;
  team_size = threads;
  vector_length = lanes;
}

void Schedule::end_pass() { begin_serial_part(); }

void Schedule::begin_team(int league_rank) {
  unit_start = ++now;
  pass_log().units.push_back({now, std::uint64_t(league_rank)});
}

void Schedule::begin_phase() {
  phase_start = ++now;
  pass_log().threads.clear();
}

void Schedule::resume(TeamThread& resumed) {
  thread = &resumed;
  thread_start = ++now;
  for (TeamThread::Loop& loop : resumed.loops) loop.start = loop.iteration_start = now;
  pass_log().threads.push_back({now, resumed.rank, std::nullopt});
}

void Schedule::begin_nested_iteration(std::int64_t index) {
  thread->loops.back().iteration_start = ++now;
  std::vector<ThreadEntry>& entries = pass_log().threads;
  if (entries.size() < most_nested_entries) entries.push_back({now, thread->rank, index});
  else if (entries.back().index) entries.push_back({now, thread->rank, std::nullopt});
}

void Schedule::advance() {
  PassLog& log = pass_log();
  if (log.form == PassLog::box_points) log.units.push_back({now + 1, log.point_at(now)});
  ++now;
  if (thread == nullptr || !log.threads.back().index) return;
  // After a nested loop, the iteration around it goes on.
  std::optional<std::int64_t> index;
  for (const TeamThread::Loop& loop : thread->loops)
    if (loop.iteration_start > loop.start) index = PassLog::entry_at(log.threads, loop.iteration_start).index;
  log.threads.push_back({now, thread->rank, index});
}

bool Schedule::is_concurrent_near_or_far(Stamp stamp) const {
  if (stamp < pass_start) {
    const Unchecked unchecked;
    return pending_at(stamp, operation->instance) != nullptr;
  }
  if (thread == nullptr || stamp < phase_start) return false;
  return stamp < thread_start || loop_that_splits(stamp) != nullptr;
}

// Which iterations share a thread depends on the team's size and the back end. So they count as concurrent, unless the
// thread could have picked memory of its own for them.
const TeamThread::Loop* Schedule::loop_that_splits(Stamp stamp) const {
  for (const TeamThread::Loop& loop : thread->loops) {
    if (stamp < loop.start || stamp >= loop.iteration_start) continue;
    const bool is_shared_by_threads = loop.level != Level::Lanes && team_size > 1 && !thread->knows_itself;
    if (is_shared_by_threads || is_shared_by_lanes(loop)) return &loop;
  }
  return nullptr;
}

bool Schedule::is_repeated_by_lanes() const {
  if (vector_length == 1 || thread->lanes_differ) return false;
  for (const TeamThread::Loop& loop : thread->loops)
    if (is_shared_by_lanes(loop)) return false;
  return true;
}

std::string Schedule::name_of(Stamp stamp) const {
  const PassLog& log = pass_log();
  if (log.form == PassLog::serial) return "the reduction";
  if (log.form == PassLog::box_points) return "iteration " + log.point_text(log.point_at(stamp));

  std::string team = text("team ", PassLog::entry_at(log.units, stamp).number);
  if (stamp < phase_start) return team;
  const ThreadEntry& entry = PassLog::entry_at(log.threads, stamp);
  return text(entry.index ? text("nested iteration ", *entry.index, " on ") : "", "thread ", entry.rank, " of ", team);
}

}  // namespace granum::detail::sanitizer
