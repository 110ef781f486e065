// Small programs with one bug planted in each, and the tests that are made of them.
#pragma once

#include <cstdlib>
#include <string>

#include "testing.hpp"

namespace planted {

using namespace Kokkos;

using Space = DefaultExecutionSpace;
using Team = TeamPolicy<>::member_type;
using Numbers = View<double*>;
using Scratch = View<double*, Space::scratch_memory_space, MemoryUnmanaged>;

inline constexpr int n = 300;

inline Numbers filled(const char* label, double value = 1) {
  Numbers numbers(label, n);
  deep_copy(numbers, value);
  return numbers;
}

template <class Values>
double total(const Values& values) {
  double sum = 0;
  parallel_reduce(
      "total", values.size(), KOKKOS_LAMBDA(int i, double& s) { s += values.data()[i]; }, sum);
  return sum;
}

inline TeamPolicy<> with_scratch(TeamPolicy<> policy, int count, int level = 0) {
  return policy.set_scratch_size(level, PerTeam(Scratch::shmem_size(count)));
}

// All that `program` prints to stderr in a process of its own, which must end well, matches `pattern`.
#define EXPECT_OUTPUT(program, pattern) \
  EXPECT_EXIT((program, Kokkos::finalize(), std::exit(0)), testing::ExitedWithCode(0), pattern)

}  // namespace planted

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions

// Heads the body of a program that has the bug unless `fixed`. It returns `n` if it is right. The report must match
// `pattern`, and the corrected program must draw none.
#define PLANTED_BUG(name, pattern)                                                             \
  double name(bool fixed);                                                                     \
  TEST(sanitizer_stops, name) {                                                                \
    EXPECT_DEATH(std::printf("%g", name(false)), std::string("Granum sanitizer: ") + pattern); \
  }                                                                                            \
  TEST(sanitizer_passes, name##_corrected) { EXPECT_EQ(name(true), planted::n); }              \
  double name(bool fixed)

// Heads the body of a correct program that looks like a wrong one.
#define LOOK_ALIKE(name)                                          \
  double name();                                                  \
  TEST(sanitizer_passes, name) { EXPECT_EQ(name(), planted::n); } \
  double name()

// NOLINTEND(bugprone-macro-parentheses)
