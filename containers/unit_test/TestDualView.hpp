#pragma once

#include <Kokkos_DualView.hpp>

#include "support.hpp"

namespace Test {

template <class Scalar, class Space>
void test_dualview_combinations(unsigned size) {
  using Dual = Kokkos::DualView<Scalar**, Kokkos::LayoutLeft, Space>;
  using Host = typename Dual::host_mirror_space;
  Dual dual("dual", size, 3);
  for (unsigned i = 0; i < 3 * size; ++i) dual.h_view(i / 3, i % 3) = Scalar(i);
  dual.template modify<Host>();
  dual.template sync<Space>();
  EXPECT_FALSE(dual.need_sync_device());

  const auto device = dual.template view<Space>();
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, size), KOKKOS_LAMBDA(int i) { device(i, 1) *= 2; });
  Kokkos::fence();
  dual.template modify<Space>();
  dual.template sync<Host>();

  // A subview's mark is its parent's too.
  auto last_column = Kokkos::subview(dual, Kokkos::ALL, 2);
  Kokkos::deep_copy(last_column.d_view, Scalar(5));
  last_column.modify_device();
  dual.resize(size + 2, 3);
  dual.sync_host();
  ASSERT_EQ(dual.extent(0), size + 2);
  for (unsigned i = 0; i < size + 2; ++i) {
    ASSERT_EQ(dual.h_view(i, 0), Scalar(i < size ? 3 * i : 0));
    ASSERT_EQ(dual.h_view(i, 1), Scalar(i < size ? 6 * i + 2 : 0));
    ASSERT_EQ(dual.h_view(i, 2), Scalar(i < size ? 5 : 0));
  }
}

}  // namespace Test
