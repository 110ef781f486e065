#include "summary_file.hpp"

#include <cerrno>
#include <cstring>
#include <iomanip>
#include <locale>

#include "../runtime/messages.hpp"
#include "escape.hpp"
#include "hints.hpp"

namespace granum::detail {

namespace {

constexpr std::string_view summary_opening = R"({"format":"granum-profile",)";
constexpr int summary_version = 1;

std::string json_string(std::string_view label) { return '"' + escaped(label, true) + '"'; }

template <class Value>
void write_member(std::ostream& out, const char* name, const Value& value) {
  out << ",\"" << name << "\":" << value;
}

// One object a line. `write_row` gives its members.
template <class Rows, class Write>
void write_list(std::ostream& out, const char* name, const Rows& rows, Write write_row) {
  out << ",\n\"" << name << "\":[";
  const char* separator = "\n{";
  for (const auto& row : rows) {
    out << std::exchange(separator, ",\n{");
    write_row(row);
    out << '}';
  }
  out << ']';
}

template <class Write>
void write_timed(std::ostream& out, const char* name, const Table<Timed>& table, Write write_more) {
  write_list(out, name, by_time(table), [&](const TimedRow* row) {
    std::string regions;
    for (const TimedRow* region = row->first.region; region != nullptr; region = region->first.region)
      regions.insert(0, json_string(region->first.label) + (regions.empty() ? "" : ","));
    out << "\"label\":" << json_string(row->first.label);
    write_member(out, "region", '[' + regions + ']');
    write_member(out, "space", json_string(row->first.category));
    write_member(out, "calls", row->second.calls);
    write_member(out, "seconds", row->second.seconds);
    write_more(row->second);
  });
}

void write_usage(std::ostream& out, const char* name, const Table<Usage>& table) {
  write_list(out, name, table.rows(), [&](const Table<Usage>::Row& row) {
    out << "\"label\":" << json_string(row.first.label);
    write_member(out, "space", json_string(row.first.category));
    write_member(out, "allocations", row.second.allocations);
    write_member(out, "peak_bytes", row.second.peak_bytes);
    write_member(out, "bytes_alive", row.second.bytes);
  });
}

void write_kernel(std::ostream& out, const Timed& timed) {
  write_member(out, "iterations", timed.iterations);
  if (timed.busiest_seconds > 0) write_member(out, "imbalance", timed.idle_seconds / timed.busiest_seconds);
  if (timed.gpu.registers == 0) return;
  write_member(out, "registers", timed.gpu.registers);
  write_member(out, "local_bytes", timed.gpu.local_bytes);
  write_member(out, "occupancy", timed.gpu.occupancy);
}

}  // namespace

SummaryFile::SummaryFile(std::string path, std::optional<int> rank) : path_(std::move(path)), rank_(rank) {
  const auto fail = [&](const char* cause) {
    abort_with(text("Error: --granum-profile-summary cannot write to '", escaped(path_), "': ", cause,
                    ". Raised by Kokkos::initialize()."));
  };
  std::string start(summary_opening.size(), '\0');
  if (std::ifstream(path_).read(start.data(), std::streamsize(start.size())).gcount() > 0 && start != summary_opening)
    fail("it holds something other than a summary");
  file_.open(path_);
  if (!file_) fail(std::strerror(errno));
  file_.imbue(std::locale::classic());  // The program's own may have a decimal comma.
}

bool SummaryFile::write(const Figures& figures) {
  file_ << std::setprecision(9) << summary_opening << "\"version\":" << summary_version;
  write_member(file_, "program", json_string(program_invocation_short_name));
  write_member(file_, "rank", rank_ ? std::to_string(*rank_) : "null");
  write_member(file_, "seconds", figures.seconds);
  write_timed(file_, "regions", figures.regions,
              [&](const Timed& timed) { write_member(file_, "work_seconds", timed.queued_seconds); });
  write_timed(file_, "kernels", figures.kernels, [&](const Timed& timed) { write_kernel(file_, timed); });
  write_timed(file_, "copies", figures.copies, [&](const Timed& timed) { write_member(file_, "bytes", timed.bytes); });
  write_timed(file_, "fences", figures.fences, [](const Timed&) {});
  write_usage(file_, "spaces", figures.spaces);
  write_usage(file_, "allocations", figures.allocations);
  write_list(file_, "hints", hints_for(figures), [&](const Hint& hint) {
    file_ << "\"kind\":" << json_string(hint.kind);
    write_member(file_, "saved_seconds", hint.saved_seconds);
    write_member(file_, "finding", json_string(hint.finding));
    write_member(file_, "cure", json_string(hint.cure));
  });
  file_ << "}\n";
  file_.close();
  return bool(file_);
}

}  // namespace granum::detail
