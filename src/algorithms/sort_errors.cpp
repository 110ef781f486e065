#include <granum/algorithms/sort.hpp>

#include "../runtime/messages.hpp"

namespace granum::detail {

void fail_sort_range(std::string_view label, std::size_t begin, std::size_t end, std::size_t extent) {
  abort_with(text("Kokkos::sort (label=\"", label, "\"): the range [", std::ptrdiff_t(begin), ", ", std::ptrdiff_t(end),
                  ") does not lie within the View's ", extent, " elements"));
}

void fail_sort_lengths(const char* operation, std::string_view values_label, std::size_t values, std::size_t keys) {
  abort_with(text(operation, " (label=\"", values_label,
                  "\"): values and keys extents must be the same, but there are ", std::ptrdiff_t(values),
                  " values and ", keys, " keys"));
}

}  // namespace granum::detail
