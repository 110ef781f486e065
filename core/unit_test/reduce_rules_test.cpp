// Which init, join and final a reduction uses, where its values start, and which of equal values wins.
#include <pthread.h>

#include <climits>
#include <cmath>

#include "testing.hpp"

namespace reduce_rules {

struct Counted {};

struct CountsIndices {
  KOKKOS_FUNCTION void operator()(int /*i*/, double& sum) const { sum += 1; }
  KOKKOS_FUNCTION void operator()(Counted, int /*i*/, double& sum) const { sum += 1; }
};

struct HelpersByValue : CountsIndices {
  KOKKOS_FUNCTION void init(double /*seed*/) const { Kokkos::abort("unrelated init"); }
  KOKKOS_FUNCTION double join(double left, double right) const { return left + right; }
  KOKKOS_FUNCTION void final(const double& /*time*/) const { Kokkos::abort("unrelated final"); }
};

struct HelpersThatReturn : CountsIndices {
  KOKKOS_FUNCTION double init(double& x) const { return x = 7; }
  KOKKOS_FUNCTION double join(double& x, const double& /*y*/) const { return x = 7; }
  KOKKOS_FUNCTION double final(double& x) const { return x = 7; }
};

struct HelpersWithOtherParameters : CountsIndices {
  int value_count = 5;
  KOKKOS_FUNCTION void init(double& x, int to = 7) const { x = to; }
  KOKKOS_FUNCTION void join(double& x, double y) const { x *= y; }
};

struct UntaggedRules : CountsIndices {
  KOKKOS_FUNCTION static void init(double& x) { x = -1; }
  template <class T>
  KOKKOS_FUNCTION void join(T& x, const T& y) const {
    x = x < y ? x : y;
  }
  KOKKOS_FUNCTION void final(double& x) const noexcept { x = -42; }
};

struct InheritedRules : UntaggedRules {};

template <class Policy, class Functor>
double count_with() {
  double sum = 0;
  Kokkos::parallel_reduce(Policy(0, 1000), Functor{}, sum);
  return sum;
}

TEST_ON_SPACES(reduce_ignores_members_that_only_share_a_name_with_its_rules) {
  using Policy = Kokkos::RangePolicy<Space>;
  EXPECT_EQ((count_with<Policy, HelpersByValue>()), 1000);
  EXPECT_EQ((count_with<Policy, HelpersThatReturn>()), 1000);
  EXPECT_EQ((count_with<Policy, HelpersWithOtherParameters>()), 1000);
}

TEST_ON_SPACES(tagged_reduce_ignores_the_rules_of_the_untagged_one) {
  EXPECT_EQ((count_with<Kokkos::RangePolicy<Space, Counted>, UntaggedRules>()), 1000);
}

TEST_ON_SPACES(reduce_finds_inherited_rules) {
  EXPECT_EQ((count_with<Kokkos::RangePolicy<Space>, InheritedRules>()), -42);
}

struct Highest {
  int value;
};

struct JoinsByValue {
  KOKKOS_FUNCTION void operator()(Counted, int i, Highest& top) const { join(top, {i}); }
  KOKKOS_FUNCTION void join(Highest& top, Highest other) const { top.value = Kokkos::max(top.value, other.value); }
};

TEST_ON_SPACES(reduce_of_a_value_that_cannot_be_added_takes_any_join) {
  Highest top{};
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space, Counted>(0, 1000), JoinsByValue{}, top);
  EXPECT_EQ(top.value, 999);
}

struct AdderWithoutInit {
  using reducer = AdderWithoutInit;
  using value_type = double;
  using result_view_type = Kokkos::View<double, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
  double* where;
  KOKKOS_FUNCTION void join(double& into, const double& from) const { into += from; }
  KOKKOS_FUNCTION double& reference() const { return *where; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(where); }
  KOKKOS_FUNCTION bool references_scalar() const { return true; }
};

TEST_ON_SPACES(reducer_without_init_starts_from_the_default_value) {
  double sum = -1;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 1000), CountsIndices{}, AdderWithoutInit{&sum});
  EXPECT_EQ(sum, 1000);
}

// The default value is not the identity.
struct Poisoned {
  double value = -999;
  KOKKOS_FUNCTION void operator+=(const Poisoned& other) { value += other.value; }
};

struct Cell {
  int i, j;
  KOKKOS_FUNCTION bool operator==(const Cell& other) const { return i == other.i && j == other.j; }
};

struct OrderedCell : Cell {
  KOKKOS_FUNCTION bool operator<(const OrderedCell& other) const { return i < other.i; }
};

// Larger than the stack that the tests below run on.
struct Ledger {
  static constexpr int size = 1 << 17;
  double entry[size]{};
  KOKKOS_FUNCTION void operator+=(const Ledger& other) {
    for (int i = 0; i < size; ++i) entry[i] += other.entry[i];
  }
};

struct CountsJoins {
  using value_type = int;
  KOKKOS_FUNCTION void init(int& joins) const { joins = 0; }
  KOKKOS_FUNCTION void join(int& joins, const int& others) const { joins += others + 1; }
  template <class Place>
  KOKKOS_FUNCTION void operator()(const Place& /*place*/, int& /*joins*/) const {}
  KOKKOS_FUNCTION void operator()(int /*i*/, int /*j*/, int& /*joins*/) const {}
};

template <class Policy>
int joins_in(const Policy& policy) {
  int joins = -1;
  Kokkos::parallel_reduce(policy, CountsJoins{}, joins);
  return joins;
}

TEST_ON_SPACES(empty_reduction_joins_nothing) {
  EXPECT_EQ(joins_in(Kokkos::RangePolicy<Space>(0, 0)), 0);
  EXPECT_EQ(joins_in(Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {5, 0})), 0);
  EXPECT_EQ(joins_in(Kokkos::TeamPolicy<Space>(0, Kokkos::AUTO)), 0);
}

}  // namespace reduce_rules

template <>
struct Kokkos::reduction_identity<reduce_rules::Poisoned> {
  KOKKOS_FUNCTION static reduce_rules::Poisoned sum() { return {0}; }
};
template <>
struct Kokkos::reduction_identity<reduce_rules::Ledger> {
  KOKKOS_FUNCTION static reduce_rules::Ledger sum() { return {}; }
};
template <>
struct Kokkos::reduction_identity<reduce_rules::Cell> {
  KOKKOS_FUNCTION static reduce_rules::Cell min() { return {INT_MAX, INT_MAX}; }
};
template <>
struct Kokkos::reduction_identity<reduce_rules::OrderedCell> {
  KOKKOS_FUNCTION static reduce_rules::OrderedCell min() { return {{INT_MAX, 0}}; }
  KOKKOS_FUNCTION static reduce_rules::OrderedCell max() { return {{INT_MIN, 0}}; }
};

namespace reduce_rules {

struct CountsTwice {
  KOKKOS_FUNCTION void operator()(int /*i*/, Poisoned& sum, int& count) const {
    sum += {1};
    ++count;
  }
};

TEST_ON_SPACES(one_of_several_sums_starts_from_its_reduction_identity) {
  Poisoned sum;
  int count = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 1000), CountsTwice{}, sum, count);
  EXPECT_EQ(sum.value, 1000);
}

TEST_ON_SPACES(one_of_several_nested_sums_starts_from_its_reduction_identity) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const Kokkos::View<double, Space> result("result");
  Kokkos::parallel_for(
      Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        Poisoned sum;
        int count = 0;
        Kokkos::parallel_reduce(Kokkos::TeamVectorRange(team, 1000), CountsTwice{}, sum, count);
        Kokkos::single(Kokkos::PerTeam(team), [&] { result() = sum.value; });
      });
  EXPECT_EQ(test::value_of(result), 1000);
}

TEST_ON_SPACES(struct_location_survives_a_tie_with_the_identity) {
  using Top = Kokkos::ValLocScalar<unsigned, Cell>;
  using Ends = Kokkos::MinMaxLocScalar<unsigned, Cell>;
  for (const int chosen : {0, 2500, 4999}) {
    Top top{}, bottom{};
    Ends ends{};
    Kokkos::parallel_reduce(
        Kokkos::RangePolicy<Space>(0, 5000),
        KOKKOS_LAMBDA(int i, Top& high, Top& low, Ends& both) {
          if (i != chosen) return;
          high.loc = low.loc = both.min_loc = both.max_loc = {i, 1};
        },
        Kokkos::MaxLoc<unsigned, Cell>(top), Kokkos::MinLoc<unsigned, Cell>(bottom),
        Kokkos::MinMaxLoc<unsigned, Cell>(ends));
    EXPECT_EQ((std::vector{top.loc.i, bottom.loc.i, ends.min_loc.i, ends.max_loc.i}), std::vector(4, chosen));
  }
}

TEST_ON_SPACES(first_and_last_struct_locations_go_by_their_order) {
  using Reducer = Kokkos::MinMaxFirstLastLoc<int, OrderedCell>;
  Reducer::value_type ends{};
  const Reducer reducer(ends);
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 5000),
      KOKKOS_LAMBDA(int i, Reducer::value_type& both) {
        const OrderedCell place{{(i + 1234) % 5000, 0}};
        reducer.join(both, {3, 3, place, place});
      },
      reducer);
  EXPECT_EQ(std::pair(ends.min_loc.i, ends.max_loc.i), std::pair(0, 4999));
}

struct LowestOfEquals {
  KOKKOS_FUNCTION void operator()(int i, Kokkos::ValLocScalar<int, int>& best) const {
    if (3 < best.val) best = {3, 5000 - i};
  }
};

TEST_ON_HOSTS(min_loc_keeps_the_earliest_iteration_whatever_its_location) {
  using Policy = Kokkos::TeamPolicy<Space>;
  Kokkos::ValLocScalar<int, int> flat{};
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 5000), LowestOfEquals{}, Kokkos::MinLoc(flat));
  int nested = 0;
  Kokkos::parallel_for(Policy(1, Space().concurrency()), [&](const typename Policy::member_type& team) {
    Kokkos::ValLocScalar<int, int> best{};
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 5000), LowestOfEquals{}, Kokkos::MinLoc(best));
    if (team.team_rank() == 0) nested = best.loc;
  });
  EXPECT_EQ(std::pair(flat.loc, nested), std::pair(5000, 5000));
}

TEST(min_loc, join_keeps_the_location_in_hand_on_a_tie) {
  Kokkos::ValLocScalar<int, int> best{3, 5};
  const Kokkos::MinLoc<int, int> reducer(best);
  reducer.join(best, {3, 2});
  EXPECT_EQ(best.loc, 5);
}

TEST_ON_HOSTS(max_keeps_a_nan_that_the_body_keeps) {
  double most = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1024 * Space().concurrency()),
      [](int i, double& top) {
        const double x = i == 5 ? std::nan("") : i;
        if (x > top || std::isnan(x)) top = x;
      },
      Kokkos::Max<double>(most));
  EXPECT_TRUE(std::isnan(most));
}

TEST_ON_HOSTS(product_of_alternating_factors_stays_in_range) {
  double product = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 100000), [](int i, double& part) { part *= i % 2 == 0 ? 2 : 0.5; },
      Kokkos::Prod<double>(product));
  EXPECT_EQ(product, 1);
}

#if defined(KOKKOS_ENABLE_SERIAL)
struct CountsFromOne {
  KOKKOS_FUNCTION void init(int& count) const { count = 1; }
  KOKKOS_FUNCTION void operator()(int /*i*/, int& count, bool /*is_final*/) const { ++count; }
};

TEST(serial, scan_starts_once) {
  int total = 0;
  Kokkos::parallel_scan(Kokkos::RangePolicy<Kokkos::Serial>(0, 100), CountsFromOne{}, total);
  EXPECT_EQ(total, 101);
}
#endif

// Runs `action` on a thread whose stack holds that many Ledgers, but not one more.
template <class Action>
void with_stack_for(int ledgers, Action action) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, ledgers * sizeof(Ledger) + sizeof(Ledger) * 7 / 8);
  pthread_t thread{};
  const auto start = [](void* erased) -> void* {
    (*static_cast<Action*>(erased))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &action), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

struct Posts {
  void operator()(int i, Ledger& ledger) const { ledger.entry[i % 2] += 1; }
  void operator()(int i, Ledger& ledger, bool /*is_final*/) const { (*this)(i, ledger); }
};

struct PostsAndJoins : Posts {
  void join(Ledger& into, const Ledger& from) const { into += from; }
};

struct PostsAndCounts {
  void operator()(int i, Ledger& ledger, int& /*count*/) const { Posts{}(i, ledger); }
};

TEST_ON_HOSTS(large_values_stay_off_the_stack) {
  std::vector<Ledger> totals(5);
  with_stack_for(0, [&] {
    const Kokkos::RangePolicy<Space> range(0, 100);
    int count = 0;
    Kokkos::parallel_reduce(range, Posts{}, totals[0]);
    Kokkos::parallel_reduce(range, PostsAndJoins{}, totals[1]);
    Kokkos::parallel_reduce(range, Posts{}, Kokkos::Sum<Ledger>(totals[2]));
    Kokkos::parallel_reduce(range, PostsAndCounts{}, totals[3], count);
    Kokkos::parallel_scan(range, Posts{}, totals[4]);
  });
  for (const Ledger& total : totals) EXPECT_EQ(total.entry[1], 50);
}

TEST_ON_HOSTS(nested_reduce_puts_one_large_value_on_the_stack) {
  using Policy = Kokkos::TeamPolicy<Space>;
  std::vector<Ledger> totals(Space().concurrency());
  with_stack_for(1, [&] {
    Kokkos::parallel_for(Policy(1, int(totals.size())), [&](const typename Policy::member_type& team) {
      Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 100), Posts{}, totals[team.team_rank()]);
    });
  });
  for (const Ledger& total : totals) EXPECT_EQ(total.entry[1], 50);
}

}  // namespace reduce_rules
