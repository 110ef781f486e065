// The devices that a process uses, their default instances, and waiting for all of them.
#pragma once

#include "gpu_queue.hpp"

namespace granum::detail {

// Makes a device current for a scope, where the program would not expect a change.
class CurrentDevice {
 public:
  explicit CurrentDevice(int device) { gpu::select_device(device); }
  CurrentDevice(const CurrentDevice&) = delete;
  CurrentDevice& operator=(const CurrentDevice&) = delete;
  ~CurrentDevice() { gpu::restore_device(before_); }

 private:
  int before_ = gpu::current_device();
};

// Aborts before initialize.
void check_gpu_started();
// From now on, global waits include the device.
const gpu::Device& use_device(int device);
// Negative for memory that belongs to no one device, and while only one is in use.
int device_holding(const void* data);
// The default instance, or its counterpart on the device that holds `data`.
GpuQueue& gpu_queue_near(const void* data);

// Work queued before this was read is complete once `is_settled` says so of the value.
std::uint64_t current_epoch();
bool is_settled(std::uint64_t epoch);
// Waits for every device, but leaves alone the captures that are under way, which a synchronisation would ruin.
void wait_as_freeing_does();

void start_gpu_memory(const Kokkos::InitializationSettings& settings, const DeviceLimits& limits);
void start_gpu_transfers(const Kokkos::InitializationSettings& settings);

}  // namespace granum::detail
