#include "fiber.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "../runtime/messages.hpp"

// Each is defined if the program, not only this library, was built with that sanitizer.
// NOLINTBEGIN(*-reserved-identifier)
extern "C" {
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_destroy_fiber(void* fiber);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
[[gnu::weak]] void __tsan_acquire(void* token);
[[gnu::weak]] void __tsan_release(void* token);
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** kept, const void* stack, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* kept, const void** old_stack, std::size_t* old_bytes);
}
// NOLINTEND(*-reserved-identifier)

namespace granum::detail {

namespace {

// The lowest pages guard against overflow, at any page size.
constexpr std::size_t guard_bytes = 64 << 10, stack_bytes = Fiber::usable_stack_bytes + guard_bytes;
constexpr unsigned without_ordering = 1;

thread_local Fiber* resumed_fiber = nullptr;

}  // namespace

Fiber::Fiber(std::function<void()> body)
    : body_(std::move(body)),
      stack_(static_cast<char*>(mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0))) {
  if (stack_ == MAP_FAILED || mprotect(stack_, guard_bytes, PROT_NONE) != 0 || getcontext(&own_) != 0)
    abort_with(text("granum::Emulator: cannot make a stack for a team's thread: ", std::strerror(errno)));
  own_.uc_stack.ss_sp = stack_ + guard_bytes;
  own_.uc_stack.ss_size = stack_bytes - guard_bytes;
  makecontext(&own_, enter, 0);
  // AddressSanitizer would clear what it knows of this whole stack at every switch to it.
  own_.uc_stack = {};
  if (__tsan_create_fiber != nullptr) identity_ = __tsan_create_fiber(0);
}

Fiber::~Fiber() {
  if (identity_ != nullptr) __tsan_destroy_fiber(identity_);
  munmap(stack_, stack_bytes);
}

// The three functions that switch share their variables without any ordering that ThreadSanitizer is told of.
__attribute__((no_sanitize("thread"))) void Fiber::enter() {
  Fiber& self = *resumed_fiber;
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(nullptr, &self.caller_stack_, &self.caller_stack_bytes_);
  self.body_();
}

__attribute__((no_sanitize("thread"))) void Fiber::resume() {
  resumed_fiber = this;
  void* kept = nullptr;
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(&kept, stack_ + guard_bytes, stack_bytes - guard_bytes);
  if (identity_ != nullptr) {
    caller_identity_ = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(identity_, without_ordering);
  }
  swapcontext(&caller_, &own_);
  if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(kept, nullptr, nullptr);
}

__attribute__((no_sanitize("thread"))) void Fiber::yield() {
  void* kept = nullptr;
  if (__sanitizer_start_switch_fiber != nullptr)
    __sanitizer_start_switch_fiber(&kept, caller_stack_, caller_stack_bytes_);
  if (identity_ != nullptr) __tsan_switch_to_fiber(caller_identity_, without_ordering);
  swapcontext(&own_, &caller_);
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(kept, &caller_stack_, &caller_stack_bytes_);
}

void release_to(void* token) {
  if (__tsan_release != nullptr) __tsan_release(token);
}

void acquire_from(void* token) {
  if (__tsan_acquire != nullptr) __tsan_acquire(token);
}

}  // namespace granum::detail
