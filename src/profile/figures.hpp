// What the profiler counts.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace granum::detail {

// What a kernel takes of a GPU.
struct GpuUse {
  int registers = 0;            // for each thread; zero if it never ran on one
  std::size_t local_bytes = 0;  // likewise: spilled registers, and arrays that are not in registers
  double occupancy = 0;         // the share of a multiprocessor's threads that it can keep resident

  // A label may cover several kernels, and then shows the worst of each figure.
  void include(const GpuUse& other) {
    occupancy = registers == 0 ? other.occupancy : std::min(occupancy, other.occupancy);
    registers = std::max(registers, other.registers);
    local_bytes = std::max(local_bytes, other.local_bytes);
  }
};

struct Timed {
  double seconds = 0;
  std::uint64_t calls = 0;
  // Of a region: the kernels and copies that it queued, whenever they ran.
  double queued_seconds = 0;
  // Of a kernel or a fence: the calls in which the host waited for a device to run dry.
  std::uint64_t stalls = 0;

  // Of a kernel. With several threads: the time of each call's busiest one, and how much less the average one worked.
  std::uint64_t iterations = 0;
  double busiest_seconds = 0, idle_seconds = 0;
  GpuUse gpu;
  bool is_on_device = false;

  // Of a copy. The overhead is that of the small ones which directly followed another.
  std::uint64_t bytes = 0, small_copies = 0;
  double overhead_seconds = 0;
  bool is_to_host = false;
};

struct RowKey;
using TimedRow = std::pair<const RowKey, Timed>;

struct RowKey {
  const TimedRow* region;  // null outside all regions
  std::string category;    // such as a space
  std::string label;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 16 sees the 0 that the compiler compares with
  auto operator<=>(const RowKey&) const = default;
};

// Programs put step numbers in labels, so the rows are limited.
template <class Figures>
class Table {
 public:
  using Row = std::pair<const RowKey, Figures>;
  static constexpr std::size_t most_rows = 4096, longest_label = 1024;
  static constexpr std::string_view overflow_label = "(further labels)";

  // The row stays where it is.
  Row& row(std::string_view category, std::string_view label, const TimedRow* region = nullptr) {
    RowKey key{region, std::string(category), std::string(label.substr(0, longest_label))};
    if (rows_.size() >= most_rows && !rows_.contains(key)) key = {nullptr, key.category, std::string(overflow_label)};
    return *rows_.try_emplace(std::move(key)).first;
  }

  const std::map<RowKey, Figures>& rows() const { return rows_; }

  // The heaviest first. Those that weigh nothing are left out.
  template <class Weight>
  std::vector<const Row*> ranked(Weight weight) const {
    std::vector<const Row*> heavy;
    for (const Row& each : rows_)
      if (weight(each) > 0) heavy.push_back(&each);
    std::ranges::stable_sort(heavy, std::greater<>(), [&](const Row* each) { return weight(*each); });
    return heavy;
  }

 private:
  std::map<RowKey, Figures> rows_;
};

inline std::vector<const TimedRow*> by_time(const Table<Timed>& table) {
  return table.ranked([](const TimedRow& row) { return row.second.calls > 0 ? 1 + row.second.seconds : 0; });
}

// Such as "outer / inner".
inline std::string region_path(const TimedRow& region) {
  std::string path = region.first.label;
  for (const TimedRow* outer = region.first.region; outer != nullptr; outer = outer->first.region)
    path.insert(0, outer->first.label + " / ");
  return path;
}

inline bool is_host_memory(std::string_view space) { return space == "Host" || space.ends_with("Pinned"); }

struct Usage {
  std::uint64_t bytes = 0, peak_bytes = 0, alive = 0, most_alive = 0, allocations = 0;

  void add(std::uint64_t size) {
    peak_bytes = std::max(peak_bytes, bytes += size);
    most_alive = std::max(most_alive, ++alive);
    ++allocations;
  }

  void remove(std::uint64_t size) {
    bytes -= size;
    --alive;
  }
};

struct Figures {
  double seconds = 0;  // of the whole run
  Table<Timed> kernels, regions, copies, fences;
  Table<Usage> spaces, allocations;
};

}  // namespace granum::detail
