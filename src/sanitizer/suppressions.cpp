#include "suppressions.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "../profile/escape.hpp"
#include "../runtime/messages.hpp"
#include "../runtime/options.hpp"

namespace granum::detail::sanitizer {

namespace {

// Only `*` is special, since labels often hold brackets.
std::string glob_for(std::string_view pattern) {
  std::string glob;
  for (const char c : pattern) glob += c == '*' ? std::string(1, c) : std::string{'\\', c};
  return glob;
}

std::string usual_spelling(std::string_view kind) {
  std::string word;
  for (const char c : kind) word += c == '_' || c == ' ' ? '-' : char(std::tolower(static_cast<unsigned char>(c)));
  return word == "uninitialized" ? "uninitialised" : word;
}

}  // namespace

std::string Suppressions::add(std::string_view line) {
  if (line.find('\0') != std::string_view::npos) return "it is not plain text; save the file as UTF-8";
  if (line.empty() || line.starts_with('#')) return "";
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos) return text("'", escaped(line), "' is not of the form KIND:PATTERN");

  const std::string_view kind = trimmed(line.substr(0, colon)), pattern = trimmed(line.substr(colon + 1));
  const auto* const name = std::ranges::find(bug_names, usual_spelling(kind));
  if (name == std::end(bug_names)) {
    std::string known;
    for (const std::string_view each : bug_names) known += text(known.empty() ? "" : ", ", each);
    return text("'", escaped(kind), "' is not a kind of report. The kinds are ", known);
  }
  if (pattern.empty()) return "there is no pattern after the colon; * matches everything";
  rules_.push_back({Bug(name - bug_names), glob_for(pattern)});
  return "";
}

void Suppressions::read(const std::string& path) {
  // No shell expands a tilde in the middle of a flag.
  const auto home = path.starts_with("~/") ? environment_value("HOME") : std::nullopt;
  std::ifstream file(home ? *home + path.substr(1) : path);
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    // A lone carriage return ends a line too.
    for (std::size_t first = 0, last = 0; first < line.size(); first = last + 1, number += int(first < line.size())) {
      last = std::min(line.find('\r', first), line.size());
      if (const std::string fault = add(trimmed(std::string_view(line).substr(first, last - first))); !fault.empty())
        abort_with(text("Error: the sanitizer's suppression file '", path, "', line ", number, ": ", fault,
                        ". Raised by Kokkos::initialize()."));
    }
  }
  if (!file.eof())
    abort_with(text("Error: cannot read the sanitizer's suppression file '", path, "': ", std::strerror(errno),
                    ". Raised by Kokkos::initialize()."));
}

bool Suppressions::cover(Bug bug, const std::vector<std::string>& names) const {
  return std::ranges::any_of(rules_, [&](const Rule& rule) {
    const auto matches = [&](const std::string& name) { return fnmatch(rule.glob.c_str(), name.c_str(), 0) == 0; };
    return rule.bug == bug && std::ranges::any_of(names, matches);
  });
}

}  // namespace granum::detail::sanitizer
