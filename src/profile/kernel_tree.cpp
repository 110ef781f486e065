// The report's first section: each kernel under the region that launched it.
#include <set>

#include "../runtime/messages.hpp"
#include "report.hpp"

namespace granum::detail {

namespace {

class KernelTree {
 public:
  explicit KernelTree(const Figures& figures) : run_seconds_(figures.seconds) {
    add(figures.kernels, false);
    add(figures.regions, true);
    for (auto& [region, members] : members_)
      std::ranges::stable_sort(members, std::greater<>(), [](const Member& member) {
        return std::max(member.row->second.seconds, member.row->second.queued_seconds);
      });
  }

  std::string section() const {
    if (members_.empty()) return "";
    Cells headings{"Time", "Share", "Calls", "Mean", "Iterations", "Each"};
    if (has_threads_) headings.emplace_back("Imbalance");
    if (has_gpu_) headings.insert(headings.end(), {"Registers", "Spills", "Occupancy"});
    return '\n' + line_of(headings, "REGIONS AND KERNELS") + lines_under(nullptr, "");
  }

 private:
  struct Member {
    const TimedRow* row;
    bool is_region;
  };

  void add(const Table<Timed>& table, bool are_regions) {
    std::size_t room = most_report_rows;
    for (const TimedRow* row : by_time(table)) {
      members_[row->first.region].push_back({row, are_regions});
      const bool is_noise = row->first.label.starts_with("Kokkos::") && row->second.seconds < 1e-3 * run_seconds_;
      if (is_noise || room == 0) continue;
      --room;
      has_threads_ |= row->second.busiest_seconds > 0;
      has_gpu_ |= row->second.gpu.registers > 0;
      for (const TimedRow* shown = row; shown != nullptr; shown = shown->first.region) shown_.insert(shown);
    }
  }

  // A figure that does not apply leaves its cell blank.
  Cells cells_of(const Timed& timed) const {
    const auto calls = double(timed.calls);
    const auto when = [](bool applies, const std::string& cell) { return applies ? cell : ""; };
    const bool is_counted = timed.iterations > 0, is_on_gpu = timed.gpu.registers > 0;
    Cells cells{seconds_text(timed.seconds / calls), when(is_counted, text(timed.iterations / timed.calls)),
                is_counted ? seconds_text(timed.seconds / double(timed.iterations)) : ""};
    if (has_threads_)
      cells.push_back(timed.busiest_seconds > 0 ? share_text(timed.idle_seconds, timed.busiest_seconds) : "");
    if (has_gpu_)
      cells.insert(cells.end(),
                   {when(is_on_gpu, text(timed.gpu.registers)), when(is_on_gpu, text(timed.gpu.local_bytes, " B")),
                    when(is_on_gpu, share_text(timed.gpu.occupancy, 1))});
    return timed_cells(timed, run_seconds_, cells);
  }

  // NOLINTNEXTLINE(misc-no-recursion): regions are followed only so deep.
  std::string lines_under(const TimedRow* region, const std::string& indent) const {
    const auto members = members_.find(region);
    if (members == members_.end()) return "";
    std::string lines;
    Timed folded;
    int folded_rows = 0;
    for (const auto& [row, is_region] : members->second) {
      const Timed& timed = row->second;
      if (!shown_.contains(row)) {
        folded.seconds += timed.seconds;
        folded.calls += timed.calls;
        ++folded_rows;
      } else if (is_region) {
        lines += line_of(cells_of(timed),
                         text(indent, named(row->first), "  (its work: ", seconds_text(timed.queued_seconds), ')'));
        lines += lines_under(row, indent + "  ");
      } else {
        lines += line_of(cells_of(timed), indent + named(row->first));
      }
    }
    return folded_rows == 0 ? lines : lines + line_of(cells_of(folded), text(indent, '(', folded_rows, " smaller)"));
  }

  double run_seconds_;
  std::map<const TimedRow*, std::vector<Member>> members_;
  std::set<const TimedRow*> shown_;
  bool has_threads_ = false, has_gpu_ = false;
};

}  // namespace

std::string kernel_tree_text(const Figures& figures) { return KernelTree(figures).section(); }

}  // namespace granum::detail
