// Building and raising the runtime's messages.
#pragma once

#include <granum/base/sanitizer_hooks.hpp>
#include <granum/runtime/errors.hpp>
#include <granum/runtime/strided.hpp>

#include <sstream>
#include <string>
#include <string_view>

namespace granum::detail {

std::ostream& operator<<(std::ostream& out, Integer value);

template <class... Parts>
std::string text(const Parts&... parts) {
  GRANUM_IF_SANITIZED(const sanitizer::Unchecked also_in_kernels);
  std::ostringstream out;
  (out << ... << parts);
  return std::move(out).str();
}

// Such as "(3, 4)". Entries are shown signed, since an absurdly large one began as a negative number.
template <class T>
std::string tuple_text(const T* entries, int count) {
  std::string shown = "(";
  for (int i = 0; i < count; ++i) shown += (i == 0 ? "" : ", ") + std::to_string(static_cast<long long>(entries[i]));
  return shown + ")";
}

// Such as "1.5 GiB".
std::string bytes_text(double bytes);

// The label, or a stand-in for memory that has none.
std::string name_of(const Allocation* allocation);
// The same within a sentence: `the View "label"`, "an unmanaged View" or "a View".
std::string view_called(const Allocation* allocation);

// `Kernel "label"` or "An unlabelled kernel", to open a sentence.
std::string kernel_called(std::string_view label);

// Such as `, in kernel "label"`, or nothing outside kernels.
std::string in_which_kernel();

// The cause in plain sentences, and then the phrase that clients match, often with a label and values after it. They
// match single lines, and some match the line's end. Messages of device code spell the same form as one literal.
std::string cause_then_phrase(const std::string& cause, const std::string& phrase);

// "before Kokkos::initialize()" or "after Kokkos::finalize()", and the cure, to end a sentence.
const char* while_not_running();
// The same in the words that clients match.
const char* not_running_phrase();

// An interpreter sets this to throw_with. Outside kernels, it then takes the place of an abort.
extern void (*instead_of_abort)(const std::string& message);

[[noreturn]] void abort_with(const std::string& message);
[[noreturn]] void throw_with(const std::string& message);

// Prints to stderr, unless warnings are disabled.
void warn(const std::string& message);

}  // namespace granum::detail
