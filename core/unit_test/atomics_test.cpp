#include <algorithm>
#include <numeric>
#include <thread>

#include "atomics_shared.hpp"
#include "testing.hpp"

namespace {

using Kokkos::Experimental::UniqueToken;
using Kokkos::Experimental::UniqueTokenScope;
using test::to_vector;
using test::Tuple;

// The three spellings of an operation, each starting from 12.
#define EXPECT_FAMILY(name, operand, result)                                                   \
  *x = 12, wrong += Kokkos::atomic_fetch_##name(x, operand) != T(12) || *x != T(result);       \
  *x = 12, wrong += Kokkos::atomic_##name##_fetch(x, operand) != T(result) || *x != T(result); \
  *x = 12, Kokkos::atomic_##name(x, operand), wrong += *x != T(result)

template <class T>
KOKKOS_FUNCTION int wrong_results(T* x) {
  int wrong = 0;
  EXPECT_FAMILY(add, 5, 17);
  EXPECT_FAMILY(sub, 5, 7);
  EXPECT_FAMILY(mul, 5, 60);
  EXPECT_FAMILY(div, 4, 3);
  EXPECT_FAMILY(min, T(-5), std::is_signed_v<T> ? T(-5) : T(12));
  EXPECT_FAMILY(max, T(-5), std::is_signed_v<T> ? T(12) : T(-5));
  if constexpr (std::is_integral_v<T>) {
    EXPECT_FAMILY(mod, 5, 2);
    EXPECT_FAMILY(and, 5, 4);
    EXPECT_FAMILY(or, 5, 13);
    EXPECT_FAMILY(xor, 5, 9);
    EXPECT_FAMILY(nand, 5, -5);
    EXPECT_FAMILY(lshift, 2, 48);
    EXPECT_FAMILY(rshift, 2, 3);
  }
  Kokkos::atomic_store(x, 3);
  wrong += Kokkos::volatile_load(x) != 3;
  wrong += Kokkos::atomic_fetch_inc(x) != 3 || Kokkos::atomic_dec_fetch(x) != 3 || Kokkos::atomic_exchange(x, 8) != 3;
  wrong += Kokkos::atomic_compare_exchange(x, 7, 1) != 8 || Kokkos::atomic_compare_exchange(x, 8, 2) != 8;
  wrong += Kokkos::atomic_compare_exchange_strong(x, 8, 1) || !Kokkos::atomic_compare_exchange_strong(x, 2, 6);
  return wrong + (Kokkos::atomic_load(static_cast<const volatile T*>(x)) != 6) + (x[-1] != 0) + (x[1] != 0);
}

template <class Space, class T>
void check_operations() {
  const Kokkos::View<T[3], Space> cells("cells");
  int wrong = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int, int& sum) { sum += wrong_results(&cells(1)); }, wrong);
  EXPECT_EQ(wrong, 0) << sizeof(T);
}

TEST_ON_SPACES(atomic_operations_compute_and_return_the_right_values) {
  check_operations<Space, signed char>();
  check_operations<Space, unsigned short>();
  check_operations<Space, int>();
  check_operations<Space, unsigned long>();
  check_operations<Space, double>();
}

template <class T>
struct Cell {
  T sum;
  char shifts_the_next;
};

// Four neighbours, so that a type with less alignment than size meets both the swap and the lock.
template <class Space, class T>
void check_contention() {
  constexpr int each = 2000;
  const Kokkos::View<Cell<T>*, Space> cells("cells", 4);
  int torn = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 4 * each),
      KOKKOS_LAMBDA(int i, int& count) {
        T* const sum = &cells(i % 4).sum;
        T seen = i % 80 < 4 ? Kokkos::atomic_load(sum) : Kokkos::atomic_fetch_add(sum, T::all(1));
        while (i % 80 < 4 && !Kokkos::atomic_compare_exchange_strong(sum, seen, seen + T::all(1)))
          seen = Kokkos::atomic_load(sum);
        count += !(seen == T::all(int(seen.entry[0])));
      },
      torn);
  EXPECT_EQ(torn, 0) << sizeof(T);
  for (const Cell<T>& cell : to_vector(cells)) EXPECT_TRUE(cell.sum == T::all(each)) << sizeof(T);
}

TEST_ON_SPACES(contended_atomics_lose_nothing_at_any_size) {
  check_contention<Space, Tuple<unsigned char, 1>>();
  check_contention<Space, Tuple<unsigned char, 3>>();
  check_contention<Space, Tuple<float, 2>>();
  check_contention<Space, Tuple<double, 2>>();
  check_contention<Space, Tuple<double, 5>>();
}

TEST(atomics, compare_exchange_ignores_padding) {
  struct Padded {
    char tag;
    int number;
    bool operator==(const Padded&) const = default;
  };
  Padded object{};
  std::memset(&object, 0x5a, sizeof(object));
  object.tag = 1;
  object.number = 2;
  Kokkos::atomic_compare_exchange(&object, {1, 2}, {3, 4});
  EXPECT_EQ(object.number, 4);
}

TEST_ON_DEVICES(atomic_locks_are_shared_between_source_files) {
  constexpr int each = 3000;
  const Kokkos::View<test::Triple, Space> total("total");
  const auto halves = Kokkos::Experimental::partition_space(Space(), 1, 1);
  // Small kernels, which leave room for the other instance's.
  for (int round = 0; round < 10; ++round) {
    if constexpr (std::is_same_v<Space, Kokkos::DefaultExecutionSpace>)
      test::add_from_second_file(halves[0], total.data(), each / 10);
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(halves[1], 0, each / 10),
        KOKKOS_LAMBDA(int) { Kokkos::atomic_add(&total(), test::Triple::all(1)); });
  }
  Kokkos::fence();
  EXPECT_TRUE(test::value_of(total) ==
              test::Triple::all(std::is_same_v<Space, Kokkos::DefaultExecutionSpace> ? 2 * each : each));
}

TEST_ON_SPACES(atomic_views_update_their_elements_atomically) {
  constexpr int n = 5000;
  const Kokkos::View<long*, Space> plain("plain", 6), tickets("tickets", n);
  const Kokkos::View<long*, Space, Kokkos::MemoryTraits<Kokkos::Atomic>> atomic = plain;
  const Kokkos::View<double, Space, Kokkos::MemoryTraits<Kokkos::Atomic>> real("real");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, n), KOKKOS_LAMBDA(int i) {
        tickets(atomic(0)++) = 1;
        atomic(1) -= i;
        atomic(2) |= 1L << (i % 40);
        atomic(3) = 7;
        atomic(4) = atomic(3);
        atomic(5) += atomic(4) * 2 > atomic(3);
        real() += 0.5;
      });
  EXPECT_EQ(to_vector(plain), (std::vector<long>{n, -n * (n - 1) / 2, (1L << 40) - 1, 7, 7, n}));
  EXPECT_EQ(to_vector(tickets), std::vector<long>(n, 1));
  EXPECT_EQ(test::value_of(real), n / 2);
}

// The counts are not atomic, so they add up only if each token has one holder, who sees the last one's writes.
template <class Space, UniqueTokenScope scope>
void count_under_tokens(const Space& space, const UniqueToken<Space, scope>& tokens,
                        const Kokkos::View<int*, Space>& counts, int n) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(space, 0, n), KOKKOS_LAMBDA(int) {
        const Kokkos::Experimental::AcquireUniqueToken<Space, scope> token(tokens);
        ++counts(token.value());
      });
}

template <class View>
int sum_of(const View& view) {
  Kokkos::fence();
  const std::vector<int> values = to_vector(view);
  return std::accumulate(values.begin(), values.end(), 0);
}

TEST_ON_SPACES(a_unique_token_has_one_holder) {
  for (const UniqueToken<Space>& tokens : {UniqueToken<Space>(), UniqueToken<Space>(test::scarce<Space>(2))}) {
    const Kokkos::View<int*, Space> counts("counts", tokens.size());
    count_under_tokens(Space(), tokens, counts, 4000);
    EXPECT_EQ(sum_of(counts), 4000);
  }
}

TEST_ON_SPACES(there_is_a_unique_token_for_each_thread) {
  EXPECT_EQ(UniqueToken<Space>().size(), Space().concurrency());
}

TEST_ON_SPACES(global_tokens_are_unique_across_instances) {
  using Tokens = UniqueToken<Space, UniqueTokenScope::Global>;
  constexpr int n = 50000;
  const auto halves = Kokkos::Experimental::partition_space(Space(), 1, 1);
  const Kokkos::View<int*, Space> counts("counts", Tokens().size());
  std::thread other([&] { count_under_tokens(halves[0], Tokens(halves[0]), counts, n); });
  count_under_tokens(halves[1], Tokens(halves[1]), counts, n);
  other.join();
  EXPECT_EQ(sum_of(counts), 2 * n);
}

TEST_ON_SPACES(a_team_shares_one_token) {
  using Policy = Kokkos::TeamPolicy<Space>;
  const int threads = std::min(Space().concurrency(), 2), teams = 300;
  const UniqueToken<Space> tokens(std::min(Space().concurrency() / threads, 5));
  const Kokkos::View<int*, Space> counts("counts", tokens.size());
  Kokkos::parallel_for(
      Policy(teams, threads, 2), KOKKOS_LAMBDA(const typename Policy::member_type& team) {
        const Kokkos::Experimental::AcquireTeamUniqueToken<Policy> token(tokens, team);
        if (team.team_rank() == threads - 1) Kokkos::single(Kokkos::PerThread(team), [&] { ++counts(token.value()); });
      });
  EXPECT_EQ(sum_of(counts), teams);
}

}  // namespace
