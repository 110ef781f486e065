#include <granum/runtime/errors.hpp>
#include <granum/runtime/kernel_frame.hpp>

#include <algorithm>
#include <mutex>
#include <set>

#include "messages.hpp"

namespace granum::detail {

namespace {

std::string policy_name(int dimension) { return dimension < 0 ? "Kokkos::RangePolicy" : "Kokkos::MDRangePolicy"; }

std::string in_dimension(int dimension) { return dimension < 0 ? "" : text(" in dimension (", dimension, ")"); }

std::string running_code() { return current_kernel != nullptr ? kernel_called(current_kernel->label) : "Host code"; }

}  // namespace

void fail_inaccessible(const Allocation* allocation, const char* space) {
  abort_with(cause_then_phrase(text(running_code(), " uses ", view_called(allocation), " in ", space,
                                    " memory, which it cannot reach. Use a copy from create_mirror_view_and_copy."),
                               text("Kokkos::View ERROR: attempt to access inaccessible memory space (label=\"",
                                    name_of(allocation), "\")", in_which_kernel())));
}

void fail_out_of_bounds(const Strided& view, const std::int64_t* indices, int count) {
  const std::string name = name_of(view.allocation);
  const std::string given = tuple_text(indices, count), extents = tuple_text(view.extent, view.rank);
  abort_with(cause_then_phrase(text(running_code(), " uses element ", given, " of ", view_called(view.allocation),
                                    ", whose extents are ", extents, '.'),
                               text("Kokkos::View ERROR: out of bounds access label=(\"", name, "\") with indices ",
                                    given, " but extents ", extents, in_which_kernel())));
}

void fail_subview_bounds(const Strided& parent, const Slice* slices) {
  std::string shown;
  for (int r = 0; r < parent.rank; ++r) {
    const auto first = static_cast<std::int64_t>(slices[r].first), last = static_cast<std::int64_t>(slices[r].last);
    shown += text(r == 0 ? "" : ", ", slices[r].is_range ? text('[', first, ", ", last, ')') : text(first));
  }
  const std::string name = name_of(parent.allocation), extents = tuple_text(parent.extent, parent.rank);
  abort_with(cause_then_phrase(
      text(running_code(), " takes the subview (", shown, ") of ", view_called(parent.allocation),
           ", whose extents are ", extents, '.'),
      text("Kokkos::subview bounds error (label=\"", name, "\"): slices (", shown, ") do not fit extents ", extents)));
}

void fail_assignment(const Allocation* source, const char* quantity, int dimension, std::size_t needed,
                     std::size_t found) {
  // Clients match both spellings.
  abort_with(text("Kokkos::View Assignment (label=\"", name_of(source), "\"): in dimension ", dimension,
                  " the destination needs ", quantity, ' ', needed, ", but the source has ", found,
                  ". View assignment must have compatible layouts and extents."));
}

void fail_constructor_extent(std::string_view label, int dimension, std::size_t needed, std::size_t found) {
  abort_with(text("Kokkos::View (label=\"", label, "\"): the specified run-time extent ",
                  static_cast<std::int64_t>(found), " does not match the compile-time extent ", needed,
                  " in dimension ", dimension));
}

void report_missing_extents(std::string_view label, const std::size_t* given, int count, int needed, bool is_fatal) {
  if (std::count(given, given + count, 0) > 0) return;
  const std::string message = text("Kokkos::View (label=\"", label, "\"): the constructor was given the extents ",
                                   tuple_text(given, count), ", but the type has ", needed, " run-time extents");
  if (is_fatal) abort_with(message);
  // Once for each label, since the View may be made at every step.
  static std::mutex mutex;
  static std::set<std::string, std::less<>> reported;
  const std::lock_guard lock(mutex);
  if (reported.emplace(label).second) warn("Warning: " + message + ". The others are zero, so the View is empty.");
}

void fail_bound_conversion(int dimension, Integer bound) {
  abort_with(cause_then_phrase(
      text("The index type of a ", policy_name(dimension), " cannot hold the bound ", bound, in_dimension(dimension),
           ". Give the policy a Kokkos::IndexType that can."),
      text(policy_name(dimension), " bound type error: an unsafe implicit conversion is performed on a bound (", bound,
           ")", in_dimension(dimension), ", which may not preserve its original value.")));
}

// Clients compare this whole text, so nothing may come before it.
void fail_reversed_bounds(int dimension, Integer lower, Integer upper) {
  abort_with(text(policy_name(dimension), " bounds error: The lower bound (", lower, ") is greater than ",
                  dimension < 0 ? "the" : "its", " upper bound (", upper, ")",
                  dimension < 0 ? "" : text(" in dimension ", dimension), '.'));
}

void fail_work_count(std::string_view label, Integer count) {
  abort_with(cause_then_phrase(text(kernel_called(label), " has a negative work count, ", count, '.'),
                               text("Kokkos::RangePolicy bounds error: work count (", count, ") of \"", label, '"')));
}

void fail_team_argument(const char* what, const char* rule, Integer value) {
  abort_with(text("Kokkos::TeamPolicy::", what, " (", value, ") ", rule));
}

void fail_result_length(std::string_view label, int value_count, std::size_t length) {
  const std::string where = text("Kokkos::parallel_reduce (label=\"", label, "\"): value_count is ", value_count);
  throw_with(value_count < 0 ? where + ", which is negative" : text(where, ", but the result has extent ", length));
}

void check_box(int rank, const std::int64_t* lower, const std::int64_t* upper, const std::int64_t* tile,
               int tile_limit) {
  std::int64_t points = 1, tile_points = 1;
  bool is_empty = false, too_many = false, tile_too_large = false;
  for (int r = 0; r < rank; ++r) {
    if (lower[r] > upper[r]) fail_reversed_bounds(r, lower[r], upper[r]);
    std::int64_t extent = 0;
    is_empty |= lower[r] == upper[r];
    too_many |= __builtin_sub_overflow(upper[r], lower[r], &extent) || __builtin_mul_overflow(points, extent, &points);
    tile_too_large |= __builtin_mul_overflow(tile_points, std::max<std::int64_t>(tile[r], 1), &tile_points);
  }
  if (tile_too_large || tile_points > tile_limit)
    abort_with(cause_then_phrase(text("The tile ", tuple_text(tile, rank), " of a Kokkos::MDRangePolicy has more than ",
                                      tile_limit, " points. Make it smaller, or leave it out."),
                                 text("ExecSpace Error: MDRange tile dims exceed maximum number of threads per block - "
                                      "choose smaller tile dims: ",
                                      tuple_text(tile, rank), " against a limit of ", tile_limit)));
  if (too_many && !is_empty)
    abort_with(text("Kokkos::MDRangePolicy: the iteration count from ", tuple_text(lower, rank), " to ",
                    tuple_text(upper, rank), " would overflow"));
}

}  // namespace granum::detail
