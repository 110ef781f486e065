// Failures that the containers detect, formatted in the runtime.
#pragma once

#include <granum/runtime/errors.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace granum::detail {

// Throws: "`operation` (label="..."): `quantity` is `value`, but must `rule` `limit`".
[[noreturn, gnu::cold]] void fail_container_size(const char* operation, std::string_view label, const char* quantity,
                                                 Integer value, const char* rule, Integer limit);

// Aborts if an OffsetView of that rank cannot have these bounds, `ends` being exclusive.
void check_offset_bounds(std::string_view label, std::size_t rank, const std::int64_t* begins, std::size_t begin_count,
                         const std::int64_t* ends, std::size_t end_count);

[[noreturn, gnu::cold]] void fail_modified_on_both_sides(const char* operation, std::string_view label);

}  // namespace granum::detail
