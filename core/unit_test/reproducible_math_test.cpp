#include <Granum_Reproducible.hpp>

#include <bit>
#include <cmath>
#include <limits>

#include "testing.hpp"

namespace reproducible_math_test {

enum class Function { exp, log, sin, cos };
constexpr Function functions[] = {Function::exp, Function::log, Function::sin, Function::cos};

template <class Space>
std::vector<double> values_of(Function function, const std::vector<double>& arguments) {
  namespace math = granum::reproducible;
  const auto x = test::to_view<Space>(arguments);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, x.size()), KOKKOS_LAMBDA(int i) {
        x(i) = function == Function::exp   ? math::exp(x(i))
               : function == Function::log ? math::log(x(i))
               : function == Function::sin ? math::sin(x(i))
                                           : math::cos(x(i));
      });
  return test::to_vector(x);
}

// Half are near one, and the rest spread over the function's domain.
std::vector<double> arguments_for(Function function) {
  granum::CounterRandom random(1);
  std::vector<double> arguments;
  for (int i = 0; i < 4000; ++i) {
    const int wide =
        function == Function::log ? random.rand(-1070, 1024) : random.rand(-30, function == Function::exp ? 10 : 46);
    const int exponent = i % 2 == 0 ? random.rand(0, 3) : wide;
    const double size = std::ldexp(random.drand(0.5, 1), exponent);
    arguments.push_back(function == Function::log || i % 4 < 2 ? size : -size);
  }
  return arguments;
}

TEST_ON_SPACES(reproducible_math_is_within_two_ulps) {
  for (const Function function : functions) {
    const std::vector<double> arguments = arguments_for(function), found = values_of<Space>(function, arguments);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const long double x = arguments[i], exact = function == Function::exp   ? std::exp(x)
                                                  : function == Function::log ? std::log(x)
                                                  : function == Function::sin ? std::sin(x)
                                                                              : std::cos(x);
      ASSERT_LE(std::abs(found[i] - exact), std::ldexp(2.0L, std::ilogb(exact) - 52)) << int(function) << " at " << x;
    }
  }
}

// Runs that users have stored depend on these bits.
TEST_ON_SPACES(reproducible_math_keeps_its_released_bits) {
  std::uint64_t digest = 0;
  for (const Function function : functions)
    for (const double value : values_of<Space>(function, arguments_for(function)))
      digest = digest * 1099511628211U + std::bit_cast<std::uint64_t>(value);
  EXPECT_EQ(digest, 3593820944787230528U);
}

constexpr double infinity = std::numeric_limits<double>::infinity();

TEST_ON_SPACES(reproducible_exp_underflows_gradually_and_overflows_to_infinity) {
  EXPECT_EQ(values_of<Space>(Function::exp, {-infinity, -746, -745, 0, 710, infinity}),
            (std::vector<double>{0, 0, 0x1p-1074, 1, infinity, infinity}));
}

TEST_ON_SPACES(reproducible_log_is_exact_at_zero_one_and_infinity) {
  EXPECT_EQ(values_of<Space>(Function::log, {0, 1, infinity}), (std::vector<double>{-infinity, 0, infinity}));
}

TEST_ON_SPACES(reproducible_math_gives_nan_outside_its_domain) {
  for (const Function function : functions) EXPECT_TRUE(std::isnan(values_of<Space>(function, {std::nan("")})[0]));
  EXPECT_TRUE(std::isnan(values_of<Space>(Function::log, {-1})[0]));
  EXPECT_TRUE(std::isnan(values_of<Space>(Function::sin, {0x1p46})[0]));
}

}  // namespace reproducible_math_test
