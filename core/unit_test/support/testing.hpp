// What every test file uses: a test that runs on each enabled space, and ways to move test data there and back.
#pragma once

#include <Kokkos_Core.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are not expressions
#define GRANUM_TEST_ON(suite, Space, name) \
  TEST(suite, name) { name<Space>(); }

#if defined(KOKKOS_ENABLE_SERIAL)
#define GRANUM_TEST_ON_SERIAL(name) GRANUM_TEST_ON(serial, Kokkos::Serial, name)
#else
#define GRANUM_TEST_ON_SERIAL(name)
#endif
#if defined(KOKKOS_ENABLE_OPENMP)
#define GRANUM_TEST_ON_OPENMP(name) GRANUM_TEST_ON(openmp, Kokkos::OpenMP, name)
#else
#define GRANUM_TEST_ON_OPENMP(name)
#endif
#if defined(KOKKOS_ENABLE_CUDA)
#define GRANUM_TEST_ON_DEVICE(name) GRANUM_TEST_ON(cuda, Kokkos::Cuda, name)
#elif defined(KOKKOS_ENABLE_HIP)
#define GRANUM_TEST_ON_DEVICE(name) GRANUM_TEST_ON(hip, Kokkos::HIP, name)
#elif defined(GRANUM_ENABLE_SIMULATED_GPU)
#define GRANUM_TEST_ON_DEVICE(name) GRANUM_TEST_ON(simulated, granum::SimulatedGpu, name)
#elif defined(GRANUM_ENABLE_EMULATOR)
#define GRANUM_TEST_ON_DEVICE(name) GRANUM_TEST_ON(emulator, granum::Emulator, name)
#else
#define GRANUM_TEST_ON_DEVICE(name)
#endif

// The body is a free function template of `Space`, because nvcc refuses its lambdas in a test's private method.
#define GRANUM_TEST_WITH(name, registrations) \
  template <class Space>                      \
  void name();                                \
  registrations template <class Space>        \
  void name()
// NOLINTEND(bugprone-macro-parentheses)

// Tests named `serial.name`, `openmp.name`, and `cuda.name`, `hip.name`, `simulated.name` or `emulator.name`.
#define TEST_ON_SPACES(name) \
  GRANUM_TEST_WITH(name, GRANUM_TEST_ON_SERIAL(name) GRANUM_TEST_ON_OPENMP(name) GRANUM_TEST_ON_DEVICE(name))
#define TEST_ON_HOSTS(name) GRANUM_TEST_WITH(name, GRANUM_TEST_ON_SERIAL(name) GRANUM_TEST_ON_OPENMP(name))
// For what only a space with memory of its own can show.
#define TEST_ON_DEVICES(name) GRANUM_TEST_WITH(name, GRANUM_TEST_ON_DEVICE(name))

namespace test {

template <class Space>
inline constexpr bool is_device = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

// So few tokens or random states that threads compete for them. A warp in lock step needs one for each of its lanes.
template <class Space>
int scarce(int count) {
#if defined(KOKKOS_ARCH_AMD_GPU)
  constexpr bool is_in_lock_step = true;
#elif defined(GRANUM_ENABLE_SIMULATED_GPU)
  const bool is_in_lock_step = granum::detail::gpu::runs_in_lock_step();
#else
  constexpr bool is_in_lock_step = false;
#endif
  return is_device<Space> && is_in_lock_step ? std::max(count, Kokkos::TeamPolicy<Space>::vector_length_max()) : count;
}

// Around the edges of a warp, a block and a scan's batch, and then large enough for many blocks.
inline constexpr int edge_sizes[] = {0, 1, 2, 31, 32, 33, 255, 256, 257, 1023, 1025, 2049, 70001};

// Seeded, and the same on the host and in kernels.
KOKKOS_INLINE_FUNCTION std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

template <class View>
auto on_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
}

template <class View>
std::vector<typename View::non_const_value_type> to_vector(const View& view) {
  std::vector<typename View::non_const_value_type> values(view.extent(0));
  Kokkos::deep_copy(Kokkos::View<typename View::non_const_value_type*, Kokkos::HostSpace>(values.data(), values.size()),
                    view);
  return values;
}

template <class Space, class T>
Kokkos::View<T*, Space> to_view(const std::vector<T>& values) {
  Kokkos::View<T*, Space> view("values", values.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

template <class View>
typename View::non_const_value_type value_of(const View& view) {
  typename View::non_const_value_type value{};
  Kokkos::deep_copy(value, view);
  return value;
}

// What `action` throws as a std::runtime_error, or nothing.
template <class Action>
std::string error_from(const Action& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace test

#define EXPECT_ERROR(statement, pattern)                                     \
  do {                                                                       \
    const std::string what = test::error_from([&] { statement; });           \
    EXPECT_TRUE(testing::internal::RE::PartialMatch(what, pattern)) << what; \
  } while (false)
