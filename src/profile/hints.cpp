#include "hints.hpp"

#include <granum/runtime/allocation.hpp>

#include "../runtime/messages.hpp"
#include "report.hpp"

namespace granum::detail {

namespace {

// Typical costs, which a run's own events cannot show. A stalled GPU idles while the host learns that it is done and
// launches more.
constexpr double stall_seconds = 6e-6, graph_node_seconds = 1e-6, host_allocation_seconds = 0.2e-6;
constexpr double brief_kernel_seconds = 10e-6, notable_imbalance = 0.2;

// What one row adds to a hint.
struct Waste {
  std::uint64_t times = 0;
  double seconds = 0;
};

// The library's own labels, and those past the table's end, name nothing that a user could change.
bool is_users(const RowKey& key) {
  return !key.label.starts_with("Kokkos::") && key.label != Table<Timed>::overflow_label;
}

Waste mergeable_copies(const TimedRow& row) { return {row.second.small_copies, row.second.overhead_seconds}; }

Waste stalled_calls(const TimedRow& row) { return {row.second.stalls, double(row.second.stalls) * stall_seconds}; }

// The fence after a View's initialisation is counted with its allocation.
Waste stalling_fences(const TimedRow& row) {
  return row.first.label.starts_with(initialization_fence) ? Waste{} : stalled_calls(row);
}

Waste fetches(const TimedRow& row) {
  const Timed& timed = row.second;
  const bool is_costly = timed.calls >= (timed.bytes >= 1024 * timed.calls ? 10U : 100U);
  return timed.is_to_host && is_costly ? Waste{timed.calls, timed.seconds} : Waste{};
}

Waste brief_launches(const TimedRow& row) {
  const Timed& timed = row.second;
  const auto calls = double(timed.calls);
  const bool is_brief = timed.is_on_device && timed.stalls == 0 && timed.seconds < brief_kernel_seconds * calls;
  return is_brief && is_users(row.first) ? Waste{timed.calls, timed.seconds - graph_node_seconds * calls} : Waste{};
}

// Threads start microseconds apart, which no schedule cures.
Waste idle_threads(const TimedRow& row) {
  const Timed& timed = row.second;
  const bool is_uneven = timed.idle_seconds > notable_imbalance * timed.busiest_seconds &&
                         timed.idle_seconds > 100e-6 * double(timed.calls);
  return is_uneven && is_users(row.first) ? Waste{timed.calls, timed.idle_seconds} : Waste{};
}

struct HintRule {
  const char* kind;
  Table<Timed> Figures::*table;
  Waste (*waste)(const TimedRow&);
  std::uint64_t least_times;  // in one region
  const char *finding, *cure;
};

constexpr HintRule hint_rules[] = {
    {"small_copies", &Figures::copies, mergeable_copies, 100, "small copies, one after another",
     "Each costs more to start than to do. Move a halo's faces in one kernel, or pack them into one buffer."},
    {"blocking_reductions", &Figures::kernels, stalled_calls, 100, "reductions or scans waited for their results",
     "Reduce into a View on the device, read that in the next kernel, and fetch it only every few iterations."},
    {"frequent_fences", &Figures::fences, stalling_fences, 100, "fences let the device run dry",
     "Work on one instance runs in order, so fence only before the host or another instance needs a result."},
    {"copies_to_host", &Figures::copies, fetches, 10, "copies to the host",
     "Copy less often, or do that work in a kernel."},
    {"brief_kernels", &Figures::kernels, brief_launches, 1000, "kernels took little longer than their launch",
     "Fuse neighbours, or use a Graph."},
    {"imbalance", &Figures::kernels, idle_threads, 1, "launches kept threads waiting for the slowest",
     "Use Schedule<Dynamic>. If the iterations are alike, give each thread a core: OMP_PROC_BIND=spread."},
};

// One hint for each region, as its rows are mostly cured together.
void apply_rule(const HintRule& rule, const Figures& figures, std::vector<Hint>& hints) {
  constexpr std::size_t most_named = 3;
  std::map<const TimedRow*, std::vector<const TimedRow*>> by_region;
  for (const TimedRow* row :
       (figures.*rule.table).ranked([&](const TimedRow& each) { return rule.waste(each).seconds; }))
    by_region[row->first.region].push_back(row);

  for (const auto& [region, rows] : by_region) {
    Waste total;
    std::string labels;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      total.times += rule.waste(*rows[i]).times;
      total.seconds += rule.waste(*rows[i]).seconds;
      if (i < most_named) labels += (i == 0 ? "" : ", ") + label_text(rows[i]->first.label);
    }
    if (total.times < rule.least_times) continue;
    if (rows.size() > most_named) labels += text(" and ", rows.size() - most_named, " more");
    const std::string where = region != nullptr ? ", in " + label_text(region_path(*region)) : "";
    hints.push_back({rule.kind, total.seconds, text(total.times, ' ', rule.finding, where, ": ", labels), rule.cure});
  }
}

void find_renewed_views(const Figures& figures, std::vector<Hint>& hints) {
  constexpr std::string_view opening = "Kokkos::View::initialization [";
  std::map<std::string, double> initializing;
  for (const auto& [key, timed] : figures.kernels.rows())
    if (key.label.starts_with(opening))
      initializing[key.label.substr(opening.size(), key.label.rfind(']') - opening.size())] += timed.seconds;

  for (const auto& [key, usage] : figures.allocations.rows()) {
    if (!is_users(key) || usage.allocations < 10 * usage.most_alive) continue;
    const double each = is_host_memory(key.category) ? host_allocation_seconds : stall_seconds;
    hints.push_back({"repeated_allocation", initializing[key.label] + each * double(usage.allocations),
                     text(named(key), " was allocated ", usage.allocations, " times"),
                     "Allocate it once, outside the loop."});
  }
}

}  // namespace

std::vector<Hint> hints_for(const Figures& figures) {
  std::vector<Hint> hints;
  for (const HintRule& rule : hint_rules) apply_rule(rule, figures, hints);
  find_renewed_views(figures, hints);
  std::ranges::stable_sort(hints, std::greater<>(), &Hint::saved_seconds);
  return hints;
}

}  // namespace granum::detail
