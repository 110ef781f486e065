#include "report.hpp"

#include <granum/runtime/lifetime.hpp>

#include <algorithm>
#include <cstdio>
#include <set>
#include <tuple>

#include "../profile/escape.hpp"
#include "../runtime/messages.hpp"
#include "suppressions.hpp"

namespace granum::detail::sanitizer {

namespace {

struct ReportLog {
  bool keeps_going = false;
  Suppressions suppressions;
  std::set<std::tuple<Bug, std::size_t, std::size_t, Site, Site>> sightings;
  std::set<std::string> printed;  // by source line, since one line may be compiled to many sites
  int bugs = 0;
};

// Never destroyed: clients finalize from atexit handlers.
ReportLog& report_log() {
  static auto* const log = new ReportLog;
  return *log;
}

std::string place_text(const SourceFrame& frame) {
  return frame.line > 0 ? text(frame.file, ':', frame.line) : frame.file;
}

// Such as "at push.hpp:12, called from main.cpp:40". Adds all that a suppression may match to `names`.
std::string locate(const Witness& witness, std::vector<std::string>& names) {
  // Frames below the site are the sanitizer's own.
  const auto* const end = std::ranges::find(witness.callers, nullptr);
  const auto* const site = std::find(witness.callers.begin(), end, witness.site);
  const std::vector<SourceFrame> own = frames_of({witness.site});
  const std::vector<SourceFrame> callers =
      frames_of(std::vector<Site>(site != end ? site + 1 : witness.callers.begin(), end));

  std::vector<std::string> places;
  for (const auto* frames : {&own, &callers}) {
    const bool is_needed = places.empty();
    for (const SourceFrame& frame : *frames) {
      const std::string place = place_text(frame), base = place.substr(place.rfind('/') + 1);
      names.insert(names.end(), {frame.function, frame.function.substr(0, frame.function.find('(')), frame.file, place,
                                 base, base.substr(0, base.rfind(':'))});
      if (is_needed && frame.is_users && (places.empty() || places.back() != place)) places.push_back(place);
    }
  }
  if (places.empty()) return own.empty() ? "at an unknown line" : "at " + place_text(own.front());
  return places.size() == 1 ? "at " + places[0] : text("at ", places[0], ", called from ", places[1]);
}

}  // namespace

bool is_first_sighting(Bug bug, std::string_view label, std::string_view kernel, Site site, Site other) {
  const std::hash<std::string_view> hash;
  return report_log().sightings.emplace(bug, hash(label), hash(kernel), site, other).second;
}

void raise(const Report& report) {
  ReportLog& log = report_log();
  const std::string_view kind = bug_names[std::size_t(report.bug)];
  const bool is_warning = report.bug >= Bug::mirror;
  if (is_warning && !Kokkos::show_warnings()) return;

  // All at once, since addr2line is slow to start on a large program.
  std::vector<Site> sites;
  for (const Witness& witness : report.witnesses) {
    sites.push_back(witness.site);
    sites.insert(sites.end(), witness.callers.begin(), witness.callers.end());
  }
  frames_of(sites);

  std::vector<std::string> names = report.names;
  std::string message =
      text("Granum sanitizer: ", is_warning ? "warning: " : "", kind, ": ", escaped(report.summary), '\n');
  if (!report.note.empty()) message += text("  ", escaped(report.note), '\n');
  std::set<std::string> identity(names.begin(), names.end());
  for (const Witness& witness : report.witnesses) {
    const std::string place = locate(witness, names);
    message += text("  ", escaped(witness.what), ' ', escaped(place), '\n');
    identity.insert(place.substr(0, place.find(", called from")));
  }
  std::string key(kind);
  for (const std::string& part : identity) key += '\0' + part;
  if (log.suppressions.cover(report.bug, names) || !log.printed.insert(key).second) return;

  message += "  Cure: " + report.cure;
  if (is_warning) return warn(message);
  if (!log.keeps_going) abort_with(message + "\n  Set GRANUM_SANITIZER_KEEP_GOING=1 to go on after a report.");
  ++log.bugs;
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", message.c_str());
}

void start_reports(const Kokkos::InitializationSettings& settings) {
  report_log().keeps_going = settings.get_sanitizer_keep_going();
  if (!settings.get_sanitizer_suppressions().empty())
    report_log().suppressions.read(settings.get_sanitizer_suppressions());
}

void stop_reports() {
  if (const int bugs = report_log().bugs; bugs > 0)
    std::fprintf(stderr, "Granum sanitizer: %d %s reported\n", bugs, bugs == 1 ? "bug" : "bugs");
}

}  // namespace granum::detail::sanitizer
