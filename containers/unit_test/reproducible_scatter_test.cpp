#include <Granum_Reproducible.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "testing.hpp"

namespace reproducible_scatter_test {

using granum::create_reproducible_scatter_view;
using Doubles = std::vector<double>;

// Term i goes to element i modulo the extent.
template <class Scatter, class T>
void scatter_terms(const Scatter& scatter, int extent, const std::vector<T>& terms) {
  using Space = typename Scatter::execution_space;
  const auto values = test::to_view<Space>(terms);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, terms.size()), KOKKOS_LAMBDA(int i) { scatter.access()(i % extent) += values(i); });
}

template <class Space, class T = double, class Duplication = void>
std::vector<T> totals_of(const std::vector<T>& terms, double bound, int extent = 1) {
  const Kokkos::View<T*, Space> totals("totals", extent);
  const auto scatter = create_reproducible_scatter_view<Duplication>(totals, bound);
  scatter_terms(scatter, extent, terms);
  Kokkos::Experimental::contribute(totals, scatter);
  return test::to_vector(totals);
}

// The terms are multiples of 2^-70 with both signs, so 128-bit integers hold their sums, and the compiler rounds those.
template <class Space, class T, class Duplication = void>
void check_against_integers(int count) {
  constexpr int extent = 7;
  __extension__ using Wide = __int128;
  std::mt19937_64 random(count);
  std::vector<T> terms(count), expected(extent);
  Wide sums[extent]{};
  for (int i = 0; i < count; ++i) {
    const auto significand = std::int64_t(random()) >> (64 - std::numeric_limits<T>::digits);
    const int shift = int(random() % (70 - std::numeric_limits<T>::digits));
    terms[i] = std::ldexp(T(significand), shift - 70);
    sums[i % extent] += significand * (Wide{1} << shift);
  }
  for (int k = 0; k < extent; ++k) expected[k] = std::ldexp(T(sums[k]), -70);
  EXPECT_EQ((totals_of<Space, T, Duplication>(terms, 1000, extent)), expected) << count;
}

TEST_ON_SPACES(reproducible_scatter_of_doubles_is_the_exact_sum_rounded_once) {
  for (const int count : test::edge_sizes) check_against_integers<Space, double>(count);
}

TEST_ON_SPACES(reproducible_scatter_of_floats_is_the_exact_sum_rounded_once) {
  check_against_integers<Space, float>(5000);
}

TEST_ON_HOSTS(reproducible_scatter_without_copies_is_as_exact) {
  check_against_integers<Space, double, Kokkos::Experimental::ScatterNonDuplicated>(70001);
}

TEST_ON_SPACES(reproducible_scatter_of_terms_below_its_resolution_ignores_their_order) {
  std::mt19937 random(1);
  Doubles terms(3000);
  for (double& term : terms) term = std::ldexp(std::int32_t(random()), -int(random() % 60) - 90);
  const Doubles first = totals_of<Space>(terms, 1);
  std::shuffle(terms.begin(), terms.end(), random);
  EXPECT_EQ(totals_of<Space>(terms, 1), first);
}

TEST_ON_SPACES(reproducible_scatter_resolves_2_to_minus_90_of_any_bound) {
  for (const double bound : {0x1p-900, 1.0, 0x1p1023}) {
    const double least = std::ldexp(bound, -90);
    EXPECT_EQ(totals_of<Space>({bound, least, -bound, least / 2}, bound), Doubles{least}) << bound;
  }
}

// A CPU's own copy takes a short cut for some magnitudes, and atomics never do.
TEST_ON_SPACES(reproducible_scatter_cuts_a_term_of_any_size_off_at_its_resolution) {
  Doubles terms, expected;
  for (int below = 0; below < 100; ++below)
    for (const double significand : {0x1.fffffffffffffp0, -0x1.0000000000001p0}) {
      terms.push_back(std::ldexp(significand, -below));
      expected.push_back(std::ldexp(std::trunc(std::ldexp(terms.back(), 90)), -90));
    }
  EXPECT_EQ(totals_of<Space>(terms, 0x1.fffffffffffffp0, int(terms.size())), expected);
}

TEST_ON_SPACES(reproducible_scatter_rounds_ties_to_even) {
  EXPECT_EQ(totals_of<Space>({1, 1, 0x1p-53, 0x1p-53, 0, 0x1p-80}, 2, 2), (Doubles{1, 1 + 0x1p-52}));
}

TEST_ON_SPACES(reproducible_scatter_lets_partial_sums_exceed_the_bound) {
  Doubles terms(2001, 3);
  std::fill_n(terms.begin(), 1000, -3);
  EXPECT_EQ(totals_of<Space>(terms, 3), Doubles{3});
}

TEST_ON_SPACES(reproducible_scatter_reports_a_bad_term_even_if_it_cancels) {
  for (const double term : {2.5, std::numeric_limits<double>::infinity(), std::nan("")})
    EXPECT_ERROR(totals_of<Space>({0, term, 0, -term}, 2, 2),
                 "label=\"totals\".*element \\(1\\).*NaN, or a term.*bound 2");
}

TEST_ON_SPACES(reproducible_scatter_reports_a_total_beyond_the_bound) {
  EXPECT_ERROR(totals_of<Space>(Doubles(1 << 16, -1), 1), "label=\"totals\".*has a total beyond the bound 1");
}

TEST_ON_SPACES(reproducible_scatter_spoils_only_the_elements_at_fault) {
  const Kokkos::View<double*, Space> totals("totals", 2);
  const auto scatter = create_reproducible_scatter_view(totals, 2);
  scatter_terms(scatter, 2, Doubles{5, 1});
  EXPECT_ERROR(contribute(totals, scatter), "element \\(0\\)");
  EXPECT_TRUE(std::isnan(test::to_vector(totals)[0]));
  EXPECT_EQ(test::to_vector(totals)[1], 1);
}

TEST_ON_SPACES(reproducible_scatter_refuses_a_bound_that_is_no_magnitude) {
  for (const double bound : {0.0, -1.0, 1e-310, std::numeric_limits<double>::infinity(), std::nan("")})
    EXPECT_ERROR(totals_of<Space>({}, bound), "label=\"totals\".*the bound is");
}

TEST_ON_SPACES(reproducible_scatter_adds_to_what_the_target_holds) {
  const auto totals = test::to_view<Space>(Doubles{100, 200});
  const auto scatter = create_reproducible_scatter_view(totals, 4);
  scatter_terms(scatter, 2, Doubles{1, 2});
  contribute(Space(), totals, scatter);
  EXPECT_EQ(test::to_vector(totals), (Doubles{101, 202}));
}

TEST_ON_SPACES(reproducible_scatter_forgets_sums_and_faults_on_reset) {
  const Kokkos::View<double*, Space> totals("totals", 2);
  auto scatter = create_reproducible_scatter_view(totals, 4);
  scatter_terms(scatter, 2, Doubles{1, 9, 1, 9, 1, 9});
  scatter.reset_except(totals);
  scatter_terms(scatter, 2, Doubles{2, 3});
  contribute(totals, scatter);
  EXPECT_EQ(test::to_vector(totals), (Doubles{2, 3}));
}

TEST_ON_SPACES(reproducible_scatter_refuses_a_smaller_target) {
  const auto scatter = create_reproducible_scatter_view(Kokkos::View<double*, Space>("totals", 3), 1);
  EXPECT_ERROR(contribute(Kokkos::View<double*, Space>("short", 2), scatter), "label=\"short\".*extent is 2");
}

TEST_ON_SPACES(reproducible_scatter_of_an_empty_view_contributes_nothing) {
  EXPECT_EQ(totals_of<Space>({}, 1, 0), Doubles{});
}

TEST_ON_SPACES(reproducible_scatter_has_every_operator_of_a_sum) {
  const Kokkos::View<double, Space> total("total");
  const auto scatter = create_reproducible_scatter_view(total, 1e4);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 10), KOKKOS_LAMBDA(int) {
        const auto sum = scatter.template access<Kokkos::Experimental::ScatterAtomic>();
        sum().update(100);
        sum() -= 0.5;
        ++sum(), sum()++, sum()++, --sum(), sum()--;
      });
  contribute(total, scatter);
  EXPECT_EQ(test::value_of(total), 1005);
}

// Each element gets its own number, except that one gets `odd_one`.
template <class Grid>
void number_elements(const Grid& grid, double odd_one) {
  const auto scatter = create_reproducible_scatter_view(grid, 1000);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Grid::execution_space>(0, 24),
      KOKKOS_LAMBDA(int n) { scatter.access()(n / 6, n / 2 % 3, n % 2) += n == 21 ? odd_one : n; });
  contribute(grid, scatter);
}

template <class Space, class Check>
void on_each_layout(const Check& check) {
  using Kokkos::ALL;
  check(Kokkos::View<double* [3][2], Kokkos::LayoutLeft, Space>("grid", 4));
  check(Kokkos::View<double***, Kokkos::LayoutRight, Space>("grid", 4, 3, 2));
  check(Kokkos::subview(Kokkos::View<double****, Space>("grid", 4, 3, 5, 2), ALL, ALL, 1, ALL));
}

TEST_ON_SPACES(reproducible_scatter_serves_every_layout) {
  on_each_layout<Space>([](const auto& grid) {
    number_elements(grid, 21);
    const auto found = test::on_host(grid);
    for (int n = 0; n < 24; ++n) EXPECT_EQ(found(n / 6, n / 2 % 3, n % 2), n);
  });
}

TEST_ON_SPACES(reproducible_scatter_names_the_element_in_every_layout) {
  on_each_layout<Space>([](const auto& grid) { EXPECT_ERROR(number_elements(grid, 1e9), "element \\(3, 1, 1\\)"); });
}

TEST_ON_SPACES(reproducible_scatter_takes_16_bytes_an_element_for_each_copy) {
  constexpr std::size_t elements = 10000;
  const Kokkos::View<double*, Space> totals("totals", elements);
  static std::size_t bytes = 0;
  bytes = 0;
  Kokkos::Tools::Experimental::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, const char*, const void*, std::uint64_t size) { bytes += size; });
  const auto scatter = create_reproducible_scatter_view(totals, 1);
  Kokkos::Tools::Experimental::set_allocate_data_callback(nullptr);
  EXPECT_EQ(bytes / elements, test::is_device<Space> ? 16U : 16U * Space().concurrency());
}

}  // namespace reproducible_scatter_test
