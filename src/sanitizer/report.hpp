// What the sanitizer says, and whether it stops.
#pragma once

#include <granum/runtime/settings.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "symbols.hpp"

namespace granum::detail::sanitizer {

// The last two are only warnings.
enum class Bug {
  race,
  missing_wait,
  wrong_side,
  bounds,
  uninitialised,
  use_after_free,
  barrier,
  mirror,
  repeated_atomic
};

// As reports and suppression files spell them, in that order.
inline constexpr std::string_view bug_names[] = {"race",    "missing-wait",  "wrong-side",
                                                 "bounds",  "uninitialised", "use-after-free",
                                                 "barrier", "mirror",        "repeated-atomic"};

// One party to a bug. `callers` give its line if `site` is null or lies in a library.
struct Witness {
  std::string what;
  Site site;
  Trace callers;
};

struct Report {
  Bug bug;
  std::string summary;
  std::vector<std::string> names;  // the labels of the View and the kernels
  std::vector<Witness> witnesses;
  std::string cure;
  std::string note{};
};

// Whether these have not come together before. Far cheaper than a report that turns out to be a repeat.
bool is_first_sighting(Bug bug, std::string_view label, std::string_view kernel, Site site, Site other = nullptr);

// Prints it, unless it is suppressed or a repeat. Then aborts, unless it is a warning or the program is to go on.
void raise(const Report& report);

void start_reports(const Kokkos::InitializationSettings& settings);
void stop_reports();

}  // namespace granum::detail::sanitizer
