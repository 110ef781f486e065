// Hints may change how a kernel runs, and never what it computes.
#include <numeric>

#include "testing.hpp"

namespace hints {

using Kokkos::MemoryTraits;
using Kokkos::View;
using Kokkos::Experimental::DesiredOccupancy;
using Kokkos::Experimental::prefer;
using test::to_vector;

template <class Space>
struct CountVisit {
  View<int*, Space> visits;
  int first = 0;
  KOKKOS_FUNCTION void operator()(int i) const { Kokkos::atomic_add(&visits(i - first), 1); }
  KOKKOS_FUNCTION void operator()(int i, int j) const { (*this)(i * 1000 + j); }
  KOKKOS_FUNCTION void operator()(const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    if (team.team_rank() == 0) (*this)(team.league_rank());
  }
};

template <class Policy>
bool visits_each_once(const Policy& policy, int count, int first = 0) {
  using Space = typename Policy::execution_space;
  const CountVisit<Space> functor{View<int*, Space>("visits", count), first};
  Kokkos::parallel_for(policy, functor);
  return to_vector(functor.visits) == std::vector(count, 1);
}

TEST_ON_SPACES(batches_cover_a_range_of_any_length) {
  using Batched = Kokkos::RangePolicy<Space, int, Kokkos::Experimental::StaticBatchSize<3>>;
  for (const int count : test::edge_sizes) EXPECT_TRUE(visits_each_once(Batched(-7, count - 7), count, -7)) << count;
}

TEST_ON_SPACES(a_desired_occupancy_leaves_nothing_out) {
  for (const int percent : {0, 33}) {
    const DesiredOccupancy hint(percent);
    EXPECT_TRUE(visits_each_once(prefer(Kokkos::RangePolicy<Space>(0, 200001), hint), 200001));
    EXPECT_TRUE(
        visits_each_once(prefer(Kokkos::MDRangePolicy<Space, Kokkos::Rank<2>>({0, 0}, {201, 1000}), hint), 201000));
    EXPECT_TRUE(visits_each_once(prefer(Kokkos::TeamPolicy<Space>(3001, 1), hint), 3001));
  }
}

#if defined(KOKKOS_ENABLE_CUDA)
struct ReadGrid {
  View<unsigned> threads{"threads"};
  KOKKOS_FUNCTION void operator()([[maybe_unused]] int i) const {
    KOKKOS_IF_ON_DEVICE((if (i == 0) threads() = gridDim.x * blockDim.x;))
  }
};

template <class Policy>
int threads_started(const Policy& policy) {
  const ReadGrid functor{};
  Kokkos::parallel_for(policy, functor);
  return int(test::value_of(functor.threads));
}

TEST(cuda, a_desired_occupancy_limits_the_threads_even_after_a_conversion) {
  const Kokkos::RangePolicy<int> policy = prefer(Kokkos::RangePolicy<>(0, 1 << 24), DesiredOccupancy(50));
  EXPECT_LE(threads_started(policy), Kokkos::Cuda().concurrency() / 2);
}

TEST(cuda, maximize_occupancy_lifts_a_desired_one) {
  const Kokkos::RangePolicy<int> policy = prefer(Kokkos::RangePolicy<>(0, 1 << 24), DesiredOccupancy(50));
  EXPECT_GT(threads_started(prefer(policy, Kokkos::Experimental::MaximizeOccupancy{})), Kokkos::Cuda().concurrency());
}

TEST(cuda, a_batch_size_gives_each_thread_that_many_iterations) {
  EXPECT_EQ(threads_started(Kokkos::RangePolicy<Kokkos::Experimental::StaticBatchSize<8>>(0, 1 << 20)), 1 << 17);
}
#endif

template <class Space, unsigned traits>
struct AddNeighbours {
  View<int*, Space, MemoryTraits<traits>> to;
  View<const int*, Space, MemoryTraits<traits>> from;
  KOKKOS_FUNCTION void operator()(int i) const { to(i) = from(i) + *(&from(i) + 1); }
};

// Each kernel reads what the one before it wrote, through a reference whose address it takes.
template <class Space, unsigned traits>
void expect_a_chain_of_kernels_to_be_right() {
  constexpr int count = 5000, steps = 12;
  std::vector<int> expected(count + steps);
  std::iota(expected.begin(), expected.end(), 0);
  View<int*, Space> from = test::to_view<Space>(expected), to("to", count + steps);
  for (int length = count + steps - 1; length >= count; --length) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, length), AddNeighbours<Space, traits>{to, from});
    std::swap(from, to);
    for (int i = 0; i < length; ++i) expected[i] += expected[i + 1];
  }
  expected.resize(count);
  EXPECT_TRUE(to_vector(Kokkos::subview(from, std::pair(0, count))) == expected);
}

TEST_ON_SPACES(random_access_views_see_what_earlier_kernels_wrote) {
  expect_a_chain_of_kernels_to_be_right<Space, Kokkos::RandomAccess>();
}

TEST_ON_SPACES(restrict_and_aligned_views_see_what_earlier_kernels_wrote) {
  expect_a_chain_of_kernels_to_be_right<Space, Kokkos::Restrict | Kokkos::Aligned>();
}

}  // namespace hints
