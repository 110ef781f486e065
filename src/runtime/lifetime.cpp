#include <granum/backend/spaces.hpp>
#include <granum/runtime/lifetime.hpp>

#include <atomic>
#include <iostream>
#include <mutex>
#include <utility>
#include <vector>

#include "backend.hpp"
#include "block_cache.hpp"
#include "messages.hpp"
#include "options.hpp"
#include "tool_events.hpp"

// Here, because every program links this file. Only CMake generates it.
#if __has_include(<granum_gdb_script.h>)
#include <granum_gdb_script.h>
#endif

namespace granum::detail {

DeviceChoice chosen_device;

namespace {

// In the order of starting.
const Backend* const backends[] = {
    &host_backend,
#if defined(GRANUM_HAS_GPU)
    &gpu_backend,
#elif defined(GRANUM_ENABLE_EMULATOR)
    &emulator_backend,
#endif
};

enum class Stage { fresh, running, finalized };

std::atomic<Stage> library_stage{Stage::fresh};
bool warnings_shown = true, internals_tuned = false, dual_views_checked = false;

struct FinalizeHooks {
  std::mutex mutex;
  std::vector<std::pair<void (*)(void*), void*>> pending;
};

// Never destroyed: clients finalize from atexit handlers.
FinalizeHooks& finalize_hooks() {
  static auto* const hooks = new FinalizeHooks;
  return *hooks;
}

// A hook may push another. One that throws terminates the program, which shows its what().
void run_finalize_hooks() noexcept {
  FinalizeHooks& hooks = finalize_hooks();
  std::unique_lock lock(hooks.mutex);
  while (!hooks.pending.empty()) {
    const auto [run, hook] = hooks.pending.back();
    hooks.pending.pop_back();
    lock.unlock();
    run(hook);
    lock.lock();
  }
}

void start(const Kokkos::InitializationSettings& given, std::vector<std::string> warnings) {
  if (library_stage != Stage::fresh)
    abort_with("Error: Kokkos::initialize() has already been called. Kokkos can be initialized at most once.");
  const Kokkos::InitializationSettings settings = with_environment(given, warnings);
  warnings_shown = !settings.get_disable_warnings();
  internals_tuned = settings.get_tune_internals();
  dual_views_checked = settings.get_check_dualview();
  for (const std::string& warning : warnings) warn(warning);

  for (const Backend* backend : backends) backend->start(settings);
  library_stage = Stage::running;
  start_tools(settings);
  if (settings.get_print_configuration()) Kokkos::print_configuration(std::cout);
}

void check_guard_comes_first() {
  if (library_stage == Stage::running)
    abort_with("Kokkos Error: Creating a ScopeGuard while Kokkos is initialized is illegal.");
  if (library_stage == Stage::finalized)
    abort_with("Kokkos Error: Creating a ScopeGuard after Kokkos was finalized is illegal.");
}

}  // namespace

void push_finalize_hook(void (*run)(void*), void* hook) {
  FinalizeHooks& hooks = finalize_hooks();
  const std::lock_guard lock(hooks.mutex);
  hooks.pending.emplace_back(run, hook);
}

bool checks_dual_views() noexcept { return dual_views_checked; }

void wait_for_everything() {
  for (const Backend* backend : backends) backend->wait_for_all();
}

}  // namespace granum::detail

namespace Kokkos {

using namespace granum::detail;

void initialize(int& argc, char* argv[]) {
  const CommandLine line = read_command_line(argc, argv);
  if (line.help != Help::none) std::cout << help_text() << std::flush;
  if (line.help == Help::ours_alone) std::exit(EXIT_SUCCESS);
  start(line.settings, line.warnings);
}

void initialize(const InitializationSettings& settings) { start(settings, {}); }

void finalize() {
  if (library_stage == Stage::fresh)
    abort_with("Error: Kokkos::finalize() may only be called after Kokkos has been initialized.");
  if (library_stage == Stage::finalized) abort_with("Error: Kokkos::finalize() has already been called.");
  run_finalize_hooks();
  fence("Kokkos::finalize: fence before shutting down");
  for (const Backend* backend : backends) backend->stop();
  stop_tools();
  CachedMemory::empty_all_caches();
  library_stage = Stage::finalized;
}

bool is_initialized() noexcept { return library_stage.load(std::memory_order_acquire) == Stage::running; }
bool is_finalized() noexcept { return library_stage.load(std::memory_order_acquire) == Stage::finalized; }

int num_threads() noexcept { return DefaultHostExecutionSpace().concurrency(); }
int num_devices() noexcept { return chosen_device.count; }
int device_id() noexcept { return chosen_device.id; }
bool show_warnings() noexcept { return warnings_shown; }
bool tune_internals() noexcept { return internals_tuned; }

void print_configuration(std::ostream& out, bool verbose) {
  out << "Granum Version: " << GRANUM_VERSION_MAJOR << '.' << GRANUM_VERSION_MINOR << '.' << GRANUM_VERSION_PATCH
      << "\nKokkos Version: " << KOKKOS_VERSION_MAJOR << '.' << KOKKOS_VERSION_MINOR << '.' << KOKKOS_VERSION_PATCH
      << "\nCompiler: " << __VERSION__ << "\nDefault Device: " << DefaultExecutionSpace::name()
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
      << "\nBounds checks: on\n";
#else
      << "\nBounds checks: off\n";
#endif
  for (const Backend* backend : backends) backend->print(out, verbose);
}

ScopeGuard::ScopeGuard(int& argc, char* argv[]) {
  check_guard_comes_first();
  initialize(argc, argv);
}

ScopeGuard::ScopeGuard(const InitializationSettings& settings) {
  check_guard_comes_first();
  initialize(settings);
}

ScopeGuard::~ScopeGuard() {
  if (is_finalized()) abort_with("Kokkos Error: Destroying a ScopeGuard after Kokkos was finalized is illegal.");
  finalize();
}

}  // namespace Kokkos
