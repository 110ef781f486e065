// The text that the profiler prints, and the parts that its sections share.
#pragma once

#include <string>
#include <vector>

#include "figures.hpp"

namespace granum::detail {

std::string report_text(const Figures& figures);
// The regions as a tree, with their kernels.
std::string kernel_tree_text(const Figures& figures);

using Cells = std::vector<std::string>;
inline constexpr std::size_t most_report_rows = 40;

// Labels come last on each line, so that no script upsets the columns.
std::string line_of(const Cells& cells, const std::string& label);
// The time, its share of the run, the calls, and then `more`.
Cells timed_cells(const Timed& timed, double run_seconds, const Cells& more);
std::string seconds_text(double seconds);
std::string share_text(double part, double whole);
std::string label_text(const std::string& label);
// With the category in brackets.
std::string named(const RowKey& key);

}  // namespace granum::detail
