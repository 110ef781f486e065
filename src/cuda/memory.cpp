// CUDA's three memory spaces. Blocks come from plain cudaMalloc, since GPU-aware MPI cannot always use pool memory.
#include <granum/base/integers.hpp>

#include <algorithm>

#include "../host/host_memory.hpp"
#include "cuda_queue.hpp"

namespace granum::detail {

namespace {

enum class CudaMemoryKind { device, managed, pinned };

class CudaMemory final : public CachedMemory {
 public:
  CudaMemory(const char* space_name, unsigned sides, CudaMemoryKind kind)
      : CachedMemory(space_name, sides), kind_(kind) {}

  Queue& home_queue(const void* data) override {
    return kind_ == CudaMemoryKind::pinned ? host_memory().home_queue(data) : cuda_queue_near(data);
  }

 private:
  int device_for(const Queue* queue) const override {
    return kind_ == CudaMemoryKind::device && dynamic_cast<const CudaQueue*>(queue) != nullptr ? queue->device
                                                                                               : chosen_device.id;
  }

  Block obtain(std::size_t bytes, int device) override {
    bytes = round_up<std::size_t>(bytes, 512);
    void* data = nullptr;
    check_cuda(cudaSetDevice(device), "cudaSetDevice");
    // The driver grants managed memory that no machine could back, and only fails when it is touched.
    if (kind_ != CudaMemoryKind::device &&
        bytes > physical_memory_bytes() + cuda_queue_near(nullptr).properties.totalGlobalMem)
      return {};
    const cudaError_t status = kind_ == CudaMemoryKind::device    ? cudaMalloc(&data, bytes)
                               : kind_ == CudaMemoryKind::managed ? cudaMallocManaged(&data, bytes)
                                                                  : cudaHostAlloc(&data, bytes, cudaHostAllocPortable);
    if (status == cudaErrorMemoryAllocation) {
      cudaGetLastError();  // Clears it: the caller reports this in its own words.
      return {};
    }
    check_cuda(status, "allocating memory");
    return {static_cast<char*>(data), bytes, device, data};
  }

  void give_back(const Block& block) override {
    // Freeing is not promised to wait for work that still uses the block.
    if (!is_settled(block.stamp)) wait_for_devices();
    check_cuda(kind_ == CudaMemoryKind::pinned ? cudaFreeHost(block.origin) : cudaFree(block.origin), "freeing memory");
  }

  void mark_freed(Block& block) override { block.stamp = current_epoch(); }

  bool make_ready(const Block& block, Queue* queue, bool is_ordered) override {
    if (is_settled(block.stamp)) return true;
    // Work on the new owner's own stream is ahead of it in line, unless the host can touch the memory at any time.
    if (is_ordered) return all_idle_but(kind_ == CudaMemoryKind::device ? queue : nullptr);
    wait_for_devices();
    return true;
  }

  static bool all_idle_but(const Queue* excepted) {
    return std::ranges::all_of(live_queues(), [&](const auto& queue) {
      const auto* const cuda = dynamic_cast<const CudaQueue*>(queue.get());
      return cuda == nullptr || cuda == excepted || cuda->is_idle();
    });
  }

  CudaMemoryKind kind_;
};

template <class Space, CudaMemoryKind kind>
CudaMemory& cuda_memory() {
  static auto* const memory = new CudaMemory(Space::name(), Space::impl_reachable_from, kind);
  return *memory;
}

}  // namespace

void start_cuda_memory(const Kokkos::InitializationSettings& settings, const cudaDeviceProp& properties) {
  cuda_memory<Kokkos::CudaSpace, CudaMemoryKind::device>().set_limit(settings, properties.totalGlobalMem / 8);
  cuda_memory<Kokkos::CudaUVMSpace, CudaMemoryKind::managed>().set_limit(settings, properties.totalGlobalMem / 64);
  cuda_memory<Kokkos::CudaHostPinnedSpace, CudaMemoryKind::pinned>().set_limit(settings, physical_memory_bytes() / 128);
}

}  // namespace granum::detail

namespace Kokkos {

using granum::detail::cuda_memory;
using granum::detail::CudaMemoryKind;

granum::detail::Memory& CudaSpace::impl_memory() { return cuda_memory<CudaSpace, CudaMemoryKind::device>(); }
granum::detail::Memory& CudaUVMSpace::impl_memory() { return cuda_memory<CudaUVMSpace, CudaMemoryKind::managed>(); }
granum::detail::Memory& CudaHostPinnedSpace::impl_memory() {
  return cuda_memory<CudaHostPinnedSpace, CudaMemoryKind::pinned>();
}

}  // namespace Kokkos
