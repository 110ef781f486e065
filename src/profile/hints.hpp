// What the profiler advises. docs/profiling.md gives each rule and its estimate.
#pragma once

#include <string>
#include <vector>

#include "figures.hpp"

namespace granum::detail {

struct Hint {
  const char* kind;  // for scripts
  double saved_seconds;
  std::string finding;
  const char* cure;
};

// The greatest saving first.
std::vector<Hint> hints_for(const Figures& figures);

}  // namespace granum::detail
