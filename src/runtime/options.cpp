#include "options.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iomanip>

#include "../profile/trace.hpp"
#include "messages.hpp"

namespace granum::detail {

namespace {

using Settings = Kokkos::InitializationSettings;

// One setting. Its variable is its flag in capitals, with underscores.
struct Flag {
  std::string name;
  std::string allowed;  // completes "the value must be ..."
  std::string help;
  bool is_switch;  // may stand without a value
  bool (Settings::*is_set)() const noexcept;
  std::function<bool(Settings&, const std::string&)> assign;  // false if the value is not allowed
  bool is_number = false;
};

std::string lowercase(std::string value) {
  for (char& c : value) c = char(std::tolower(static_cast<unsigned char>(c)));
  return value;
}

std::string variable_of(const Flag& flag) {
  std::string name = flag.name.substr(2);
  for (char& c : name) c = c == '-' ? '_' : char(std::toupper(static_cast<unsigned char>(c)));
  return name;
}

Flag integer_flag(const char* name, int least, const char* help, bool (Settings::*is_set)() const noexcept,
                  Settings& (Settings::*set)(const int&)) {
  return {name,
          text("a whole number, at least ", least),
          help,
          false,
          is_set,
          [=](Settings& settings, const std::string& value) {
            const std::optional<int> number = leading_int(value);
            if (!number || *number < least) return false;
            (settings.*set)(*number);
            return true;
          },
          true};
}

Flag switch_flag(const char* name, const char* help, bool (Settings::*is_set)() const noexcept,
                 Settings& (Settings::*set)(const bool&)) {
  return {name,
          "true, yes, on or 1, or else false, no, off or 0",
          help,
          true,
          is_set,
          [=](Settings& settings, const std::string& value) {
            const std::optional<bool> on = parse_switch(value);
            if (on) (settings.*set)(*on);
            return on.has_value();
          }};
}

Flag text_flag(const char* name, const char* help, bool (Settings::*is_set)() const noexcept,
               Settings& (Settings::*set)(const std::string&)) {
  return {name, "text", help, false, is_set, [=](Settings& settings, const std::string& value) {
            (settings.*set)(value);
            return true;
          }};
}

bool is_device_mapping(const std::string& value) { return value == "mpi_rank" || value == "random"; }

// Only a .json name counts as a file, so that a slip cannot overwrite a source or an input deck.
bool names_json(const std::string& value) { return lowercase(value).ends_with(".json"); }

// No shell expands a tilde in the middle of a flag.
std::string with_home(const std::string& path) {
  const auto home = path.starts_with("~/") ? environment_value("HOME") : std::nullopt;
  return home ? *home + path.substr(1) : path;
}

bool assign_profile(Settings& settings, const std::string& value) {
  settings.set_profile(with_home(value));
  return parse_switch(value) || names_json(value);
}

bool assign_profile_summary(Settings& settings, const std::string& value) {
  settings.set_profile_summary(with_home(value));
  return names_json(value);
}

// In `--granum-profile deck.json`, the file may be the program's own input.
bool is_free_for_timeline(const char* argument, std::vector<std::string>& warnings) {
  const std::string path(trimmed(argument != nullptr ? argument : ""));
  if (!names_json(path) || path.starts_with('-') || path.find('=') != std::string::npos) return false;
  std::string start(trace_opening.size(), '\0');
  const std::streamsize count = std::ifstream(path).read(start.data(), std::streamsize(start.size())).gcount();
  if (count == 0 || start == trace_opening) return true;
  warnings.push_back(text("Warning: '", path, "' is not a timeline, so it is left to the program. To replace it with ",
                          "one, write --granum-profile=", path));
  return false;
}

// Kokkos reads a number as far as it goes, and job scripts copy OpenMP's lists, such as 2,1, into its variables.
void note_ignored_text(const Flag& flag, const std::string& given, const std::string& value,
                       std::vector<std::string>& warnings) {
  if (flag.is_number && !parse_int(value))
    warnings.push_back(text("Warning: '", given, "' is read as ", leading_int(value).value_or(0),
                            ", and the rest of it is ignored. Raised by Kokkos::initialize()."));
}

constexpr const char* profile_values = "on, off, or a file name that ends in .json";
constexpr const char* summary_values = "a file name that ends in .json";

// Leaves one of the three words, however a switch was spelt.
bool assign_specialize(Settings& settings, const std::string& value) {
  const std::optional<bool> on = parse_switch(value);
  settings.set_specialize(!on ? lowercase(value) : *on ? "on" : "off");
  return on || settings.get_specialize() == "always";
}

// After the bare flag, anything else is the program's own argument.
bool is_specialize_word(const char* argument) {
  const std::string word = lowercase(argument != nullptr ? argument : "");
  return word == "on" || word == "off" || word == "always";
}

constexpr const char* specialize_values = "on, off or always";

std::vector<Flag> all_flags() {
  return {
      integer_flag("--kokkos-num-threads", 1, "host threads to use", &Settings::has_num_threads,
                   &Settings::set_num_threads),
      integer_flag("--kokkos-device-id", 0, "the device to use, counted among the visible ones",
                   &Settings::has_device_id, &Settings::set_device_id),
      {"--kokkos-map-device-id-by", "mpi_rank or random", "choose the device by mpi_rank or at random", false,
       &Settings::has_map_device_id_by,
       [](Settings& settings, const std::string& value) {
         return is_device_mapping(settings.set_map_device_id_by(lowercase(value)).get_map_device_id_by());
       }},
      switch_flag("--kokkos-disable-warnings", "print no warnings", &Settings::has_disable_warnings,
                  &Settings::set_disable_warnings),
      switch_flag("--kokkos-print-configuration", "print the configuration at start-up",
                  &Settings::has_print_configuration, &Settings::set_print_configuration),
      switch_flag("--kokkos-tune-internals", "accepted; launches always tune themselves", &Settings::has_tune_internals,
                  &Settings::set_tune_internals),
      text_flag("--kokkos-tools-libs", "the tool library to load", &Settings::has_tools_libs,
                &Settings::set_tools_libs),
      text_flag("--kokkos-tools-args", "arguments for that tool", &Settings::has_tools_args, &Settings::set_tools_args),
      switch_flag("--kokkos-tools-help", "print that tool's help, and exit", &Settings::has_tools_help,
                  &Settings::set_tools_help),
      {"--granum-profile", profile_values, "print a profile at the end; with =FILE.json, also write a timeline", true,
       &Settings::has_profile, assign_profile},
      {"--granum-profile-summary", summary_values, "write the profile's figures to this .json file", false,
       &Settings::has_profile_summary, assign_profile_summary},
      switch_flag("--granum-nvtx", "show labels and regions in NVIDIA's profilers", &Settings::has_nvtx,
                  &Settings::set_nvtx),
      {"--granum-specialize", specialize_values, "recompile hot CUDA kernels for the sizes that they run with", true,
       &Settings::has_specialize, assign_specialize},
      integer_flag("--granum-block-cache-mib", 0, "MiB of freed memory that each space may keep for reuse; 0 for none",
                   &Settings::has_block_cache_mib, &Settings::set_block_cache_mib),
      switch_flag("--granum-async-allocations", "do not wait for the GPU when allocating or freeing",
                  &Settings::has_async_allocations, &Settings::set_async_allocations),
      switch_flag("--granum-pin-host-views", "page-lock host Views that are often copied to or from the GPU",
                  &Settings::has_pin_host_views, &Settings::set_pin_host_views),
      switch_flag("--granum-check-dualview", "abort when a DualView's sync would overwrite unmarked changes",
                  &Settings::has_check_dualview, &Settings::set_check_dualview),
      integer_flag("--granum-emulator-seed", 0, "chooses the emulator's order of iterations",
                   &Settings::has_emulator_seed, &Settings::set_emulator_seed),
      integer_flag("--granum-emulator-threads", 1, "threads for the emulator, up to 4; one replays a run exactly",
                   &Settings::has_emulator_threads, &Settings::set_emulator_threads),
      switch_flag("--granum-sanitizer-keep-going", "go on after the sanitizer has reported a bug",
                  &Settings::has_sanitizer_keep_going, &Settings::set_sanitizer_keep_going),
      text_flag("--granum-sanitizer-suppressions", "the file that lists reports for the sanitizer to leave out",
                &Settings::has_sanitizer_suppressions, &Settings::set_sanitizer_suppressions),
  };
}

// Also spots flags with one dash, or with the long dash that a word processor makes of two.
bool looks_like_ours(const std::string& argument) {
  const std::string word = lowercase(argument);
  for (const std::string dashes : {"--", "-", "\u2013", "\u2014"})
    if (word.starts_with(dashes + "kokkos") || word.starts_with(dashes + "granum")) return true;
  return false;
}

}  // namespace

std::string_view trimmed(std::string_view value) {
  constexpr std::string_view blanks = " \t\r\n";
  value.remove_prefix(std::min(value.find_first_not_of(blanks), value.size()));
  value.remove_suffix(value.size() - (value.find_last_not_of(blanks) + 1));
  const bool is_quoted =
      value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.find(value[0], 1) == value.size() - 1;
  return is_quoted ? value.substr(1, value.size() - 2) : value;
}

std::optional<int> leading_int(std::string_view value) {
  value = trimmed(value);
  if (value.starts_with('+')) value.remove_prefix(1);
  int number = 0;
  if (std::from_chars(value.data(), value.data() + value.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::optional<int> parse_int(std::string_view value) {
  const bool has_other_text = trimmed(value).find_first_not_of("0123456789", 1) != std::string_view::npos;
  return has_other_text ? std::nullopt : leading_int(value);
}

std::optional<bool> parse_switch(const std::string& value) {
  const std::string word = lowercase(value);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::optional<std::string> environment_value(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  if (value == nullptr || trimmed(value).empty()) return std::nullopt;
  return std::string(trimmed(value));
}

CommandLine read_command_line(int& argc, char* argv[]) {
  const std::vector<Flag> flags = all_flags();
  CommandLine line;
  int kept = 0;
  for (int i = 0; i < argc; ++i) {
    std::string argument(trimmed(argv[i] != nullptr ? argv[i] : ""));
    const std::size_t equals = argument.find('=');
    std::string name = argument.substr(0, equals);
    if (name == "--kokkos-tools-library") name = "--kokkos-tools-libs";  // Its older spelling.
    const auto flag = std::ranges::find(flags, name, &Flag::name);
    if (flag == flags.end()) {
      if (name == "--kokkos-help") {
        line.help = Help::ours_alone;
        continue;
      }
      if (argument == "--help") line.help = std::max(line.help, Help::shared);
      if (looks_like_ours(argument))
        line.warnings.push_back(
            text("Warning: command line argument '", argument,
                 "' is not recognized; --kokkos-help lists those that are. Raised by Kokkos::initialize()."));
      argv[kept++] = argv[i];
      continue;
    }

    std::string value = "true";
    if (equals != std::string::npos) {
      value = trimmed(argument.substr(equals + 1));
    } else if (!flag->is_switch) {
      if (i + 1 == argc)
        abort_with(text("Error: expecting a value after command line argument '", argument, "': it must be ",
                        flag->allowed, ". Raised by Kokkos::initialize()."));
      value = trimmed(argv[++i]);
      argument += ' ' + value;
    } else if (name == "--granum-profile" && i + 1 < argc && is_free_for_timeline(argv[i + 1], line.warnings)) {
      value = trimmed(argv[++i]);
    } else if (name == "--granum-specialize" && i + 1 < argc && is_specialize_word(argv[i + 1])) {
      value = argv[++i];
    }
    if (!flag->assign(line.settings, value))
      abort_with(text("Error: cannot convert command line argument '", argument, "': the value must be ", flag->allowed,
                      ". Raised by Kokkos::initialize()."));
    note_ignored_text(*flag, argument, value, line.warnings);
  }
  if (kept < argc) argv[kept] = nullptr;
  argc = kept;
  return line;
}

Settings with_environment(Settings settings, std::vector<std::string>& warnings) {
  if (settings.has_map_device_id_by() && !is_device_mapping(settings.get_map_device_id_by()))
    abort_with(text("Error: the setting map_device_id_by='", settings.get_map_device_id_by(),
                    "' must be mpi_rank or random. Raised by Kokkos::initialize()."));
  if (settings.has_profile() && !assign_profile(settings, std::string(settings.get_profile())))
    abort_with(text("Error: the setting profile='", settings.get_profile(), "' must be ", profile_values,
                    ". Raised by Kokkos::initialize()."));
  if (settings.has_profile_summary() && !assign_profile_summary(settings, std::string(settings.get_profile_summary())))
    abort_with(text("Error: the setting profile_summary='", settings.get_profile_summary(), "' must be ",
                    summary_values, ". Raised by Kokkos::initialize()."));
  if (settings.has_specialize() && !assign_specialize(settings, std::string(settings.get_specialize())))
    abort_with(text("Error: the setting specialize='", settings.get_specialize(), "' must be ", specialize_values,
                    ". Raised by Kokkos::initialize()."));
  for (const Flag& flag : all_flags()) {
    const std::optional<std::string> value = environment_value(variable_of(flag));
    if (!value || (settings.*flag.is_set)()) continue;
    const std::string given = variable_of(flag) + '=' + *value;
    if (!flag.assign(settings, *value))
      abort_with(text("Error: environment variable '", given, "' is invalid: the value must be ", flag.allowed,
                      ". Raised by Kokkos::initialize()."));
    note_ignored_text(flag, given, *value, warnings);
  }
  if (const auto older = environment_value("KOKKOS_PROFILE_LIBRARY"); older && !settings.has_tools_libs())
    settings.set_tools_libs(*older);
  return settings;
}

std::string help_text() {
  std::string help =
      "Granum's options. Each is also an environment variable, such as KOKKOS_NUM_THREADS; flags come first.\n";
  for (const Flag& flag : all_flags())
    help += text("  ", std::left, std::setw(40), flag.name + (flag.is_switch ? "" : "=VALUE"), flag.help, '\n');
  return help;
}

}  // namespace granum::detail
