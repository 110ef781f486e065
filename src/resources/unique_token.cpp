#include <granum/resources/unique_token.hpp>
#include <granum/runtime/lifetime.hpp>

#include <map>
#include <mutex>
#include <string_view>
#include <utility>

#include "../runtime/backend.hpp"
#include "../runtime/messages.hpp"

namespace granum::detail {

unsigned* global_token_flags(Queue& queue, Memory& memory, std::size_t count) {
  static std::mutex mutex;
  static auto* const tables = new std::map<std::pair<std::string_view, int>, unsigned*>;
  const std::lock_guard lock(mutex);
  unsigned*& flags = (*tables)[{queue.name, queue.device}];
  if (flags != nullptr) return flags;
  if (queue.side == host_side) return flags = new unsigned[count]();

  const char* const label = "Kokkos::UniqueToken::global_flags";
  const std::size_t bytes = count * sizeof(unsigned);
  void* const data = allocate_bytes(memory, &queue, label, bytes);
  Kokkos::push_finalize_hook([=, &memory] { deallocate_bytes(memory, label, data, bytes); });
  queue.fill(CopyPlan::single_run(data, nullptr, bytes), FillPattern{});
  queue.wait();
  return flags = static_cast<unsigned*>(data);
}

void fail_token_count(std::int64_t count) {
  abort_with(text("Kokkos::Experimental::UniqueToken: the number of tokens must be positive, not ", count));
}

}  // namespace granum::detail
