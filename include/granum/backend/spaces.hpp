// Every enabled space, and which of them can reach which.
#pragma once

#include <granum/backend/host/spaces.hpp>
#include <granum/backend/scratch_space.hpp>
#if defined(GRANUM_HAS_GPU)
#include <granum/backend/gpu/spaces.hpp>
#elif defined(GRANUM_ENABLE_EMULATOR)
#include <granum/backend/emulator/spaces.hpp>
#endif

#include <type_traits>

namespace Kokkos {

// Memory of unknown origin: the user vouches that it can be reached.
class AnonymousSpace {
 public:
  using memory_space = AnonymousSpace;
  using execution_space = DefaultExecutionSpace;
  using device_type = Device<execution_space, memory_space>;
  using size_type = std::size_t;
  using index_type = std::ptrdiff_t;

  static constexpr const char* name() { return "Anonymous"; }
  static constexpr unsigned impl_reachable_from = granum::detail::both_sides;
  static granum::detail::Memory& impl_memory() { return execution_space::memory_space::impl_memory(); }
};

}  // namespace Kokkos

namespace granum::detail {

template <class Access, class MemorySpace>
inline constexpr bool can_reach = (Access::execution_space::impl_side & MemorySpace::impl_reachable_from) != 0;

// False as well for whatever stands in for an instance that was not given.
template <class Instance, class... MemorySpaces>
inline constexpr bool instance_reaches = false;
template <Kokkos::ExecutionSpace Instance, class... MemorySpaces>
inline constexpr bool instance_reaches<Instance, MemorySpaces...> = (can_reach<Instance, MemorySpaces> && ...);

template <class MemorySpace>
inline constexpr bool host_can_reach = (MemorySpace::impl_reachable_from & host_side) != 0;

// A View of `From` may be seen as a View of `To` if it belongs to the same side and can be reached wherever `To` can.
template <class To, class From>
inline constexpr bool space_assignable = std::is_same_v<To, From> || std::is_same_v<To, Kokkos::AnonymousSpace> ||
                                         std::is_same_v<From, Kokkos::AnonymousSpace> ||
                                         (To::execution_space::impl_side == From::execution_space::impl_side &&
                                          std::is_same_v<To, typename To::execution_space::memory_space> &&
                                          (To::impl_reachable_from & ~From::impl_reachable_from) == 0);

// The sides that the code being compiled may run on. Only a device on the CPU leaves that open until run time.
#if defined(GRANUM_DEVICE_PASS)
#define GRANUM_SIDES_HERE granum::detail::device_side
#elif defined(GRANUM_DEVICE_IS_CPU)
#define GRANUM_SIDES_HERE granum::detail::both_sides
#else
#define GRANUM_SIDES_HERE granum::detail::host_side
#endif

// Whether access needs no test, which is how legal access comes to cost nothing.
template <class MemorySpace>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool always_reachable_from_here() {
  return (MemorySpace::impl_reachable_from & GRANUM_SIDES_HERE) == GRANUM_SIDES_HERE;
}

template <class MemorySpace>
KOKKOS_FORCEINLINE_FUNCTION bool reachable_from_here() {
#if defined(GRANUM_DEVICE_IS_CPU)
  return (MemorySpace::impl_reachable_from & (in_device_kernel() ? device_side : host_side)) != 0;
#else
  return always_reachable_from_here<MemorySpace>();
#endif
}

#undef GRANUM_SIDES_HERE

// The runtime's name for a memory space. Scratch is part of its execution space's memory.
template <class MemorySpace>
Memory& memory_of() {
  if constexpr (requires { MemorySpace::impl_memory(); }) return MemorySpace::impl_memory();
  else return MemorySpace::execution_space::memory_space::impl_memory();
}

}  // namespace granum::detail

namespace Kokkos {

template <class AccessSpace, class MemorySpace>
struct SpaceAccessibility {
  static_assert(is_space_v<AccessSpace>, "SpaceAccessibility takes an execution or memory space first");
  static_assert(is_memory_space_v<MemorySpace>, "SpaceAccessibility takes a memory space second");

  static constexpr bool accessible = granum::detail::can_reach<AccessSpace, MemorySpace>;
  static constexpr bool assignable = is_memory_space_v<AccessSpace> &&
                                     granum::detail::space_assignable<typename AccessSpace::memory_space, MemorySpace>;
  static constexpr bool deepcopy = true;

  using space = std::conditional_t<std::is_same_v<typename AccessSpace::memory_space, MemorySpace> || !accessible,
                                   AccessSpace, Device<typename AccessSpace::execution_space, MemorySpace>>;
};

}  // namespace Kokkos
