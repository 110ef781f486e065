#include "launches.hpp"

#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>

#include <cstring>
#include <memory>

#include "../emulator/emulator.hpp"
#include "../runtime/inside_kernel.hpp"
#include "../runtime/messages.hpp"
#include "checks.hpp"
#include "team_stage.hpp"

namespace granum::detail::sanitizer {

namespace {

// With no limit set, the main thread's stack reaches down to the heap.
constexpr std::size_t deepest_stack = 256 << 20;

thread_local std::string unlabelled_kernel_name;

// The user's code runs within these, and the sanitizer's own outside them.
class KernelCode {
 public:
  KernelCode() { thread_mode = Mode::kernel; }
  KernelCode(const KernelCode&) = delete;
  KernelCode& operator=(const KernelCode&) = delete;
  ~KernelCode() {
    thread_mode = Mode::unchecked;
    close_verdicts();
  }
};

// For a scope, kernels may use that memory.
class Lent {
 public:
  explicit Lent(const Span& span) : first_(span.first) { private_memory.add(span); }
  Lent(const Lent&) = delete;
  Lent& operator=(const Lent&) = delete;
  ~Lent() { private_memory.remove(first_); }

 private:
  Address first_;
};

class Scratch {
 public:
  Scratch(int level, std::size_t bytes) : region_(new_region(bytes, device_side)) {
    if (region_ == nullptr) fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(bytes), "");
    region_->is_scratch = true;
    region_->label = level == 0 ? "level 0 scratch" : "level 1 scratch";
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { delete_region(region_); }

  // Fresh for the next team.
  void* renew() const {
    region_->poison();
    return region_->data();
  }

 private:
  Region* region_;
};

// A plain pointer: nothing may be destroyed before an atexit handler finalizes.
TeamStage* team_stage = nullptr;

bool is_in_team() { return thread_mode == Mode::kernel && schedule.thread != nullptr; }

// Its frame marks the top of the kernel's stack. What lies above belongs to the host.
[[gnu::noinline]] void run_kernel(Queue& queue, void (*run)(const void*, const void*), const void* work,
                                  const void* functor) noexcept {
  static thread_local const Span whole = own_stack();
  // A program may launch from a stack of its own making, whose end is unknown.
  const Address top = as_address(__builtin_frame_address(0));
  const std::size_t bytes =
      whole.contains(top) ? std::min(top - whole.first, deepest_stack) : Fiber::usable_stack_bytes;
  kernel_locals.stack = {top - bytes, bytes};
  const InsideKernel inside({&queue, schedule.operation->label, nullptr, 0, true});
  const Lent frame({as_address(current_kernel), sizeof(KernelFrame)});
  const KernelCode checked;
  run(work, functor);
}

}  // namespace

RunningOperation::RunningOperation(const Queue& queue, bool is_kernel, std::string label)
    : operation_{queue.id, is_kernel, std::move(label), current_trace()} {
  refuse_inside_kernel("launch work");
  forget_old_handoffs();
  schedule.begin_operation(operation_);
}

RunningOperation::~RunningOperation() { schedule.end_operation(); }

void set_worker(std::uint64_t number) { const_cast<KernelFrame*>(current_kernel)->worker = int(number & INT32_MAX); }

void free_team_stage() { delete std::exchange(team_stage, nullptr); }

void name_next_kernel(std::string_view name) { unlabelled_kernel_name = name; }

void begin_box(const BoxBounds& box, bool is_reversed) noexcept {
  close_verdicts();
  const Unchecked unchecked;
  schedule.begin_pass(box, is_reversed);
}

void begin_point(std::uint64_t point) noexcept {
  close_verdicts();
  schedule.begin_iteration();
  set_worker(point);
}

void end_box() noexcept {
  close_verdicts();
  const Unchecked unchecked;
  schedule.end_pass();
}

NestedLoop::NestedLoop(Level level) noexcept : is_on_device_(is_in_team()) {
  if (!is_on_device_) return;
  note_lanes_met();
  const Unchecked unchecked;
  schedule.thread->loops.push_back({level, schedule.now, schedule.now});
}

NestedLoop::~NestedLoop() {
  if (!is_on_device_) return;
  close_verdicts();
  schedule.thread->loops.pop_back();
  note_lanes_met();
}

void NestedLoop::begin_iteration(std::int64_t index) const noexcept {
  if (!is_on_device_) return;
  close_verdicts();
  const Unchecked unchecked;
  schedule.begin_nested_iteration(index);
}

void note_lanes_met() noexcept {
  if (!is_in_team()) return;
  close_verdicts();
  const Unchecked unchecked;
  schedule.advance();
}

void note_thread_identified() noexcept {
  if (is_in_team()) schedule.thread->knows_itself = true;
}

}  // namespace granum::detail::sanitizer

namespace granum::detail {

void enqueue_kernel(Queue& queue, std::string_view label, ObjectBytes work, ObjectBytes functor,
                    void (*run)(const void*, const void*)) {
  using namespace sanitizer;
  const RunningOperation running(queue, true, std::string(label.empty() ? unlabelled_kernel_name : label));
  schedule.operation->only_moves_values = label == view_copy_label;

  // Both as bytes, as a GPU's driver copies them, and side by side, so that one test covers them.
  const std::size_t alignment = std::max({work.alignment, functor.alignment, alignof(std::max_align_t)});
  const std::size_t offset = round_up(work.size, alignment), bytes = offset + round_up(functor.size, alignment);
  const std::unique_ptr<char, void (*)(void*)> copies(static_cast<char*>(std::aligned_alloc(alignment, bytes)),
                                                      std::free);
  if (copies == nullptr) throw std::bad_alloc();
  kernel_locals.parameters = {as_address(copies.get()), bytes};
  run_kernel(queue, run, std::memcpy(copies.get(), work.data, work.size),
             std::memcpy(copies.get() + offset, functor.data, functor.size));
}

void scatter_teams(const TeamShape& shape, void (*visit)(const void*, int, int, const TeamMember&),
                   const void* context) {
  using namespace sanitizer;
  if (shape.league_size == 0) return;
  const Unchecked unchecked;
  close_verdicts();
  if (team_stage == nullptr) team_stage = new TeamStage;
  const Span launching_stack = kernel_locals.stack;
  const Lent launching_frames(launching_stack);
  const Lent stage({as_address(team_stage), sizeof(TeamStage)});
  const Scratch near(0, shape.scratch_bytes[0]), far(1, shape.scratch_bytes[1]);

  schedule.begin_pass(shape.team_size, shape.vector_length);
  for (int league_rank = 0; league_rank < shape.league_size; ++league_rank) {
    const TeamMember common{
        team_stage, 0, shape.team_size, {near.renew(), far.renew()}, {shape.scratch_bytes[0], shape.scratch_bytes[1]}};
    team_stage->run_team(league_rank, [&](int rank) {
      TeamMember member = common;
      member.rank = rank;
      const KernelCode checked;
      visit(context, 0, league_rank, member);
    });
  }
  schedule.end_pass();
  kernel_locals.stack = launching_stack;
}

}  // namespace granum::detail
