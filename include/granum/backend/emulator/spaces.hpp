// granum::Emulator and its memory spaces: a strict GPU, played by the host. docs/debugging.md says what it finds.
#pragma once

#include <granum/backend/host/spaces.hpp>

namespace granum::detail::exposed {

class GpuTeam;

}  // namespace granum::detail::exposed

namespace granum {

class EmulatorSpace : public detail::DeviceMemorySpace<EmulatorSpace, Emulator, detail::device_side> {
 public:
  static constexpr const char* name() { return "Emulator"; }
  static detail::Memory& impl_memory();
};

class EmulatorSharedSpace : public detail::DeviceMemorySpace<EmulatorSharedSpace, Emulator, detail::both_sides> {
 public:
  static constexpr const char* name() { return "EmulatorShared"; }
  static detail::Memory& impl_memory();
};

class EmulatorHostPinnedSpace
    : public detail::DeviceMemorySpace<EmulatorHostPinnedSpace, Kokkos::DefaultHostExecutionSpace, detail::both_sides> {
 public:
  static constexpr const char* name() { return "EmulatorHostPinned"; }
  static detail::Memory& impl_memory();
};

// Its limits are those of an H100.
class Emulator : public detail::ExecutionSpaceBase<Emulator> {
 public:
  using memory_space = EmulatorSpace;
  using device_type = Kokkos::Device<Emulator, EmulatorSpace>;
  using array_layout = Kokkos::LayoutLeft;
  using size_type = unsigned;
  using index_type = int;
  using ExecutionSpaceBase::ExecutionSpaceBase;

  static constexpr const char* name() { return "Emulator"; }

#if defined(GRANUM_SIMULATES_BLOCKS)
  using impl_team = detail::GpuTeam;
#else
  using impl_team = detail::HostTeam<Emulator>;
#endif
  static constexpr detail::Side impl_side = detail::device_side;
  static constexpr bool impl_is_gpu = false;
  static constexpr int impl_tile_limit = 1024;
  static constexpr std::size_t impl_least_radix_bytes = 0;
  static int impl_vector_limit() { return 32; }
  static int impl_scratch_limit(int level) { return level == 0 ? 211 << 10 : 20 << 20; }
  static detail::Queue& impl_default_queue();
};

}  // namespace granum

// Some programs know each GPU back end by name, and no other. Their branch for this one uses no vendor's built-ins, so
// they can be compiled with its macro to run on the emulator.
#if defined(KOKKOS_ENABLE_OPENMPTARGET)
namespace Kokkos::Experimental {

using OpenMPTarget = granum::Emulator;
using OpenMPTargetSpace = granum::EmulatorSpace;

}  // namespace Kokkos::Experimental
#endif
