// A thread of an emulated team: a stack of its own, on which it runs until it gives way.
#pragma once

#include <ucontext.h>

#include <cstddef>
#include <functional>

namespace granum::detail {

// To ThreadSanitizer each fiber is a thread, and switching orders nothing: only `release_to` and `acquire_from` do.
class Fiber {
 public:
  // Pages cost nothing until they are touched.
  static constexpr std::size_t usable_stack_bytes = 512 << 10;

  // `body` starts at the first `resume`, and never returns.
  explicit Fiber(std::function<void()> body);
  Fiber(const Fiber&) = delete;
  Fiber& operator=(const Fiber&) = delete;
  ~Fiber();

  // Returns when the fiber calls `yield`.
  void resume();
  void yield();

 private:
  static void enter();

  std::function<void()> body_;
  ucontext_t own_{}, caller_{};
  char* stack_;
  // For the sanitizers.
  void* identity_ = nullptr;
  void* caller_identity_ = nullptr;
  const void* caller_stack_ = nullptr;
  std::size_t caller_stack_bytes_ = 0;
};

void release_to(void* token);
void acquire_from(void* token);

}  // namespace granum::detail
