// A program in the style of Kokkos 2.0, which starts and stops each space itself.
#include <Kokkos_DualView.hpp>
#include <impl/Kokkos_Timer.hpp>

#include "support.hpp"

namespace {

using Host = Kokkos::HostSpace::execution_space;
using Device = Kokkos::DefaultExecutionSpace;

struct CountTeams {
  using value_type = int;
  KOKKOS_FUNCTION void operator()(const Kokkos::TeamPolicy<>::member_type& team, int& count) const {
    count += team.team_rank() == 0 ? 1 : 0;
  }
  KOKKOS_FUNCTION void init(int& count) const { count = 0; }
  KOKKOS_FUNCTION void join(volatile int& count, const volatile int& other) const { count = count + other; }
};

template <class Space>
void start_device() {
  if constexpr (test::is_device<Space>) Space::initialize(typename Space::SelectDevice(0));
}

void use_the_old_forms() {
  const Kokkos::DualView<int**> dual("dual", 3, 4);
  EXPECT_EQ(dual.dimension_0(), 3U);
  EXPECT_EQ(dual.d_view.dimension(1), 4U);
  EXPECT_EQ(dual.d_view.dimension_7(), 1U);
  EXPECT_EQ(dual.h_view.ptr_on_device(), dual.h_view.data());

  const Kokkos::Impl::Timer timer;
  int teams = 0;
  Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(5, Kokkos::TeamPolicy<>::team_size_max(CountTeams())), CountTeams(),
                          teams);
  Device::fence();
  EXPECT_EQ(teams, 5);
  EXPECT_GT(timer.seconds(), 0);
}

TEST(legacy_v2, spaces_start_and_stop_one_by_one) {
  if (test::is_device<Device>) {
    EXPECT_ERROR(start_device<Device>(), "initialize ERROR: HostSpace::execution_space is not initialized");
  }
  EXPECT_FALSE(Host::is_initialized());
  Host::initialize(2);
  EXPECT_TRUE(Host::is_initialized());
  EXPECT_EQ(Device::is_initialized(), !test::is_device<Device>);
  start_device<Device>();
  EXPECT_TRUE(Device::is_initialized());

  use_the_old_forms();

  if (test::is_device<Device>) Device::finalize();
  EXPECT_TRUE(Kokkos::is_initialized());
  Host::finalize();
  EXPECT_TRUE(Kokkos::is_finalized());
}

#if defined(KOKKOS_ENABLE_CUDA) != defined(KOKKOS_HAVE_CUDA) || \
    defined(KOKKOS_ENABLE_SERIAL) != defined(KOKKOS_HAVE_SERIAL)
#error "KOKKOS_HAVE_* must follow KOKKOS_ENABLE_*"
#endif

}  // namespace

int main(int argc, char* argv[]) {
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
