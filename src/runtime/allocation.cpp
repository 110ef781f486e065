#include <granum/runtime/allocation.hpp>
#include <granum/runtime/interpreter.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

#include "backend.hpp"
#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

namespace {

struct Record : Allocation {
  std::string label;
  Memory* memory = nullptr;
  std::size_t bytes = 0;
  // Of adopted memory.
  void* owner = nullptr;
  void (*give_back)(void*) = nullptr;
};

// More than any machine can address, and far enough from 2^64 that memory spaces may round up.
constexpr std::size_t impossible_bytes = std::size_t{1} << 56;

// The number of elements from the first to the last, unless that or the number of indices is too large to count.
std::optional<std::size_t> checked_span(const Strided& shape) {
  if (std::count(shape.extent, shape.extent + shape.rank, 0) > 0) return 0;
  std::size_t span = 1, size = 1, reach = 0;
  for (int r = 0; r < shape.rank; ++r)
    if (__builtin_mul_overflow(size, shape.extent[r], &size) ||
        __builtin_mul_overflow(shape.extent[r] - 1, shape.stride[r], &reach) ||
        __builtin_add_overflow(span, reach, &span))
      return std::nullopt;
  return span;
}

[[noreturn]] void fail_to_allocate_view(const Strided& shape, std::string_view label) {
  auto bytes = double(shape.element_size);
  if (const auto span = checked_span(shape)) bytes *= double(*span);
  else
    for (int r = 0; r < shape.rank; ++r) bytes *= double(shape.extent[r]);
  fail_to_allocate(*shape.memory, label, bytes, " for extents " + tuple_text(shape.extent, shape.rank));
}

void check_running(const char* what, std::string_view label) {
  if (!Kokkos::is_initialized())
    abort_with(cause_then_phrase(
        text("Memory for \"", label, "\" is allocated ", while_not_running()),
        text("Kokkos ERROR: ", what, " (label=\"", label, "\") is being constructed ",
             Kokkos::is_finalized() ? "after finalize()" : "before initialize()", " has been called")));
}

void zero(const Record& record, Queue& queue) {
  if (current_kernel != nullptr && queue.side == host_side) {
    std::memset(record.data, 0, record.bytes);  // The instance may be busy with the very kernel that is allocating.
    return;
  }
  const std::string label = tools_listening ? "Kokkos::View::initialization [" + record.label + "] via memset" : "";
  std::optional<KernelScope> scope;
  if (tools_listening) scope.emplace(Pattern::For, label, "", queue);
  queue.fill(CopyPlan::single_run(record.data, nullptr, record.bytes), FillPattern{});
}

}  // namespace

void fail_to_allocate(const Memory& memory, std::string_view label, double bytes, const std::string& detail) {
  const std::string size = bytes_text(bytes);
  throw_with(cause_then_phrase(
      text("There is no room in ", memory.name, " memory to allocate \"", label, "\", which needs ", size, detail, '.'),
      text("Kokkos ERROR: ", memory.name, " memory space failed to allocate ", size, " (label=\"", label, "\")", detail,
           '.')));
}

void fail_foreign_block(const Memory& memory, const void* data) {
  abort_with(text("The ", memory.name, " memory space was asked to free ", data, ", which it did not allocate"));
}

Allocation* allocate(const Strided& shape, const AllocationRequest& request) {
  check_running("View", request.label);
  auto record = std::make_unique<Record>();
  record->label = request.label;
  record->label_text = record->label.c_str();
  record->memory = shape.memory;

  const std::optional<std::size_t> span = checked_span(shape);
  if (!span || __builtin_mul_overflow(*span, shape.element_size, &record->bytes) || record->bytes >= impossible_bytes)
    fail_to_allocate_view(shape, request.label);
  record->elements = *span;
  // An empty View still gets an address of its own.
  record->data = shape.memory->allocate(std::max<std::size_t>(record->bytes, 1), request.queue, request.is_temporary);
  if (record->data == nullptr) fail_to_allocate_view(shape, request.label);
  GRANUM_IF_SANITIZED(sanitizer::name_allocation(record->data, request.label, &shape));
  if (tools_listening) announce_allocation(*shape.memory, record->label, record->data, record->bytes);

  if (request.zeroed && record->bytes > 0) {
    Strided placed = shape;
    placed.data = record->data;
    Queue& queue = request.queue->reaches(placed) ? *request.queue : shape.memory->home_queue(record->data);
    zero(*record, queue);
    const bool is_done = queue.side == host_side || (request.is_async && &queue == request.queue);
    if (!is_done) fence(queue, initialization_fence);
  } else if (!request.is_async && !request.is_temporary) {
    shape.memory->wait_after_plain_allocation();
  }
  return record.release();
}

Allocation* adopt_memory(void* data, std::string_view label, void* owner, void (*give_back)(void*)) {
  auto record = std::make_unique<Record>();
  record->data = data;
  record->label = label;
  record->label_text = record->label.c_str();
  record->owner = owner;
  record->give_back = give_back;
  return record.release();
}

void release(Allocation* allocation) noexcept {
  if (__atomic_sub_fetch(&allocation->references, 1, __ATOMIC_ACQ_REL) != 0) return;
  const std::unique_ptr<Record> record(static_cast<Record*>(allocation));
  if (record->give_back != nullptr) return record->give_back(record->owner);
  if (Kokkos::is_finalized() && views_may_outlive_finalize) return;  // The memory goes with the process.
  if (Kokkos::is_finalized())
    abort_with(cause_then_phrase(
        text("The View \"", record->label,
             "\" outlives Kokkos::finalize(). End its scope, or assign it an empty View, before that call."),
        text("Kokkos allocation \"", record->label, "\" is being deallocated after Kokkos::finalize was called")));
  if (record->destroy_elements != nullptr) {
    const bool device_may_use_it = (record->memory->reachable_from & device_side) != 0;
    if (device_may_use_it && current_kernel == nullptr) Kokkos::fence("Kokkos::View: fence before destruction");
    record->destroy_elements(*record);
  }
  deallocate_bytes(*record->memory, record->label, record->data, record->bytes);
}

int use_count(const Allocation* allocation) noexcept {
  return allocation != nullptr ? __atomic_load_n(&allocation->references, __ATOMIC_RELAXED) : 0;
}

const std::string& label_of(const Allocation* allocation) {
  static const auto* const none = new std::string;
  return allocation != nullptr ? static_cast<const Record*>(allocation)->label : *none;
}

void* allocate_bytes(Memory& memory, Queue* queue, std::string_view label, std::size_t bytes, bool is_temporary) {
  if (bytes == 0) return nullptr;
  if (memory.reachable_from != host_side) check_running("an allocation", label);
  void* const data = bytes < impossible_bytes ? memory.allocate(bytes, queue, is_temporary) : nullptr;
  if (data == nullptr) fail_to_allocate(memory, label, double(bytes), "");
  GRANUM_IF_SANITIZED(sanitizer::name_allocation(data, label, nullptr));
  if (tools_listening) announce_allocation(memory, label, data, bytes);
  if (queue == nullptr) memory.wait_after_plain_allocation();
  return data;
}

void deallocate_bytes(Memory& memory, std::string_view label, void* data, std::size_t bytes) {
  if (data == nullptr) return;
  if (tools_listening) announce_deallocation(memory, label, data, bytes);
  memory.deallocate(data);
}

}  // namespace granum::detail
