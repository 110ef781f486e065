// Brackets every parallel dispatch: checks that the library is running, and tells the tools.
#pragma once

#include <granum/runtime/queue.hpp>

#include <cstdint>
#include <string_view>

namespace granum::detail {

enum class Pattern { For, Reduce, Scan };

// The compiler's spelling of these types, from which the runtime cuts their names when it needs them.
template <class Functor, class Tag, class Policy>
const char* kernel_signature() {
  return __PRETTY_FUNCTION__;
}

class KernelScope {
 public:
  KernelScope(Pattern pattern, std::string_view label, const char* signature, Queue& queue);
  KernelScope(const KernelScope&) = delete;
  KernelScope& operator=(const KernelScope&) = delete;
  ~KernelScope();

  bool is_announced() const { return announced_; }

 private:
  Pattern pattern_;
  bool announced_ = false;
  std::uint64_t id_ = 0;
};

}  // namespace granum::detail
