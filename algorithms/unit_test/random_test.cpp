// Statistical limits are five or more standard deviations wide, as a device hands out states in no fixed order.
#include <Kokkos_Random.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "testing.hpp"

namespace {

constexpr int draws = 1 << 14;

// `units` are expected to be uniform on [0, 1), and independent of their neighbours.
void expect_uniform(const std::vector<double>& units, int bins = 16) {
  std::vector<double> pairs(bins * bins);
  for (const double unit : units) ASSERT_TRUE(unit >= 0 && unit < 1) << unit;
  for (std::size_t i = 0; i + 1 < units.size(); i += 2) ++pairs[int(units[i] * bins) * bins + int(units[i + 1] * bins)];
  const double each = 0.5 * units.size() / pairs.size(), freedom = pairs.size() - 1;
  double chi_square = 0;
  for (const double count : pairs) chi_square += (count - each) * (count - each) / each;
  EXPECT_LT(chi_square, freedom + 8 * std::sqrt(2 * freedom));
}

template <class T>
std::vector<double> units_of(const std::vector<T>& values, double start, double end) {
  std::vector<double> units(values.begin(), values.end());
  for (double& unit : units) unit = (unit / 2 - start / 2) / (end / 2 - start / 2);
  return units;
}

template <class Pool>
void expect_uniform_draws(const Pool& pool) {
  using Space = typename Pool::device_type::execution_space;
  constexpr int kinds = 13;
  const Kokkos::View<double**, Kokkos::LayoutRight, Space> units("units", kinds, draws);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, draws), KOKKOS_LAMBDA(int i) {
        auto g = pool.get_state();
        using G = decltype(g);
        const double drawn[kinds] = {g.urand() / double(G::MAX_URAND),
                                     double(g.urand64()) / double(G::MAX_URAND64),
                                     g.rand() / double(G::MAX_RAND),
                                     double(g.rand64()) / double(G::MAX_RAND64),
                                     g.frand(),
                                     g.drand(),
                                     g.rand(16) / 16.0,
                                     (g.rand(-1500000000, 1500000000) + 1.5e9) / 3e9,
                                     g.urand(3U << 30) % 48 / 48.0,  // Without rejection, a third would be too likely.
                                     double(g.rand64(-3 * (1L << 61), 3 * (1L << 61))) / 0x3p62 + 0.5,
                                     g.drand(-DBL_MAX, DBL_MAX) / DBL_MAX / 2 + 0.5,
                                     Kokkos::rand<G, short>::draw(g) / 32768.0,
                                     erfc((3 - g.normal(3, 2)) / sqrt(8.0)) / 2};
        pool.free_state(g);
        for (int kind = 0; kind < kinds; ++kind) units(kind, i) = drawn[kind];
      });
  for (int kind = 0; kind < kinds; ++kind) {
    SCOPED_TRACE(kind);
    expect_uniform(test::to_vector(Kokkos::subview(units, kind, Kokkos::ALL)), kind == 8 ? 3 * 8 : 16);
  }
}

template <class Pool>
void expect_no_shared_states(const Pool& pool) {
  using Space = typename Pool::device_type::execution_space;
  const Kokkos::View<std::uint64_t*, Space> words("words", draws);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, draws), KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state();
        words(i) = generator.urand64();
        pool.free_state(generator);
      });
  auto all = test::to_vector(words);
  std::sort(all.begin(), all.end());
  EXPECT_EQ(std::adjacent_find(all.begin(), all.end()), all.end());
}

template <class Space, class T>
std::vector<T> filled(T start, T end, std::uint64_t seed = 1) {
  const Kokkos::View<T*, Space> view("filled", draws);
  Kokkos::fill_random(view, Kokkos::Random_XorShift64_Pool<Space>(seed), start, end);
  return test::to_vector(view);
}

}  // namespace

TEST_ON_SPACES(every_distribution_has_its_shape) {
  expect_uniform_draws(Kokkos::Random_XorShift64_Pool<Space>(1));
  expect_uniform_draws(Kokkos::Random_XorShift1024_Pool<Space>(Space(), 2));
  expect_uniform_draws(Kokkos::Random_SFC64_Pool<Space>(3));
}

TEST_ON_SPACES(a_state_serves_one_thread_at_a_time) {
  for (const int states : {test::scarce<Space>(2), 100}) {
    expect_no_shared_states(Kokkos::Random_XorShift64_Pool<Space>(3, states));
    expect_no_shared_states(Kokkos::Random_XorShift1024_Pool<Space>(3, states));
    expect_no_shared_states(Kokkos::Random_SFC64_Pool<Space>(3, states));
  }
}

// Between these ends there are four values, and an eighth of the draws round to the upper end.
TEST_ON_SPACES(half_precision_draws_that_round_to_the_end_stay_beside_it) {
  using Kokkos::Experimental::half_t;
  double sum = 0;
  for (const half_t draw : filled<Space>(half_t(1024.0F), half_t(1028.0F))) sum += float(draw) - 1024;
  EXPECT_NEAR(sum / draws, (1 + 2) / 4.0 + 3 * 3 / 8.0, 0.03);
}

TEST_ON_SPACES(fill_random_is_uniform_and_half_open_for_every_type) {
  using Kokkos::Experimental::half_t;
  expect_uniform(units_of(filled<Space, signed char>(-112, 112), -112, 112));
  expect_uniform(units_of(filled<Space, std::uint64_t>(0, UINT64_MAX), 0, 0x1p64));
  expect_uniform(units_of(filled<Space>(-FLT_MAX, FLT_MAX), -FLT_MAX, FLT_MAX));
  expect_uniform(units_of(filled<Space>(0x1p24F, 0x1p24F + 8), 0x1p24, 0x1p24 + 8), 4);
  expect_uniform(units_of(filled<Space>(half_t(1.0F), half_t(2.0F)), 1, 2));
  std::vector<double> parts;
  for (const auto z : filled<Space, Kokkos::complex<double>>({0, 5}, {1, 6}))
    parts.insert(parts.end(), {z.real(), z.imag() - 5});
  expect_uniform(parts);
}

TEST_ON_SPACES(fill_random_between_equal_ends_gives_that_value) {
  EXPECT_EQ(filled<Space>(2.0F, 2.0F), std::vector(draws, 2.0F));
}

TEST_ON_SPACES(fill_random_gives_the_same_values_on_every_space) {
  EXPECT_EQ(filled<Space>(0, 1000), filled<Kokkos::DefaultHostExecutionSpace>(0, 1000));
}

TEST_ON_SPACES(fill_random_depends_on_the_seed) { EXPECT_NE(filled<Space>(0, 1000), filled<Space>(0, 1000, 2)); }

TEST_ON_SPACES(fill_random_on_an_instance_gives_the_same_values) {
  const Kokkos::Random_XorShift64_Pool<Space> pool(1);
  const Kokkos::View<int*, Space> view("view", draws);
  Kokkos::fill_random(Space(), view, pool, 1000);
  EXPECT_EQ(test::to_vector(view), filled<Space>(0, 1000));
}

TEST_ON_SPACES(fill_random_goes_on_from_earlier_calls) {
  const Kokkos::Random_XorShift64_Pool<Space> pool(1);
  const Kokkos::View<int*, Space> view("view", draws);
  Kokkos::fill_random(Space(), view, pool, 1000);
  Kokkos::fill_random(Space(), view, pool, 1000);
  EXPECT_NE(test::to_vector(view), filled<Space>(0, 1000));
}

TEST_ON_SPACES(fill_random_fills_a_subview_and_nothing_else) {
  const Kokkos::View<int***, Space> box("box", 4, 5, 6);
  const Kokkos::Random_XorShift1024_Pool<Space> pool(1);
  Kokkos::fill_random(Kokkos::subview(box, std::pair(1, 3), Kokkos::ALL, std::pair(2, 6)), pool, 1, 9);
  Kokkos::fill_random(Kokkos::subview(box, 0, 0, 0), pool, 1, 9);
  const auto host = test::on_host(box);
  for (int k = 0; k < 120; ++k)
    EXPECT_EQ(host(k / 30, k / 6 % 5, k % 6) != 0, k == 0 || (k >= 30 && k < 90 && k % 6 >= 2)) << k;
}

// The values that Kokkos 5.0.2 gives.
TEST(random, a_generator_of_ones_own_gives_the_known_stream) {
  EXPECT_EQ(Kokkos::Random_XorShift64<>(12345).urand64(), 0x9857fb32c9efb5e3U);
  EXPECT_EQ(Kokkos::Random_XorShift64<>(12345).urand(), 0xfb32c9efU);
  EXPECT_DOUBLE_EQ(Kokkos::Random_XorShift64<>(12345).drand(), 0x1.30aff66593df7p-1);
}

// The hundredth word that NumPy's SFC64 gives from this state. urand64() is one less, as for the other generators.
TEST(random, sfc64_gives_the_known_stream) {
  Kokkos::Random_SFC64<> generator(1, 2, 3, 4);
  for (int skipped = 0; skipped < 99; ++skipped) generator.urand64();
  EXPECT_EQ(generator.urand64() + 1, 0x19213e7f09172f16U);
}

TEST_ON_SPACES(pool_with_a_seed_offset_has_the_later_streams_of_a_larger_pool) {
  const Kokkos::Random_SFC64_Pool<Space> whole(7, 1000), upper_half(7, 500, 500);
  int same = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 500),
      KOKKOS_LAMBDA(int i, int& sum) {
        const std::uint64_t drawn = upper_half.get_state(i).urand64();
        sum += drawn == whole.get_state(500 + i).urand64() && drawn != whole.get_state(i).urand64();
      },
      same);
  EXPECT_EQ(same, 500);
}

TEST(random, a_pool_needs_states) {
  EXPECT_DEATH(Kokkos::Random_XorShift64_Pool<>(1, 0), "num_states must lie between");
}
