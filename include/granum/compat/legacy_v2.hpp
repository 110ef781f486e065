// Kokkos 2.0 started and stopped each execution space by itself. Here the first host space to start initializes the
// library, and the last one to stop finalizes it.
#pragma once

#if defined(GRANUM_LEGACY_V2)

#include <granum/backend/spaces.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/timer.hpp>
#include <granum/compat/core_internals.hpp>
#include <granum/pattern/team_sizing.hpp>
#include <granum/runtime/lifetime.hpp>

#include <string>
#include <type_traits>

namespace granum::detail {

namespace exposed {

struct SelectDevice {
  SelectDevice() = default;
  explicit SelectDevice(int id) : cuda_device_id(id) {}
  int cuda_device_id = 0;
};

}  // namespace exposed

struct LegacyLifetime {
  int hosts = 0, devices = 0;  // spaces that were started one by one
  bool owns_library = false;   // false if the program called Kokkos::initialize itself
};
inline LegacyLifetime legacy_lifetime;

template <class Space>
inline bool legacy_started = false;

// The arguments after the thread count placed threads on NUMA regions, which OMP_PLACES does now.
template <class Space>
void start_legacy(unsigned threads = 0, unsigned /*regions*/ = 0, unsigned /*cores_per_region*/ = 0)
  requires(Space::impl_side == host_side)
{
  if (!Kokkos::is_initialized()) {
    Kokkos::InitializationSettings settings;
    if (threads > 0) settings.set_num_threads(int(threads));
    Kokkos::initialize(settings);
    legacy_lifetime.owns_library = true;
  }
}

// The instance count reserved streams, which are made on demand now.
template <class Space>
void start_legacy([[maybe_unused]] SelectDevice device = {}, std::size_t /*instances*/ = 1)
  requires(Space::impl_side == device_side)
{
  if (!Kokkos::is_initialized())
    Kokkos::Impl::throw_runtime_exception(
        std::string("A device is initialized before the host. Initialize the host first. Known as: Kokkos::") +
        Space::name() + "::initialize ERROR: HostSpace::execution_space is not initialized");
#if defined(GRANUM_HAS_GPU)
  change_default_gpu(device.cuda_device_id);
#endif
}

template <class Space>
template <class... Args>
void ExecutionSpaceBase<Space>::initialize(const Args&... args) {
  start_legacy<Space>(args...);
  if (!legacy_started<Space>) ++(Space::impl_side == host_side ? legacy_lifetime.hosts : legacy_lifetime.devices);
  legacy_started<Space> = true;
}

template <class Space>
void ExecutionSpaceBase<Space>::finalize() {
  if (!legacy_started<Space>) return;
  fence();
  legacy_started<Space> = false;
  --(Space::impl_side == host_side ? legacy_lifetime.hosts : legacy_lifetime.devices);
  if (legacy_lifetime.owns_library && legacy_lifetime.hosts + legacy_lifetime.devices == 0) Kokkos::finalize();
}

template <class Space>
bool ExecutionSpaceBase<Space>::is_initialized() {
  return Kokkos::is_initialized() && (legacy_started<Space> || !legacy_lifetime.owns_library);
}

// `instance.fence()` lands here too, so this waits for every instance.
template <class Space>
void ExecutionSpaceBase<Space>::fence() {
  Kokkos::fence("Kokkos::fence: Unnamed Static Fence");
}

// The size queries were not told the pattern. A functor with an accumulator is a reduction's.
template <class Policy, class Functor>
struct LegacyPattern {
  using Accumulator = accumulator_t<Functor, typename Dispatch<Policy, Functor>::Tags, false>;
  static constexpr std::conditional_t<std::is_void_v<Accumulator>, Kokkos::ParallelForTag, Kokkos::ParallelReduceTag>
      tag{};
};

}  // namespace granum::detail

namespace Kokkos::Impl {

using Kokkos::Timer;

}  // namespace Kokkos::Impl

#endif
