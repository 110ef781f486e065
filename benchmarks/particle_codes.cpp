// The idioms of molecular dynamics and particle-in-cell codes: gathers through lists, and scatters with atomics.
#include "measure.hpp"

namespace bench {

using Vectors = Kokkos::View<double* [3], Kokkos::LayoutRight>;

// In [0, 1).
KOKKOS_INLINE_FUNCTION double fraction(std::uint32_t key) { return scramble(key) / 4294967296.0; }

// Lennard-Jones forces from full lists. The arguments are the atoms along the side of a shaken cubic lattice, and the
// number of their types.
void neighbour_forces(State& state) {
  constexpr int reach = 2, most_neighbours = 80;
  const int side = int(state.range(0)), atoms = side * side * side, types = int(state.range(1));
  const Vectors x("positions", atoms), force("forces", atoms);
  const Kokkos::View<int*> type("types", atoms), count("neighbour counts", atoms);
  const Kokkos::View<int**> neighbours("neighbours", atoms, most_neighbours);
  const Kokkos::View<double*> strength = filled(Kokkos::View<double*>("strengths", types * types));
  Kokkos::parallel_for(
      atoms, KOKKOS_LAMBDA(int i) {
        const int site[] = {i % side, i / side % side, i / side / side};
        for (int d = 0; d < 3; ++d) x(i, d) = site[d] + 0.2 * fraction(3 * i + d);
        type(i) = int(scramble(i) % types);
        for (int c = Kokkos::max(site[2] - reach, 0); c <= Kokkos::min(site[2] + reach, side - 1); ++c)
          for (int b = Kokkos::max(site[1] - reach, 0); b <= Kokkos::min(site[1] + reach, side - 1); ++b)
            for (int a = Kokkos::max(site[0] - reach, 0); a <= Kokkos::min(site[0] + reach, side - 1); ++a) {
              const int da = a - site[0], db = b - site[1], dc = c - site[2], squared = da * da + db * db + dc * dc;
              if (squared > 0 && squared <= 6) neighbours(i, count(i)++) = a + side * (b + side * c);
            }
      });

  const Kokkos::View<const double* [3], Kokkos::LayoutRight, Kokkos::MemoryTraits<Kokkos::RandomAccess>> at = x;
  const double cutoff_squared = 5.5;
  const auto body = KOKKOS_LAMBDA(int i) {
    const double xi = at(i, 0), yi = at(i, 1), zi = at(i, 2);
    const int row = type(i) * types, listed = count(i);
    double fx = 0, fy = 0, fz = 0;
    for (int k = 0; k < listed; ++k) {
      const int j = neighbours(i, k);
      const double dx = xi - at(j, 0), dy = yi - at(j, 1), dz = zi - at(j, 2), squared = dx * dx + dy * dy + dz * dz;
      if (squared >= cutoff_squared) continue;
      const double inverse = 1 / squared, sixth = inverse * inverse * inverse;
      const double scale = 48 * (1 + strength(row + type(j))) * sixth * (sixth - 0.5) * inverse;
      fx += dx * scale;
      fy += dy * scale;
      fz += dz * scale;
    }
    force(i, 0) = fx;
    force(i, 1) = fy;
    force(i, 2) = fz;
  };
  measure(state, [&] { Kokkos::parallel_for("forces", atoms, body); });

  // The forces themselves cancel, and would leave only rounding errors to compare.
  double squares = 0;
  Kokkos::parallel_reduce(
      atoms, KOKKOS_LAMBDA(int i, double& sum) { sum += force(i, i % 3) * force(i, i % 3); }, squares);
  report_result(state, squares);
}
MEASURED(neighbour_forces)->Args({large(50, 128), 2})->Args({large(16, 41), 2});

// Gathers a field, moves each particle and deposits its charge on the eight nodes around it, in a periodic box. The
// argument is the number of cells along the side. Particles are roughly in the order of their cells, as after a sort.
void particle_push(State& state) {
  constexpr int per_cell = 8;
  const int side = int(state.range(0)), particles = side * side * side * per_cell;
  const Kokkos::View<double* [3]> x("positions", particles), v("velocities", particles), moved("moved", particles);
  const auto field = filled(Kokkos::View<double*** [3], Kokkos::LayoutRight>("field", side, side, side));
  const Kokkos::View<double***, Kokkos::LayoutRight> charge("charge", side, side, side);
  Kokkos::parallel_for(
      particles, KOKKOS_LAMBDA(int p) {
        const int cell = p / per_cell, corner[] = {cell / side / side, cell / side % side, cell % side};
        for (int d = 0; d < 3; ++d) {
          x(p, d) = corner[d] + fraction(6 * p + d);
          v(p, d) = 4 * fraction(6 * p + 3 + d) - 2;
        }
      });

  const double step = 0.25;
  const auto body = KOKKOS_LAMBDA(int p) {
    double position[] = {x(p, 0), x(p, 1), x(p, 2)}, pull[3] = {};
    const auto around = [&](const auto& visit) {
      for (int node = 0; node < 8; ++node) {
        int index[3];
        double weight = 1;
        for (int d = 0; d < 3; ++d) {
          const int below = int(position[d]), is_above = node >> d & 1;
          index[d] = (below + is_above) % side;
          weight *= is_above ? position[d] - below : 1 - (position[d] - below);
        }
        visit(index[0], index[1], index[2], weight);
      }
    };
    around([&](int i, int j, int k, double weight) {
      for (int d = 0; d < 3; ++d) pull[d] += weight * field(i, j, k, d);
    });
    for (int d = 0; d < 3; ++d) {
      position[d] += step * (v(p, d) + step * pull[d]);
      position[d] += position[d] < 0 ? side : position[d] >= side ? -side : 0;
      moved(p, d) = position[d];
    }
    around([&](int i, int j, int k, double weight) { Kokkos::atomic_add(&charge(i, j, k), weight); });
  };
  measure(
      state, [&] { Kokkos::parallel_for("push", particles, body); }, [&] { Kokkos::deep_copy(charge, 0.0); });
  report_result(state, checksum(charge) + checksum(moved) / side);
}
MEASURED(particle_push)->Arg(large(64, 160))->Arg(large(21, 51));

}  // namespace bench
