// One small use of each package, as the manual quotes it.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_SIMD.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <cstdint>
#include <cstdio>

namespace KE = Kokkos::Experimental;
using Space = Kokkos::DefaultExecutionSpace;

bool map_grows_until_it_fits() {
  constexpr int particles = 3000, guess = 100;
  Kokkos::UnorderedMap<std::uint64_t, int> cells(guess);
  while (true) {
    const auto claim_cell = KOKKOS_LAMBDA(int i) { cells.insert(i / 3, i); };
    Kokkos::parallel_for(particles, claim_cell);
    if (!cells.failed_insert()) break;
    cells.rehash(2 * cells.capacity());
  }
  return cells.size() == particles / 3;
}

struct IsPositive {
  KOKKOS_FUNCTION bool operator()(double x) const { return x > 0; }
};

bool algorithms_run_on_spaces_and_teams() {
  const Space space;
  const Kokkos::View<double*> in("in", 9), out("out", 9);
  const Kokkos::View<double, Kokkos::SharedSpace> total("total");
  const auto centre = KOKKOS_LAMBDA(int i) { in(i) = i - 4; };
  Kokkos::parallel_for(9, centre);

  const auto end = KE::copy_if("keep", space, in, out, IsPositive());
  const auto add_up = KOKKOS_LAMBDA(const Kokkos::TeamPolicy<>::member_type& team) {
    const double sum = KE::reduce(team, KE::begin(out), end);
    Kokkos::single(Kokkos::PerTeam(team), [&] { total() = sum; });
  };
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(1, Kokkos::AUTO), add_up);
  space.fence();
  return total() == 1 + 2 + 3 + 4;
}

bool simd_masks_the_tail() {
  constexpr int n = 3;
  const double x[n] = {0, 0.75, 1.875};
  double r[n] = {};
  using Simd = Kokkos::Experimental::simd<double>;
  for (int i = 0; i < n; i += Simd::size()) {
    const Simd::mask_type inside([=](std::size_t lane) { return i + int(lane) < n; });
    const Simd a = simd_partial_load(x + i, inside);
    simd_partial_store(Kokkos::sqrt(a * a + 1), r + i, inside);
  }
  return r[0] == 1 && r[1] == 1.25 && r[2] == 2.125;
}

bool graph_repeats_its_steps() {
  constexpr int n = 100, steps = 3;
  const Space space;
  const Kokkos::View<double*> x("x", n), y("y", n);
  const Kokkos::View<double, Kokkos::SharedHostPinnedSpace> norm("norm");
  const auto advance = KOKKOS_LAMBDA(int i) { x(i) += 1; };
  const auto save = KOKKOS_LAMBDA(int i) { y(i) = x(i); };
  const auto add_squares = KOKKOS_LAMBDA(int i, double& sum) { sum += x(i) * x(i); };
  const auto report = [=] { std::printf("The squares add up to %g\n", norm()); };

  const Kokkos::Experimental::Graph graph(space);
  const auto advanced = graph.root_node().then_parallel_for("advance", n, advance);
  const auto saved = advanced.then_parallel_for("save", n, save);
  const auto measured = advanced.then_parallel_reduce("norm", n, add_squares, norm);
  Kokkos::Experimental::when_all(saved, measured).then_host("report", report);
  for (int step = 0; step < steps; ++step) graph.submit(space);
  space.fence();
  return norm() == n * steps * steps;
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const bool is_right = map_grows_until_it_fits() && algorithms_run_on_spaces_and_teams() && simd_masks_the_tail() &&
                        graph_repeats_its_steps();
  return is_right ? 0 : 1;
}
