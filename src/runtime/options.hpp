// Reading settings from the command line and the environment.
#pragma once

#include <granum/runtime/settings.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace granum::detail {

// --help is meant for the program too, which goes on to print its own. --kokkos-help ends it.
enum class Help { none, shared, ours_alone };

struct CommandLine {
  Kokkos::InitializationSettings settings;
  std::vector<std::string> warnings;
  Help help = Help::none;
};

// Removes the flags that it recognises. Aborts on a bad value.
CommandLine read_command_line(int& argc, char* argv[]);

// Checks `settings`, and fills in from the environment those that it leaves open. Aborts on a bad value.
Kokkos::InitializationSettings with_environment(Kokkos::InitializationSettings settings,
                                                std::vector<std::string>& warnings);

std::string help_text();

// Without surrounding blanks and quotes.
std::string_view trimmed(std::string_view value);

// A variable's value, trimmed. An empty one counts as not set.
std::optional<std::string> environment_value(const std::string& name);

// The number that `value` begins with, and the one that is all of it.
std::optional<int> leading_int(std::string_view value);
std::optional<int> parse_int(std::string_view value);

std::optional<bool> parse_switch(const std::string& value);

}  // namespace granum::detail
