// A Monte Carlo integral whose result has the same bits on every back end, with any number of threads.
#include <Granum_Reproducible.hpp>

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  constexpr int samples = 1 << 16;
  using Sum = granum::ReproducibleSum<double>;

  const auto sample = KOKKOS_LAMBDA(int i, Sum::value_type& sum) {
    granum::CounterRandom random(2026, i);
    const double x = random.drand();
    sum += 4 / Kokkos::fma(x, x, 1.0);  // Left to themselves, only some compilers would fuse x * x + 1.
  };
  double total = 0;
  Kokkos::parallel_reduce("integrate", samples, sample, Sum(total));

  const double pi = total / samples;
  std::printf("%s: pi is about %.17g, or %a\n", Kokkos::DefaultExecutionSpace::name(), pi, pi);
  return pi == 0x1.923038041e9b6p+1 ? 0 : 1;
}
