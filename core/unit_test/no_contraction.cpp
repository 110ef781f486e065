// Built with Granum::no_contraction, and with every other encouragement to fuse.
#include "testing.hpp"

// The product is 1 - 2^-60, which rounds to 1 unless it is fused with the difference.
TEST_ON_SPACES(product_is_rounded_before_it_is_added_to) {
  const auto x = test::to_view<Space>(std::vector{1 + 0x1p-30, 1 - 0x1p-30, 1.0});
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) { x(2) = x(0) * x(1) - x(2); });
  EXPECT_EQ(test::to_vector(x)[2], 0);
}
