#include "testing.hpp"

namespace {

using Kokkos::PerTeam;
using Kokkos::PerThread;
using Kokkos::View;
using test::to_vector;

template <class Space>
using Teams = Kokkos::TeamPolicy<Space>;
template <class Space>
using Team = typename Teams<Space>::member_type;
template <class T, class Space>
using Scratch = View<T*, typename Space::scratch_memory_space, Kokkos::MemoryUnmanaged>;

// Marks the claims of a kernel that fail, by line, and whether it made any at all.
template <class Space>
struct Claims {
  View<int*, Space> marks{"claims", 1000};

  KOKKOS_FUNCTION void check(bool holds, int line) const { Kokkos::atomic_or(&marks(holds ? 0 : line), 1); }

  void verify(const std::string& context) const {
    const std::vector<int> seen = to_vector(marks);
    EXPECT_GT(seen[0], 0) << context;
    for (std::size_t line = 1; line < seen.size(); ++line)
      EXPECT_EQ(seen[line], 0) << "line " << line << " with " << context;
  }
};

#define CLAIM(...) claims.check(__VA_ARGS__, __LINE__)

// Team sizes that are odd, that leave a warp short and that are as large as can be, with and without vector lanes.
template <class Space, class Body>
void run_on_many_shapes(const Body& body, const Claims<Space>& claims, std::size_t per_team = 0,
                        std::size_t per_thread = 0) {
  for (const int lanes : {1, 4, 32}) {
    const auto policy = [&](auto size) {
      Teams<Space> teams(5, size, lanes);
      return teams.set_scratch_size(0, PerTeam(per_team), PerThread(per_thread))
          .set_scratch_size(1, PerThread(per_thread), PerTeam(per_team));
    };
    const int largest = policy(1).team_size_max(body, Kokkos::ParallelForTag());
    for (const int size : {-1, 1, 2, 3, 37, largest}) {
      if (size > largest) continue;
      Kokkos::deep_copy(claims.marks, 0);
      Kokkos::parallel_for(policy(size), body);
      claims.verify(std::to_string(size) + " threads of " + std::to_string(lanes) + " lanes");
    }
  }
}

TEST_ON_SPACES(team_runs_each_thread_of_each_team_once) {
  for (const int league : {0, 1, 7, 3000}) {
    const int size = std::min(3, Space().concurrency());
    const View<int*, Space> visits("visits", league * size);
    Kokkos::parallel_for(
        Kokkos::TeamPolicy<Space, Kokkos::Schedule<Kokkos::Dynamic>>(league, league == 7 ? 1 : size, 4)
            .set_chunk_size(2),
        KOKKOS_LAMBDA(const Team<Space>& team) {
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, size), [&](int i) {
            Kokkos::single(PerThread(team),
                           [&] { Kokkos::atomic_add(&visits(team.league_rank() * size + i), team.league_size()); });
          });
        });
    EXPECT_TRUE(to_vector(visits) == std::vector<int>(league * size, league)) << league;
  }
}

// Too large for a GPU's warps to exchange in one go.
struct Wide {
  long parts[40]{};
  KOKKOS_FUNCTION void operator+=(const Wide& other) {
    for (int p = 0; p < 40; ++p) parts[p] += other.parts[p];
  }
};

TEST_ON_SPACES(team_nested_reductions_give_everybody_the_result) {
  const Claims<Space> claims{};
  run_on_many_shapes(
      KOKKOS_LAMBDA(const Team<Space>& team) {
        const int n = 67 * team.league_rank();
        const long expected = long(n) * (n - 1) / 2 - 3 - 2 - 1;
        const auto add = [](int i, long& sum) { sum += i; };
        long threads = -1, lanes = -1, both = -1, most = 0;
        Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, -3, n), add, threads);
        Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, -3, n), add, Kokkos::Sum<long>(lanes));
        Kokkos::parallel_reduce(
            Kokkos::TeamVectorRange(team, -3, n),
            [](int i, long& sum, long& top) {
              sum += i;
              top = i > top ? i : top;
            },
            both, Kokkos::Max<long>(most));
        CLAIM(threads == expected && lanes == expected && both == expected && most == n - 1);

        Wide wide;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, n), [](int i, Wide& sum) { sum.parts[39] += i; }, wide);
        CLAIM(wide.parts[39] == expected + 6);
      },
      claims);
}

TEST_ON_SPACES(team_nested_scans_give_prefixes_and_totals) {
  const Claims<Space> claims{};
  run_on_many_shapes(
      KOKKOS_LAMBDA(const Team<Space>& team) {
        const int n = 150 * team.league_rank();
        const auto scan = [&](int i, long& partial, bool is_final) {
          if (is_final && partial != long(i) * (i - 1) / 2) CLAIM(false);
          partial += i;
        };
        long threads = -1, lanes = -1, both = -1;
        int most = 0;
        Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, n), scan, threads);
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, n / 10), scan, lanes);
        Kokkos::parallel_scan(Kokkos::TeamVectorRange(team, n), scan, both);
        Kokkos::parallel_scan(Kokkos::ThreadVectorRange(team, 9), scan);
        Kokkos::parallel_scan(
            Kokkos::ThreadVectorRange(team, 9),
            [&](int i, int& top, bool is_final) {
              if (is_final && i > 0) CLAIM(top == (i > 4 ? 4 : i - 1));
              top = i % 5 > top ? i % 5 : top;
            },
            Kokkos::Max<int>(most));
        CLAIM(threads == long(n) * (n - 1) / 2 && both == threads && lanes == long(n / 10) * (n / 10 - 1) / 2 &&
              most == 4);
      },
      claims);
}

TEST_ON_SPACES(team_collectives_and_single_share_values) {
  const Claims<Space> claims{};
  const View<int*, Space> counters("counters", 5);
  run_on_many_shapes(
      KOKKOS_LAMBDA(const Team<Space>& team) {
        const int rank = team.team_rank(), size = team.team_size();
        int sum = rank, from_last = rank, by_closure = rank, chosen = -1, own = -1, start = 0;
        team.team_reduce(Kokkos::Sum<int>(sum));
        team.team_broadcast(from_last, size - 1);
        team.team_broadcast([](int& value) { value += 10; }, by_closure, size / 2);
        Kokkos::single(
            PerTeam(team), [&](int& value) { value = 40 + rank; }, chosen);
        Kokkos::single(
            PerThread(team), [&](int& value) { value = 50 + rank; }, own);
        CLAIM(sum == size * (size - 1) / 2 && from_last == size - 1 && by_closure == 10 + size / 2);
        CLAIM(chosen == 40 && own == 50 + rank);
        CLAIM(team.team_scan(rank) == rank * (rank - 1) / 2);

        int* const counter = &counters(team.league_rank());
        Kokkos::single(
            PerTeam(team), [&](int& value) { value = *counter; }, start);
        CLAIM(team.team_scan(2, counter) == start + 2 * rank);
        team.team_barrier();
        CLAIM(*counter == start + 2 * size);
      },
      claims);
}

TEST_ON_SPACES(team_mdranges_visit_each_point_once) {
  const Claims<Space> claims{};
  const View<int****, Space> visits("visits", 5, 3, 7, 11);
  run_on_many_shapes(
      KOKKOS_LAMBDA(const Team<Space>& team) {
        const auto mine = Kokkos::subview(visits, team.league_rank(), Kokkos::ALL, Kokkos::ALL, Kokkos::ALL);
        Kokkos::Experimental::local_deep_copy(team, mine, 0);
        Kokkos::parallel_for(Kokkos::TeamVectorMDRange(team, 3, 7, 11),
                             [&](int i, int j, int k) { mine(i, j, k) += 1 + i; });
        team.team_barrier();
        using Leftwards = Kokkos::Rank<2, Kokkos::Iterate::Left>;
        Kokkos::parallel_for(Kokkos::TeamThreadMDRange<Leftwards, Team<Space>>(team, 3, 7), [&](int i, int j) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 11), [&](int k) { mine(i, j, k) *= 2; });
        });
        Kokkos::Experimental::local_deep_copy(team, Kokkos::subview(mine, 0, Kokkos::ALL, Kokkos::ALL),
                                              Kokkos::subview(mine, 2, Kokkos::ALL, Kokkos::ALL));
        int sum = 0, none = -1;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadMDRange(team, 3, 7, 11), [&](int i, int j, int k, int& s) { s += mine(i, j, k); }, sum);
        Kokkos::parallel_reduce(
            Kokkos::ThreadVectorMDRange(team, 4, 0), [](int, int, int& s) { ++s; }, none);
        CLAIM(sum == 77 * (6 + 4 + 6) && none == 0);
      },
      claims);
}

struct alignas(32) Quad {
  int value;
};

TEST_ON_SPACES(team_scratch_is_aligned_separate_and_limited_to_what_was_asked) {
  const Claims<Space> claims{};
  run_on_many_shapes(
      KOKKOS_LAMBDA(const Team<Space>& team) {
        for (int level = 0; level < 2; ++level) {
          const Scratch<char, Space> letters(team.team_scratch(level), 13);
          const Scratch<short, Space> own(team.thread_scratch(level), 3);
          CLAIM(team.team_scratch(level).get_shmem(1 << 20) == nullptr);
          const Scratch<Quad, Space> quads(team.team_scratch(level), 2);
          CLAIM(quads.data() != nullptr && reinterpret_cast<std::uintptr_t>(quads.data()) % 32 == 0);

          Kokkos::parallel_for(Kokkos::TeamVectorRange(team, 13), [&](int i) { letters(i) = char(i + level); });
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 3), [&](int i) { own(i) = short(team.team_rank()); });
          Kokkos::single(PerTeam(team), [&] { quads(0).value = quads(1).value = team.league_rank(); });
          team.team_barrier();
          CLAIM(letters(12) == 12 + level && own(0) == team.team_rank() && own(2) == own(0) &&
                quads(1).value == team.league_rank());
        }
      },
      claims, Scratch<char, Space>::shmem_size(13) + Scratch<Quad, Space>::shmem_size(2),
      Scratch<short, Space>::shmem_size(3));
}

template <class Space>
struct UseScratch {
  std::size_t asked_by_functor, used;
  std::size_t team_shmem_size(int) const { return asked_by_functor; }
  KOKKOS_FUNCTION void operator()(const Team<Space>& team, int& good) const {
    auto* const bytes = static_cast<char*>(team.team_shmem().get_shmem(used));
    Kokkos::single(PerTeam(team), [&] {
      bytes[used - 1] = 1;
      good += bytes[used - 1];
    });
  }
};

struct BareSum {
  using reducer = BareSum;
  using value_type = int;
  int& result;
  KOKKOS_FUNCTION void init(int& value) const { value = 0; }
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into += from; }
  KOKKOS_FUNCTION int& reference() const { return result; }
};

struct GoodTeams {
  int with_aligned_scratch = 0, with_right_sum = 0;
};

template <class Space>
GoodTeams good_teams_of_three() {
  using Triples = Scratch<Kokkos::Array<double, 3>, Space>;
  const auto body = KOKKOS_LAMBDA(const typename Teams<Space>::member_type& team, int& aligned, int& summed) {
    team.team_scratch(0).get_shmem(8);
    const Triples triples(team.team_scratch(0), 2);
    int count = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, 7), [](int, int& sum) { ++sum; }, BareSum{count});
    aligned += triples.is_allocated() && reinterpret_cast<std::uintptr_t>(triples.data()) % 24 == 0;
    summed += count == 7;
  };
  GoodTeams good;
  Kokkos::parallel_reduce(Teams<Space>(3, 1).set_scratch_size(0, PerTeam(8 + Triples::shmem_size(2))), body,
                          good.with_aligned_scratch, good.with_right_sum);
  return good;
}

TEST_ON_SPACES(scratch_views_start_at_a_whole_element) {
  EXPECT_EQ(good_teams_of_three<Space>().with_aligned_scratch, 3);
}

TEST_ON_SPACES(nested_reducers_need_no_view) { EXPECT_EQ(good_teams_of_three<Space>().with_right_sum, 3); }

// How many of 900 teams can use that many bytes of level 0.
template <class Space>
int teams_with_scratch(int level, std::size_t bytes, std::size_t by_functor, std::size_t used) {
  int good = 0;
  Kokkos::parallel_reduce("hungry", Teams<Space>(900, Kokkos::AUTO).set_scratch_size(level, PerTeam(bytes)),
                          UseScratch<Space>{by_functor, used}, good);
  return good;
}

TEST_ON_SPACES(team_scratch_reaches_its_maximum) {
  const auto most = std::size_t(Teams<Space>::scratch_size_max(0));
  EXPECT_EQ(teams_with_scratch<Space>(0, most, 0, most), 900);
}

TEST_ON_SPACES(team_scratch_that_the_functor_asks_for_joins_the_policys) {
  EXPECT_EQ(teams_with_scratch<Space>(1, 64, 100, 100), 900);
}

TEST_ON_SPACES(team_scratch_survives_an_impossible_request) {
  EXPECT_ERROR(teams_with_scratch<Space>(1, std::size_t{1} << 50, 1, 1), "failed to allocate");
  EXPECT_ERROR(teams_with_scratch<Space>(1, SIZE_MAX, 1, 1), "failed to allocate");
  EXPECT_EQ(teams_with_scratch<Space>(1, 64, 100, 100), 900);
}

template <class Space>
struct AskByShmemSize {
  std::size_t shmem_size(int team_size) const { return 800 * team_size; }
  KOKKOS_FUNCTION void operator()(const Team<Space>& team, int& refused) const {
    refused += team.team_shmem().get_shmem(800 * team.team_size()) == nullptr;
  }
};

TEST_ON_SPACES(functor_asks_for_scratch_with_shmem_size) {
  int refused = 0;
  Kokkos::parallel_reduce(Teams<Space>(3, 1), AskByShmemSize<Space>{}, refused);
  EXPECT_EQ(refused, 0);
}

struct CountByRank {
  using value_type = int[];
  int value_count = 3;
  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& team, value_type counts) const {
    counts[team.league_rank() % 3] += 1;
  }
};

TEST_ON_SPACES(team_reduce_counts_each_thread_once_whatever_its_lanes) {
  const auto body = KOKKOS_LAMBDA(const Team<Space>& team, long& sum) { sum += team.league_rank(); };
  for (const int league : {0, 1, 6000}) {
    const int size = std::min(5, Teams<Space>(league, 1, 8).team_size_max(body, Kokkos::ParallelReduceTag()));
    long sum = -1;
    int counts[3];
    Kokkos::parallel_reduce(Teams<Space>(league, size, 8), body, sum);
    Kokkos::parallel_reduce(Teams<Space>(league, size, 8), CountByRank{}, counts);
    EXPECT_EQ(sum, long(league) * (league - 1) / 2 * size);
    EXPECT_EQ(std::pair(counts[0], counts[2]), std::pair((league + 2) / 3 * size, league / 3 * size));
  }
}

struct Idle {
  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member&) const {}
};

TEST_ON_HOSTS(largest_team_on_a_host_is_the_pool) {
  EXPECT_EQ(Teams<Space>(1, 1).team_size_max(Idle{}, Kokkos::ParallelForTag()), Space().concurrency());
}

TEST_ON_HOSTS(team_larger_than_the_pool_aborts) {
  EXPECT_DEATH(
      Kokkos::parallel_for(Teams<Space>(4, 100000), Idle{}),
      "Kokkos::abort: Requested Team Size is too large!.*100000.*maximum is " + std::to_string(Space().concurrency()));
}

TEST_ON_HOSTS(too_large_a_team_is_explained_before_the_known_phrase) {
  EXPECT_DEATH(Kokkos::parallel_for("crowd", Teams<Space>(4, 100000), Idle{}),
               "(^|\n)Kernel \"crowd\" asks for teams of 100000 threads[^\n]* Known as: Kokkos::abort: Requested Team "
               "Size is too large!");
}

TEST_ON_DEVICES(team_larger_than_the_devices_limit_throws) {
  EXPECT_ERROR(Kokkos::parallel_for("crowd", Teams<Space>(4, 64, 32), Idle{}), "Team Size is too large.*crowd.*64.*32");
}

TEST_ON_DEVICES(team_size_max_is_zero_when_no_scratch_fits) {
  const auto greedy = Teams<Space>(4, 1).set_scratch_size(0, PerTeam(1 << 20));
  EXPECT_EQ(greedy.team_size_max(Idle{}, Kokkos::ParallelForTag()), 0);
}

TEST_ON_DEVICES(team_scratch_beyond_the_devices_limit_throws) {
  const auto greedy = Teams<Space>(4, 1).set_scratch_size(0, PerTeam(1 << 20));
  EXPECT_ERROR(Kokkos::parallel_for("greedy", greedy, Idle{}), "insufficient shared memory.*greedy.*1048576");
}

TEST(team_DeathTest, a_negative_league_size_is_named) {
  EXPECT_DEATH(Kokkos::TeamPolicy<>(-6, 1), "Kokkos::TeamPolicy.*league size .-6.");
}

TEST(team_DeathTest, a_negative_team_size_is_named) {
  EXPECT_DEATH(Kokkos::TeamPolicy<>(1, -2), "Kokkos::TeamPolicy.*team size .-2.");
}

TEST(team_DeathTest, a_bad_scratch_level_is_named) {
  using Policy = Kokkos::TeamPolicy<>;
  EXPECT_DEATH(Policy(2, 1).set_scratch_size(2, PerTeam(64)), "TeamPolicy::set_scratch_size: level .2. must be 0 or 1");
}

#if defined(KOKKOS_ENABLE_OPENMP)
TEST(openmp, a_team_size_of_zero_aborts) { EXPECT_DEATH(Teams<Kokkos::OpenMP>(1, 0), "team size .0."); }

#endif

#if defined(KOKKOS_ENABLE_SERIAL)
TEST(serial, a_team_size_of_zero_means_one) { EXPECT_EQ(Teams<Kokkos::Serial>(1, 0).team_size(), 1); }

#endif

TEST(team, a_size_of_minus_one_means_auto) { EXPECT_TRUE(Kokkos::TeamPolicy<>(3, -1, 7).impl_auto_team_size()); }

TEST(team, a_vector_length_is_rounded_down_to_a_power_of_two) {
  EXPECT_EQ(Kokkos::TeamPolicy<>(3, -1, 7).impl_vector_length(), 4);
}

TEST(team, scratch_size_adds_the_teams_share_to_its_threads) {
  using Policy = Kokkos::TeamPolicy<>;
  const Policy policy = Policy(3, -1, 7).set_scratch_size(1, PerTeam(10), PerThread(4));
  EXPECT_EQ(policy.scratch_size(1, 5), 30U);
}

}  // namespace
