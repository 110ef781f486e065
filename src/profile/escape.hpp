// Users' labels may hold any bytes. These keep them text wherever they are written.
#pragma once

#include <string>
#include <string_view>

namespace granum::detail {

// Writes control characters as \u escapes, and bytes that are not UTF-8 as the replacement character. So does a label
// fit on one line of a terminal and, with `in_json`, between the quotes of a JSON string.
std::string escaped(std::string_view label, bool in_json = false);

}  // namespace granum::detail
