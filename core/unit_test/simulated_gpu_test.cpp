// What the simulated GPU itself must do, for the other tests to mean something there.
#include "testing.hpp"

#if defined(GRANUM_ENABLE_SIMULATED_GPU)
#include <Kokkos_Random.hpp>

namespace simulated_gpu_tests {

namespace gpu = granum::detail::gpu;
using Policy = Kokkos::TeamPolicy<granum::SimulatedGpu>;
using Team = Policy::member_type;

TEST(simulated, the_warp_has_the_width_that_the_environment_asks_for) {
  const char* const wanted = std::getenv("GRANUM_SIMULATED_WARP_SIZE");
  EXPECT_EQ(Policy::vector_length_max(), wanted != nullptr ? std::stoi(wanted) : 32);
}

TEST(simulated, every_vector_lane_runs_the_body) {
  const Kokkos::View<int> runs("runs");
  const int lanes = Policy::vector_length_max();
  Kokkos::parallel_for(Policy(3, 2, lanes), [=](const Team&) { Kokkos::atomic_inc(&runs()); });
  EXPECT_EQ(test::value_of(runs), 3 * 2 * lanes);
}

TEST(simulated, threads_interleave_between_atomic_operations) {
  const Kokkos::View<int> count("count");
  Kokkos::parallel_for(1000, [=](int) { Kokkos::atomic_store(&count(), Kokkos::atomic_load(&count()) + 1); });
  EXPECT_LT(test::value_of(count), 1000);
}

TEST(simulated, threads_that_wait_for_each_other_for_ever_are_reported) {
  const auto wait_apart = [](const Team& team) {
    if (team.team_rank() == 0) team.team_barrier();
    else gpu::sync_lanes(0b11);
  };
  EXPECT_DEATH(Kokkos::parallel_for(Policy(1, 2), wait_apart), "wait for each other");
}

// Only a warp in lock step refuses, so the narrow device must serve the same kernel.
template <class Kernel>
void expect_refused_in_lock_step(const Kernel& kernel, const char* message) {
  const auto launch = [&] { Kokkos::parallel_for(Policy(1, 64), kernel); };
  if (gpu::runs_in_lock_step()) EXPECT_DEATH(launch(), message);
  else EXPECT_NO_THROW(launch());
}

TEST(simulated, a_warp_in_lock_step_needs_a_token_for_each_lane) {
  const Kokkos::Experimental::UniqueToken<> tokens(3);
  expect_refused_in_lock_step([=](const Team&) { tokens.release(tokens.acquire()); }, "a token for each lane");
}

TEST(simulated, a_warp_in_lock_step_needs_a_random_state_for_each_lane) {
  const Kokkos::Random_XorShift64_Pool<> pool(1, 3);
  expect_refused_in_lock_step([=](const Team&) { pool.free_state(pool.get_state()); }, "a state for each lane");
}

}  // namespace simulated_gpu_tests
#endif
