#include "report.hpp"

#include <iomanip>

#include "../runtime/messages.hpp"
#include "escape.hpp"
#include "hints.hpp"

namespace granum::detail {

std::string line_of(const Cells& cells, const std::string& label) {
  std::string line;
  for (const std::string& cell : cells) line += text(std::setw(10), cell, ' ');
  return line + ' ' + label + '\n';
}

Cells timed_cells(const Timed& timed, double run_seconds, const Cells& more) {
  Cells cells{seconds_text(timed.seconds), share_text(timed.seconds, run_seconds), text(timed.calls)};
  cells.insert(cells.end(), more.begin(), more.end());
  return cells;
}

std::string seconds_text(double seconds) {
  const char* unit = " s";
  for (const char* smaller : {" ms", " us", " ns", " ps"}) {
    if (seconds >= 1 || seconds == 0) break;
    seconds *= 1000;
    unit = smaller;
  }
  return text(std::fixed, std::setprecision(2), seconds, unit);
}

std::string share_text(double part, double whole) {
  return text(std::fixed, std::setprecision(1), 100 * part / whole, '%');
}

std::string label_text(const std::string& label) { return label.empty() ? "(unlabelled)" : escaped(label); }

std::string named(const RowKey& key) {
  return label_text(key.label) + (key.category.empty() ? "" : "  [" + escaped(key.category) + ']');
}

namespace {

template <class Row, class Describe>
std::string rows_text(const std::vector<const Row*>& rows, std::size_t most, Describe describe) {
  std::string out;
  for (std::size_t i = 0; i < std::min(most, rows.size()); ++i) out += describe(*rows[i]);
  return rows.size() > most ? out + text("  and ", rows.size() - most, " smaller ones\n") : out;
}

std::string copies_section(const Figures& figures) {
  const auto rows = by_time(figures.copies);
  if (rows.empty()) return "";
  return '\n' + line_of({"Time", "Share", "Calls", "Bytes", "GB/s"}, "COPIES") +
         rows_text(rows, most_report_rows, [&](const TimedRow& row) {
           const auto& [key, timed] = row;
           const auto bytes = double(timed.bytes);
           const std::string rate = bytes > 0 && timed.seconds > 0
                                        ? text(std::fixed, std::setprecision(2), bytes / timed.seconds / 1e9)
                                        : "";
           return line_of(timed_cells(timed, figures.seconds, {bytes_text(bytes), rate}),
                          named(key) + (key.region != nullptr ? " in " + label_text(region_path(*key.region)) : ""));
         });
}

// Fences that found little to wait for share one line.
std::string fences_section(const Figures& figures) {
  const auto line = [&](const Timed& timed, const std::string& label) {
    return line_of(timed_cells(timed, figures.seconds, {seconds_text(timed.seconds / double(timed.calls))}), label);
  };
  std::vector<const TimedRow*> rows;
  Timed brief;
  for (const TimedRow* row : by_time(figures.fences)) {
    const Timed& timed = row->second;
    if (timed.seconds < 10e-6 * double(timed.calls) && timed.seconds < 0.01 * figures.seconds) {
      brief.seconds += timed.seconds;
      brief.calls += timed.calls;
    } else {
      rows.push_back(row);
    }
  }
  if (rows.empty()) return "";
  return '\n' + line_of({"Time", "Share", "Calls", "Mean"}, "WAITING IN FENCES") +
         rows_text(rows, most_report_rows, [&](const TimedRow& row) { return line(row.second, named(row.first)); }) +
         (brief.calls > 0 ? line(brief, "(brief ones)") : "");
}

std::string memory_sections(const Figures& figures) {
  using Row = Table<Usage>::Row;
  const auto line = [](const Usage& usage, const std::string& label) {
    return line_of({bytes_text(double(usage.peak_bytes)), text(usage.allocations)}, label);
  };
  std::string out;
  for (const Row& space : figures.spaces.rows()) {
    const auto labels = figures.allocations.ranked(
        [&](const Row& row) { return row.first.category == space.first.category ? row.second.peak_bytes : 0; });
    out += line(space.second, escaped(space.first.category));
    out += rows_text(labels, 5, [&](const Row& row) { return line(row.second, "  " + label_text(row.first.label)); });
  }
  if (!out.empty()) out = '\n' + line_of({"Peak", "Blocks"}, "MEMORY, with the largest labels") + out;

  const auto alive = figures.allocations.ranked([](const Row& row) { return row.second.bytes; });
  if (alive.empty()) return out;
  return out + '\n' + line_of({"Bytes", "Blocks"}, "STILL ALIVE") + rows_text(alive, 20, [](const Row& row) {
           return line_of({bytes_text(double(row.second.bytes)), text(row.second.alive)}, named(row.first));
         });
}

std::string hints_section(const Figures& figures) {
  constexpr std::size_t most_hints = 6;
  const std::vector<Hint> hints = hints_for(figures);
  if (hints.empty()) return "";
  std::vector<const Hint*> rows(hints.size());
  std::ranges::transform(hints, rows.begin(), [](const Hint& hint) { return &hint; });
  return '\n' + line_of({"Saving", "Share"}, "HINTS, by the time that they may save") +
         rows_text(rows, most_hints, [&](const Hint& hint) {
           const Cells saving{seconds_text(hint.saved_seconds), share_text(hint.saved_seconds, figures.seconds)};
           return line_of(saving, hint.finding + '.') + line_of({"", ""}, text("  ", hint.cure));
         });
}

}  // namespace

std::string report_text(const Figures& figures) {
  return seconds_text(figures.seconds) + " from initialize to finalize\n" + kernel_tree_text(figures) +
         copies_section(figures) + fences_section(figures) + memory_sections(figures) + hints_section(figures);
}

}  // namespace granum::detail
