// Conjugate gradients for a screened Poisson equation on a cube, written against the Kokkos API alone.
// Usage: solver [POINTS_PER_EDGE]
#include <Kokkos_Core.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>

using Grid = Kokkos::View<double***>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;

KOKKOS_INLINE_FUNCTION double apply(const Grid& u, int i, int j, int k) {
  return 7 * u(i, j, k) - u(i - 1, j, k) - u(i + 1, j, k) - u(i, j - 1, k) - u(i, j + 1, k) - u(i, j, k - 1) -
         u(i, j, k + 1);
}

// Solves for x, given the right-hand side in r. Returns the number of iterations.
int solve(const Box& inside, const Grid& x, const Grid& r, const Grid& p, const Grid& q) {
  const auto start = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
    p(i, j, k) = r(i, j, k);
    sum += r(i, j, k) * r(i, j, k);
  };
  const auto multiply = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
    q(i, j, k) = apply(p, i, j, k);
    sum += p(i, j, k) * q(i, j, k);
  };
  double rr = 0;
  Kokkos::parallel_reduce("start", inside, start, rr);

  int iterations = 0;
  for (const double enough = 1e-24 * rr; rr > enough; ++iterations) {
    double pq = 0, next = 0;
    Kokkos::parallel_reduce("multiply", inside, multiply, pq);
    const double alpha = rr / pq;
    const auto step = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
      x(i, j, k) += alpha * p(i, j, k);
      r(i, j, k) -= alpha * q(i, j, k);
      sum += r(i, j, k) * r(i, j, k);
    };
    Kokkos::parallel_reduce("step", inside, step, next);
    const double beta = next / rr;
    Kokkos::parallel_for(
        "turn", inside, KOKKOS_LAMBDA(int i, int j, int k) { p(i, j, k) = r(i, j, k) + beta * p(i, j, k); });
    rr = next;
  }
  Kokkos::fence();
  return iterations;
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int n = argc > 1 ? std::atoi(argv[1]) : 16;
  if (n < 3) {
    std::fprintf(stderr, "solver: the number of points per edge must be at least 3, not '%s'\n", argv[1]);
    return 2;
  }

  // Make up a solution, and derive the right-hand side from it.
  const Box inside({1, 1, 1}, {n - 1, n - 1, n - 1});
  const Grid exact("exact", n, n, n), x("x", n, n, n), r("r", n, n, n), p("p", n, n, n), q("q", n, n, n);
  Kokkos::parallel_for(
      "make up", inside, KOKKOS_LAMBDA(int i, int j, int k) { exact(i, j, k) = 1 + (i + 2 * j + 3 * k) % 5; });
  Kokkos::parallel_for(
      "derive", inside, KOKKOS_LAMBDA(int i, int j, int k) { r(i, j, k) = apply(exact, i, j, k); });
  Kokkos::fence();

  const Kokkos::Timer timer;
  const int iterations = solve(inside, x, r, p, q);
  const double seconds = timer.seconds();

  const auto compare = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
    sum += (x(i, j, k) - exact(i, j, k)) * (x(i, j, k) - exact(i, j, k));
  };
  double squares = 0;
  Kokkos::parallel_reduce("compare", inside, compare, squares);
  const double points = std::pow(n - 2, 3), error = std::sqrt(squares / points);

  std::printf("Back end:  %s\n", Kokkos::DefaultExecutionSpace::name());
  std::printf("Answer:    %d^3 points solved in %d iterations, with an RMS error of %.1e\n", n, iterations, error);
  // An iteration reads or writes a grid 11 times.
  std::printf("Bandwidth: %.1f GB/s\n", 11 * sizeof(double) * points * iterations / seconds / 1e9);
  return error < 1e-8 ? 0 : 1;
}
