// The integers that a launch gives its kernel, and which of them stay the same from one launch to the next.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <cstring>
#include <vector>

namespace granum::detail::specialize {

struct Geometry {
  unsigned blocks, width, height;
};

// An integer within one of a kernel's two parameters, or within the geometry of its launch.
struct Slot {
  static constexpr unsigned geometry = 2;

  unsigned source, offset, bytes;

  auto operator<=>(const Slot&) const = default;
};

struct Arguments {
  const void* parameters[Slot::geometry];
  Geometry geometry;

  unsigned threads() const { return geometry.width * geometry.height; }

  std::uint64_t at(const Slot& slot) const {
    const char* const bytes =
        static_cast<const char*>(slot.source == Slot::geometry ? &geometry : parameters[slot.source]) + slot.offset;
    switch (slot.bytes) {
      case 1: return read<std::uint8_t>(bytes);
      case 2: return read<std::uint16_t>(bytes);
      case 4: return read<std::uint32_t>(bytes);
      default: return read<std::uint64_t>(bytes);
    }
  }

 private:
  template <class Integer>
  static Integer read(const char* bytes) {
    Integer value = 0;
    std::memcpy(&value, bytes, sizeof(value));
    return value;
  }
};

// What a series of launches had in common.
struct Constants {
  struct Value {
    Slot slot;
    std::uint64_t bits;
  };

  Constants() = default;

  // Addresses are left out. They gain nothing as constants, and programs swap and reallocate their Views.
  Constants(const std::vector<Slot>& slots, const Arguments& first) : most_threads(first.threads()) {
    constexpr std::uint64_t least_address = std::uint64_t{1} << 32;
    for (const Slot& slot : slots)
      if (const std::uint64_t bits = first.at(slot); bits < least_address || -bits < least_address)
        values.push_back({slot, bits});
  }

  void narrow_to(const Arguments& next) {
    std::erase_if(values, [&](const Value& value) { return next.at(value.slot) != value.bits; });
    most_threads = std::max(most_threads, next.threads());
  }

  bool hold_for(const Arguments& launch) const {
    return launch.threads() <= most_threads &&
           std::ranges::all_of(values, [&](const Value& value) { return launch.at(value.slot) == value.bits; });
  }

  std::vector<Value> values;
  unsigned most_threads = 0;  // in a block
};

}  // namespace granum::detail::specialize
