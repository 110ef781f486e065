// Seeded orders in which the emulator visits things.
#pragma once

#include <cstdint>
#include <numeric>

#include "emulator.hpp"

namespace granum::detail {

// A well-mixed number that depends only on the seed and on `salt`.
inline std::uint64_t seeded_hash(std::uint64_t salt) {
  std::uint64_t x = (salt + 1) * 0x9e3779b97f4a7c15U + std::uint64_t(emulator_settings.seed) * 0xd1b54a32d192ed03U;
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93U;
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93U;
  return x ^ (x >> 32);
}

// Steps through [0, count) with a stride that reaches every number once, and needs no memory however many there are.
class Shuffle {
 public:
  Shuffle(std::uint64_t count, std::uint64_t salt) : count_(count) {
    if (count < 2) return;
    // Never from the first, so that not even two things come in their natural order.
    at_ = 1 + seeded_hash(2 * salt) % (count - 1);
    for (stride_ = 1 + seeded_hash(2 * salt + 1) % (count - 1); std::gcd(stride_, count) != 1;) --stride_;
  }

  std::uint64_t next() {
    const std::uint64_t current = at_;
    at_ = at_ < count_ - stride_ ? at_ + stride_ : at_ - (count_ - stride_);
    return current;
  }

 private:
  std::uint64_t count_, at_ = 0, stride_ = 0;
};

}  // namespace granum::detail
