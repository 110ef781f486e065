// Finds pi as the integral of 4 / (1 + x^2) from 0 to 1, by the midpoint rule.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int strips = 100'000;
  const double width = 1.0 / strips;
  const auto add_strip = KOKKOS_LAMBDA(int i, double& sum) {
    const double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x) * width;
  };
  double pi = 0;
  Kokkos::parallel_reduce("integrate", strips, add_strip, pi);
  std::printf("pi is %.8f\n", pi);
}
