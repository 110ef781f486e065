// Reads the names of a kernel's types out of its `kernel_signature`.
#pragma once

#include <string>
#include <string_view>

namespace granum::detail {

// The text from `name` up to the parameter `next`, or to the end if that is empty.
std::string_view argument_in(std::string_view signature, std::string_view name, std::string_view next);

// The label, or else the functor's name with its tag.
std::string kernel_name(std::string_view label, const char* spelling);

}  // namespace granum::detail
