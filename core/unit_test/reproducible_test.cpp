#include <Granum_Reproducible.hpp>

#include <bit>
#include <limits>

#include "testing.hpp"

namespace {

using granum::ExactSum;
using granum::ReproducibleSum;

template <class T>
using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

// Random signs and significands, with exponent fields in [least, least + spread).
template <class T>
std::vector<T> random_terms(unsigned count, unsigned seed, unsigned least, unsigned spread) {
  constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  std::vector<T> terms;
  for (unsigned i = 0; i < count; ++i) {
    const auto draw = [&](unsigned k) { return std::uint64_t{test::scramble(test::scramble(seed) + 4 * i + k)}; };
    const std::uint64_t fraction = (draw(0) << 32 | draw(1)) >> (64 - fraction_bits);
    const auto size = std::bit_cast<T>(Bits<T>((least + draw(2) % spread) << fraction_bits | fraction));
    terms.push_back(draw(3) % 2 == 0 ? size : -size);
  }
  return terms;
}

// Exact arithmetic by other means: a counter for each power of two, and the C library to round their hexadecimal form.
template <class T>
T exact_sum(const std::vector<T>& terms, int sign = 1) {
  constexpr int lowest = -1132, highest = 1100;
  std::vector<std::int64_t> counts(highest - lowest + 1);
  for (const T term : terms) {
    int exponent = 0;
    const auto significand = std::int64_t(std::ldexp(std::frexp(std::abs(double(term)), &exponent), 53));
    for (int bit = 0; bit < 53; ++bit)
      counts[exponent - 53 + bit - lowest] += (significand >> bit & 1) * (term < 0 ? -sign : sign);
  }
  for (std::size_t k = 0; k + 1 < counts.size(); ++k) {
    counts[k + 1] += counts[k] >> 1;
    counts[k] &= 1;
  }
  if (counts.back() < 0) return -exact_sum(terms, -1);  // NOLINT(misc-no-recursion)
  std::string text = "0x";
  for (int k = highest - lowest - 4; k >= 0; k -= 4)
    text += "0123456789abcdef"[counts[k] + 2 * counts[k + 1] + 4 * counts[k + 2] + 8 * counts[k + 3]];
  text += 'p' + std::to_string(lowest);
  return sizeof(T) == 8 ? T(std::strtod(text.c_str(), nullptr)) : T(std::strtof(text.c_str(), nullptr));
}

template <class T>
T serial_sum(const std::vector<T>& terms) {
  ExactSum<T> halves[2];
  for (std::size_t i = 0; i < terms.size(); ++i) halves[i % 2] += terms[i];
  return (halves[0] += halves[1]).value();
}

template <class T>
void expect_exact_sums() {
  using Limits = std::numeric_limits<T>;
  constexpr unsigned exponents = 2 * Limits::max_exponent - 1;
  for (unsigned seed = 0; seed < 400; ++seed) {
    const unsigned spread = seed % 4 == 0 ? exponents : 1 + test::scramble(seed) % 100;
    const unsigned least = seed % 4 == 1   ? 0
                           : seed % 4 == 2 ? exponents - spread
                                           : test::scramble(~seed) % (exponents - spread + 1);
    std::vector<T> terms = random_terms<T>(1 + seed % 37, seed, least, spread);
    for (std::size_t i = 0, cancelled = seed % 3 == 0 ? terms.size() - 1 : 0; i < cancelled; ++i)
      terms.push_back(-terms[i]);
    ASSERT_EQ(std::bit_cast<Bits<T>>(serial_sum(terms)), std::bit_cast<Bits<T>>(exact_sum(terms))) << seed;
  }
}

// Whole batches, with zeros among them, that fill the first window or reach just beyond either end of it.
template <class T>
void expect_exact_sums_of_whole_batches() {
  constexpr unsigned exponents = 2 * std::numeric_limits<T>::max_exponent - 1;
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::vector<T> terms = random_terms<T>(100, seed, exponents / 2 - 32 + seed % 2, 62 + seed % 3);
    terms[seed] = seed % 4 < 2 ? T(0) : -T(0);
    const std::vector<T> large = terms;
    for (const T term : large)
      if (std::abs(term) > T(0x1p-20)) terms.push_back(-term);
    ASSERT_EQ(std::bit_cast<Bits<T>>(serial_sum(terms)), std::bit_cast<Bits<T>>(exact_sum(terms))) << seed;
  }
}

// Calls `check` with the limits of each type that has an exact sum.
template <class Check>
void with_limits_of_each_type(const Check& check) {
  check(std::numeric_limits<double>());
  check(std::numeric_limits<float>());
}

TEST(exact_sum, is_the_correctly_rounded_sum) {
  expect_exact_sums<double>();
  expect_exact_sums<float>();
}

TEST(exact_sum, is_right_for_whole_batches_at_the_edges_of_its_window) {
  expect_exact_sums_of_whole_batches<double>();
  expect_exact_sums_of_whole_batches<float>();
}

TEST(exact_sum, rounds_only_true_ties_to_even) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> limits) {
    const T half_ulp = limits.epsilon() / 2, tiny = limits.denorm_min();
    EXPECT_EQ(serial_sum<T>({1, half_ulp}), 1);
    EXPECT_EQ(serial_sum<T>({1, half_ulp, tiny}), 1 + 2 * half_ulp);
    EXPECT_EQ(serial_sum<T>({1, 3 * half_ulp}), 1 + 4 * half_ulp);
  });
}

TEST(exact_sum, overflows_only_if_the_total_does) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> limits) {
    const T tiny = limits.denorm_min(), huge = limits.max(), infinity = limits.infinity();
    EXPECT_EQ(serial_sum<T>({huge, tiny, huge, -huge, -huge}), tiny);
    EXPECT_EQ(serial_sum<T>({-huge, -huge}), -infinity);
  });
}

TEST(exact_sum, keeps_an_infinite_term) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> limits) {
    const T huge = limits.max(), infinity = limits.infinity();
    EXPECT_EQ(serial_sum<T>({-huge, infinity, -huge}), infinity);
    EXPECT_EQ(serial_sum<T>({1, -infinity}), -infinity);
  });
}

TEST(exact_sum, is_nan_after_a_nan_or_opposite_infinities) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> limits) {
    EXPECT_TRUE(std::isnan(serial_sum<T>({limits.infinity(), -limits.infinity()})));
    EXPECT_TRUE(std::isnan(serial_sum<T>({1, limits.quiet_NaN()})));
  });
}

TEST(exact_sum, cancels_to_positive_zero) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> /*limits*/) {
    EXPECT_EQ(std::bit_cast<Bits<T>>(serial_sum<T>({-T(0), 1, -1})), 0U);
  });
}

TEST(exact_sum, survives_terms_that_overflow_its_window_many_times) {
  with_limits_of_each_type([]<class T>(std::numeric_limits<T> /*limits*/) {
    const std::vector<T> heavy(40000, T(-0x1.fffffep31));
    EXPECT_EQ(serial_sum(heavy), exact_sum(heavy));
  });
}

template <class Space, class T>
void expect_bits_from_every_policy(const std::vector<T>& values, Bits<T> stored) {
  ASSERT_EQ(std::bit_cast<Bits<T>>(exact_sum(values)), stored);
  using Sum = typename ReproducibleSum<T>::value_type;
  using Teams = Kokkos::TeamPolicy<Space>;
  const auto terms = test::to_view<Space>(values);
  const int rows = 30, columns = int(values.size()) / rows;
  const auto expect_stored = [&](T& total) { EXPECT_EQ(std::bit_cast<Bits<T>>(std::exchange(total, 0)), stored); };
  const auto add_term = KOKKOS_LAMBDA(int i, Sum& sum) { sum += terms(i); };

  T total = 0;
  // On OpenMP, these have 3 threads, then 1 and 2.
  const auto parts = Kokkos::Experimental::partition_space(Space(), 1, 2);
  for (const Space& space : {Space(), parts[0], parts[1]}) {
    Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(space, 0, rows * columns), add_term, ReproducibleSum<T>(total));
    expect_stored(total);
  }

  const Kokkos::View<T, Space> result("result");
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {rows, columns}),
      KOKKOS_LAMBDA(int i, int j, Sum& sum) { sum -= -terms(i + rows * j); }, ReproducibleSum(result));
  expect_stored(total = test::value_of(result));

  const Kokkos::View<T, Space> first_team("first team");
  const auto by_teams = KOKKOS_LAMBDA(const typename Teams::member_type& team, Sum& sum) {
    Sum row;
    Kokkos::parallel_reduce(
        Kokkos::TeamVectorRange(team, columns),
        [&](int j, Sum& part) { part += terms(team.league_rank() * columns + j); }, ReproducibleSum<T>(row));
    Kokkos::single(Kokkos::PerTeam(team), [&] { sum += row; });
    if (team.league_rank() != 0) return;
    T all = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, rows * columns), [&](int i, Sum& part) { part += terms(i); },
        ReproducibleSum<T>(all));
    Kokkos::single(Kokkos::PerTeam(team), [&] { first_team() = all; });
  };
  Kokkos::parallel_reduce(Teams(rows, Space().concurrency() > 1 ? 3 : 1, 4), by_teams, ReproducibleSum<T>(total));
  expect_stored(total);
  expect_stored(total = test::value_of(first_team));

  // As two MPI ranks would: each sends its accumulator as bytes.
  Sum mine, theirs, received;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 77), add_term, ReproducibleSum<T>(mine));
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(77, rows * columns), add_term, ReproducibleSum<T>(theirs));
  std::memcpy(&received, &theirs, sizeof(Sum));
  expect_stored(total = (received += mine).value());
}

TEST_ON_SPACES(reproducible_sums_have_the_stored_bits) {
  expect_bits_from_every_policy<Space>(random_terms<double>(9000, 1, 1000, 30), 0x40788dba6732e4c5);
  expect_bits_from_every_policy<Space>(random_terms<double>(9000, 2, 0, 2000), 0xfd039839ed667cbf);
  expect_bits_from_every_policy<Space>(random_terms<float>(9000, 3, 0, 200), 0x658ed061);
}

// Random123's published answers: a counter, a key and the output, as 32-bit words.
TEST(counter_random, gives_the_known_answers_of_philox) {
  using Block = granum::CounterRandom::Block;
  EXPECT_EQ(granum::CounterRandom(0, 0).block(0), (Block{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(granum::CounterRandom(~0ULL, ~0ULL).block(~0ULL), (Block{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(granum::CounterRandom(0x299f31d0a4093822, 0x0370734413198a2e).block(0x85a308d3243f6a88),
            (Block{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

struct CounterDraws {
  std::uint64_t digest;
  double normal_variance;
};

// The same draws, by instances with different numbers of threads.
template <class Space>
std::vector<CounterDraws> counter_draws_on_each_instance() {
  const auto draw = KOKKOS_LAMBDA(int i, std::uint64_t& digest, double& normal_squares) {
    granum::CounterRandom g(2026, i);
    const std::uint64_t words[] = {g.urand64(),
                                   g.urand(7, 1000),
                                   std::uint64_t(g.rand64(-5, 1LL << 62)),
                                   Kokkos::bit_cast<std::uint64_t>(g.drand()),
                                   Kokkos::bit_cast<std::uint64_t>(g.drand(-0.3, 1e3)),
                                   Kokkos::bit_cast<std::uint32_t>(g.frand(0.1F, 0.7F))};
    for (const std::uint64_t word : words) digest += word * (2 * i + 1);
    normal_squares += Kokkos::pow(g.normal(), 2);
  };
  constexpr int count = 5000;
  const auto parts = Kokkos::Experimental::partition_space(Space(), 1, 2);
  std::vector<CounterDraws> all;
  for (const Space& space : {Space(), parts[0], parts[1]}) {
    std::uint64_t digest = 0;
    double normal_squares = 0;
    Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(space, 0, count), draw, digest, normal_squares);
    all.push_back({.digest = digest, .normal_variance = normal_squares / count});
  }
  return all;
}

TEST_ON_SPACES(counter_random_draws_have_the_stored_bits) {
  for (const CounterDraws& draws : counter_draws_on_each_instance<Space>())
    EXPECT_EQ(draws.digest, 0x8682f9f5e54f2c26U);
}

TEST_ON_SPACES(counter_random_normal_draws_have_unit_variance) {
  for (const CounterDraws& draws : counter_draws_on_each_instance<Space>()) EXPECT_NEAR(draws.normal_variance, 1, 0.1);
}

TEST_ON_SPACES(counter_random_fills_every_layout_alike) {
  const auto expect_own_streams = [](const auto& view) {
    Kokkos::fill_random(view, granum::CounterRandom(9, 100), -1.0, 0.3);
    const Kokkos::View<double***, Kokkos::HostSpace> values("values", 5, 6, 7);
    Kokkos::deep_copy(values, view);
    for (int k = 0; k < 5 * 6 * 7; ++k)
      ASSERT_EQ(values(k / 42, k / 7 % 6, k % 7), granum::CounterRandom(9, 100 + k).drand(-1.0, 0.3));
  };
  expect_own_streams(Kokkos::View<double***, Kokkos::LayoutRight, Space>("right", 5, 6, 7));
  const Kokkos::View<double***, Kokkos::LayoutLeft, Space> left("left", 8, 6, 7);
  expect_own_streams(Kokkos::subview(left, std::pair(2, 7), Kokkos::ALL, Kokkos::ALL));
}

}  // namespace
