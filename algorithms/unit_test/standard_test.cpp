// One battery of calls runs through the standard library, on an execution space and in a team. All three must agree.
#include <Kokkos_StdAlgorithms.hpp>

#include <algorithm>
#include <numeric>

#include "testing.hpp"

namespace {

namespace KE = Kokkos::Experimental;

struct IsSmall {
  int limit;
  KOKKOS_FUNCTION bool operator()(int x) const { return x < limit; }
};
struct Triple {
  KOKKOS_FUNCTION int operator()(int x) const { return 3 * x; }
};
struct Increment {
  KOKKOS_FUNCTION void operator()(int& x) const { ++x; }
};
struct Seven {
  KOKKOS_FUNCTION int operator()() const { return 7; }
};
struct SameHalf {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return a / 2 == b / 2; }
};
struct Xor {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a ^ b; }
};
// Associative, but not commutative.
struct KeepLowBits {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return a + (b & ~3); }
};

struct Standard {};

constexpr int most_calls = 80;

// Each call has three arrays of its own, `a`, `b` and `c`, and leaves its result with its line number.
template <class Space>
struct Table {
  Kokkos::View<int***, Kokkos::LayoutRight, Space> arrays;
  Kokkos::View<long* [2], Kokkos::LayoutRight, Space> results;
};

// What some algorithms leave in the gap is unspecified.
GRANUM_MAY_CALL_HOST
template <class On, class Iterator>
KOKKOS_FUNCTION long wiped([[maybe_unused]] const On& on, Iterator first, Iterator last) {
  if constexpr (std::is_same_v<On, Standard>) std::fill(first, last, 0);
  else KE::fill(on, first, last, 0);
  return last - first;
}

// Statements, since nvcc would check the calls inside a lambda. All the threads of a team store each result.
#define IN_ITS_FORM(before, name, iterators, views, after) \
  if constexpr (is_standard) {                             \
    before std::name iterators;                            \
    after;                                                 \
  } else if constexpr (as_views) {                         \
    before KE::name(on, GRANUM_UNWRAP views);              \
    after;                                                 \
  } else {                                                 \
    before KE::name(on, GRANUM_UNWRAP iterators);          \
    after;                                                 \
  }                                                        \
  Kokkos::atomic_store(&results(call, 1), __LINE__), advance()
#define RUN(name, iterators, views) IN_ITS_FORM(, name, iterators, views, )
#define CHECK(name, iterators, views, result) \
  IN_ITS_FORM(const auto got =, name, iterators, views, Kokkos::atomic_store(&results(call, 0), long(result)))

GRANUM_MAY_CALL_HOST
template <bool as_views, class On, class Space, class Results>
KOKKOS_FUNCTION void battery([[maybe_unused]] const On& on, const Table<Space>& table, const Results& results) {
  constexpr bool is_standard = std::is_same_v<On, Standard>;
  const int n = table.arrays.extent_int(2), third = n / 3, two = n < 2 ? n : 2;
  Kokkos::View<int*, Space, Kokkos::MemoryUnmanaged> av, bv, cv, pattern;
  decltype(KE::begin(av)) a, a_end, b, c;
  int call = -1;
  const auto advance = [&] {
    int* const row = table.arrays.data() + ++call * 3 * n;
    av = decltype(av)(row, n), bv = decltype(av)(row + n, n), cv = decltype(av)(row + 2 * n, n);
    pattern = decltype(av)(bv.data(), two);
    a = KE::begin(av), a_end = KE::end(av), b = KE::begin(bv), c = KE::begin(cv);
  };
  const auto both = [](auto pair, auto first, auto second) {
    return (pair.first - first) * 1000000 + (pair.second - second);
  };
  const IsSmall small{6}, usual{15};
  advance();

  CHECK(find, (a, a_end, 15), (av, 15), got - a);
  CHECK(find_if, (a, a_end, small), (av, small), got - a);
  CHECK(find_if_not, (a, a_end, usual), (av, usual), got - a);
  CHECK(all_of, (a, a_end, usual), (av, usual), got);
  CHECK(any_of, (a, a_end, small), (av, small), got);
  CHECK(none_of, (a, a_end, small), (av, small), got);
  CHECK(count, (a, a_end, 3), (av, 3), got);
  CHECK(count_if, (a, a_end, small), (av, small), got);
  CHECK(is_partitioned, (a, a_end, small), (av, small), got);
  CHECK(partition_point, (c, c + n, small), (cv, small), got - c);
  CHECK(mismatch, (a, a_end, c, c + n), (av, cv), both(got, a, c));
  CHECK(equal, (a, a_end, c), (av, cv), got);
  CHECK(equal, (a, a_end, b, b + n, SameHalf{}), (av, bv, SameHalf{}), got);
  CHECK(equal, (b, b + n, b, b + two), (b, b + n, b, b + two), got);
  CHECK(lexicographical_compare, (a, a_end, c, c + n), (av, cv), got);
  CHECK(lexicographical_compare, (c, c + n, a, a_end), (cv, av), got);
  CHECK(lexicographical_compare, (b, b + two, b, b + n), (pattern, bv), got);
  CHECK(lexicographical_compare, (b, b + n, b, b + two), (bv, pattern), got);
  CHECK(adjacent_find, (a, a_end), (av), got - a);
  CHECK(is_sorted, (a, a_end), (av), got);
  CHECK(is_sorted_until, (a, a_end), (av), got - a);
  CHECK(search, (a, a_end, b, b + two), (av, pattern), got - a);
  CHECK(search, (b, b + two, a, a_end), (pattern, av), got - b);
  CHECK(search_n, (a, a_end, 3, 4, SameHalf{}), (av, 3, 4, SameHalf{}), got - a);
  CHECK(find_end, (a, a_end, b, b + two), (av, pattern), got - a);
  CHECK(find_first_of, (a, a_end, b, b + two), (av, pattern), got - a);
  CHECK(min_element, (a, a_end), (av), got - a);
  CHECK(max_element, (a, a_end), (av), got - a);
  CHECK(minmax_element, (a, a_end), (av), both(got, a, a));

  CHECK(reduce, (a, a_end), (av), got);
  CHECK(reduce, (a, a_end, 99, Xor{}), (av, 99, Xor{}), got);
  CHECK(transform_reduce, (a, a_end, b, 5), (av, bv, 5), got);
  CHECK(transform_reduce, (a, a_end, 5, Xor{}, Triple{}), (av, 5, Xor{}, Triple{}), got);
  CHECK(adjacent_difference, (a, a_end, b), (av, bv), got - b);
  CHECK(exclusive_scan, (a, a_end, a, 5), (av, av, 5), got - a);
  CHECK(inclusive_scan, (a, a_end, b), (av, bv), got - b);
  CHECK(inclusive_scan, (a, a_end, a, KeepLowBits{}), (av, av, KeepLowBits{}), got - a);
  CHECK(inclusive_scan, (a, a_end, b, KeepLowBits{}, 9), (av, bv, KeepLowBits{}, 9), got - b);
  CHECK(transform_exclusive_scan, (a, a_end, b, 9, KeepLowBits{}, Triple{}), (av, bv, 9, KeepLowBits{}, Triple{}),
        got - b);
  CHECK(transform_inclusive_scan, (a, a_end, b, Xor{}, Triple{}), (av, bv, Xor{}, Triple{}), got - b);
  CHECK(transform_inclusive_scan, (a, a_end, b, Xor{}, Triple{}, 9), (av, bv, Xor{}, Triple{}, 9), got - b);

  RUN(for_each, (a, a_end, Increment{}), (av, Increment{}));
  CHECK(for_each_n, (a, third, Increment{}), (av, third, Increment{}), got - a);
  CHECK(copy, (a, a_end, b), (av, bv), got - b);
  CHECK(copy_n, (a, third, b), (av, third, bv), got - b);
  CHECK(copy_backward, (b, b + two, a_end), (pattern, av), got - a);
  CHECK(move, (a, a_end, b), (av, bv), got - b);
  CHECK(move_backward, (b, b + two, a_end), (pattern, av), got - a);
  CHECK(swap_ranges, (a, a_end, b), (av, bv), got - b);
  RUN(fill, (a, a_end, 42), (av, 42));
  CHECK(fill_n, (a, third - 1, 42), (av, third - 1, 42), got - a);
  RUN(generate, (a, a_end, Seven{}), (av, Seven{}));
  CHECK(generate_n, (a, third, Seven{}), (av, third, Seven{}), got - a);
  CHECK(transform, (a, a_end, b, Triple{}), (av, bv, Triple{}), got - b);
  CHECK(transform, (a, a_end, b, c, Xor{}), (av, bv, cv, Xor{}), got - c);
  RUN(replace, (a, a_end, 3, 42), (av, 3, 42));
  RUN(replace_if, (a, a_end, small, 42), (av, small, 42));
  CHECK(replace_copy, (a, a_end, b, 3, 42), (av, bv, 3, 42), got - b);
  CHECK(replace_copy_if, (a, a_end, b, small, 42), (av, bv, small, 42), got - b);
  RUN(reverse, (a, a_end), (av));
  CHECK(reverse_copy, (a, a_end, b), (av, bv), got - b);
  CHECK(rotate, (a, a + third, a_end), (av, third), got - a);
  CHECK(rotate_copy, (a, a + third, a_end, b), (av, third, bv), got - b);

  CHECK(copy_if, (a, a_end, b, small), (av, bv, small), got - b);
  CHECK(partition_copy, (a, a_end, b, c, small), (av, bv, cv, small), both(got, b, c));
  CHECK(remove_copy, (a, a_end, b, 3), (av, bv, 3), got - b);
  CHECK(remove_copy_if, (a, a_end, b, small), (av, bv, small), got - b);
  CHECK(unique_copy, (a, a_end, b), (av, bv), got - b);
  CHECK(remove, (a, a_end, 3), (av, 3), wiped(on, got, a_end));
  CHECK(remove_if, (a, a_end, small), (av, small), wiped(on, got, a_end));
  CHECK(unique, (a, a_end, SameHalf{}), (av, SameHalf{}), wiped(on, got, a_end));
  CHECK(shift_left, (a, a_end, third), (av, third), wiped(on, got, a_end));
  CHECK(shift_right, (a, a_end, two), (av, two), wiped(on, a, got));
}

// `c` is always sorted. With `is_random` false, `a` is too, but for a late exception at even sizes.
template <class Space>
Table<Space> fresh_table(int n, bool is_random) {
  Table<Space> table{decltype(table.arrays)("arrays", most_calls, 3, n),
                     decltype(table.results)("results", most_calls)};
  const auto arrays = Kokkos::create_mirror_view(table.arrays);
  for (int i = 0; i < n; ++i) {
    const int sorted = 16 * i / n, drawn = int(test::scramble(i + n) % 16);
    arrays(0, 0, i) = is_random ? drawn : n % 2 == 0 && i == n - 1 ? 0 : sorted;
    arrays(0, 1, i) = is_random ? int(test::scramble(i + 7 * n) % 16) : sorted ^ 1;
    arrays(0, 2, i) = sorted;
  }
  for (int call = 1; call < most_calls; ++call) std::copy_n(arrays.data(), 3 * n, arrays.data() + call * 3 * n);
  Kokkos::deep_copy(table.arrays, arrays);
  return table;
}

template <class Space, class Run>
void expect_agreement(int largest, const Run& run) {
  for (const int n : test::edge_sizes) {
    for (const bool is_random : {true, false}) {
      if (n > largest) continue;
      const auto expected = fresh_table<Kokkos::HostSpace>(n, is_random);
      battery<false>(Standard{}, expected, expected.results);
      const auto table = fresh_table<Space>(n, is_random);
      run(table);
      const auto arrays = test::on_host(table.arrays);
      const auto results = test::on_host(table.results);
      for (int call = 0; call < most_calls; ++call) {
        const int *got = arrays.data() + call * 3 * n, *wanted = expected.arrays.data() + call * 3 * n;
        ASSERT_TRUE(results(call, 0) == expected.results(call, 0) && std::equal(got, got + 3 * n, wanted))
            << "line " << expected.results(call, 1) << ", size " << n << ", random " << is_random << ": "
            << results(call, 0) << " for " << expected.results(call, 0);
      }
    }
  }
}

template <class Space>
struct TeamBattery {
  Table<Space> table;
  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    battery<true>(team, table, table.results);
  }
};

struct Owner {
  int id = 0;
  Owner() = default;
  Owner(const Owner&) = delete;
  KOKKOS_FUNCTION Owner& operator=(Owner&& other) noexcept {
    id = other.id;
    other.id = -1;
    return *this;
  }
};

}  // namespace

TEST_ON_SPACES(algorithms_on_a_space_agree_with_the_standard_library) {
  expect_agreement<Space>(70001, [](const Table<Space>& table) {
    const auto results = Kokkos::create_mirror_view(table.results);
    battery<false>(Space(), table, results);
    Kokkos::deep_copy(table.results, results);
  });
}

TEST_ON_SPACES(algorithms_in_a_team_agree_with_the_standard_library) {
  const int threads = test::is_device<Space> ? 21 : Space().concurrency();
  expect_agreement<Space>(Space::impl_is_gpu ? 70001 : 257, [&](const Table<Space>& table) {
    Kokkos::parallel_for(Kokkos::TeamPolicy<Space>(1, threads, 2), TeamBattery<Space>{table});
  });
}

TEST_ON_SPACES(an_algorithm_with_a_label_writes_along_strides) {
  const auto numbers = test::to_view<Space>(std::vector{1, 9, 2, 9, 3, 9});
  const Kokkos::View<int*, Kokkos::LayoutStride, Space> odd(numbers.data(), Kokkos::LayoutStride(3, 2));
  KE::reverse("reverse", Space(), odd);
  EXPECT_EQ(test::to_vector(numbers), (std::vector{3, 9, 2, 9, 1, 9}));
}

TEST_ON_SPACES(an_algorithm_with_a_string_label_reads_along_strides) {
  const auto numbers = test::to_view<Space>(std::vector{3, 9, 2, 9, 1, 9});
  const Kokkos::View<int*, Kokkos::LayoutStride, Space> odd(numbers.data(), Kokkos::LayoutStride(3, 2));
  EXPECT_EQ(KE::find(std::string("find"), Space(), KE::cbegin(odd), KE::cend(odd), 1) - KE::begin(odd), 2);
}

TEST_ON_SPACES(iterators_of_strided_views_have_random_access) {
  const auto numbers = test::to_view<Space>(std::vector{1, 9, 2, 9, 3, 9});
  const Kokkos::View<int*, Kokkos::LayoutStride, Space> odd(numbers.data(), Kokkos::LayoutStride(3, 2));
  EXPECT_EQ(KE::begin(Kokkos::subview(odd, std::pair(1, 3))), KE::begin(odd) + 1);
  static_assert(std::random_access_iterator<decltype(KE::begin(odd))>);
}

TEST_ON_SPACES(move_does_not_copy) {
  const Kokkos::View<Owner*, Space> from("from", 3), to("to", 3);
  KE::move(Space(), from, to);
  const auto ids = [](const auto& view) { return test::to_vector(Kokkos::View<int*, Space>(&view.data()->id, 3)); };
  EXPECT_EQ(ids(from), std::vector(3, -1));
  EXPECT_EQ(ids(to), std::vector(3, 0));
}

TEST(algorithms, iter_swap_swaps_two_elements) {
  const auto numbers = test::to_view<Kokkos::DefaultExecutionSpace>(std::vector{1, 2, 3});
  KE::iter_swap(KE::begin(numbers), KE::end(numbers) - 1);
  EXPECT_EQ(test::to_vector(numbers), (std::vector{3, 2, 1}));
}

TEST(algorithms, refuse_a_short_destination) {
  const Kokkos::DefaultExecutionSpace space;
  const Kokkos::View<int*> three("three", 3), two("two", 2);
  EXPECT_DEATH(KE::copy(space, three, two), "a View is shorter than the range");
}

TEST(algorithms, refuse_a_reversed_range) {
  const Kokkos::DefaultExecutionSpace space;
  const Kokkos::View<int*> two("two", 2);
  EXPECT_DEATH(KE::count(space, KE::end(two), KE::begin(two), 0), "range ends before it begins");
}
