// What the profiler counts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace granum::detail {

// Rows by a category, such as a space, and a label. Programs put step numbers in labels, so the rows are limited.
template <class Figures>
class Table {
 public:
  using Key = std::pair<std::string, std::string>;
  using Row = std::pair<const Key, Figures>;
  static constexpr std::size_t most_rows = 4096, longest_label = 1024;
  static constexpr std::string_view overflow_label = "(further labels)";

  // The row stays where it is.
  Row& row(std::string_view category, std::string_view label) {
    Key key(category, label.substr(0, longest_label));
    if (rows_.size() >= most_rows && !rows_.contains(key)) key.second = overflow_label;
    return *rows_.try_emplace(std::move(key)).first;
  }

  const std::map<Key, Figures>& rows() const { return rows_; }

 private:
  std::map<Key, Figures> rows_;
};

struct Timed {
  double seconds = 0;
  double queued_seconds = 0;  // of a region: the kernels and copies that it queued, whenever they ran
  std::uint64_t calls = 0, bytes = 0;
  bool is_on_device = false;  // of a kernel
  bool is_to_host = false;    // of a copy
};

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

using TimedRow = Table<Timed>::Row;

struct Figures {
  Table<Timed> kernels, regions, copies, fences;
  Table<Usage> spaces, allocations;
};

// The table that finalize prints, for a run of that length.
std::string report_text(const Figures& figures, double seconds);

}  // namespace granum::detail
