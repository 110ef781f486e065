#include "regions.hpp"

#include <granum/base/integers.hpp>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

#include "../runtime/messages.hpp"

namespace granum::detail::sanitizer {

namespace {

constexpr std::size_t slot_bytes = std::size_t{1} << slot_bits, widest_guard = 64 << 10;

bool enter_in_table(const Span& span, Region* region) {
  constexpr std::size_t leaf_slots = std::size_t{1} << (leaf_bits - slot_bits);
  for (Address address = span.first; span.contains(address); address += slot_bytes) {
    Region**& leaf = region_table[address >> leaf_bits];
    if (leaf == nullptr) leaf = static_cast<Region**>(std::calloc(leaf_slots, sizeof(void*)));
    if (leaf == nullptr) return false;
    leaf[(address >> slot_bits) % leaf_slots] = region;
  }
  return true;
}

void split_cells(Region& region, int shift) {
  const std::size_t count = (region.span.bytes >> shift) + 1;
  auto* const cells = static_cast<Cell*>(std::calloc(count, sizeof(Cell)));
  if (cells == nullptr)
    abort_with(text("Granum sanitizer: there is no room for the ", bytes_text(double(count * sizeof(Cell))),
                    " that it needs to watch \"", region.label, "\". Try a smaller problem."));
  for (std::size_t k = 0; k < count && region.cells != nullptr; ++k) {
    const Cell& whole = region.cells[k >> (region.cell_shift - shift)];
    if (whole.write || whole.use) cells[k] = whole;  // Untouched pages cost nothing.
  }
  std::free(region.cells);
  region.cells = cells;
  region.cell_shift = shift;
  region.bytes_in_cells = {};
  region.bytes_in_cells[shift] = region.span.bytes >> shift << shift;
}

}  // namespace

std::pair<Cell*, Cell*> Region::cells_of(const Span& part) {
  const std::size_t offset = part.first - span.first;
  const int shift = std::min(cell_shift, std::countr_zero(offset | part.bytes));
  if (cells == nullptr || shift < cell_shift) split_cells(*this, shift);
  return {cells + (offset >> shift), cells + ((offset + part.bytes) >> shift)};
}

void Region::poison() {
  std::fill_n(static_cast<std::uint32_t*>(shape.data), round_up<std::size_t>(span.bytes, 8) / 4, poison_word);
  if (cells != nullptr) std::fill_n(cells, (span.bytes >> cell_shift) + 1, Cell{});
}

bool Region::is_poison(const Span& part) const {
  const auto pattern = std::bit_cast<std::array<char, 4>>(poison_word);
  for (Address address = part.first; part.contains(address); ++address)
    if (data()[address - span.first] != pattern[address % 4]) return false;
  return true;
}

std::string Region::name_of(Address address) const {
  const auto offset = std::int64_t(address - span.first);
  if (is_scratch) return text("byte ", offset, " of ", label);
  if (shape.rank < 0 || !span.contains(address)) return text("byte ", offset, " of \"", label, '"');

  // The dimension with the longest stride takes its share of the offset first.
  std::array<int, max_rank> order{};
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&](int r) { return shape.stride[r]; });
  std::size_t index[max_rank]{}, rest = std::size_t(offset) / shape.element_size;
  for (const int r : order) {
    if (r >= shape.rank || shape.extent[r] < 2 || shape.stride[r] == 0) continue;
    index[r] = rest / shape.stride[r];
    rest %= shape.stride[r];
  }
  return (label.empty() ? "\"\"" : label) + tuple_text(index, shape.rank);
}

Region* new_region(std::size_t bytes, Side sides) {
  const std::size_t body = round_up(bytes, slot_bytes), guard = std::clamp(body, slot_bytes, widest_guard);
  char* const origin = static_cast<char*>(std::aligned_alloc(slot_bytes, body + 2 * guard));
  if (origin == nullptr) return nullptr;

  auto* const region = new Region;
  region->span = {as_address(origin + guard), bytes};
  region->footprint = {as_address(origin), body + 2 * guard};
  region->sides = sides;
  region->shape.data = origin + guard;
  region->shape.element_size = 1;
  region->shape.rank = -1;
  if (!enter_in_table(region->footprint, region)) {
    delete_region(region);
    return nullptr;
  }
  region->poison();
  return region;
}

void retire_region(Region& region) {
  region.is_freed = true;
  region.bytes_in_cells = {};
  std::free(std::exchange(region.cells, nullptr));
  static const auto page = std::size_t(sysconf(_SC_PAGESIZE));
  const std::size_t skipped = round_up(region.span.first, page) - region.span.first;
  if (region.span.bytes >= skipped + page)
    madvise(region.data() + skipped, (region.span.bytes - skipped) / page * page, MADV_DONTNEED);
}

void delete_region(Region* region) {
  enter_in_table(region->footprint, nullptr);
  std::free(region->cells);
  std::free(region->data() - (region->span.first - region->footprint.first));
  delete region;
}

}  // namespace granum::detail::sanitizer
