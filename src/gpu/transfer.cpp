// Copies of one run of bytes, which may cross between the host and a device.
#include "../host/host_memory.hpp"
#include "capture.hpp"
#include "devices.hpp"
#include "staging.hpp"

namespace granum::detail {

namespace {

bool pins_host_views = false;

// The copy works without pinning too.
const Pinning gpu_pinning{gpu::try_pin, gpu::unpin};

bool is_pageable(const void* data) { return gpu::locate(data).kind == GpuMemoryKind::pageable; }

}  // namespace

void start_gpu_transfers(const Kokkos::InitializationSettings& settings) {
  pins_host_views = settings.get_pin_host_views();
}

// The driver is done with pageable memory when such a copy returns, and programs rely on that. It is not so for memory
// that we pinned, and need not be where the device reads the host's page tables.
void GpuQueue::transfer(const CopyPlan& plan) {
  const std::size_t bytes = plan.bytes();
  const void* const host = plan.pageable_source ? plan.from : plan.pageable_target ? plan.to : nullptr;
  const bool reads_page_tables = hardware.reads_host_page_tables;
  const bool is_large = bytes >= least_staged_bytes;
  bool must_wait = false;
  if (host != nullptr && (reads_page_tables || pins_host_views || is_large) && !gpu::is_capturing(stream)) {
    must_wait = reads_page_tables ? is_pageable(host)
                                  : pins_host_views && host_memory().note_transfer(host, bytes, gpu_pinning);
    const void* const other = plan.pageable_source ? plan.to : plan.from;
    if (!must_wait && is_large && is_pageable(host) && gpu::locate(other).kind == GpuMemoryKind::device &&
        try_staged_transfer(*this, plan))
      return;
  }
  gpu::copy(plan.to, plan.from, bytes, stream);
  if (must_wait) wait();
}

void GpuQueue::upload(void* temporary, const void* value, std::size_t bytes) {
  if (!gpu::is_capturing(stream)) return Queue::upload(temporary, value, bytes);
  // A captured copy would read the value only when the graph runs.
  select();
  const BesideCaptures beside_captures;
  const SideStream outside;
  gpu::copy(temporary, value, bytes, outside.stream);
  outside.wait();
}

}  // namespace granum::detail
