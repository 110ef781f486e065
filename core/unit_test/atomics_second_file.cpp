#include "atomics_shared.hpp"

template <class Space>
void test::add_from_second_file(const Space& space, Triple* total, int count) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(space, 0, count), KOKKOS_LAMBDA(int) { Kokkos::atomic_add(total, Triple::all(1)); });
}

template void test::add_from_second_file(const Kokkos::DefaultExecutionSpace&, Triple*, int);
