#include "capture.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace granum::detail {

namespace {

struct Loan {
  Memory* memory = nullptr;
  int graphs = 0;
  bool is_freed = false;
};

struct Loans {
  std::mutex mutex;
  std::unordered_map<void*, Loan> by_block;
  std::vector<std::pair<Memory*, void*>> returned;
  std::atomic<bool> was_ever_used{false};
};

// Never destroyed: a graph may outlive main.
Loans& loans() {
  static auto* const all = new Loans;
  return *all;
}

// Runs on a thread of the driver's, where no call of the vendor's runtime is allowed.
void end_loan(void* block) {
  const std::lock_guard lock(loans().mutex);
  const auto entry = loans().by_block.find(block);
  if (entry == loans().by_block.end() || --entry->second.graphs > 0) return;
  if (entry->second.is_freed) loans().returned.emplace_back(entry->second.memory, block);
  loans().by_block.erase(entry);
}

}  // namespace

void lend_to_graph(Memory& memory, void* block, gpu::Stream stream) {
  {
    const std::lock_guard lock(loans().mutex);
    Loan& loan = loans().by_block[block];
    loan.memory = &memory;
    ++loan.graphs;
    loans().was_ever_used = true;
  }
  gpu::release_with_graph(stream, block, end_loan);
}

bool postpone_if_lent(void* block) {
  if (!loans().was_ever_used) return false;
  const std::lock_guard lock(loans().mutex);
  const auto entry = loans().by_block.find(block);
  if (entry == loans().by_block.end()) return false;
  entry->second.is_freed = true;
  return true;
}

void free_returned_blocks(bool all) {
  if (!loans().was_ever_used) return;
  std::unique_lock lock(loans().mutex);
  std::vector<std::pair<Memory*, void*>> blocks = std::exchange(loans().returned, {});
  if (all)
    for (const auto& [block, loan] : std::exchange(loans().by_block, {}))
      if (loan.is_freed) blocks.emplace_back(loan.memory, block);
  lock.unlock();
  for (const auto& [memory, block] : blocks) memory->deallocate(block);
}

}  // namespace granum::detail
