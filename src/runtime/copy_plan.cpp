#include "copy_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "backend.hpp"

namespace granum::detail {

namespace {

// Adds a loop outside the others, or lengthens the outermost if the new one only continues it.
void append(CopyLoops& loops, std::size_t extent, std::size_t to_stride, std::size_t from_stride) {
  if (extent == 1) return;
  if (const int last = loops.rank - 1; last >= 0 && to_stride == loops.to_stride[last] * loops.extent[last] &&
                                       from_stride == loops.from_stride[last] * loops.extent[last]) {
    loops.extent[last] *= extent;
    return;
  }
  loops.extent[loops.rank] = extent;
  loops.to_stride[loops.rank] = to_stride;
  loops.from_stride[loops.rank++] = from_stride;
}

CopyLoops no_loops(std::size_t unit) {
  CopyLoops loops{0, {}, {unit}, {unit}};
  std::ranges::fill(loops.extent, 1);
  return loops;
}

// `loops` are in elements.
CopyPlan plan_words(void* to, const void* from, std::size_t element_size, const CopyLoops& loops) {
  const bool adjacent = loops.to_stride[0] == 1 && loops.from_stride[0] == 1;
  const std::size_t run = adjacent ? element_size * loops.extent[0] : element_size;
  const int first_outer = adjacent ? 1 : 0;

  std::size_t multiples = 16 | run | reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from);
  for (int r = first_outer; r < loops.rank; ++r)
    multiples |= loops.to_stride[r] * element_size | loops.from_stride[r] * element_size;
  const std::size_t word = multiples & -multiples;

  CopyPlan plan{static_cast<char*>(to), static_cast<const char*>(from), word, no_loops(word), false};
  append(plan.loops, run / word, word, word);
  for (int r = first_outer; r < loops.rank; ++r)
    append(plan.loops, loops.extent[r], loops.to_stride[r] * element_size, loops.from_stride[r] * element_size);
  return plan;
}

}  // namespace

CopyLoops loops_for(const Strided& to, const Strided& from) {
  int order[max_rank];
  std::iota(order, order + max_rank, 0);
  if (to.rank > 1) std::ranges::sort(order, {}, [&](int r) { return r < to.rank ? to.stride[r] : SIZE_MAX; });
  CopyLoops loops = no_loops(1);
  for (const int r : order)
    if (r < to.rank) append(loops, to.extent[r], to.stride[r], from.stride[r]);
  return loops;
}

CopyPlan CopyPlan::of(const Strided& to, const Strided& from) {
  CopyPlan plan = plan_words(to.data, from.data, to.element_size, loops_for(to, from));
  plan.pageable_source = from.memory->reachable_from == host_side;
  plan.pageable_target = to.memory->reachable_from == host_side;
  plan.target_allocation = to.allocation;
  CopyLoops& loops = plan.loops;
  const auto fastest = std::min_element(loops.from_stride, loops.from_stride + loops.rank) - loops.from_stride;
  plan.is_transpose = fastest > 0 && loops.from_stride[fastest] > 0;
  if (plan.is_transpose)
    for (std::size_t* column : {loops.extent, loops.to_stride, loops.from_stride})
      std::swap(column[1], column[fastest]);
  return plan;
}

CopyPlan CopyPlan::single_run(void* to, const void* from, std::size_t bytes) {
  return plan_words(to, from, bytes, no_loops(1));
}

std::optional<FillPattern> FillPattern::of(const void* value, std::size_t size) {
  const auto* const source = static_cast<const unsigned char*>(value);
  const std::size_t period = std::gcd(size, sizeof(bytes));
  if (!std::equal(source + period, source + size, source)) return std::nullopt;
  FillPattern pattern;
  for (std::size_t i = 0; i < sizeof(bytes); ++i) pattern.bytes[i] = source[i % period];
  return pattern;
}

bool FillPattern::is_one_byte() const { return std::equal(bytes + 1, bytes + sizeof(bytes), bytes); }

}  // namespace granum::detail
