#include <granum/resources/c_allocation.hpp>
#include <granum/runtime/copy.hpp>
#include <granum/runtime/lifetime.hpp>

#include <algorithm>
#include <mutex>
#include <unordered_map>

#include "../runtime/backend.hpp"
#include "../runtime/messages.hpp"

namespace granum::detail {

namespace {

struct RawBlock {
  Memory* memory;
  std::string label;
  std::size_t bytes;
};

struct Ledger {
  std::mutex mutex;
  std::unordered_map<void*, RawBlock> blocks;
};

// Never destroyed: clients finalize from atexit handlers.
Ledger& ledger() {
  static auto* const all = new Ledger;
  return *all;
}

void check_running(const char* call) {
  if (!Kokkos::is_initialized())
    abort_with(cause_then_phrase(
        text(call, " is called ", while_not_running()),
        text("Kokkos ERROR: attempting to perform C-style memory management via ", call, "()", not_running_phrase())));
}

RawBlock find_block(const char* call, const Memory& memory, void* data, bool forget) {
  const std::lock_guard lock(ledger().mutex);
  const auto found = ledger().blocks.find(data);
  if (found == ledger().blocks.end())
    throw_with(text("Kokkos::", call, ": ", data, " did not come from kokkos_malloc, or has been freed"));
  RawBlock block = found->second;
  // Clients mix up spaces that one side reaches alike, and Kokkos lets them.
  if ((block.memory->reachable_from & memory.reachable_from) == 0)
    throw_with(
        text("Kokkos::", call, ": \"", block.label, "\" is in ", block.memory->name, " memory, not in ", memory.name));
  if (forget) ledger().blocks.erase(found);
  return block;
}

}  // namespace

void* c_allocate(Memory& memory, std::string_view label, std::size_t bytes) {
  check_running("kokkos_malloc");
  void* const data = allocate_bytes(memory, nullptr, label, bytes);
  const std::lock_guard lock(ledger().mutex);
  if (data != nullptr) ledger().blocks[data] = {&memory, std::string(label), bytes};
  return data;
}

void* c_reallocate(Memory& memory, void* data, std::size_t bytes) {
  check_running("kokkos_realloc");
  if (data == nullptr) return c_allocate(memory, "no-label", bytes);
  const RawBlock old = find_block("kokkos_realloc", memory, data, false);
  void* const moved = c_allocate(*old.memory, old.label, bytes);
  const auto kept_part = [&](void* start) {
    return Strided{{{std::min(bytes, old.bytes)}, {1}}, start, 1, 1, old.memory, nullptr};
  };
  if (moved != nullptr) deep_copy_bytes(nullptr, kept_part(moved), kept_part(data));
  c_free(memory, data);
  return moved;
}

void c_free(Memory& memory, void* data) {
  check_running("kokkos_free");
  if (data == nullptr) return;
  const RawBlock block = find_block("kokkos_free", memory, data, true);
  deallocate_bytes(*block.memory, block.label, data, block.bytes);
}

}  // namespace granum::detail
