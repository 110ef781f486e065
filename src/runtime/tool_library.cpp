// Loading, starting and stopping a tool.
#include <granum/base/config.hpp>
#include <granum/runtime/lifetime.hpp>
#include <granum/runtime/tools.hpp>

#include <cerrno>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>

#if defined(KOKKOS_ENABLE_LIBDL)
#include <dlfcn.h>
#endif

#include "../profile/tools.hpp"
#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

bool tools_started = false;

namespace {

// Only the first of a list: a filter or sampler loads those that follow it itself.
void load_tool(const std::string& libraries, [[maybe_unused]] EventSet& callbacks) {
  const std::size_t first = libraries.find_first_not_of(';');
  if (first == std::string::npos) return;
  const std::string path = libraries.substr(first, libraries.find(';', first) - first);
#if defined(KOKKOS_ENABLE_LIBDL)
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) {
    // The program goes on, as in Kokkos: a stale KOKKOS_TOOLS_LIBS must not cost a job its place in the queue.
    std::cerr << text("Error: Unable to load KokkosP library \"", path, "\": ", dlerror(), '\n');
    return;
  }
  int found = 0;
  const auto look_up = [&]<class Callback>(const char* symbol, Callback& callback) {
    if (void* const address = dlsym(library, symbol)) {
      callback = reinterpret_cast<Callback>(address);
      ++found;
    }
  };
#define GRANUM_LOOK_UP(member, name, symbol) look_up("kokkosp_" #symbol, callbacks.member);
  GRANUM_FOR_EACH_CALLBACK(GRANUM_LOOK_UP)
#undef GRANUM_LOOK_UP
  if (found == 0) warn(text("Warning: the tool library \"", path, "\" defines no extern \"C\" kokkosp_ function."));
#else
  warn(text("Warning: the tool library \"", path, "\" is not loaded, as this build has Kokkos_ENABLE_LIBDL=OFF."));
#endif
}

void pass_arguments(const EventSet& callbacks, std::string line) {
  if (callbacks.parse_args == nullptr) return;
  // Quotes that no shell has removed.
  if (line.size() >= 2 && line.front() == line.back() && (line.front() == '"' || line.front() == '\''))
    line = line.substr(1, line.size() - 2);
  std::istringstream in(line);
  // Never destroyed: a tool may keep the pointers, as it may keep main's.
  static auto* const words = new std::vector<std::string>(std::istream_iterator<std::string>(in), {});
  static auto* const argv = new std::vector<char*>{program_invocation_name};
  for (std::string& word : *words) argv->push_back(word.data());
  argv->push_back(nullptr);
  callbacks.parse_args(int(argv->size() - 1), argv->data());
}

}  // namespace

void start_tools(const Kokkos::InitializationSettings& settings) {
  start_profiler(settings);
  if (settings.get_nvtx()) start_nvtx();

  EventSet callbacks = Kokkos::Tools::Experimental::get_callbacks();
  load_tool(settings.get_tools_libs(), callbacks);
  Kokkos::Tools::Experimental::set_callbacks(callbacks);
  if (callbacks.init != nullptr) callbacks.init(0, KOKKOSP_INTERFACE_VERSION, 0, nullptr);
  tools_started = true;
  negotiate_with_tool();

  if (settings.get_tools_help()) {
    if (callbacks.print_help != nullptr) callbacks.print_help(program_invocation_name);
    else std::cout << "No tool that prints help is loaded. Name one with --kokkos-tools-libs.\n";
    Kokkos::finalize();
    std::exit(EXIT_SUCCESS);
  }
  if (!settings.get_tools_args().empty()) pass_arguments(callbacks, settings.get_tools_args());
  Kokkos::Tools::declareMetadata("Kokkos Version",
                                 text(KOKKOS_VERSION_MAJOR, '.', KOKKOS_VERSION_MINOR, '.', KOKKOS_VERSION_PATCH));
  Kokkos::Tools::declareMetadata("Granum Version",
                                 text(GRANUM_VERSION_MAJOR, '.', GRANUM_VERSION_MINOR, '.', GRANUM_VERSION_PATCH));
}

// The library stays loaded, for the sake of its exit handlers.
void stop_tools() {
  if (const auto finalize = Kokkos::Tools::Experimental::get_callbacks().finalize) finalize();
  finalize_built_in_tools();
  tools_started = false;
  Kokkos::Tools::Experimental::set_callbacks({});
}

}  // namespace granum::detail
