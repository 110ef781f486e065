// HostSpace, Serial and OpenMP.
#pragma once

#include <granum/backend/defaults.hpp>
#include <granum/backend/space_bases.hpp>
#include <granum/base/exposed.hpp>

#include <climits>
#include <cstddef>

namespace granum::detail {

namespace exposed {

template <class Space>
class HostTeam;

}  // namespace exposed

Queue* new_serial_queue();
Queue* new_openmp_queue(int threads);

namespace exposed {

template <class Space>
class HostExecutionSpace : public ExecutionSpaceBase<Space> {
 public:
  using memory_space = Kokkos::HostSpace;
  using array_layout = Kokkos::LayoutRight;
  using size_type = std::size_t;
  using index_type = std::ptrdiff_t;
  using ExecutionSpaceBase<Space>::ExecutionSpaceBase;

  using impl_team = HostTeam<Space>;
  static constexpr Side impl_side = host_side;
  static constexpr bool impl_is_gpu = false;
  static constexpr int impl_tile_limit = INT_MAX;
  static constexpr std::size_t impl_least_radix_bytes = 1;
  static int impl_vector_limit() { return 1024; }
  static int impl_scratch_limit(int level) { return level == 0 ? 32 << 10 : 20 << 20; }
};

}  // namespace exposed

}  // namespace granum::detail

namespace Kokkos {

class HostSpace : public granum::detail::MemorySpaceBase<HostSpace> {
 public:
  using execution_space = DefaultHostExecutionSpace;
  using device_type = Device<execution_space, HostSpace>;
  using size_type = std::size_t;
  using index_type = std::ptrdiff_t;

  static constexpr const char* name() { return "Host"; }
  static constexpr unsigned impl_reachable_from = granum::detail::host_side;
  static granum::detail::Memory& impl_memory();
};

struct NewInstance {
  explicit NewInstance() = default;
};

#if defined(KOKKOS_ENABLE_SERIAL)
class Serial : public granum::detail::HostExecutionSpace<Serial> {
 public:
  using device_type = Device<Serial, HostSpace>;
  using HostExecutionSpace::HostExecutionSpace;

  Serial() = default;
  explicit Serial(NewInstance) : Serial(granum::detail::AdoptedQueue{granum::detail::new_serial_queue()}) {}

  static constexpr const char* name() { return "Serial"; }
  static granum::detail::Queue& impl_default_queue();
};
#endif

#if defined(KOKKOS_ENABLE_OPENMP)
class OpenMP : public granum::detail::HostExecutionSpace<OpenMP> {
 public:
  using device_type = Device<OpenMP, HostSpace>;
  using HostExecutionSpace::HostExecutionSpace;

  OpenMP() = default;
  explicit OpenMP(int threads) : OpenMP(granum::detail::AdoptedQueue{granum::detail::new_openmp_queue(threads)}) {}

  static constexpr const char* name() { return "OpenMP"; }
  static granum::detail::Queue& impl_default_queue();

  int impl_thread_pool_size() const { return granum::detail::concurrency(impl_queue()); }
  static int impl_max_hardware_threads() { return granum::detail::concurrency(impl_default_queue()); }
  KOKKOS_FUNCTION static int impl_hardware_thread_id() noexcept {
    KOKKOS_IF_ON_HOST((return granum::detail::host_worker_rank();))
    KOKKOS_IF_ON_DEVICE((return -1;))
  }
};
#endif

}  // namespace Kokkos

namespace granum::detail {

template <class Space>
concept HostBackend = Space::impl_side == host_side;

}  // namespace granum::detail
