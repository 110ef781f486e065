#pragma once

#include <Kokkos_SegmentedView.hpp>

#include "support.hpp"

namespace Test {

// Each of `teams` teams grows the array to hold its own rows, and fills them while the others go on growing it.
template <class Scalar, class Space>
void test_segmented_view(unsigned teams) {
  constexpr unsigned rows_each = 21, segment = 64;
  const unsigned rows = teams * rows_each, segments = (rows + segment - 1) / segment;
  const Kokkos::Experimental::SegmentedView<Scalar** [2], Space> array("array", segment, 2 * segments * segment, 3);
  EXPECT_EQ(array.extent(0), 0U);
  EXPECT_EQ(array.get_max_segments(), 2 * segments);

  using Policy = Kokkos::TeamPolicy<Space>;
  Kokkos::parallel_for(
      Policy(int(teams), Kokkos::AUTO), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const unsigned first = team.league_rank() * rows_each;
        array.grow(team, first + rows_each);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 6 * first, 6 * (first + rows_each)), [&](unsigned i) {
          array(i / 6, i / 2 % 3, i % 2) = Scalar(array.extent(0) > i / 6 ? i : 0);
        });
      });
  EXPECT_EQ(array.get_num_segments(), segments);
  EXPECT_EQ(array.extent(0), segments * segment);
  EXPECT_EQ(array.size(), 6 * segments * segment);

  const auto grow = KOKKOS_LAMBDA(unsigned) {
    array.grow_non_thread_safe(segments * segment + 1);
    return array.extent(0) == (segments + 1) * segment;
  };
  EXPECT_EQ(test::count_if<Space>(1, grow), 1U);
  const auto is_kept = KOKKOS_LAMBDA(unsigned i) { return array(i / 6, i / 2 % 3, i % 2) == Scalar(i); };
  EXPECT_EQ(test::count_if<Space>(6 * rows, is_kept), 6 * rows);
}

}  // namespace Test
