// The options of Kokkos::initialize.
#pragma once

#include <string>

// Declares a setting's chaining setter, its test and its getter.
#define GRANUM_SETTING(Type, name)                           \
 private:                                                    \
  Type name##_{};                                            \
  bool has_##name##_ = false;                                \
                                                             \
 public:                                                     \
  InitializationSettings& set_##name(const Type& value) {    \
    name##_ = value;                                         \
    has_##name##_ = true;                                    \
    return *this;                                            \
  }                                                          \
  bool has_##name() const noexcept { return has_##name##_; } \
  const Type& get_##name() const noexcept { return name##_; }

namespace Kokkos {

class InitializationSettings {
  GRANUM_SETTING(int, num_threads)
  GRANUM_SETTING(int, device_id)
  GRANUM_SETTING(std::string, map_device_id_by)
  GRANUM_SETTING(bool, disable_warnings)
  GRANUM_SETTING(bool, print_configuration)
  GRANUM_SETTING(bool, tune_internals)
  GRANUM_SETTING(bool, tools_help)
  GRANUM_SETTING(std::string, tools_libs)
  GRANUM_SETTING(std::string, tools_args)
  // Granum's own: the most that each memory space keeps of freed blocks, in MiB. Zero turns the cache off.
  GRANUM_SETTING(int, block_cache_mib)
  // Granum's own: allocating and freeing do not wait for the GPU. A freed block is reused after a global fence.
  GRANUM_SETTING(bool, async_allocations)
  // Granum's own: page-lock a large HostSpace View once it has been copied to or from the GPU twice.
  GRANUM_SETTING(bool, pin_host_views)
  // Granum's own: abort when a DualView's sync would overwrite changes that were not marked.
  GRANUM_SETTING(bool, check_dualview)
  // "on" prints a profile at finalize, and the name of a .json file writes a timeline there too.
  GRANUM_SETTING(std::string, profile)
  // The name of a .json file, for the profile's figures.
  GRANUM_SETTING(std::string, profile_summary)
  GRANUM_SETTING(bool, nvtx)
  // "on" recompiles hot CUDA kernels in the background, and "always" every kernel at once.
  GRANUM_SETTING(std::string, specialize)
  // For granum::Emulator: what it shuffles by, and on how many threads it runs.
  GRANUM_SETTING(int, emulator_seed)
  GRANUM_SETTING(int, emulator_threads)
  // For the sanitizer: whether the program goes on after a report, and the file that lists reports to leave out.
  GRANUM_SETTING(bool, sanitizer_keep_going)
  GRANUM_SETTING(std::string, sanitizer_suppressions)
};

}  // namespace Kokkos

#undef GRANUM_SETTING
