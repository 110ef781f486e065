#include <Kokkos_ScatterView.hpp>

#include <algorithm>

#include "support.hpp"

namespace {

using namespace Kokkos::Experimental;

constexpr int rows = 7, columns = 3, cells = rows * columns, contributions = 3000;

// Few factors differ from one, so that products stay exact.
template <class Op>
KOKKOS_FUNCTION double contribution(int i) {
  if constexpr (std::is_same_v<Op, ScatterProd>) return i % 40 == 0 ? -2 : 1;
  else return double(test::scramble(i + 77) % 1000) - 400;
}

template <class Op>
double combined(double a, double b) {
  if constexpr (std::is_same_v<Op, ScatterSum>) return a + b;
  else if constexpr (std::is_same_v<Op, ScatterProd>) return a * b;
  else return std::is_same_v<Op, ScatterMin> ? std::min(a, b) : std::max(a, b);
}

// The target is a block of a larger array, whose other elements must stay as they are.
template <class Space, class Op, class Duplication, class Layout>
void check_against_a_loop() {
  const Kokkos::View<double**, Layout, Space> whole("whole", rows + 1, columns + 1);
  Kokkos::deep_copy(whole, 3);
  const auto target = Kokkos::subview(whole, Kokkos::make_pair(0, rows), Kokkos::make_pair(0, columns));
  auto scatter = create_scatter_view<Op, Duplication>(target);
  std::vector<double> expected(cells, 3);
  for (int round = 0; round < 2; ++round) {
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, contributions), KOKKOS_LAMBDA(int i) {
          const int cell = int(test::scramble(i) % cells);
          scatter.access()(cell / columns, cell % columns).update(contribution<Op>(i));
        });
    contribute(target, scatter);
    scatter.reset_except(target);
    for (int i = 0; i < contributions; ++i) {
      double& cell = expected[test::scramble(i) % cells];
      cell = combined<Op>(cell, contribution<Op>(i));
    }
  }
  Kokkos::fence();
  const auto found = test::on_host(whole);
  for (int i = 0; i <= rows; ++i)
    for (int j = 0; j <= columns; ++j)
      ASSERT_EQ(found(i, j), i < rows && j < columns ? expected[i * columns + j] : 3) << i << ", " << j;
}

template <class Space, class Duplication, class Layout>
void check_each_operation() {
  check_against_a_loop<Space, ScatterSum, Duplication, Layout>();
  check_against_a_loop<Space, ScatterProd, Duplication, Layout>();
  check_against_a_loop<Space, ScatterMin, Duplication, Layout>();
  check_against_a_loop<Space, ScatterMax, Duplication, Layout>();
}

TEST_ON_SPACES(duplicated_scatter_view_matches_a_loop) {
  check_each_operation<Space, ScatterDuplicated, Kokkos::LayoutLeft>();
}

TEST_ON_SPACES(shared_scatter_view_matches_a_loop) {
  check_each_operation<Space, ScatterNonDuplicated, Kokkos::LayoutLeft>();
}

template <class Space>
using PairScatter = ScatterView<int* [2], Kokkos::LayoutRight, Space>;

// Two rows take contributions, and then a third is added.
template <class Space>
PairScatter<Space> resized_after_contributions() {
  PairScatter<Space> scatter("scatter", 2);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1000), KOKKOS_LAMBDA(int i) {
        const auto access = scatter.access();
        access(i % 2, 0) += 3;
        access(i % 2, 0)--;
        ++access(0, 1);
      });
  Kokkos::resize(scatter, 3);
  return scatter;
}

template <class Space>
std::vector<int> contributions_in(const PairScatter<Space>& scatter) {
  const Kokkos::View<int* [2], Kokkos::LayoutRight, Space> totals("totals", 3);
  contribute(Space(), totals, scatter);
  return test::to_vector(Kokkos::View<int*, Space>(totals.data(), 6));
}

TEST_ON_SPACES(scatter_view_keeps_contributions_when_resized) {
  EXPECT_EQ(contributions_in<Space>(resized_after_contributions<Space>()), (std::vector{1000, 1000, 1000, 0, 0, 0}));
}

TEST_ON_SPACES(scatter_view_forgets_contributions_on_realloc) {
  auto scatter = resized_after_contributions<Space>();
  Kokkos::realloc(scatter, 3);
  EXPECT_EQ(contributions_in<Space>(scatter), std::vector(6, 0));
}

TEST_ON_SPACES(scatter_view_refuses_a_smaller_target) {
  const auto scatter = resized_after_contributions<Space>();
  const Kokkos::View<int* [2], Kokkos::LayoutRight, Space> small("small", 2);
  EXPECT_ERROR(contribute(small, scatter), "contribute.*small.*extent is 2.* 3");
}

}  // namespace
