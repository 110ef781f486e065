#include <algorithm>
#include <chrono>
#include <thread>

#include "testing.hpp"

namespace {

using test::to_vector;

template <class Space>
void* block_of_4_5_6() {
  using Memory = typename Space::memory_space;
  using Ints = Kokkos::View<int*, Space>;
  void* data = Kokkos::kokkos_malloc<Memory>("block", 3 * sizeof(int));
  Kokkos::deep_copy(Ints(static_cast<int*>(data), 3), test::to_view<Space, int>({4, 5, 6}));
  return data;
}

TEST_ON_SPACES(kokkos_realloc_keeps_the_contents) {
  using Memory = typename Space::memory_space;
  using Ints = Kokkos::View<int*, Space>;
  void* data = block_of_4_5_6<Space>();
  data = Kokkos::kokkos_realloc<Memory>(data, 1 << 20);
  data = Kokkos::kokkos_realloc<Memory>(data, 2 * sizeof(int));
  EXPECT_EQ(to_vector(Ints(static_cast<int*>(data), 2)), (std::vector<int>{4, 5}));
  Kokkos::kokkos_free<Memory>(data);
}

TEST_ON_SPACES(kokkos_realloc_that_fails_loses_nothing) {
  using Memory = typename Space::memory_space;
  using Ints = Kokkos::View<int*, Space>;
  void* const data = block_of_4_5_6<Space>();
  EXPECT_ERROR(Kokkos::kokkos_realloc<Memory>(data, ~std::size_t{0}), "failed to allocate.*block");
  EXPECT_EQ(to_vector(Ints(static_cast<int*>(data), 3)), (std::vector<int>{4, 5, 6}));
  Kokkos::kokkos_free<Memory>(data);
}

TEST_ON_SPACES(kokkos_free_refuses_a_block_that_was_freed) {
  using Memory = typename Space::memory_space;
  void* const data = block_of_4_5_6<Space>();
  Kokkos::kokkos_free<Memory>(data);
  EXPECT_ERROR(Kokkos::kokkos_free<Memory>(data), "kokkos_free.*has been freed");
}

TEST_ON_SPACES(kokkos_malloc_of_nothing_is_null) {
  using Memory = typename Space::memory_space;
  EXPECT_EQ(Kokkos::kokkos_malloc<Memory>(0), nullptr);
}

// Each item comes before its multiples; item 0 has an empty row, or one that names itself.
struct Multiples {
  int count;
  bool has_cycle;
  KOKKOS_FUNCTION int operator()(int row, int* fill) const {
    const int length = row == 0 ? int(has_cycle) : (count - 1) / row - 1;
    for (int k = 0; fill != nullptr && k < length; ++k) fill[k] = row * (k + 2);
    return length;
  }
};

// For each item, how many chains of multiples end there.
template <class Space>
std::vector<int> chains_by_work_graph(int n, bool has_cycle) {
  using Policy = Kokkos::WorkGraphPolicy<Space, int>;
  typename Policy::graph_type multiples, divisors;
  Kokkos::count_and_fill_crs(multiples, n, Multiples{n, false});
  Kokkos::transpose_crs(divisors, multiples);
  const Kokkos::View<int*, Space> chains("chains", n);
  const auto count_chains = KOKKOS_LAMBDA(int item) {
    for (int k = divisors.row_map(item); k < divisors.row_map(item + 1); ++k)
      chains(item) += chains(divisors.entries(k));
    ++chains(item);
  };
  if (has_cycle) Kokkos::count_and_fill_crs(multiples, n, Multiples{n, true});
  Kokkos::parallel_for("chains", Policy(multiples), count_chains);
  return to_vector(chains);
}

TEST_ON_SPACES(a_work_graph_runs_each_item_after_those_it_waits_for) {
  constexpr int n = 300;
  std::vector<int> expected(n, 1);
  for (int item = 1; item < n; ++item)
    for (int multiple = 2 * item; multiple < n; multiple += item) expected[multiple] += expected[item];
  EXPECT_EQ(chains_by_work_graph<Space>(n, false), expected);
}

TEST_ON_SPACES(a_work_graph_with_a_cycle_throws) {
  EXPECT_ERROR(chains_by_work_graph<Space>(300, true), "chains.*cycle, so 1 item");
}

TEST(memory_pool, refills_a_hole_before_it_ties_up_another_superblock) {
  const Kokkos::MemoryPool<Kokkos::DefaultHostExecutionSpace> pool(Kokkos::HostSpace(), 4 << 10, 64, 1024, 1024);
  std::vector<void*> blocks(3 * 1024 / 64);
  for (void*& block : blocks) block = pool.allocate(64);
  pool.deallocate(blocks[5], 64);
  EXPECT_EQ(pool.allocate(64), blocks[5]);
  EXPECT_NE(pool.allocate(1024), nullptr);
}

TEST_ON_SPACES(a_memory_pool_gives_out_all_its_blocks_once_and_takes_them_back) {
  const Kokkos::MemoryPool<Space> pool(typename Space::memory_space(), 1 << 16, 32, 512, 1 << 13);
  typename Kokkos::MemoryPool<Space>::usage_statistics usage{};
  for (const int size : {32, 512, 128}) {
    const int fitting = (1 << 16) / size;
    const Kokkos::View<std::uintptr_t*, Space> blocks("blocks", fitting + 50);
    const Kokkos::RangePolicy<Space> all(0, fitting + 50);
    Kokkos::parallel_for(
        all, KOKKOS_LAMBDA(int i) { blocks(i) = reinterpret_cast<std::uintptr_t>(pool.allocate(size - 3, 4)); });
    std::vector<std::uintptr_t> given = to_vector(blocks);
    EXPECT_EQ(std::erase(given, 0), 50U);
    std::sort(given.begin(), given.end());
    EXPECT_EQ(std::adjacent_find(given.begin(), given.end(), [&](auto a, auto b) { return a + size != b; }),
              given.end());
    pool.get_usage_statistics(usage);
    EXPECT_EQ(usage.consumed_bytes, 1U << 16);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a View's elements cannot be pointers
    const auto give_back = KOKKOS_LAMBDA(int i) { pool.deallocate(reinterpret_cast<void*>(blocks(i)), size); };
    Kokkos::parallel_for(all, give_back);
  }
  pool.get_usage_statistics(usage);
  EXPECT_EQ(usage.consumed_blocks, 0U);
}

TEST_ON_SPACES(a_memory_pool_under_contention_gives_a_block_to_one_thread_at_a_time) {
  const Kokkos::MemoryPool<Space> pool(typename Space::memory_space(), 1 << 16, 32, 512, 1 << 13);
  typename Kokkos::MemoryPool<Space>::usage_statistics usage{};
  int clobbered = -1;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 5000),
      KOKKOS_LAMBDA(int i, int& count) {
        const std::size_t bytes = 4 + test::scramble(i) % 500;
        int* const mine = static_cast<int*>(pool.allocate(bytes));
        if (mine == nullptr) return;
        Kokkos::atomic_store(mine, i);
        Kokkos::memory_fence();
        count += Kokkos::atomic_load(mine) != i;
        pool.deallocate(mine, bytes);
      },
      clobbered);
  EXPECT_EQ(clobbered, 0);
  pool.get_usage_statistics(usage);
  EXPECT_EQ(usage.consumed_blocks, 0U);
}

TEST_ON_SPACES(a_memory_pool_refuses_block_sizes_out_of_order) {
  EXPECT_ERROR(Kokkos::MemoryPool<Space>(typename Space::memory_space(), 4096, 128, 64), "min_block .128.");
}

TEST(utilities, a_timer_advances) {
  const Kokkos::Timer timer;
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  EXPECT_GE(timer.seconds(), 0.002);
}

TEST(utilities, clock_tic_advances) {
  const std::uint64_t before = Kokkos::Impl::clock_tic();
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  EXPECT_GT(Kokkos::Impl::clock_tic(), before);
}

}  // namespace
