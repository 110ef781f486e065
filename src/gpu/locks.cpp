#include "locks.hpp"

#include <granum/base/atomic_locks.hpp>

#include <atomic>
#include <bitset>
#include <map>
#include <mutex>

#include "capture.hpp"

namespace granum::detail {

namespace {

constexpr int most_devices = 128;  // as many as an instance's id can tell apart
constexpr std::size_t table_bytes = sizeof(unsigned) << gpu_lock_bits;

struct LockTables {
  std::mutex mutex;
  std::map<const void*, std::bitset<most_devices>> devices_by_symbol;  // where each pointer is set
  void* table[most_devices] = {};
  std::atomic<bool> is_shared[most_devices] = {};
};

// Never destroyed: source files come and go before and after main.
LockTables& lock_tables() {
  static auto* const tables = new LockTables;
  return *tables;
}

}  // namespace

GpuLockUser::GpuLockUser(const void* symbol) noexcept : symbol_(symbol) {
  LockTables& tables = lock_tables();
  const std::lock_guard lock(tables.mutex);
  tables.devices_by_symbol.try_emplace(symbol);
  for (std::atomic<bool>& is_shared : tables.is_shared) is_shared = false;
}

GpuLockUser::~GpuLockUser() {
  LockTables& tables = lock_tables();
  const std::lock_guard lock(tables.mutex);
  tables.devices_by_symbol.erase(symbol_);
}

void share_gpu_locks(int device) {
  LockTables& tables = lock_tables();
  if (tables.is_shared[device].load(std::memory_order_acquire)) return;
  const std::lock_guard lock(tables.mutex);
  const BesideCaptures beside_captures;
  const SideStream outside;
  void*& table = tables.table[device];
  if (table == nullptr) {
    table = gpu::try_allocate(GpuMemoryKind::device, table_bytes);
    if (table == nullptr)
      fail_to_allocate(gpu_memory(GpuMemoryKind::device), "Kokkos::gpu::atomic_locks", table_bytes, "");
    gpu::fill(table, 0, table_bytes, outside.stream);
  }
  for (auto& [symbol, devices] : tables.devices_by_symbol) {
    if (devices[device]) continue;
    gpu::copy_to_variable(symbol, &table, sizeof(table), outside.stream);
    devices[device] = true;
  }
  outside.wait();
  tables.is_shared[device].store(true, std::memory_order_release);
}

void free_gpu_locks() {
  LockTables& tables = lock_tables();
  const std::lock_guard lock(tables.mutex);
  for (void* table : tables.table)
    if (table != nullptr) gpu::deallocate(GpuMemoryKind::device, table);
}

}  // namespace granum::detail
