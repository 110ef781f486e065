// A GPU's three memory spaces. Blocks are plain allocations, since GPU-aware MPI cannot always use pool memory.
#include <granum/base/integers.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>

#include "../host/host_memory.hpp"
#include "../host/openmp.hpp"
#include "capture.hpp"
#include "devices.hpp"

namespace granum::detail {

namespace {

// Kokkos waits as it allocates and frees, and programs have come to count on that.
bool waits_like_kokkos = true;

// Kernels can reach ordinary host memory on some machines, and through the program's own pinning on all.
void wait_before_host_free() {
  if (!Kokkos::is_initialized() || current_kernel != nullptr || is_forked_child()) return;
  if (!gpu::is_in_host_function()) wait_as_freeing_does();
}

// A block's stamp is the epoch in which it was freed.
class GpuMemory final : public CachedMemory {
 public:
  GpuMemory(const char* space_name, unsigned sides, GpuMemoryKind kind)
      : CachedMemory(space_name, sides), kind_(kind) {}

  void* allocate(std::size_t bytes, Queue* queue, bool is_temporary) override {
    free_returned_blocks();
    const auto* const on_gpu = dynamic_cast<const GpuQueue*>(queue);
    const bool is_device = kind_ == GpuMemoryKind::device;
    BlockRequest request{.bytes = bytes, .device = is_device && on_gpu != nullptr ? on_gpu->device : chosen_device.id};
    const bool is_captured = is_temporary && on_gpu != nullptr && gpu::is_capturing(on_gpu->stream);
    // Work on the per-thread stream is in no one order.
    if (is_temporary && on_gpu != nullptr && !gpu::is_per_thread(on_gpu->stream)) {
      request.only_user = on_gpu;
      // The host may touch other memory at any time, and a graph may run on any stream.
      request.may_follow_user = is_device && !is_captured;
    }
    if (!is_temporary && waits_like_kokkos && kind_ == GpuMemoryKind::managed) wait_as_freeing_does();
    void* const data = hand_out(request);
    if (is_captured && data != nullptr) lend_to_graph(*this, data, on_gpu->stream);
    return data;
  }

  void deallocate(void* data) override {
    if (!postpone_if_lent(data)) CachedMemory::deallocate(data);
  }

  void wait_after_plain_allocation() override {
    if (!waits_like_kokkos || kind_ != GpuMemoryKind::device) return;
    GpuQueue& queue = gpu_queue_near(nullptr);
    const BesideCaptures beside_captures;
    if (!gpu::is_capturing(queue.stream)) queue.wait();
  }

  Queue& home_queue(const void* data) override {
    return kind_ == GpuMemoryKind::pinned ? host_memory().home_queue(data) : gpu_queue_near(data);
  }

 private:
  Block obtain(std::size_t bytes, int device) override {
    bytes = round_up<std::size_t>(bytes, 512);
    gpu::select_device(device);
    // The driver grants managed memory that no machine could back, and only fails when it is touched.
    if (kind_ != GpuMemoryKind::device &&
        bytes > physical_memory_bytes() + gpu_queue_near(nullptr).hardware.limits.memory_bytes)
      return {};
    const BesideCaptures beside_captures;
    void* const data = gpu::try_allocate(kind_, bytes);
    if (data == nullptr) return {};
    return {static_cast<char*>(data), bytes, device, data};
  }

  void give_back(const Block& block) override {
    const BesideCaptures beside_captures;
    gpu::deallocate(kind_, block.origin);
  }

  std::size_t measure_bytes_left(int device) override {
    const std::size_t on_host = kind_ == GpuMemoryKind::device ? SIZE_MAX : host_memory().measure_bytes_left(0);
    if (kind_ == GpuMemoryKind::pinned) return on_host;
    const CurrentDevice selected(device);
    const BesideCaptures beside_captures;
    return std::min(on_host, gpu::free_bytes());
  }

  // Any stream may have work on a program's block.
  void mark_freed(Block& block) override {
    block.stamp = current_epoch();
    if (block.only_user == nullptr && waits_like_kokkos) wait_as_freeing_does();
  }

  bool is_idle(const Block& block) const override { return is_settled(block.stamp); }

  GpuMemoryKind kind_;
};

template <class Space, GpuMemoryKind kind>
GpuMemory& memory_of_space() {
  static auto* const memory = new GpuMemory(Space::name(), Space::impl_reachable_from, kind);
  return *memory;
}

GpuMemory& memory_of_kind(GpuMemoryKind kind) {
  if (kind == GpuMemoryKind::device) return memory_of_space<GpuDeviceSpace, GpuMemoryKind::device>();
  if (kind == GpuMemoryKind::managed) return memory_of_space<Kokkos::SharedSpace, GpuMemoryKind::managed>();
  return memory_of_space<Kokkos::SharedHostPinnedSpace, GpuMemoryKind::pinned>();
}

}  // namespace

Memory& gpu_memory(GpuMemoryKind kind) { return memory_of_kind(kind); }

void start_gpu_memory(const Kokkos::InitializationSettings& settings, const DeviceLimits& limits) {
  waits_like_kokkos = !settings.get_async_allocations();
  if (waits_like_kokkos) host_memory().before_free = wait_before_host_free;
  memory_of_kind(GpuMemoryKind::device).set_limit(settings, limits.memory_bytes / 8);
  memory_of_kind(GpuMemoryKind::managed).set_limit(settings, limits.memory_bytes / 64);
  memory_of_kind(GpuMemoryKind::pinned).set_limit(settings, physical_memory_bytes() / 128);
}

}  // namespace granum::detail
