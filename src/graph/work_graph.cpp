#include <cstddef>
#include <string_view>

#include "../runtime/messages.hpp"

namespace granum::detail {

[[noreturn]] void fail_work_cycle(std::string_view label, std::size_t stuck) {
  throw_with(text("Kokkos::parallel_for (label=\"", label, "\"): the WorkGraphPolicy has a cycle, so ", stuck,
                  " items can never run"));
}

}  // namespace granum::detail
