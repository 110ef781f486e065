#include "gpu_queue.hpp"

#include <granum/runtime/lifetime.hpp>

#include <ostream>

#include "devices.hpp"

namespace granum::detail {

GpuQueue::GpuQueue(int device_number, gpu::Stream its_stream, bool owns_stream)
    : Queue(GpuSpace::name(), gpu::device_kind, device_side, device_number),
      hardware(use_device(device_number)),
      stream(its_stream),
      owns_stream_(owns_stream) {}

// NOLINTNEXTLINE(bugprone-exception-escape): there is no better answer to a failure here than to terminate.
GpuQueue::~GpuQueue() {
  // After finalize, the vendor's runtime may be gone already.
  if (owns_stream_ && Kokkos::is_initialized()) gpu::destroy_stream(stream);
}

void GpuQueue::free_workspaces() {
  workspaces.clear();
  mailbox.clear();
}

void GpuQueue::wait() { gpu::check(gpu::wait_for_stream(stream), "waiting for a stream"); }

// The program may have destroyed its stream already, so this does not touch it.
void GpuQueue::close() {
  free_workspaces();
  wait_as_freeing_does();
}

int GpuQueue::concurrency() const {
  return int(hardware.limits.multiprocessors * hardware.limits.threads_per_multiprocessor);
}

void GpuQueue::print(std::ostream& out, bool /*verbose*/) const {
  out << "Execution space " << name << ": device " << device << ", " << hardware.summary << '\n';
}

std::shared_ptr<Queue> GpuQueue::sibling(int /*threads*/) const { return queue_on_new_stream(device); }

bool GpuQueue::reaches(const Strided& view) const {
  if (!Queue::reaches(view)) return false;
  const int holder = device_holding(view.data);
  return holder < 0 || holder == device;
}

void GpuQueue::sort(const RadixJob& job) {
  select();
  gpu::radix_sort(*this, job);
}

GpuQueue& as_gpu(Queue& queue) {
  check_gpu_started();
  return static_cast<GpuQueue&>(queue);
}

const GpuQueue& as_gpu(const Queue& queue) {
  check_gpu_started();
  return static_cast<const GpuQueue&>(queue);
}

std::shared_ptr<GpuQueue> queue_on_new_stream(int device) {
  gpu::select_device(device);
  return std::make_shared<GpuQueue>(device, gpu::new_stream(true), true);
}

Queue* new_gpu_queue(gpu::Stream stream, bool owns_stream) {
  check_gpu_started();
  return enlist(std::make_shared<GpuQueue>(gpu::device_of(stream), stream, owns_stream));
}

gpu::Stream stream_of(const Queue& queue) { return as_gpu(queue).stream; }
int device_of(const Queue& queue) { return as_gpu(queue).device; }
const gpu::Properties& properties_of(const Queue& queue) { return as_gpu(queue).hardware.properties; }

}  // namespace granum::detail
