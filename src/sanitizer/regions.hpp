// Every allocation of every memory space, found by any address in or near it.
#pragma once

#include <granum/backend/space_bases.hpp>

#include <atomic>
#include <string>

#include "access.hpp"
#include "symbols.hpp"

namespace granum::detail::sanitizer {

// Fills new memory. A NaN as a float and as a double, and a negative integer that programs are unlikely to store.
inline constexpr std::uint32_t poison_word = 0xfffaa5c3;

enum class MirrorState : unsigned char { no_mirror, unchanged, written, read_back };

struct Region {
  Span span;
  // One for each `1 << cell_shift` bytes, once the device has touched the region. No access has split a cell.
  Cell* cells = nullptr;
  int cell_shift = 3;
  // By `cell_shift`, the bytes that lie in whole cells. The other entries are zero, so one test covers size and bounds.
  std::array<std::size_t, 4> bytes_in_cells{};
  Side sides = device_side;
  bool is_freed = false, is_scratch = false, has_mirror = false;
  std::atomic<MirrorState> mirror_state{MirrorState::no_mirror};
  std::atomic<Stamp> last_read{0}, last_written{0};  // by the device

  std::string label;
  Strided shape{};  // of rank -1 for raw bytes
  Span footprint;   // with the guard zones on both sides
  Trace freed_at{};

  char* data() const { return static_cast<char*>(shape.data); }
  bool holds(const Span& part) const {
    return span.contains(part.first) && part.bytes <= span.bytes - (part.first - span.first);
  }
  // The cells of a part that it holds, from `first` to before `last`. Splits all cells if the part would split one.
  std::pair<Cell*, Cell*> cells_of(const Span& part);
  Address address_of(const Cell& cell) const { return span.first + (Address(&cell - cells) << cell_shift); }

  // Makes all of it unwritten.
  void poison();
  bool is_poison(const Span& part) const;

  // Such as `charge(3, 4)`, or `byte 24 of "buffer"`.
  std::string name_of(Address address) const;
};

// Null if there is no room. The caller holds `Exclusive`, as for all that changes a region.
Region* new_region(std::size_t bytes, Side sides);
// Gives back its pages and cells, and keeps its addresses.
void retire_region(Region& region);
void delete_region(Region* region);

// A table in two levels, with an entry for each slot of the address space.
inline constexpr int slot_bits = 8, leaf_bits = 28, address_bits = 48;
inline Region** region_table[std::size_t{1} << (address_bits - leaf_bits)];

inline Region* region_at(Address address) {
  Region** const leaf = address >> address_bits == 0 ? region_table[address >> leaf_bits] : nullptr;
  return leaf != nullptr ? leaf[(address & ((Address{1} << leaf_bits) - 1)) >> slot_bits] : nullptr;
}

}  // namespace granum::detail::sanitizer
