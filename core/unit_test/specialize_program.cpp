// Specialised kernels on a GPU. The suite `forced` runs with --granum-specialize=always, and `tuned` with =on.
#include "testing.hpp"

#if defined(KOKKOS_ENABLE_CUDA)
#include <thread>

#include "../../src/gpu/specializer.hpp"

namespace specialize_tests {

using granum::detail::specialize::Summary;

Summary summary_of(const std::string& label) {
  for (const Summary& kernel : granum::detail::specialized_kernels())
    if (kernel.label == label) return kernel;
  return {.label = label, .obstacle = "it is not hot"};
}

testing::AssertionResult was_specialized(const std::string& label) {
  const Summary kernel = summary_of(label);
  if (kernel.obstacle.empty() && kernel.specialized_launches > 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << label << ": " << kernel.obstacle;
}

// A captured launch always takes the general kernel.
template <class Work>
void run_captured(const Work& work, cudaStream_t stream = Kokkos::Cuda().cuda_stream()) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
  work();
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&executable, graph, 0), cudaSuccess);
  ASSERT_EQ(cudaGraphLaunch(executable, stream), cudaSuccess);
  ASSERT_EQ(cudaStreamSynchronize(stream), cudaSuccess);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
}

template <class View>
auto bits_of(const View& view) {
  const auto mirror = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(mirror.data());
  return std::vector<unsigned char>(bytes, bytes + mirror.size() * sizeof(*mirror.data()));
}

// Products that the assembler may fuse in one way or another, between flags and loops that constants remove.
template <class Real, int tag = 0>
struct Tangle {
  Kokkos::View<Real*> out{"out", 1 << 20};
  int row = 37, rounds = 3;
  bool takes_product = true;

  KOKKOS_FUNCTION void operator()(int i) const {
    Real x[6];
    for (int k = 0; k < 6; ++k) x[k] = Real(test::scramble(6 * i + k)) / Real(3e9) + Real(i / row % 3);
    for (int round = 0; round < rounds; ++round) {
      const Real product = x[0] * x[1], chosen = takes_product ? product : x[2];
      x[0] = Kokkos::sin(chosen - x[3]);
      x[1] = x[2] * x[3] - x[4] * x[5];
      x[2] = x[1] * x[0] - x[4] / (x[3] * x[3] + Real(row));
      x[3] = Kokkos::sqrt(Kokkos::fabs(x[5] - x[2] * x[1]));
    }
    out(i) = x[0] + x[1] + x[2] + x[3];
  }

  void run(const std::string& label) const { Kokkos::parallel_for(label, out.size(), *this); }
};

template <class Real>
void expect_the_general_bits(const std::string& label) {
  const Tangle<Real> general, special;
  run_captured([&] { general.run(label); });
  ASSERT_EQ(summary_of(label).launches, 0U);
  special.run(label);
  EXPECT_TRUE(was_specialized(label));
  EXPECT_TRUE(bits_of(special.out) == bits_of(general.out));
}

TEST(forced, doubles_keep_their_bits) { expect_the_general_bits<double>("doubles"); }
TEST(forced, floats_keep_their_bits) { expect_the_general_bits<float>("floats"); }

TEST(forced, a_kernel_without_a_label_is_listed_under_its_functors_name) {
  Tangle<float, 77>().run("");
  const auto is_ours = [](const Summary& kernel) { return kernel.label.ends_with("Tangle<float, 77>"); };
  EXPECT_EQ(std::ranges::count_if(granum::detail::specialized_kernels(), is_ours), 1);
}

struct Integers {
  signed char tiny;
  short small;
  int divisor;
  long long large;

  KOKKOS_FUNCTION void operator()(int i, long long& sum) const { sum += (i * tiny + small) / divisor + large; }
};

TEST(forced, every_launch_sees_its_own_integers) {
  Integers functor{-3, -300, -7, -5};
  for (const int size : test::edge_sizes) {
    long long expected = 0, sum = 0;
    for (int i = 0; i < size + 100; ++i) functor(i, expected);
    Kokkos::parallel_reduce("integers", size + 100, functor, sum);
    EXPECT_EQ(sum, expected);
    if (size == 2) functor.tiny = 5;
    if (size == 33) functor.divisor = 11;
    if (size == 257) functor.large = 1LL << 40;
  }
  EXPECT_TRUE(was_specialized("integers"));
}

struct Multiples {
  int factor;
  KOKKOS_FUNCTION void operator()(int i, long long& partial, bool /*is_final*/) const { partial += i * factor; }
};

TEST(forced, scans_are_right) {
  long long total = 0;
  Kokkos::parallel_scan("scan", 70'000, Multiples{3}, total);
  EXPECT_EQ(total, 3LL * 70'000 * 69'999 / 2);
  EXPECT_TRUE(was_specialized("scan"));
}

struct Reversal {
  using Line = Kokkos::View<int*, Kokkos::Cuda::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  int length;

  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& team, int& right) const {
    const Line line(team.team_scratch(0), length);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, length), [&](int i) { line(length - 1 - i) = i; });
    team.team_barrier();
    int count = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamVectorRange(team, length), [&](int i, int& part) { part += line(i) == length - 1 - i; }, count);
    Kokkos::single(Kokkos::PerTeam(team), [&] { right += count; });
  }
};

TEST(forced, teams_may_have_more_scratch_than_the_default_limit) {
  constexpr int length = 12'400;
  for (const int lanes : {8, 1}) {
    int right = 0;
    Kokkos::parallel_reduce(
        "teams",
        Kokkos::TeamPolicy<>(5, 32, lanes).set_scratch_size(0, Kokkos::PerTeam(Reversal::Line::shmem_size(length))),
        Reversal{length}, right);
    EXPECT_EQ(right, 5 * length);
  }
  EXPECT_TRUE(was_specialized("teams"));
}

__device__ int device_counter;

struct Counting {
  __device__ void operator()(int /*i*/) const { atomicAdd(&device_counter, 1); }
};

TEST(forced, a_kernel_that_uses_a_device_variable_stays_general) {
  Kokkos::parallel_for("counting", 1000, Counting{});
  int count = 0;
  ASSERT_EQ(cudaMemcpyFromSymbol(&count, device_counter, sizeof(count)), cudaSuccess);
  EXPECT_EQ(count, 1000);
  EXPECT_TRUE(summary_of("counting").obstacle.starts_with("it uses the variable"));
}

struct Printing {
  int number;
  KOKKOS_FUNCTION void operator()(int i) const {
    if (i > number) Kokkos::abort("out of range");
    Kokkos::printf("kernel says %d\n", number);
  }
};

TEST(forced, a_kernel_may_print) {
  testing::internal::CaptureStdout();
  Kokkos::parallel_for("printing", 1, Printing{42});
  Kokkos::fence();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "kernel says 42\n");
  EXPECT_TRUE(was_specialized("printing"));
}

// Repeats `step` until the kernel's trial is over.
template <class Step>
void until_tuned(const std::string& label, const Step& step) {
  for (const Kokkos::Timer timer; summary_of(label).seconds == 0;) {
    ASSERT_LT(timer.seconds(), 120) << summary_of(label).obstacle;
    step();
  }
}

TEST(tuned, results_are_the_same_before_during_and_after_the_trial) {
  const Tangle<double, 1> functor;
  functor.run("switching");
  const auto first = bits_of(functor.out);
  until_tuned("switching", [&] {
    Kokkos::deep_copy(functor.out, 0);
    functor.run("switching");
    EXPECT_TRUE(bits_of(functor.out) == first);
  });
  EXPECT_GT(summary_of("switching").specialized_launches, 0U);
}

TEST(tuned, no_error_is_left_for_the_program_to_find) {
  const Tangle<double, 2> functor;
  until_tuned("unfenced", [&] {
    for (int step = 0; step < 100; ++step) functor.run("unfenced");
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  });
}

TEST(tuned, a_capture_of_another_stream_survives) {
  const Tangle<double, 3> functor;
  functor.run("beside");
  cudaStream_t stream = nullptr;
  ASSERT_EQ(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), cudaSuccess);
  run_captured([&] { until_tuned("beside", [&] { functor.run("beside"); }); }, stream);
  cudaStreamDestroy(stream);
}

TEST(tuned, threads_may_share_a_kernel) {
  const Tangle<double, 4> functors[2];
  const auto instances = Kokkos::Experimental::partition_space(Kokkos::Cuda(), 1, 1);
  const auto work = [&](int n) {
    for (int step = 0; step < 20; ++step)
      Kokkos::parallel_for("shared", Kokkos::RangePolicy(instances[n], 0, 1 << 20), functors[n]);
  };
  until_tuned("shared", [&] {
    std::thread other(work, 1);
    work(0);
    other.join();
    Kokkos::fence();
  });
  EXPECT_TRUE(bits_of(functors[0].out) == bits_of(functors[1].out));
}

TEST(tuned, a_kernel_that_always_follows_another_instances_is_tuned_too) {
  const Tangle<double, 5> leader;
  const Tangle<double, 6> follower;
  const Kokkos::Cuda other = Kokkos::Experimental::partition_space(Kokkos::Cuda(), 1)[0];
  until_tuned("follower", [&] {
    Kokkos::parallel_for("leader", Kokkos::RangePolicy(other, 0, 1), leader);
    follower.run("follower");
    Kokkos::fence();
  });
  EXPECT_GT(summary_of("follower").specialized_launches, 0U);
}

}  // namespace specialize_tests
#endif
