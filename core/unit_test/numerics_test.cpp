#include <bit>
#include <cmath>
#include <complex>
#include <sstream>

#include "testing.hpp"

// Must not clash with the C library's.
using Kokkos::sqrt;

namespace {

using Kokkos::Experimental::bhalf_t;
using Kokkos::Experimental::half_t;
using test::to_vector;
using Z = Kokkos::complex<double>;

template <class T>
using infinity_of = decltype(Kokkos::infinity<T>::value);
static_assert(Kokkos::is_detected_exact_v<const float, infinity_of, float> && !Kokkos::is_detected_v<infinity_of, int>);
static_assert(Kokkos::finite_min_v<float> == -FLT_MAX && Kokkos::Experimental::norm_min_v<double> == DBL_MIN);
static_assert(Kokkos::finite_max_v<half_t> == 65504 && Kokkos::epsilon_v<bhalf_t> == 0x1p-7 && sizeof(half_t) == 2);
static_assert(std::is_same_v<decltype(Kokkos::pow(1.F, 2)), double> &&
              std::is_same_v<decltype(Kokkos::fma(1.F, 2.F, half_t())), float>);
static_assert(std::is_same_v<decltype(half_t() * 2), half_t> && std::is_same_v<decltype(2.0 * bhalf_t()), double>);
static_assert(Kokkos::real(half_t(2)) == 2 && Kokkos::imag(bhalf_t(2)) == 0);
static_assert(std::is_trivially_copyable_v<Z> && std::is_trivially_copyable_v<half_t>);
static_assert(Kokkos::clamp(7, 1, 5) == 5 && Kokkos::max({3, 9, 4}) == 9 &&
              Kokkos::minmax({3, 1, 4}) == Kokkos::pair(1, 4));
static_assert(Kokkos::byteswap(std::int16_t(-2)) == -257 && Kokkos::byteswap(0x01020304U) == 0x04030201U);
#if defined(KOKKOS_ENABLE_COMPLEX_ALIGN)
static_assert(alignof(Z) == 16);
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
// Expands to the same list of calls in either namespace.
#define REAL_CALLS(ns, x, n)                                                                                         \
  ns::sqrt(x), ns::cbrt(n), ns::exp(x), ns::log1p(x), ns::tgamma(x), ns::pow(x, n % 5), ns::atan2(n, x),             \
      ns::hypot(x, 2.0, 3.0), ns::fma(x, n, 1), ns::ldexp(x, n % 9), ns::remainder(x, 0.25), ns::abs(-x),            \
      double(ns::lround(x)), double(ns::ilogb(x)), double(ns::fpclassify(x * 1e-308)), double(ns::isless(x, n % 3)), \
      double(ns::isnan(ns::log(x - 1))), double(ns::sin(float(x)))
#define BIT_CALLS(ns, x, n)                                                                            \
  ns::popcount(x), ns::countl_zero(x), ns::countr_zero(x), ns::countr_one(x), ns::countl_one(x),       \
      int(ns::bit_width(x)), int(ns::bit_floor(x) % 251), int(ns::bit_ceil(decltype(x)(x / 2)) % 251), \
      int(ns::rotl(x, n) % 251), int(ns::rotr(x, n) % 251), ns::has_single_bit(x)
#define COMPLEX_CALLS(ns, z, w)                                                                                     \
  z *w, z / w, 2.0 - z, 3.0 / z, ns::sqrt(z), ns::exp(w), ns::log10(z), ns::pow(w, 1.5), ns::pow(w, w), ns::sin(w), \
      ns::cos(w), ns::tan(z), ns::tanh(z), ns::asin(z), ns::acos(z), ns::atan(z), ns::asinh(z), ns::acosh(z),       \
      ns::atanh(z), ns::conj(z)
// NOLINTEND(bugprone-macro-parentheses)

TEST_ON_SPACES(math_functions_agree_with_the_standard_library) {
  const Kokkos::View<Kokkos::Array<double, 18>*, Space> results("results", 100);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 100), KOKKOS_LAMBDA(int n) {
        const double x = (n + 1) / 16.0;
        results(n) = {REAL_CALLS(Kokkos, x, n)};
      });
  for (int n = 0; const auto& found : to_vector(results)) {
    const double x = (n + 1) / 16.0, expected[] = {REAL_CALLS(std, x, n)};
    for (int k = 0; k < 18; ++k)
      EXPECT_NEAR(found[k], expected[k], std::abs(expected[k]) * (k == 17 ? 1e-6 : 1e-14)) << n << ' ' << k;
    ++n;
  }
}

TEST(numerics, sqrt_can_be_used_beside_the_c_librarys) { EXPECT_EQ(sqrt(4.0) + sqrt(9), 5); }

template <class Space, class T>
void check_bit_functions() {
  const Kokkos::View<Kokkos::Array<int, 11>*, Space> results("results", 200);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 200), KOKKOS_LAMBDA(int n) {
        const T x = T(std::uint64_t(test::scramble(n)) << n % 64);
        results(n) = {BIT_CALLS(Kokkos, x, n - 100)};
      });
  for (int n = 0; const auto& found : to_vector(results)) {
    const T x = T(std::uint64_t(test::scramble(n)) << n % 64);
    EXPECT_TRUE((found == Kokkos::Array<int, 11>{BIT_CALLS(std, x, n - 100)})) << n;
    ++n;
  }
}

TEST_ON_SPACES(bit_functions_agree_with_the_standard_library) {
  check_bit_functions<Space, unsigned char>();
  check_bit_functions<Space, unsigned long>();
}

// When clang compiles CUDA, std::complex has formulas that overflow and ignore the branch cuts in place of C's
// functions.
namespace c_library {
using std::conj, std::cos, std::exp, std::log10, std::pow, std::sin;
__extension__ using Complex = __complex__ double;
#define FROM_C(name)                                  \
  std::complex<double> name(std::complex<double> z) { \
    Complex argument;                                 \
    __real__ argument = z.real();                     \
    __imag__ argument = z.imag();                     \
    return __builtin_c##name(argument);               \
  }
FROM_C(sqrt)
FROM_C(tan)
FROM_C(tanh)
FROM_C(asin)
FROM_C(acos)
FROM_C(atan)
FROM_C(asinh)
FROM_C(acosh)
FROM_C(atanh)
#undef FROM_C
}  // namespace c_library

TEST_ON_SPACES(complex_functions_agree_with_the_standard_library) {
  std::vector<Z> points;
  for (const double re : {-1e9, -2.5, -0.3, 1e-9, 0.7, 800.0})
    for (const double im : {-900.0, -0.4, -0.0, 0.0, 1e-9, 3.0}) points.emplace_back(re, im);
  const auto inputs = test::to_view<Space>(points);
  const Kokkos::View<Kokkos::Array<Z, 20>*, Space> results("results", points.size());
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, points.size()), KOKKOS_LAMBDA(int n) {
        const Z z = inputs(n), w(n / 8.0 - 2.1, 1.5 - n / 9.0);
        results(n) = {COMPLEX_CALLS(Kokkos, z, w)};
      });
  for (int n = 0; const auto& found : to_vector(results)) {
    const std::complex<double> z = points[n], w(n / 8.0 - 2.1, 1.5 - n / 9.0),
                               expected[] = {COMPLEX_CALLS(c_library, z, w)};
    for (int k = 0; k < 20; ++k)
      EXPECT_LE(Kokkos::abs(found[k] - Z(expected[k])), 1e-14 * std::abs(expected[k])) << z << ' ' << k;
    ++n;
  }
}

struct ComplexAndHalfTotals {
  Z reduced_sum, atomic_sum;
  half_t reduced_max, atomic_count;
};

template <class Space>
ComplexAndHalfTotals complex_and_half_totals() {
  const Kokkos::View<Z, Space, Kokkos::MemoryTraits<Kokkos::Atomic>> total("total");
  const Kokkos::View<half_t, Space> count("count");
  Z sum;
  half_t largest;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 2000),
      KOKKOS_LAMBDA(int i, Z& z, half_t& h) {
        z += Z(1, i);
        h = Kokkos::max(h, Kokkos::sqrt(half_t(i % 101)) - 20 + Kokkos::epsilon_v<half_t>);
        total() += Z(2, -1);
        Kokkos::atomic_inc(&count());
      },
      sum, Kokkos::Max<half_t>(largest));
  return {.reduced_sum = sum,
          .atomic_sum = test::value_of(total),
          .reduced_max = largest,
          .atomic_count = test::value_of(count)};
}

TEST_ON_SPACES(complex_values_reduce) { EXPECT_EQ(complex_and_half_totals<Space>().reduced_sum, Z(2000, 1999000)); }

TEST_ON_SPACES(half_values_reduce) { EXPECT_EQ(complex_and_half_totals<Space>().reduced_max, -10); }

TEST_ON_SPACES(complex_values_add_atomically) {
  EXPECT_EQ(complex_and_half_totals<Space>().atomic_sum, Z(4000, -2000));
}

TEST_ON_SPACES(half_values_add_atomically) { EXPECT_EQ(complex_and_half_totals<Space>().atomic_count, 2000); }

TEST_ON_SPACES(bit_cast_takes_an_array) {
  std::uint32_t word = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(1, 2),
      KOKKOS_LAMBDA(int i, std::uint32_t& sum) {
        const std::uint16_t halves[]{std::uint16_t(i), 2};
        sum += Kokkos::bit_cast<std::uint32_t>(halves);
      },
      word);
  const std::uint16_t halves[]{1, 2};
  EXPECT_EQ(word, __builtin_bit_cast(std::uint32_t, halves));
}

// Every finite value survives float, and the midpoint to the next one goes to whichever is even.
template <class Space, class T>
void check_every_pattern(double smallest) {
  int wrong = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, Kokkos::bit_cast<std::uint16_t>(Kokkos::finite_max_v<T>)),
      KOKKOS_LAMBDA(int i, int& count) {
        constexpr int unit = 1 << (Kokkos::digits_v<T> - 1);
        const T x = Kokkos::bit_cast<T>(std::uint16_t(i)), next = Kokkos::bit_cast<T>(std::uint16_t(i + 1));
        const double exact = i < unit ? i * smallest : Kokkos::ldexp((unit + i % unit) * smallest, i / unit - 1);
        const double middle = (exact + double(next)) / 2;
        const T even = i % 2 == 0 ? x : next;
        count +=
            double(x) != exact || T(float(x)) != x || T(-exact) != -x || T(middle) != even || T(float(middle)) != even;
        count += T(middle * (1 + 1e-12)) != next || T(middle * (1 - 1e-12)) != x || Kokkos::nextafter(next, T(-1)) != x;
        count += !Kokkos::isinf(T(1e39)) || !Kokkos::isnan(T(Kokkos::quiet_NaN_v<float>)) ||
                 Kokkos::isnormal(x) != (i >= unit);
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

TEST_ON_SPACES(half_types_round_to_nearest_even) {
  check_every_pattern<Space, half_t>(0x1p-24);
  check_every_pattern<Space, bhalf_t>(0x1p-133);
}

TEST(numerics, complex_and_half_values_are_written_to_streams) {
  std::stringstream stream;
  stream << Z(1.5, -2) << ' ' << half_t(0.25);
  EXPECT_EQ(stream.str(), "(1.5,-2) 0.25");
}

TEST(numerics, complex_and_half_values_are_read_from_streams) {
  std::stringstream stream("(1.5,-2) 0.25");
  Z z;
  half_t h;
  stream >> z >> h;
  const auto [re, im] = z;
  EXPECT_EQ(re + im + h, -0.25);
}

TEST_ON_SPACES(arrays_and_pairs_swap_and_unpack_in_kernels) {
  int digits = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& result) {
        Kokkos::Array a{1, 2}, b = Kokkos::to_array({3, 4});
        kokkos_swap(a, b);
        int low = 0, high = 0;
        Kokkos::tie(high, low) = Kokkos::make_pair(b[0], b[1]);
        Kokkos::kokkos_swap(low, high);
        const auto [first, second] = a;
        result += 1000 * first + 100 * second + 10 * low + high;
      },
      digits);
  EXPECT_EQ(digits, 3412);
}

}  // namespace
