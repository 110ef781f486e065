// Starting and stopping the library, and the calls that concern all of it.
#pragma once

#include <granum/runtime/settings.hpp>

#include <iosfwd>
#include <string_view>
#include <type_traits>

namespace granum::detail {

// `run` calls the hook and then destroys it.
void push_finalize_hook(void (*run)(void*), void* hook);

bool checks_dual_views() noexcept;

}  // namespace granum::detail

namespace Kokkos {

// Removes the flags that it recognises from argc and argv.
void initialize(int& argc, char* argv[]);
void initialize(const InitializationSettings& settings = {});
void finalize();

[[nodiscard]] bool is_initialized() noexcept;
[[nodiscard]] bool is_finalized() noexcept;

// Hooks run at the start of finalize, the latest first.
template <class Hook>
void push_finalize_hook(Hook hook) {
  granum::detail::push_finalize_hook(
      [](void* erased) {
        (*static_cast<Hook*>(erased))();
        delete static_cast<Hook*>(erased);
      },
      new Hook(static_cast<Hook&&>(hook)));
}

// Waits for all work on every instance of every execution space.
void fence(std::string_view label = "Kokkos::fence: Unnamed Global Fence");

void print_configuration(std::ostream& out, bool verbose = false);

[[nodiscard]] int num_threads() noexcept;
[[nodiscard]] int num_devices() noexcept;  // -1 without a device back end
[[nodiscard]] int device_id() noexcept;    // likewise
[[nodiscard]] bool show_warnings() noexcept;
[[nodiscard]] bool tune_internals() noexcept;

class [[nodiscard]] ScopeGuard {
 public:
  ScopeGuard(int& argc, char* argv[]);
  ScopeGuard(const InitializationSettings& settings = {});
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  ~ScopeGuard();
};

}  // namespace Kokkos
