// Lets a hot spot spread over a square plate whose edges stay cold.
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <utility>

using Plate = Kokkos::View<double**>;

// Each inner point takes the mean of itself and its four neighbours.
void diffuse(const Plate& now, const Plate& next) {
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> inner({1, 1}, {now.extent_int(0) - 1, now.extent_int(1) - 1});
  const auto average = KOKKOS_LAMBDA(int i, int j) {
    next(i, j) = (now(i, j) + now(i - 1, j) + now(i + 1, j) + now(i, j - 1) + now(i, j + 1)) / 5;
  };
  Kokkos::parallel_for("diffuse", inner, average);
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int points = 101, centre = points / 2, steps = 50;
  Plate now("plate A", points, points), next("plate B", points, points);

  const auto on_host = Kokkos::create_mirror_view(now);
  on_host(centre, centre) = 1000;
  Kokkos::deep_copy(now, on_host);

  for (int step = 0; step < steps; ++step) {
    const Kokkos::Profiling::ScopedRegion region("time step");
    diffuse(now, next);
    std::swap(now, next);
  }

  Kokkos::deep_copy(on_host, now);
  std::printf("after %d steps the centre is at %.4f\n", steps, on_host(centre, centre));
}
