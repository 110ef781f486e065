// The reports that a user has chosen not to see. docs/debugging.md gives the file's format.
#pragma once

#include <string>
#include <vector>

#include "report.hpp"

namespace granum::detail::sanitizer {

class Suppressions {
 public:
  // Aborts, naming the line, if the file is malformed.
  void read(const std::string& path);

  bool cover(Bug bug, const std::vector<std::string>& names) const;

 private:
  struct Rule {
    Bug bug;
    std::string glob;
  };

  // Returns what is wrong with the line, or nothing.
  std::string add(std::string_view line);

  std::vector<Rule> rules_;
};

}  // namespace granum::detail::sanitizer
