// Plants bugs that Serial lets pass. Each program takes `fixed`, and says whether it got the right answer.
#include "testing.hpp"

// The sanitizer would stop them all, and has tests of its own.
#if defined(GRANUM_ENABLE_EMULATOR) && !defined(GRANUM_ENABLE_SANITIZER)

#include <cmath>
#include <cstdlib>

#if !defined(__has_feature)
#define __has_feature(name) 0  // NOLINT(bugprone-reserved-identifier): g++ 12 lacks it.
#endif

namespace {

using granum::Emulator;
using Kokkos::View;
using test::to_vector;

template <class Space>
using Range = Kokkos::RangePolicy<Space>;

// Memory that both the host and the space's kernels can reach.
template <class Space>
using Shared = std::conditional_t<test::is_device<Space>, Kokkos::SharedSpace, Kokkos::HostSpace>;

template <class Space>
bool copy_to_host(bool fixed) {
  const View<int*, Space> values("values", 4);
  const auto mirror = Kokkos::create_mirror_view(values);
  Kokkos::parallel_for(
      Range<Space>(0, 4), KOKKOS_LAMBDA(int i) { values(i) = i; });
  Kokkos::fence();
  if (fixed) Kokkos::deep_copy(mirror, values);
  return mirror(3) == 3;
}

template <class Space>
bool host_view_in_kernel(bool fixed) {
  const View<int*, Kokkos::HostSpace> input("input", 4);
  input(2) = 5;
  const auto uploaded = Kokkos::create_mirror_view_and_copy(Space(), input);
  int sum = 0;
  Kokkos::parallel_reduce(
      "add up", Range<Space>(0, 4), KOKKOS_LAMBDA(int i, int& s) { s += fixed ? uploaded(i) : input(i); }, sum);
  return sum == 5;
}

template <class Space>
bool fence_after_kernel(bool fixed) {
  const View<int*, Shared<Space>> values("values", 4);
  Kokkos::parallel_for(
      Range<Space>(0, 4), KOKKOS_LAMBDA(int i) { values(i) = i; });
  if (fixed) Kokkos::fence();
  return values(3) == 3;
}

template <class Space>
bool fence_after_copy(bool fixed) {
  const auto values = test::to_view<Space>(std::vector{1, 2});
  const auto mirror = Kokkos::create_mirror(values);
  Kokkos::deep_copy(Space(), mirror, values);
  if (fixed) Space().fence();
  return mirror(1) == 2;
}

template <class Space>
bool fence_between_instances(bool fixed) {
  const auto instances = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const View<int*, Space> made("made", 4), used("used", 4);
  Kokkos::parallel_for(
      Range<Space>(instances[0], 0, 4), KOKKOS_LAMBDA(int i) { made(i) = i; });
  if (fixed) instances[0].fence();
  Kokkos::parallel_for(
      Range<Space>(instances[1], 0, 4), KOKKOS_LAMBDA(int i) { used(i) = made(i); });
  return to_vector(used)[3] == 3;
}

template <class Space>
bool iteration_order(bool fixed) {
  const View<int*, Space> counts("counts", 100);
  if (fixed)
    Kokkos::parallel_scan(
        Range<Space>(1, 100), KOKKOS_LAMBDA(int i, int& count, bool is_final) {
          ++count;
          if (is_final) counts(i) = count;
        });
  else
    Kokkos::parallel_for(
        Range<Space>(1, 100), KOKKOS_LAMBDA(int i) { counts(i) = counts(i - 1) + 1; });
  return to_vector(counts)[99] == 99;
}

constexpr int plain_update_line = __LINE__ + 11;

// Updates are lost only when threads really overlap, so this gives them until the answer is wrong, or a long time.
template <class Space>
bool atomic_update(bool fixed) {
  const View<double, Space> total("total");
  const int rounds = fixed || !test::is_device<Space> ? 1 : 2000, count = 200000;
  for (int round = 1; round <= rounds; ++round) {
    Kokkos::parallel_for(
        Range<Space>(0, count), KOKKOS_LAMBDA(int) {
          if (fixed) Kokkos::atomic_add(&total(), 1.0);
          else total() += 1;
        });
    if (test::value_of(total) != double(round) * count) return false;
  }
  return true;
}

template <class Space>
bool team_barrier(bool fixed) {
  using Line = View<int*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;
  using Teams = Kokkos::TeamPolicy<Space>;
  const View<int*, Space> reversed("reversed", 64);
  Kokkos::parallel_for(
      Teams(1, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Line::shmem_size(64))),
      KOKKOS_LAMBDA(const typename Teams::member_type& team) {
        const Line line(team.team_scratch(0), 64);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) { line(i) = 1; });
        if (fixed) team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) { reversed(i) = line(63 - i); });
      });
  return to_vector(reversed) == std::vector<int>(64, 1);
}

template <class Space>
bool single_per_thread(bool fixed) {
  using Teams = Kokkos::TeamPolicy<Space>;
  const View<int, Space> total("total");
  Kokkos::parallel_for(
      Teams(1, 1, 4), KOKKOS_LAMBDA(const typename Teams::member_type& team) {
        if (fixed) Kokkos::single(Kokkos::PerThread(team), [&] { Kokkos::atomic_add(&total(), 1); });
        else Kokkos::atomic_add(&total(), 1);
      });
  return test::value_of(total) == 1;
}

template <class Space>
bool sum_over_vector_lanes(bool fixed) {
  using Teams = Kokkos::TeamPolicy<Space>;
  const View<int, Space> total("total");
  Kokkos::parallel_for(
      Teams(1, 1, 4), KOKKOS_LAMBDA(const typename Teams::member_type& team) {
        const auto lanes = Kokkos::ThreadVectorRange(team, 8);
        int sum = 0;
        if (fixed)
          Kokkos::parallel_reduce(
              lanes, [&](int, int& part) { ++part; }, sum);
        else Kokkos::parallel_for(lanes, [&](int) { ++sum; });
        Kokkos::single(Kokkos::PerThread(team), [&] { total() = sum; });
      });
  return test::value_of(total) == 8;
}

// Multiplying by zero hides any number, but not NaN.
template <class Space>
bool initialisation(bool fixed) {
  // Large, so that the host gets fresh pages, which is why such a bug stays hidden there.
  const View<double*, Space> y(Kokkos::view_alloc("y", Kokkos::WithoutInitializing), 5000000);
  if (fixed) Kokkos::deep_copy(y, 0.0);
  Kokkos::parallel_for(
      Range<Space>(0, 4), KOKKOS_LAMBDA(int i) { y(i) = 0 * y(i) + 1; });
  return test::value_of(Kokkos::subview(y, 3)) == 1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#if defined(KOKKOS_ENABLE_SERIAL)
#define EXPECT_HIDDEN_AND_FIXABLE(program)     \
  EXPECT_TRUE(program<Kokkos::Serial>(false)); \
  EXPECT_TRUE(program<Emulator>(true))
#else
#define EXPECT_HIDDEN_AND_FIXABLE(program) EXPECT_TRUE(program<Emulator>(true))
#endif

#define TEST_EXPOSES(program)                  \
  TEST(emulator, exposes_a_bug_in_##program) { \
    EXPECT_HIDDEN_AND_FIXABLE(program);        \
    EXPECT_FALSE(program<Emulator>(false));    \
  }
// NOLINTEND(bugprone-macro-parentheses)

// ThreadSanitizer reports these as races, at the planted lines, and then fails the process.
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define TEST_EXPOSES_RACE(program, lines)                                                           \
  TEST(emulator, exposes_a_race_in_##program) {                                                     \
    EXPECT_HIDDEN_AND_FIXABLE(program);                                                             \
    EXPECT_DEATH((program<Emulator>(false), std::exit(0)), "ThreadSanitizer: data race" + (lines)); \
  }
#else
#define TEST_EXPOSES_RACE(program, lines) TEST_EXPOSES(program)
#endif

// The innermost frames of the two accesses.
[[maybe_unused]] std::string both_at(const std::string& line) {
  const std::string access = " of size [^\n]*\n *#0 [^\n]*emulator_test.cpp:" + line;
  return ".*" + access + ".*Previous [a-z]*" + access;
}

TEST_EXPOSES(copy_to_host)
TEST_EXPOSES(fence_after_kernel)
TEST_EXPOSES(fence_after_copy)
TEST_EXPOSES(fence_between_instances)
TEST_EXPOSES(initialisation)
TEST_EXPOSES(single_per_thread)
TEST_EXPOSES(sum_over_vector_lanes)
TEST_EXPOSES_RACE(iteration_order, both_at(""))
TEST_EXPOSES_RACE(atomic_update, both_at(std::to_string(plain_update_line)))
TEST_EXPOSES_RACE(team_barrier, both_at(""))

TEST(emulator, exposes_a_host_view_in_a_kernel_and_prints_the_seed) {
  EXPECT_HIDDEN_AND_FIXABLE(host_view_in_kernel);
  EXPECT_DEATH(
      host_view_in_kernel<Emulator>(false),
      "attempt to access inaccessible memory space.*UNAVAILABLE.*in kernel \"add up\".*GRANUM_EMULATOR_SEED=[0-9]");
  EXPECT_EXIT(std::exit(3), testing::ExitedWithCode(3), "GRANUM_EMULATOR_SEED=[0-9]");
}

TEST(emulator, reports_a_barrier_that_only_part_of_a_team_reaches) {
  const auto run = [] {
    Kokkos::parallel_for("uneven", Kokkos::TeamPolicy<>(1, 8), [](const Kokkos::TeamPolicy<>::member_type& team) {
      if (team.team_rank() < 3) team.team_barrier();
    });
    Kokkos::fence();
  };
  EXPECT_DEATH(run(), "only part of team 0 in kernel \"uneven\".*8 threads, 3 wait at team_barrier.*5 have finished");
}

TEST(emulator, reports_a_barrier_that_only_one_vector_lane_reaches) {
  const auto run = [] {
    Kokkos::parallel_for("uneven", Kokkos::TeamPolicy<>(1, 2, 4), [](const Kokkos::TeamPolicy<>::member_type& team) {
      Kokkos::single(Kokkos::PerThread(team), [&] { team.team_barrier(); });
    });
    Kokkos::fence();
  };
  EXPECT_DEATH(run(), "only part of team 0 in kernel \"uneven\".*vector lane");
}

TEST(emulator, every_lane_reads_a_pivot_before_a_vector_loop_overwrites_it) {
  const auto row = test::to_view<Emulator>(std::vector<double>(16, 4));
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, 1, 8), [=](const Kokkos::TeamPolicy<>::member_type& team) {
    const double pivot = row(3);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 16), [&](int j) { row(j) /= pivot; });
  });
  EXPECT_EQ(to_vector(row), std::vector<double>(16, 1));
}

TEST(emulator, poisons_freed_memory_once_its_kernels_have_run) {
  const View<double, Emulator> seen("seen");
  const double* stale = nullptr;
  {
    const auto gone = test::to_view<Emulator>(std::vector{4.0});
    stale = gone.data();
    Kokkos::parallel_for(
        1, KOKKOS_LAMBDA(int) { seen() = gone(0); });
  }
  EXPECT_EQ(test::value_of(seen), 4);
  const auto read_stale = [&] {
    Kokkos::parallel_for(
        1, KOKKOS_LAMBDA(int) { seen() = *stale; });
    return test::value_of(seen);
  };
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
  EXPECT_DEATH(read_stale(), "heap-use-after-free");
#else
  EXPECT_TRUE(std::isnan(read_stale()));
#endif
}

}  // namespace

#endif
