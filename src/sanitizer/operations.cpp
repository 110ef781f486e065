#include "operations.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include "../runtime/messages.hpp"

namespace granum::detail::sanitizer {

namespace {

// A program that never waits must not fill the memory with these.
constexpr std::size_t most_pending_operations = 10000;

struct Pending {
  std::map<std::uint32_t, std::deque<Operation>> by_instance;  // none empty, and each oldest first
  std::vector<const Operation*> host_copies;
};

// Never destroyed: clients finalize from atexit handlers.
Pending& pending() {
  static auto* const all = new Pending;
  return *all;
}

void publish_pending() {
  oldest_pending.store(oldest_pending_except(0), std::memory_order_relaxed);
  has_pending_host_targets.store(!pending().host_copies.empty(), std::memory_order_relaxed);
}

}  // namespace

std::string Operation::name() const { return is_kernel ? text("kernel \"", label, '"') : label; }

void add_pending(Operation operation) {
  std::deque<Operation>& queued = pending().by_instance[operation.instance];
  const Operation& added = queued.emplace_back(std::move(operation));
  if (added.host_target.bytes > 0) pending().host_copies.push_back(&added);
  if (queued.size() > most_pending_operations) note_wait(added.instance, queued.front().first);
  publish_pending();
}

void note_wait(std::uint32_t instance, Stamp stamp) {
  const auto found = pending().by_instance.find(instance);
  if (found == pending().by_instance.end()) return;
  std::erase_if(pending().host_copies,
                [&](const Operation* copy) { return copy->instance == instance && copy->first <= stamp; });
  std::deque<Operation>& queued = found->second;
  while (!queued.empty() && queued.front().first <= stamp) queued.pop_front();
  if (queued.empty()) pending().by_instance.erase(found);
  publish_pending();
}

void forget_copies_into(const Span& freed) {
  std::erase_if(pending().host_copies, [&](const Operation* copy) { return copy->host_target.overlaps(freed); });
  publish_pending();
}

Stamp oldest_pending_except(std::uint32_t instance) {
  Stamp oldest = never;
  for (const auto& [number, queued] : pending().by_instance)
    if (number != instance) oldest = std::min(oldest, queued.front().first);
  return oldest;
}

const Operation* pending_at(Stamp stamp, std::uint32_t except_instance) {
  for (const auto& [number, queued] : pending().by_instance) {
    if (number == except_instance) continue;
    const auto found = std::ranges::lower_bound(queued, stamp, {}, &Operation::last);
    if (found != queued.end() && found->first <= stamp) return &*found;
  }
  return nullptr;
}

const Operation* pending_copy_into(const Span& span, std::uint32_t except_instance) {
  for (const Operation* copy : pending().host_copies)
    if (copy->instance != except_instance && copy->host_target.overlaps(span)) return copy;
  return nullptr;
}

}  // namespace granum::detail::sanitizer
