#include <granum/resources/memory_pool.hpp>

#include <algorithm>
#include <bit>
#include <ostream>

#include "../runtime/messages.hpp"

namespace granum::detail {

PoolShape PoolShape::choose(std::size_t capacity, std::size_t min_block, std::size_t max_block,
                            std::size_t superblock) {
  if (min_block == 0) min_block = max_block == 0 ? 64 : std::min<std::size_t>(64, max_block);
  if (max_block == 0)
    max_block = std::max(min_block, std::min({std::size_t{4096}, capacity, superblock == 0 ? capacity : superblock}));
  // Small enough that every size can have superblocks of its own.
  if (superblock == 0) superblock = std::max(max_block, std::min(capacity / 32, std::size_t{1} << 20));
  if (min_block > max_block || max_block > superblock || superblock > std::size_t{1} << 31 || capacity >> 56 != 0)
    throw_with(text("Kokkos::MemoryPool: the sizes must satisfy min_block (", min_block, ") <= max_block (", max_block,
                    ") <= superblock (", superblock, ") <= 2^31, and capacity (", capacity, ") < 2^56"));
  const auto log_above = [](std::size_t bytes) { return int(std::bit_width(bytes - 1)); };
  PoolShape shape{log_above(min_block), log_above(max_block), log_above(superblock)};
  shape.superblocks = divide_up(capacity, std::size_t{1} << shape.superblock_log);
  shape.words_each = 1 + divide_up<std::size_t>(std::size_t{1} << (shape.superblock_log - shape.min_log), 64);
  return shape;
}

PoolUsage PoolShape::usage(const Bits* words) const {
  constexpr std::size_t one = 1;
  PoolUsage total{
      superblocks << superblock_log, one << superblock_log, one << max_log, one << min_log, superblocks, 0, 0, 0, 0, 0};
  for (std::size_t superblock = 0; superblock < superblocks; ++superblock) {
    const Bits state = words[superblock * words_each], used = state & count_mask, log = state >> 32;
    if (used == 0) continue;
    ++total.consumed_superblocks;
    total.consumed_blocks += used;
    total.consumed_bytes += used << log;
    total.reserved_blocks += (total.superblock_bytes >> log) - used;
    total.reserved_bytes += total.superblock_bytes - (used << log);
  }
  return total;
}

void PoolShape::print(std::ostream& out, const Bits* words) const {
  out << "MemoryPool of " << superblocks << " superblocks of " << (Bits{1} << superblock_log) << " bytes\n";
  for (std::size_t superblock = 0; superblock < superblocks; ++superblock)
    if (const Bits state = words[superblock * words_each]; (state & count_mask) != 0)
      out << "  superblock " << superblock << ": " << (state & count_mask) << " blocks of "
          << (Bits{1} << (state >> 32)) << " bytes in use\n";
}

}  // namespace granum::detail
