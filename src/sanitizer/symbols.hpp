// From return addresses to the lines of the user's program.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "access.hpp"

namespace granum::detail::sanitizer {

// A stack's return addresses, innermost first, and then nulls.
using Trace = std::array<void*, 20>;
Trace current_trace();

// Stands for the site where only the whole stack tells one line of the program from another.
Site digest_of(const Trace& trace);

struct SourceFrame {
  std::string function, file;
  int line = 0;  // zero if `file` is a program or library without line numbers
  bool is_users = false;
};

// The frames of those calls, inlined ones included, innermost first. Asks binutils' addr2line.
std::vector<SourceFrame> frames_of(const std::vector<Site>& sites);

}  // namespace granum::detail::sanitizer
