// What the library tells the sanitizer, beyond the loads and stores that the compiler reports. In other builds,
// GRANUM_IF_SANITIZED drops its argument, and so every call.
#pragma once

#include <granum/base/macros.hpp>

#if !defined(GRANUM_ENABLE_SANITIZER)

#define GRANUM_IF_SANITIZED(...)

#else

#include <cstddef>
#include <cstdint>
#include <string_view>

#define GRANUM_IF_SANITIZED(...) __VA_ARGS__

// For a function whose own loads are not worth a check. Only what is forced inline into it shares that. It may report,
// but changes nothing that its caller can see.
#if defined(__clang__)
#define GRANUM_UNWATCHED_FUNCTION __attribute__((no_sanitize("thread"), noinline, pure))
#else
#define GRANUM_UNWATCHED_FUNCTION __attribute__((no_sanitize("thread"), noipa, pure))
#endif

namespace granum::detail {

enum class Level;
struct BoxBounds;
struct Strided;

}  // namespace granum::detail

namespace granum::detail::sanitizer {

using Address = std::uintptr_t;

struct Span {
  Address first = 0;
  std::size_t bytes = 0;

  [[gnu::always_inline]] bool contains(Address address) const { return address - first < bytes; }
  bool overlaps(const Span& other) const { return contains(other.first) || (bytes > 0 && other.contains(first)); }
};

// Where most of a kernel's accesses go, and need no check: the copy of its functor, and the running thread's stack.
struct Locals {
  Span parameters, stack;

  [[gnu::always_inline]] bool contain(Address address) const {
    return parameters.contains(address) || stack.contains(address);
  }
};
inline Locals kernel_locals;

// Checks a load that the compiler does not report.
void check_pointer_read(const void* first, const void* site) noexcept;

// By which rules a thread's accesses are checked.
enum class Mode : unsigned char { host, kernel, unchecked };

class Unchecked {
 public:
  Unchecked() noexcept;
  Unchecked(const Unchecked&) = delete;
  Unchecked& operator=(const Unchecked&) = delete;
  ~Unchecked();

 protected:
  Mode before_;
};

enum class AccessKind : unsigned char {
  none,
  read,
  write,
  repeated_write,  // of the value that a concurrent write left
  atomic_load,
  atomic_store,
  atomic_update,  // one that programs guard or prime with a plain read, such as a maximum or a compare-and-exchange
  atomic_sum
};

// Counts as one access, whether an instruction, a loop or a lock carries it out.
class AtomicOperation : Unchecked {
 public:
  AtomicOperation(const void* object, std::size_t bytes, AccessKind kind) noexcept;
};

// A kernel's pass over a box, which visits the points in order.
void begin_box(const BoxBounds& box, bool is_reversed) noexcept;
void begin_point(std::uint64_t point) noexcept;
void end_box() noexcept;

// A loop inside a team, whose iterations the emulator runs one after another on each thread.
class NestedLoop {
 public:
  explicit NestedLoop(Level level) noexcept;
  NestedLoop(const NestedLoop&) = delete;
  NestedLoop& operator=(const NestedLoop&) = delete;
  ~NestedLoop();

  void begin_iteration(std::int64_t index) const noexcept;

 private:
  bool is_on_device_;
};

// Code that a thread's lanes do not all repeat, if `level` includes them.
using SharedByLanes = NestedLoop;

void note_lanes_met() noexcept;
// From here on, the thread may use memory that it knows to be its own in all its iterations.
void note_thread_identified() noexcept;

// These return if the program is to go on.
[[gnu::cold]] void report_inaccessible(const Strided& view, const char* space, const void* site);
[[gnu::cold]] void report_out_of_bounds(const Strided& view, const std::int64_t* indices, int count, const void* site);

// Between these, kernels may use that host memory.
void lend_to_kernels(const void* first, std::size_t bytes);
void stop_lending(const void* first);

// `shape` is null for raw bytes.
void name_allocation(const void* data, std::string_view label, const Strided* shape);
void name_next_kernel(std::string_view name);

// `is_lazy` if it is copied only when the device needs it, as a DualView's is.
void note_mirror(const void* mirror, const void* source, bool is_lazy = false);
void note_copy_begin(const void* to, const void* from);
void note_copy_end();

}  // namespace granum::detail::sanitizer

#endif
