// The Test*.hpp headers also serve programs that have only this folder on their include path.
#pragma once

#include "../../core/unit_test/support/testing.hpp"

namespace test {

template <class Predicate>
struct CountIf {
  Predicate holds;
  KOKKOS_FUNCTION void operator()(std::uint32_t i, std::uint32_t& count) const { count += holds(i) ? 1 : 0; }
};

// For how many of [0, count) a kernel finds `holds(i)`.
template <class Space, class Predicate>
std::uint32_t count_if(std::uint32_t count, const Predicate& holds) {
  std::uint32_t found = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, count), CountIf<Predicate>{holds}, found);
  return found;
}

}  // namespace test
