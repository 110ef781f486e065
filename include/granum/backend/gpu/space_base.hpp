// What the execution spaces of all GPUs have in common.
#pragma once

#include <granum/backend/host/spaces.hpp>
#include <granum/backend/space_bases.hpp>
#include <granum/base/exposed.hpp>
#include <granum/vendor/handles.hpp>

namespace granum::detail {

enum class GpuMemoryKind { device, managed, pinned, pageable };

Memory& gpu_memory(GpuMemoryKind kind);

// Before initialize there is no device. Whoever gets the stand-in goes on to report that the library is not running.
Queue& default_gpu_queue();
Queue* new_gpu_queue(gpu::Stream stream, bool owns_stream);

gpu::Stream stream_of(const Queue& queue);
int device_of(const Queue& queue);
const gpu::Properties& properties_of(const Queue& queue);
int gpu_scratch_limit(int level);
int gpu_vector_limit();

// For programs that choose their device only after the library has started.
void change_default_gpu(int device_id);

namespace exposed {

class GpuTeam;

template <class Space, class Executor, GpuMemoryKind kind>
class GpuMemorySpaceBase
    : public DeviceMemorySpace<Space, Executor, kind == GpuMemoryKind::device ? device_side : both_sides> {
 public:
  static Memory& impl_memory() { return gpu_memory(kind); }
  static constexpr bool impl_is_gpu_global_memory = kind != GpuMemoryKind::pinned;
};

template <class Space>
class GpuSpaceBase : public ExecutionSpaceBase<Space> {
 public:
  using array_layout = Kokkos::LayoutLeft;
  using size_type = unsigned;
  using index_type = int;
  using ExecutionSpaceBase<Space>::ExecutionSpaceBase;

  GpuSpaceBase() = default;
  // An instance on that stream and its device. The stream must outlive the instance, unless the instance manages it.
  explicit GpuSpaceBase(gpu::Stream stream, bool manage_stream = false)
      : ExecutionSpaceBase<Space>(AdoptedQueue{new_gpu_queue(stream, manage_stream)}) {}

  using impl_team = GpuTeam;
  static constexpr Side impl_side = device_side;
  static constexpr bool impl_is_gpu = true;
  static constexpr int impl_tile_limit = 1024;
  static constexpr std::size_t impl_least_radix_bytes = 4;
  static int impl_vector_limit() { return gpu_vector_limit(); }
  static int impl_scratch_limit(int level) { return gpu_scratch_limit(level); }
  static Queue& impl_default_queue() { return default_gpu_queue(); }
};

}  // namespace exposed

}  // namespace granum::detail
