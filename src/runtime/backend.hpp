// What a back end gives the runtime: its instances, its memory spaces, and a way to start and stop it.
#pragma once

#include <granum/backend/space_bases.hpp>
#include <granum/runtime/settings.hpp>
#include <granum/runtime/sort.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <vector>

#include "copy_plan.hpp"
#include "stopwatch.hpp"

namespace granum::detail {

class GraphPlan;

// The numbers that tools know the back ends by.
enum class DeviceKind : std::uint32_t { Serial = 0, OpenMP = 1, Cuda = 2, HIP = 3, Unknown = 9 };

// An execution space instance. Its work runs in the order of submission.
class Queue {
 public:
  Queue(const char* space_name, DeviceKind kind, Side runs_on, int device_number);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  virtual ~Queue() = default;

  virtual void wait() = 0;
  // Called when the last handle has gone. Its work is complete on return.
  virtual void close() { wait(); }
  virtual int concurrency() const = 0;
  virtual void print(std::ostream& out, bool verbose) const = 0;
  // Another instance on the same hardware, for `threads` of this one's.
  virtual std::shared_ptr<Queue> sibling(int threads) const = 0;
  // It may be read after this queue is gone.
  virtual std::unique_ptr<Stopwatch> stopwatch() { return std::make_unique<Stopwatch>(); }
  // Null if the back end has no graphs of its own.
  virtual std::shared_ptr<GraphPlan> new_graph() { return nullptr; }

  virtual bool reaches(const Strided& view) const;
  // Both take memory that this queue reaches. A device's queue also copies a single run to and from anywhere; one
  // from ordinary host memory has read it on return.
  virtual void copy(const CopyPlan& plan) = 0;
  virtual void fill(const CopyPlan& plan, const FillPattern& pattern) = 0;
  // Copies a value of the host's, which is gone on return, to a new temporary.
  virtual void upload(void* temporary, const void* value, std::size_t bytes);
  // Only for a space whose `impl_least_radix_bytes` is not zero.
  virtual void sort(const RadixJob& job);

  const char* const name;
  const Side side;
  const int device;
  const std::uint32_t id;
  std::atomic<int> references{1};
};

// Makes a queue known to global fences, until its references are gone. Default instances never give theirs up.
Queue* enlist(std::shared_ptr<Queue> queue);
std::vector<std::shared_ptr<Queue>> live_queues();

// A memory space.
class Memory {
 public:
  Memory(const char* space_name, unsigned sides) : name(space_name), reachable_from(sides) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  virtual ~Memory() = default;

  // Null on failure. The memory is on `queue`'s device, if that matters, and no earlier work still uses it. A temporary
  // serves only the library's own work on `queue`, so it may follow another one there without any wait.
  virtual void* allocate(std::size_t bytes, Queue* queue, bool is_temporary) = 0;
  // Follows an allocation that names no instance, unless initialising it waits anyway.
  virtual void wait_after_plain_allocation() {}
  // Work that uses the memory may still be running.
  virtual void deallocate(void* data) = 0;
  // The queue that works on this memory when the caller names none that can.
  virtual Queue& home_queue(const void* data) = 0;

  const char* const name;
  const unsigned reachable_from;
};

[[noreturn]] void fail_to_allocate(const Memory& memory, std::string_view label, double bytes,
                                   const std::string& detail);
[[noreturn]] void fail_foreign_block(const Memory& memory, const void* data);

struct Backend {
  void (*start)(const Kokkos::InitializationSettings& settings);
  void (*wait_for_all)();
  void (*print)(std::ostream& out, bool verbose);
  void (*stop)();  // frees what its queues hold, while tools still watch
};

extern const Backend host_backend, gpu_backend, emulator_backend;

// Set by a device back end when it starts.
struct DeviceChoice {
  int id = -1, count = -1;
};
extern DeviceChoice chosen_device;

// Set for an interpreter, which drops its objects when it likes.
extern bool views_may_outlive_finalize;

// Waits for every queue, unseen by tools.
void wait_for_everything();

}  // namespace granum::detail
