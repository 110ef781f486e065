#include "devices.hpp"

#include <granum/runtime/lifetime.hpp>

#include <atomic>
#include <vector>

#include "../runtime/device_choice.hpp"
#include "../runtime/messages.hpp"
#include "capture.hpp"
#include "locks.hpp"
#include "specializer.hpp"
#include "staging.hpp"

namespace granum::detail {

namespace {

struct DeviceState {
  std::once_flag described, opened, anchored;
  gpu::Device description{};
  std::atomic<bool> is_used{false};
  GpuQueue* queue = nullptr;
  void* anchor = nullptr;  // keeps the driver from unmapping the page that small allocations come from
};

// Made at start-up and never destroyed: clients finalize from atexit handlers.
std::vector<DeviceState>* device_states = nullptr;
GpuQueue* default_queue_of_gpu = nullptr;
std::atomic<int> devices_used{0};
std::atomic<std::uint64_t> epochs_begun{0}, epochs_settled{0};

GpuQueue& queue_of_device(int device) {
  DeviceState& state = (*device_states)[std::size_t(device)];
  std::call_once(state.opened, [&] { state.queue = static_cast<GpuQueue*>(enlist(queue_on_new_stream(device))); });
  return *state.queue;
}

void start_gpu(const Kokkos::InitializationSettings& settings) {
  const int count = gpu::count_devices();
  device_states = new std::vector<DeviceState>(std::size_t(count));
  chosen_device = {choose_device(settings, count), int(visible_devices(count).size())};
  default_queue_of_gpu = &queue_of_device(chosen_device.id);
  start_gpu_memory(settings, default_queue_of_gpu->hardware.limits);
  start_gpu_transfers(settings);
  share_gpu_locks(chosen_device.id);
  start_specializer(settings);
}

void print_gpu(std::ostream& out, bool verbose) {
  if (default_queue_of_gpu != nullptr) default_queue_of_gpu->print(out, verbose);
}

void stop_gpu() {
  stop_specializer();
  for (const auto& queue : live_queues())
    if (auto* const on_gpu = dynamic_cast<GpuQueue*>(queue.get())) on_gpu->free_workspaces();
  free_returned_blocks(true);
  free_staging_buffers();
  free_gpu_locks();
  for (const DeviceState& state : *device_states)
    if (state.anchor != nullptr) gpu::deallocate(GpuMemoryKind::device, state.anchor);
}

void wait_for_devices() {
  const std::uint64_t epoch = ++epochs_begun;
  // The default device last, which leaves it current.
  for (int device = 0; devices_used > 1 && device < int(device_states->size()); ++device) {
    if (device == chosen_device.id || !(*device_states)[std::size_t(device)].is_used) continue;
    gpu::select_device(device);
    gpu::wait_for_device();
  }
  default_queue_of_gpu->select();
  gpu::wait_for_device();
  epochs_settled = epoch;  // A slower thread may set this back, which only delays a block's reuse.
}

void free_a_byte(int device) {
  DeviceState& state = (*device_states)[std::size_t(device)];
  const CurrentDevice selected(device);
  const BesideCaptures beside_captures;
  std::call_once(state.anchored, [&] { state.anchor = gpu::try_allocate(GpuMemoryKind::device, 1); });
  if (void* const byte = gpu::try_allocate(GpuMemoryKind::device, 1)) gpu::deallocate(GpuMemoryKind::device, byte);
  else gpu::wait_for_device();
}

}  // namespace

const Backend gpu_backend{start_gpu, wait_for_devices, print_gpu, stop_gpu};

void check_gpu_started() {
  if (default_queue_of_gpu == nullptr)
    abort_with(text("The ", GpuSpace::name(), " execution space is being used before initialize() has been called"));
}

const gpu::Device& use_device(int device) {
  DeviceState& state = (*device_states)[std::size_t(device)];
  std::call_once(state.described, [&] {
    state.description = gpu::describe_device(device);
    gpu::check_runs_kernels(state.description);
    state.is_used = true;
    ++devices_used;
  });
  return state.description;
}

int device_holding(const void* data) {
  if (devices_used < 2) return -1;
  const gpu::Location location = gpu::locate(data);
  return location.kind == GpuMemoryKind::device ? location.device : -1;
}

GpuQueue& gpu_queue_near(const void* data) {
  const int device = device_holding(data);
  return device < 0 ? *default_queue_of_gpu : queue_of_device(device);
}

std::uint64_t current_epoch() { return epochs_begun; }

bool is_settled(std::uint64_t epoch) { return epoch < epochs_settled; }

void wait_as_freeing_does() {
  const std::uint64_t epoch = ++epochs_begun;
  for (std::size_t device = 0; device < device_states->size(); ++device)
    if ((*device_states)[device].is_used) free_a_byte(int(device));
  epochs_settled = epoch;
}

Queue& default_gpu_queue() {
  if (default_queue_of_gpu == nullptr) return Kokkos::DefaultHostExecutionSpace::impl_default_queue();
  return *default_queue_of_gpu;
}

void change_default_gpu(int device_id) {
  check_gpu_started();
  chosen_device.id =
      choose_device(Kokkos::InitializationSettings().set_device_id(device_id), int(device_states->size()));
  default_queue_of_gpu = &queue_of_device(chosen_device.id);
  default_queue_of_gpu->select();
}

// Level 0 leaves room for a kernel's own reductions and scans.
int gpu_scratch_limit(int level) {
  return level == 0 ? int(as_gpu(default_gpu_queue()).hardware.limits.shared_per_block) - (16 << 10) : 20 << 20;
}

// A policy may be made before initialize, and no warp is narrower than that.
int gpu_vector_limit() {
  return default_queue_of_gpu != nullptr ? int(default_queue_of_gpu->hardware.limits.warp_size) : 32;
}

}  // namespace granum::detail
