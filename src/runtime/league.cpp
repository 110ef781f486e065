#include <granum/backend/shapes.hpp>

#include <cstdint>

namespace granum::detail {

std::size_t League::scratch_bytes(int level, int threads) const {
  const std::size_t extra = level == 0 && functor_scratch != nullptr ? functor_scratch(functor, threads) : 0;
  // Each thread's piece may be rounded up to keep the next one aligned.
  std::size_t bytes = 0;
  const bool overflows = __builtin_add_overflow(scratch[level].per_thread, -scratch[level].per_thread % 8, &bytes) ||
                         __builtin_mul_overflow(bytes, std::size_t(threads), &bytes) ||
                         __builtin_add_overflow(bytes, scratch[level].per_team, &bytes) ||
                         __builtin_add_overflow(bytes, extra, &bytes);
  return overflows ? SIZE_MAX : bytes;
}

}  // namespace granum::detail
