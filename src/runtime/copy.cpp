#include <granum/backend/host/spaces.hpp>
#include <granum/runtime/copy.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "backend.hpp"
#include "messages.hpp"
#include "tool_events.hpp"

namespace granum::detail {

namespace {

std::size_t element_count(const Strided& view) {
  return std::accumulate(view.extent, view.extent + view.rank, std::size_t{1}, std::multiplies<>());
}

bool is_empty(const Strided& view) { return view.data == nullptr || element_count(view) == 0; }

bool is_gapless(const Strided& view) {
  const CopyLoops loops = loops_for(view, view);
  return loops.rank <= 1 && loops.to_stride[0] == 1;
}

Strided packed_like(Strided view) {
  int order[max_rank];
  std::iota(order, order + max_rank, 0);
  std::ranges::sort(order, {}, [&](int r) { return r < view.rank ? view.stride[r] : SIZE_MAX; });
  std::size_t step = 1;
  for (const int r : order)
    if (r < view.rank) view.stride[r] = std::exchange(step, step * view.extent[r]);
  return view;
}

// Every index names the one element at `value`.
Strided repeated(const Strided& shape, const void* value, Memory& memory) {
  Strided view = shape;
  std::ranges::fill(view.stride, 0);
  view.data = const_cast<void*>(value);
  view.memory = &memory;
  view.allocation = nullptr;
  return view;
}

std::string shape_text(const Strided& view) { return name_of(view.allocation) + tuple_text(view.extent, view.rank); }

void check_disjoint(const Strided& to, const Strided& from) {
  const auto first = [](const Strided& view) { return static_cast<const char*>(view.data); };
  const auto last = [&](const Strided& view) { return first(view) + element_count(view) * view.element_size; };
  if (first(to) >= last(from) || first(from) >= last(to) || !is_gapless(to) || !is_gapless(from)) return;
  const auto range = [&](const Strided& view) {
    return text(name_of(view.allocation), '(', view.data, ", ", static_cast<const void*>(last(view)), ')');
  };
  throw_with(cause_then_phrase(text("deep_copy cannot copy ", shape_text(from), " to ", shape_text(to),
                                    ", as they share memory. Copy through a third View."),
                               text("Error: Kokkos::deep_copy of overlapping views: ", range(to), ' ', range(from))));
}

bool is_same_view(const Strided& a, const Strided& b) {
  const CopyLoops loops = loops_for(a, b);
  return a.data == b.data && a.element_size == b.element_size && std::ranges::equal(loops.to_stride, loops.from_stride);
}

Queue& queue_for(Queue* given, const Strided& view) {
  return given != nullptr && given->reaches(view) ? *given : view.memory->home_queue(view.data);
}

// Work on any queue but the caller's must follow what the caller has queued, and be complete on return.
template <class Work>
void run_on(Queue& worker, Queue* given, Work work) {
  if (given != nullptr && given != &worker) fence(*given, "Kokkos::deep_copy: fence before copying on another space");
  work(worker);
  if (given == &worker || worker.side == host_side) return;
  // Without an instance, everything else has just been waited for, and CUDA is quicker to wait for a whole device.
  constexpr std::string_view label = "Kokkos::deep_copy: fence after copying";
  if (given == nullptr) Kokkos::fence(label);
  else fence(worker, label);
}

}  // namespace

CopyScope::CopyScope(Queue* queue, const Strided& to, const Strided& from) {
  // An unallocated View with no run-time extents has a size but no elements.
  const bool is_nothing = to.data == nullptr && from.data == nullptr;
  if (!std::equal(to.extent, to.extent + to.rank, from.extent) && !is_nothing)
    throw_with(cause_then_phrase(text("deep_copy cannot copy ", shape_text(from), " to ", shape_text(to),
                                      ", as their extents differ. Resize one, or copy a subview."),
                                 text("Deprecation Error: Kokkos::deep_copy extents of views don't match: ",
                                      shape_text(to), ' ', shape_text(from))));
  has_work_ = !is_empty(to) && !is_empty(from) && !(to.data == from.data && is_same_view(to, from));
  if (has_work_) check_disjoint(to, from);
  begin(queue, to, from,
        from.allocation != nullptr || from.rank > 0 ? std::string_view(label_of(from.allocation)) : "Scalar");
}

CopyScope::CopyScope(Queue* queue, const Strided& to, const void* value) : has_work_(!is_empty(to)) {
  begin(queue, to, repeated(to, value, Kokkos::HostSpace::impl_memory()), "Scalar");
}

void CopyScope::begin(Queue* queue, const Strided& to, const Strided& from, std::string_view from_label) {
  if (!Kokkos::is_initialized() && has_work_)
    abort_with(cause_then_phrase(
        text("deep_copy to ", shape_text(to), " is called ", while_not_running()),
        text("Kokkos ERROR: attempting to call deep_copy() on ", shape_text(to), not_running_phrase())));
  announced_ = tools_listening;
  if (announced_) {
    const std::string_view to_label =
        to.allocation != nullptr || to.rank > 0 ? std::string_view(label_of(to.allocation)) : "Scalar";
    announce_copy_begin({*to.memory, to_label, to.data}, {*from.memory, from_label, from.data},
                        element_count(to) * to.element_size, queue);
  }
  if (queue == nullptr) Kokkos::fence(fence_before_copy);
  GRANUM_IF_SANITIZED(sanitizer::note_copy_begin(to.data, from.data));
}

CopyScope::~CopyScope() {
  GRANUM_IF_SANITIZED(sanitizer::note_copy_end());
  if (announced_) announce_copy_end();
}

Counted<Allocation> allocate_packed(const Strided& like, Memory& memory, Queue* queue, Strided& packed,
                                    bool is_temporary) {
  packed = packed_like(like);
  packed.memory = &memory;
  Counted<Allocation> owner(allocate(
      packed, {.label = "Kokkos::deep_copy: staging", .queue = queue, .is_async = true, .is_temporary = is_temporary}));
  packed.data = owner.get()->data;
  packed.allocation = owner.get();
  return owner;
}

// NOLINTNEXTLINE(misc-no-recursion): a staged copy is two simpler ones.
void move_bytes(Queue* queue, const Strided& to, const Strided& from) {
  const CopyPlan plan = CopyPlan::of(to, from);
  const auto copy = [&](Queue& worker) { worker.copy(plan); };
  Queue& target = queue_for(queue, to);
  Queue& source = queue_for(queue, from);

  if (plan.is_single_run())
    return run_on(target.side == host_side || (&source == queue && source.side != host_side) ? source : target, queue,
                  copy);
  if (target.reaches(from)) return run_on(target, queue, copy);
  if (source.reaches(to)) return run_on(source, queue, copy);

  // Only a single run can cross. It takes the host's order, which leaves any transposing to the device.
  const Strided& model = target.side == host_side ? to : from;
  const bool needs_packing = !CopyPlan::of(packed_like(model), from).is_single_run();
  Strided packed{};
  const bool has_one_device = target.side == host_side || source.side == host_side;
  const Counted<Allocation> owner = needs_packing
                                        ? allocate_packed(model, *from.memory, &source, packed, has_one_device)
                                        : allocate_packed(model, *to.memory, &target, packed, has_one_device);
  move_bytes(queue, packed, from);
  move_bytes(queue, to, packed);
}

bool is_block_copy_to_raw_memory(const Strided& to, const Strided& from) {
  if (to.allocation != nullptr && to.allocation->destroy_elements != nullptr) return false;
  for (int r = 0; r < to.rank; ++r)
    if (to.extent[r] > 1 && to.stride[r] != from.stride[r]) return false;
  return is_gapless(to);
}

void deep_copy_bytes(Queue* queue, const Strided& to, const Strided& from) {
  const CopyScope scope(queue, to, from);
  if (scope.has_work()) move_bytes(queue, to, from);
}

void deep_fill_bytes(Queue* queue, const Strided& to, const void* value) {
  const CopyScope scope(queue, to, value);
  if (!scope.has_work()) return;
  Queue& worker = queue_for(queue, to);

  if (const std::optional<FillPattern> pattern = FillPattern::of(value, to.element_size)) {
    CopyPlan plan = CopyPlan::of(to, to);
    plan.from = nullptr;
    return run_on(worker, queue, [&](Queue& filler) { filler.fill(plan, *pattern); });
  }
  Strided source = repeated(to, value, Kokkos::HostSpace::impl_memory());
  Counted<Allocation> owner;
  if (worker.side != host_side) {
    // The device needs the value in its own memory.
    Strided one = source, staged{};
    one.rank = 0;
    owner = allocate_packed(one, *to.memory, &worker, staged, true);
    worker.upload(staged.data, value, to.element_size);
    source = repeated(to, staged.data, *to.memory);
  }
  move_bytes(queue, to, source);
}

}  // namespace granum::detail
