// What a reproducible sum or deposit costs beside a plain one. Other libraries have only the latter.
#include <Kokkos_ScatterView.hpp>

#include "measure.hpp"

#if defined(GRANUM_VERSION)
#include <Granum_Reproducible.hpp>
#endif

namespace bench {

// The terms have both signs, and the argument is the number of binades that their sizes are spread over.
template <class Reducer>
void sum_of_2_to_27(State& state) {
  const Kokkos::View<double*> terms("terms", 1 << 27);
  const int binades = int(state.range(0));
  Kokkos::parallel_for(
      terms.size(), KOKKOS_LAMBDA(int i) {
        const int exponent = int(scramble(~i) % binades) - binades / 2;
        terms(i) = (scramble(i) / 0x1p31 - 1) * Kokkos::exp2(double(exponent));
      });
  const auto body = KOKKOS_LAMBDA(int i, typename Reducer::value_type& sum) { sum += terms(i); };
  double total = 0;
  measure(state, [&] { Kokkos::parallel_reduce(terms.size(), body, Reducer(total)); });
  report_result(state, total);
}
MEASURED(sum_of_2_to_27<Kokkos::Sum<double>>)->Arg(1);
#if defined(GRANUM_VERSION)
MEASURED(sum_of_2_to_27<granum::ReproducibleSum<double>>)->Arg(1)->Arg(30)->Arg(600);
#endif

using Grid = Kokkos::View<double***>;

// A step's cloud-in-cell deposit, with eight particles to a cell. They are in the grid's order, or else in none.
template <class Scatter>
void deposit_through(State& state, Grid density, Scatter scatter) {
  constexpr int per_cell = 8, fastest = std::is_same_v<Grid::array_layout, Kokkos::LayoutLeft> ? 0 : 2;
  const int n = density.extent_int(0) - 1, cells = n * n * n;
  const bool is_sorted = state.range(1) != 0;
  const Kokkos::View<double* [3]> positions("positions", cells * per_cell);
  Kokkos::parallel_for(
      positions.extent(0), KOKKOS_LAMBDA(int p) {
        const int cell = is_sorted ? p / per_cell : int(scramble(~p) % cells);
        positions(p, fastest) = cell % n;
        positions(p, 1) = cell / n % n;            // NOLINT(bugprone-integer-division)
        positions(p, 2 - fastest) = cell / n / n;  // NOLINT(bugprone-integer-division)
        for (int d = 0; d < 3; ++d) positions(p, d) += scramble(3 * p + d) / 0x1p32;
      });
  const auto body = KOKKOS_LAMBDA(int p) {
    const auto sum = scatter.access();
    const int i = int(positions(p, 0)), j = int(positions(p, 1)), k = int(positions(p, 2));
    const double x = positions(p, 0) - i, y = positions(p, 1) - j, z = positions(p, 2) - k;
    const double wx[] = {1 - x, x}, wy[] = {1 - y, y}, wz[] = {1 - z, z};
    for (int a = 0; a < 2; ++a)
      for (int b = 0; b < 2; ++b)
        for (int c = 0; c < 2; ++c) sum(i + a, j + b, k + c) += wx[a] * wy[b] * wz[c];
  };
  measure(state, [&] {
    Kokkos::deep_copy(Space(), density, 0);
    scatter.reset_except(density);
    Kokkos::parallel_for(positions.extent(0), body);
    Kokkos::Experimental::contribute(density, scatter);
  });
  report_result(state, checksum(density));
}

Grid deposit_grid(const State& state) {
  return Grid("density", state.range(0) + 1, state.range(0) + 1, state.range(0) + 1);
}

// The arguments are the cells along an edge, and whether the particles are sorted.
void deposit_sizes(Family* family) {
  family->ArgsProduct({{large(24, 64), large(96, 128)}, {1, 0}});
  if (on_gpu) family->ArgsProduct({{256}, {1, 0}});  // Far beyond its cache.
}

void deposit_plain(State& state) {
  const Grid density = deposit_grid(state);
  deposit_through(state, density, Kokkos::Experimental::create_scatter_view(density));
}
MEASURED(deposit_plain)->Apply(deposit_sizes);

#if defined(GRANUM_VERSION)
void deposit_reproducible(State& state) {
  const Grid density = deposit_grid(state);
  deposit_through(state, density, granum::create_reproducible_scatter_view(density, 1000));
}
MEASURED(deposit_reproducible)->Apply(deposit_sizes);
#endif

}  // namespace bench
