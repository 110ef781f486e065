// The figures as JSON, for scripts. docs/profiling.md gives the format, which later releases must still read.
#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "figures.hpp"

namespace granum::detail {

class SummaryFile {
 public:
  // Aborts if the file cannot be written, or holds anything but a summary.
  SummaryFile(std::string path, std::optional<int> rank);

  // False if a write failed.
  bool write(const Figures& figures);
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::optional<int> rank_;
  std::ofstream file_;
};

}  // namespace granum::detail
