#include <atomic>
#include <thread>

#include "testing.hpp"

namespace {

using Kokkos::View;
using Kokkos::Experimental::partition_space;
using test::to_vector;

struct AddIndex {
  KOKKOS_FUNCTION void operator()(int i, long& sum) const { sum += i; }
};

template <class Space>
long sum_below(const Space& space, int count) {
  long sum = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(space, 0, count), AddIndex{}, sum);
  return sum;
}

TEST_ON_SPACES(an_instance_equals_only_its_copies) {
  const auto parts = partition_space(Space(), std::vector{1, 2});
  EXPECT_TRUE(parts[0] != parts[1] && parts[0] != Space() && parts[1] == Space(parts[1]) && Space() == Space());
}

TEST_ON_SPACES(instances_have_different_ids) {
  const auto parts = partition_space(Space(), std::vector{1, 2});
  EXPECT_NE(parts[0].impl_instance_id(), parts[1].impl_instance_id());
}

TEST_ON_SPACES(instances_take_work_from_many_threads) {
  const auto parts = partition_space(Space(), std::vector{1, 2});
  std::atomic<int> wrong{0};
  std::vector<std::thread> threads;
  for (const Space& space : {Space(), Space(), parts[0], parts[1], parts[1]})
    threads.emplace_back([&wrong, space] {
      for (int k = 0; k < 30; ++k) {
        const View<int*, Space> temporary(Kokkos::view_alloc(space, "temporary"), 100);
        wrong += sum_below(space, 3000 + k) != long(3000 + k) * (2999 + k) / 2;
      }
    });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(wrong, 0);
}

#if defined(KOKKOS_ENABLE_OPENMP)
TEST(openmp, instances_divide_the_threads_by_weight) {
  const auto [small, large, none] = partition_space(Kokkos::OpenMP(8), 1, 3, 0);
  EXPECT_EQ(std::tuple(small.concurrency(), large.concurrency(), none.concurrency()), std::tuple(2, 5, 1));
}

TEST(openmp, an_instance_numbers_its_threads_from_zero) {
  const Kokkos::OpenMP large = partition_space(Kokkos::OpenMP(8), 1, 3, 0)[1];
  std::vector<int> ranks(5, -1);
  Kokkos::parallel_for(Kokkos::RangePolicy(large, 0, 5),
                       [&](int i) { ranks[i] = Kokkos::OpenMP::impl_hardware_thread_id(); });
  EXPECT_EQ(ranks, (std::vector{0, 1, 2, 3, 4}));
}
#endif

// Each side raises its own flag and then watches for the other's, which only works if both run at once.
template <class Flags>
struct Handshake {
  Flags flags;
  int side;
  KOKKOS_FUNCTION void operator()(int) const {
    Kokkos::atomic_add(&flags(side), 1);
    for (int tries = 0; tries < 200000000 && Kokkos::atomic_fetch_add(&flags(1 - side), 0) == 0;) ++tries;
    flags(2 + side) = Kokkos::atomic_fetch_add(&flags(1 - side), 0);
  }
};

TEST_ON_HOSTS(instances_run_at_once_from_two_threads) {
  const auto parts = partition_space(Space(), 1, 1);
  const View<int*, Space> flags("flags", 4);
  const auto run = [&](int side) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(parts[side], 0, 1), Handshake<View<int*, Space>>{flags, side});
  };
  std::thread other(run, 1);
  run(0);
  other.join();
  EXPECT_EQ(to_vector(flags), (std::vector{1, 1, 1, 1}));
}

#if defined(KOKKOS_ENABLE_CUDA)
// While one instance is held up, the other allocates, fills, copies, reduces and is fenced; only then does it answer.
TEST(cuda, two_instances_make_progress_at_once) {
  using Kokkos::Cuda;
  using Flags = View<int*, Cuda>;
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  {
    const Cuda own(stream), held = partition_space(Cuda(), 1)[0];
    EXPECT_EQ(std::pair(own.cuda_stream(), own.cuda_device()), std::pair(stream, Kokkos::device_id()));
    const Flags flags("flags", 4);
    std::vector<Flags> kept;  // Destroying one would wait for the device.
    const auto other_work = [&] {
      const Flags work = kept.emplace_back(Kokkos::view_alloc(own, "work"), 100);
      Kokkos::deep_copy(own, work, 3);
      int value = 0;
      Kokkos::deep_copy(own, value, Kokkos::subview(work, 99));
      own.fence();
      EXPECT_EQ(value + sum_below(own, 100), 4953);
    };
    other_work();  // CUDA waits for the device when it first loads a kernel.
    Kokkos::parallel_for(Kokkos::RangePolicy<Cuda>(held, 0, 1), Handshake<Flags>{flags, 0});
    other_work();
    Kokkos::parallel_for(Kokkos::RangePolicy<Cuda>(own, 0, 1), Handshake<Flags>{flags, 1});
    EXPECT_EQ(to_vector(flags), (std::vector{1, 1, 1, 1}));
  }
  EXPECT_EQ(cudaStreamDestroy(stream), cudaSuccess);
}

struct Fail {
  KOKKOS_FUNCTION void operator()(int, int&) const { Kokkos::abort("cell 7 is inverted"); }
};

TEST(cuda, a_failed_kernel_is_noticed_by_whoever_waits_for_its_result) {
  int sum = 0;
  EXPECT_DEATH(Kokkos::parallel_reduce("doomed", 1, Fail{}, sum), "cell 7 is inverted.*doomed");
}

TEST(cuda, a_failed_safe_call_throws_with_the_call_and_its_error) {
  EXPECT_ERROR(KOKKOS_IMPL_CUDA_SAFE_CALL(cudaSetDevice(9999)),
               "cudaSetDevice.9999. failed with cudaErrorInvalidDevice");
}
#endif

template <class Space>
struct SlowWrite {
  View<int*, Space> target;
  KOKKOS_FUNCTION void operator()(int) const {
    for (int k = 0; k < 200000; ++k) Kokkos::atomic_add(&target(0), 1);
  }
};

TEST_ON_DEVICES(a_block_is_not_reused_while_another_instance_works_on_it) {
  const auto [busy, other] = partition_space(Space(), 1, 1);
  const int size = 12345;
  for (const bool with_instance : {false, true}) {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(busy, 0, 1), SlowWrite<Space>{View<int*, Space>("gone", size)});
    const auto next =
        with_instance ? View<int*, Space>(Kokkos::view_alloc(other, "next"), size) : View<int*, Space>("next", size);
    EXPECT_EQ(to_vector(next)[0], 0);
  }
}

TEST_ON_HOSTS(a_kernel_may_allocate_and_dispatch_on_another_instance) {
  const Space inner = partition_space(Space(), 1)[0];
  long total = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 6),
      [&](int i, long& sum) {
        const View<int*, Space> temporary("temporary", 100000);
        sum += sum_below(inner, 10 + temporary(i));
      },
      total);
  EXPECT_EQ(total, 6 * 45);
}

TEST_ON_HOSTS(a_kernel_that_dispatches_on_its_own_instance_aborts) {
  const Kokkos::RangePolicy<Space> range(0, 16);
  EXPECT_DEATH(Kokkos::parallel_for("outer", range, [&](int) { Kokkos::parallel_for("inner", range, [](int) {}); }),
               std::string("Kokkos::") + Space::name() + ": Nested parallelism.*inner.*outer");
}

TEST_ON_HOSTS(a_kernel_that_fences_its_own_instance_aborts) {
  const Kokkos::RangePolicy<Space> range(0, 16);
  EXPECT_DEATH(Kokkos::parallel_for("fencer", range, [](int) { Kokkos::fence(); }), "Kokkos::fence.*inside.*fencer");
  EXPECT_DEATH(Kokkos::parallel_for("fencer", range, [](int) { Space().fence(); }), "Kokkos::fence.*inside.*fencer");
}

TEST_ON_HOSTS(what_a_kernel_throws_is_never_lost) {
  const auto run = [] {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 100), [](int i) {
      if (i == 77) throw std::runtime_error("cell 77 is inverted");
    });
  };
  if (Space().concurrency() > 1) {
    EXPECT_DEATH(run(), "cell 77 is inverted");
    return;
  }
  EXPECT_ERROR(run(), "cell 77 is inverted");
  const View<int*, Space> view("after", 1), copy = view;
  EXPECT_EQ(std::pair(sum_below(Space(), 10), copy.use_count()), std::pair(45L, 2));
}

}  // namespace
