// Which device a process takes.
#pragma once

#include <granum/runtime/settings.hpp>

#include <vector>

namespace granum::detail {

// Those of the machine's devices that KOKKOS_VISIBLE_DEVICES lists, or all.
std::vector<int> visible_devices(int device_count);

// By the first that applies: the device_id setting, a random mapping, a CTest resource group, the MPI local rank.
int choose_device(const Kokkos::InitializationSettings& settings, int device_count);

}  // namespace granum::detail
