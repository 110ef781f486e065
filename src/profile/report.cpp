// The table that the profiler prints. Labels come last on each line, so that no script upsets the columns.
#include <cstdio>
#include <functional>
#include <iomanip>
#include <vector>

#include "../runtime/messages.hpp"
#include "escape.hpp"
#include "figures.hpp"

namespace granum::detail {

namespace {

using Cells = std::vector<std::string>;

std::string seconds_text(double seconds) {
  const auto [scale, unit] = seconds >= 1      ? std::pair(1.0, " s")
                             : seconds >= 1e-3 ? std::pair(1e3, " ms")
                                               : std::pair(1e6, " us");
  return text(std::fixed, std::setprecision(2), seconds * scale, unit);
}

std::string share_text(double part, double whole) {
  return text(std::fixed, std::setprecision(1), 100 * part / whole, '%');
}

std::string line_of(const Cells& cells, const std::string& label) {
  std::string line;
  for (const std::string& cell : cells) line += text(std::setw(11), cell, ' ');
  return line + ' ' + label + '\n';
}

std::string named(const std::pair<std::string, std::string>& key) {
  const std::string label = key.second.empty() ? "(unlabelled)" : escaped(key.second);
  return key.first.empty() ? label : label + "  [" + escaped(key.first) + ']';
}

// The heaviest first. Those that weigh nothing are left out.
template <class Entry, class Weight>
auto ranked(const Table<Entry>& table, Weight weight) {
  std::vector<const typename Table<Entry>::Row*> rows;
  for (const auto& row : table.rows())
    if (weight(row) > 0) rows.push_back(&row);
  std::ranges::stable_sort(rows, std::greater<>(), [&](const auto* row) { return weight(*row); });
  return rows;
}

template <class Row, class Describe>
std::string rows_text(const std::vector<const Row*>& rows, std::size_t most, Describe describe) {
  std::string out;
  for (std::size_t i = 0; i < std::min(most, rows.size()); ++i) out += describe(*rows[i]);
  return rows.size() > most ? out + text("  and ", rows.size() - most, " smaller ones\n") : out;
}

auto by_time(const Table<Timed>& table) {
  return ranked(table, [](const TimedRow& row) { return row.second.calls > 0 ? 1 + row.second.seconds : 0; });
}

std::string timed_section(const Table<Timed>& table, double run_seconds, const char* title, const Cells& more_headings,
                          const std::function<Cells(const Timed&)>& more_cells) {
  const auto rows = by_time(table);
  if (rows.empty()) return "";
  const auto line = [](Cells cells, const Cells& more, const std::string& label) {
    cells.insert(cells.end(), more.begin(), more.end());
    return line_of(cells, label);
  };
  return '\n' + line({"Time", "Share", "Calls"}, more_headings, title) + rows_text(rows, 40, [&](const TimedRow& row) {
           const Timed& timed = row.second;
           return line({seconds_text(timed.seconds), share_text(timed.seconds, run_seconds), text(timed.calls)},
                       more_cells(timed), named(row.first));
         });
}

std::string memory_sections(const Figures& figures) {
  using Row = Table<Usage>::Row;
  const auto line = [](const Usage& usage, const std::string& label) {
    return line_of({bytes_text(double(usage.peak_bytes)), text(usage.allocations)}, label);
  };
  std::string out;
  for (const Row& space : figures.spaces.rows()) {
    const auto labels = ranked(figures.allocations, [&](const Row& row) {
      return row.first.first == space.first.first ? row.second.peak_bytes : 0;
    });
    out += line(space.second, escaped(space.first.first));
    out += rows_text(labels, 5, [&](const Row& row) { return line(row.second, "  " + named({"", row.first.second})); });
  }
  if (!out.empty()) out = '\n' + line_of({"Peak", "Allocations"}, "MEMORY, with the largest labels") + out;

  const auto alive = ranked(figures.allocations, [](const Row& row) { return row.second.bytes; });
  if (alive.empty()) return out;
  return out + '\n' + line_of({"Bytes", "Allocations"}, "STILL ALIVE") + rows_text(alive, 20, [](const Row& row) {
           return line_of({bytes_text(double(row.second.bytes)), text(row.second.alive)}, named(row.first));
         });
}

std::string hints_section(const Figures& figures, double run_seconds) {
  constexpr std::uint64_t often = 10;
  constexpr std::size_t most_of_a_kind = 3;
  // The library's own labels, and those past the table's end, name nothing that a user could change.
  const auto is_users = [](const auto& row) {
    return !row.first.second.starts_with("Kokkos::") && row.first.second != Table<Timed>::overflow_label;
  };

  const auto renewed = ranked(figures.allocations, [&](const auto& row) {
    const Usage& usage = row.second;
    return is_users(row) && usage.allocations >= often * usage.most_alive ? usage.allocations * usage.peak_bytes : 0;
  });
  std::string out = rows_text(renewed, most_of_a_kind, [](const auto& row) {
    return text("- ", named(row.first), " was allocated ", row.second.allocations,
                " times. Allocate it once, outside the loop.\n");
  });

  const auto fetched = ranked(figures.copies, [&](const TimedRow& row) {
    const Timed& timed = row.second;
    return is_users(row) && timed.is_to_host && timed.calls >= often && timed.bytes >= 1024 * timed.calls ? timed.bytes
                                                                                                          : 0;
  });
  out += rows_text(fetched, most_of_a_kind, [](const TimedRow& row) {
    return text("- ", named({"", row.first.second}), " copied to the host ", row.second.calls, " times, ",
                bytes_text(double(row.second.bytes)), " in all. Copy less often, or do that work in a kernel.\n");
  });

  const auto brief = ranked(figures.kernels, [&](const TimedRow& row) {
    const Timed& timed = row.second;
    const bool is_brief = timed.calls >= 1000 && timed.seconds < 10e-6 * double(timed.calls);
    return is_users(row) && timed.is_on_device && is_brief && timed.seconds > 0.05 * run_seconds ? timed.seconds : 0;
  });
  out += rows_text(brief, most_of_a_kind, [](const TimedRow& row) {
    return text("- ", named(row.first),
                " takes little longer than its launch. Fuse it with a neighbour, or use a Graph.\n");
  });
  return out.empty() ? out : "\nHINTS\n" + out;
}

}  // namespace

std::string report_text(const Figures& figures, double seconds) {
  const auto mean = [](const Timed& timed) { return Cells{seconds_text(timed.seconds / double(timed.calls))}; };
  const auto queued = [](const Timed& timed) { return Cells{seconds_text(timed.queued_seconds)}; };
  const auto traffic = [](const Timed& timed) {
    const double rate = timed.seconds > 0 ? double(timed.bytes) / timed.seconds : 0;
    return Cells{bytes_text(double(timed.bytes)), text(std::fixed, std::setprecision(2), rate / 1e9)};
  };
  return seconds_text(seconds) + " from initialize to finalize\n" +
         timed_section(figures.kernels, seconds, "KERNELS", {"Mean"}, mean) +
         timed_section(figures.regions, seconds, "REGIONS", {"Its work"}, queued) +
         timed_section(figures.copies, seconds, "COPIES", {"Bytes", "GB/s"}, traffic) +
         timed_section(figures.fences, seconds, "WAITING IN FENCES", {"Mean"}, mean) + memory_sections(figures) +
         hints_section(figures, seconds);
}

}  // namespace granum::detail
