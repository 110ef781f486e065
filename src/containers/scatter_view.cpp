// The ScatterViews' checks and messages.
#include <granum/containers/reproducible_scatter_view.hpp>

#include <array>
#include <cmath>

#include "../runtime/messages.hpp"

namespace granum::detail {

namespace {

constexpr int exponent_fields = 2048;

// One table serves every bound, as each scale enters it where its bound's exponent falls on `exponent_fields`. The
// negative terms' multipliers follow that many entries later.
constexpr auto multiplier_table = [] {
  std::array<std::int64_t, 3 * exponent_fields> table{};
  constexpr int shift_at_bound = FixedScale::bound_exponent + 64 - 52;
  for (int shift = 1; shift < shift_at_bound; ++shift) {
    table[exponent_fields - shift_at_bound + shift] = -(std::int64_t{1} << shift);
    table[2 * exponent_fields - shift_at_bound + shift] = std::int64_t{1} << shift;
  }
  return table;
}();

}  // namespace

CopyLoops contribution_loops(Strided target, const Strided& copy) {
  for (int r = 0; r < copy.rank; ++r) {
    if (target.extent[r] < copy.extent[r])
      fail_container_size("Kokkos::ScatterView::contribute", label_of(target.allocation), "an extent", target.extent[r],
                          "be at least the ScatterView's", copy.extent[r]);
    target.extent[r] = copy.extent[r];
  }
  return loops_for(target, copy);
}

FixedScale::FixedScale(std::string_view label, double bound) : bound_(bound) {
  if (!std::isfinite(bound) || bound < least_bound)
    throw_with(text("granum::ReproducibleScatterView (label=\"", label, "\"): the bound is ", bound,
                    ", but must be finite and at least ", least_bound));
  exponent_ = bound_exponent - std::ilogb(bound);
  factor_ = std::ldexp(1.0, exponent_);
  const int exponent_field_of_bound = std::ilogb(bound) + 1023;
  multipliers_ = multiplier_table.data() + exponent_fields - exponent_field_of_bound;
}

void fail_beyond_bound(std::string_view label, double bound, const Strided& shape, std::size_t offset, bool is_term) {
  std::size_t indices[max_rank]{};
  for (int r = 0; r < shape.rank; ++r) indices[r] = offset / shape.stride[r] % shape.extent[r];
  throw_with(text("granum::ReproducibleScatterView::contribute (label=\"", label, "\"): element ",
                  tuple_text(indices, shape.rank), is_term ? " was given a NaN, or a term" : " has a total",
                  " beyond the bound ", bound, ". Each such element is now a NaN."));
}

}  // namespace granum::detail
