// Failures that templates detect. They pass plain values here, so that no message is formatted in a header.
#pragma once

#include <granum/base/config.hpp>
#include <granum/runtime/strided.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace granum::detail {

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
constexpr bool is_checked_build = true;
#else
constexpr bool is_checked_build = false;
#endif

#if defined(GRANUM_ENABLE_SANITIZER)
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

// Any integer that a user passed, to be shown as they wrote it.
struct Integer {
  template <class T>
  Integer(T value)
      : bits(static_cast<std::uint64_t>(value)), is_signed(T(-1) < T(1)) {}  // NOLINT(*-signed-char-misuse)
  std::uint64_t bits;
  bool is_signed;
};

struct Slice {
  std::size_t first, last;
  bool is_range;
};

[[noreturn, gnu::cold]] void fail_inaccessible(const Allocation* allocation, const char* space);
[[noreturn, gnu::cold]] void fail_out_of_bounds(const Strided& view, const std::int64_t* indices, int count);
[[noreturn, gnu::cold]] void fail_subview_bounds(const Strided& parent, const Slice* slices);
[[noreturn, gnu::cold]] void fail_assignment(const Allocation* source, const char* quantity, int dimension,
                                             std::size_t needed, std::size_t found);
[[noreturn, gnu::cold]] void fail_constructor_extent(std::string_view label, int dimension, std::size_t needed,
                                                     std::size_t found);

// Aborts or warns, unless one of the `count` extents that were given is zero, so that the View was meant to be empty.
[[gnu::cold]] void report_missing_extents(std::string_view label, const std::size_t* given, int count, int needed,
                                          bool is_fatal);

// `dimension` is negative for a RangePolicy.
[[noreturn, gnu::cold]] void fail_bound_conversion(int dimension, Integer bound);
[[noreturn, gnu::cold]] void fail_reversed_bounds(int dimension, Integer lower, Integer upper);
[[noreturn, gnu::cold]] void fail_work_count(std::string_view label, Integer count);
[[noreturn, gnu::cold]] void fail_team_argument(const char* what, const char* rule, Integer value);
[[noreturn, gnu::cold]] void fail_result_length(std::string_view label, int value_count, std::size_t length);

// Aborts on reversed bounds, on more than 2^63 points, and on tiles of more than `tile_limit` points.
void check_box(int rank, const std::int64_t* lower, const std::int64_t* upper, const std::int64_t* tile,
               int tile_limit);

}  // namespace granum::detail
