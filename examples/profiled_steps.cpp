// A time loop with two common mistakes, which the built-in profiler points out at the end.
#include <Kokkos_Core.hpp>

int main() {
  // The same as running any program with --granum-profile.
  const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_profile("on"));
  constexpr int points = 1 << 16, steps = 50;
  const Kokkos::View<double*> heat("heat", points);
  const auto output = Kokkos::create_mirror(heat);

  for (int step = 0; step < steps; ++step) {
    const Kokkos::Profiling::ScopedRegion region("step");
    const Kokkos::View<double*> source("source", points);  // Allocated in every step.
    Kokkos::parallel_for(
        "ignite", points, KOKKOS_LAMBDA(int i) { source(i) = i % 2; });
    Kokkos::parallel_for(
        "warm", points, KOKKOS_LAMBDA(int i) { heat(i) += source(i); });
    Kokkos::deep_copy(output, heat);  // Copied in every step, and read only after the last.
  }
  return output(1) == steps ? 0 : 1;
}
