// The idioms of finite-volume codes on blocks of cells: rank-5 Views, int indices, and bounds known only at run time.
#include "measure.hpp"

namespace bench {

using Field = Kokkos::View<double*****, Kokkos::LayoutRight>;  // block, variable, k, j, i

// The number of blocks, and the cells along a block's side. The second mesh is 30 times smaller.
void meshes(Family* family) { family->Args({16, large(40, 96)})->Args({16, large(13, 31)}); }

struct Mesh {
  explicit Mesh(const State& state) : blocks(int(state.range(0))), side(int(state.range(1))) {}

  Field field(const char* label) const { return Field(label, blocks, variables, padded(), padded(), padded()); }
  int padded() const { return side + 2 * ghosts; }

  int blocks, side, ghosts = 2, variables = 8;
  double gamma = 5.0 / 3;
};

// One flat range over the interior cells of all blocks. Each iteration divides to find its four indices.
template <class Body>
void for_each_cell(const char* label, const Mesh& mesh, const Body& body) {
  const int first = mesh.ghosts, row = mesh.side, plane = row * mesh.side, block = plane * mesh.side;
  Kokkos::parallel_for(
      label, Range(0, mesh.blocks * block), KOKKOS_LAMBDA(int index) {
        const int m = index / block, k = (index - m * block) / plane, j = (index - m * block - k * plane) / row;
        body(m, first + k, first + j, first + index - m * block - k * plane - j * row);
      });
}

void flattened_update(State& state) {
  const Mesh mesh(state);
  const Field before = filled(mesh.field("before")), after = mesh.field("after");
  const Field x = filled(mesh.field("x flux")), y = filled(mesh.field("y flux")), z = filled(mesh.field("z flux"));
  const int variables = mesh.variables;
  const bool has_y = mesh.side > 1, has_z = mesh.side > 2;
  const auto body = KOKKOS_LAMBDA(int m, int k, int j, int i) {
    for (int n = 0; n < variables; ++n) {
      double divergence = x(m, n, k, j, i + 1) - x(m, n, k, j, i);
      if (has_y) divergence += y(m, n, k, j + 1, i) - y(m, n, k, j, i);
      if (has_z) divergence += z(m, n, k + 1, j, i) - z(m, n, k, j, i);
      after(m, n, k, j, i) = before(m, n, k, j, i) - 0.125 * divergence;
    }
  };
  measure(state, [&] { for_each_cell("update", mesh, body); });
  report_result(state, checksum(after));
}
MEASURED(flattened_update)->Apply(meshes);

// Ideal magnetohydrodynamics along x: density, three velocities, pressure, and three components of the field.
using Variables = Kokkos::Array<double, 8>;

KOKKOS_INLINE_FUNCTION double limited_slope(double below, double centre, double above) {
  const double product = (centre - below) * (above - centre);
  return product > 0 ? product / (above - below) : 0;
}

// One side of a face.
struct Plasma {
  KOKKOS_FUNCTION Plasma(const Variables& w, double gamma) : velocity(w[1]) {
    const double magnetic = 0.5 * (w[5] * w[5] + w[6] * w[6] + w[7] * w[7]);
    const double kinetic = 0.5 * w[0] * (w[1] * w[1] + w[2] * w[2] + w[3] * w[3]);
    const double energy = w[4] / (gamma - 1) + kinetic + magnetic, sum = gamma * w[4] + 2 * magnetic;
    pressure = w[4] + magnetic;
    fast = Kokkos::sqrt((sum + Kokkos::sqrt(sum * sum - 4 * gamma * w[4] * w[5] * w[5])) / (2 * w[0]));
    conserved = {w[0], w[0] * w[1], w[0] * w[2], w[0] * w[3], energy, w[5], w[6], w[7]};
    flux = {conserved[1],
            conserved[1] * w[1] + pressure - w[5] * w[5],
            conserved[2] * w[1] - w[5] * w[6],
            conserved[3] * w[1] - w[5] * w[7],
            (energy + pressure) * w[1] - w[5] * (w[1] * w[5] + w[2] * w[6] + w[3] * w[7]),
            0,
            w[6] * w[1] - w[5] * w[2],
            w[7] * w[1] - w[5] * w[3]};
  }

  // The state between this side's fast wave and the contact, which carries the averaged field.
  KOKKOS_FUNCTION Variables behind(double wave, double contact, const Variables& average) const {
    const double ahead = wave - velocity, scale = 1 / (wave - contact), density = conserved[0] * ahead * scale;
    const double total = pressure + conserved[0] * ahead * (contact - velocity);
    const double work =
        average[5] * (average[1] * average[5] + average[2] * average[6] + average[3] * average[7]) / average[0];
    return {density,
            density * contact,
            (wave * conserved[2] - flux[2] - average[5] * average[6]) * scale,
            (wave * conserved[3] - flux[3] - average[5] * average[7]) * scale,
            (wave * conserved[4] - flux[4] + total * contact - work) * scale,
            average[5],
            average[6],
            average[7]};
  }

  double velocity, pressure, fast;
  Variables conserved, flux;
};

// A three-wave solver. It keeps both sides' states and fluxes alive, which takes about 150 registers.
KOKKOS_INLINE_FUNCTION Variables face_flux(const Plasma& left, const Plasma& right) {
  const double lowest = Kokkos::fmin(left.velocity - left.fast, right.velocity - right.fast);
  const double highest = Kokkos::fmax(left.velocity + left.fast, right.velocity + right.fast);
  Variables average, flux;
  for (int n = 0; n < 8; ++n)
    average[n] =
        (highest * right.conserved[n] - lowest * left.conserved[n] + left.flux[n] - right.flux[n]) / (highest - lowest);
  const double contact = average[1] / average[0];
  const Variables inner_left = left.behind(lowest, contact, average);
  const Variables inner_right = right.behind(highest, contact, average);
  // As a sum over the waves, which is continuous where one of them stands still.
  for (int n = 0; n < 8; ++n)
    flux[n] = 0.5 * (left.flux[n] + right.flux[n] - Kokkos::fabs(lowest) * (inner_left[n] - left.conserved[n]) -
                     Kokkos::fabs(contact) * (inner_right[n] - inner_left[n]) -
                     Kokkos::fabs(highest) * (right.conserved[n] - inner_right[n]));
  return flux;
}

void riemann_solver(State& state) {
  const Mesh mesh(state);
  const Field w = mesh.field("primitives"), flux = mesh.field("flux");
  double* const data = w.data();
  Kokkos::parallel_for(
      Range(0, w.span()), KOKKOS_LAMBDA(int i) { data[i] = 1 + scramble(i) % 64 / 128.0; });
  const double gamma = mesh.gamma;
  const auto body = KOKKOS_LAMBDA(int m, int k, int j, int i) {
    Variables left, right;
    for (int n = 0; n < 8; ++n) {
      left[n] = w(m, n, k, j, i - 1) + limited_slope(w(m, n, k, j, i - 2), w(m, n, k, j, i - 1), w(m, n, k, j, i));
      right[n] = w(m, n, k, j, i) - limited_slope(w(m, n, k, j, i - 1), w(m, n, k, j, i), w(m, n, k, j, i + 1));
    }
    const Variables through = face_flux(Plasma(left, gamma), Plasma(right, gamma));
    for (int n = 0; n < 8; ++n) flux(m, n, k, j, i) = through[n];
  };
  measure(state, [&] { for_each_cell("fluxes", mesh, body); });
  report_result(state, checksum(flux));
}
MEASURED(riemann_solver)->Apply(meshes);

// A team for each row of cells. It reconstructs both sides of the row's faces into scratch, and then takes fluxes.
void team_rows(State& state) {
  using Rows = Kokkos::TeamPolicy<Space>;
  using Faces =
      Kokkos::View<double**, Kokkos::LayoutRight, Space::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const Mesh mesh(state);
  const Field w = filled(mesh.field("primitives")), flux = mesh.field("flux");
  const int first = mesh.ghosts, side = mesh.side, plane = side * side, variables = mesh.variables;
  const int width = mesh.padded();
  const auto body = KOKKOS_LAMBDA(const Rows::member_type& team) {
    const int m = team.league_rank() / plane, row = team.league_rank() - m * plane;
    const int k = first + row / side, j = first + row % side;
    const Faces left(team.team_scratch(0), variables, width), right(team.team_scratch(0), variables, width);
    for (int n = 0; n < variables; ++n)
      Kokkos::parallel_for(Kokkos::TeamVectorRange(team, first - 1, first + side + 1), [&](int i) {
        const double slope = limited_slope(w(m, n, k, j, i - 1), w(m, n, k, j, i), w(m, n, k, j, i + 1));
        left(n, i + 1) = w(m, n, k, j, i) + slope;
        right(n, i) = w(m, n, k, j, i) - slope;
      });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, first, first + side + 1), [&](int i) {
      const double speed = Kokkos::fmax(left(1, i), right(1, i));
      for (int n = 0; n < variables; ++n)
        flux(m, n, k, j, i) =
            0.5 * (left(n, i) * left(1, i) + right(n, i) * right(1, i) - speed * (right(n, i) - left(n, i)));
    });
  };
  const auto policy = Rows(mesh.blocks * plane, Kokkos::AUTO)
                          .set_scratch_size(0, Kokkos::PerTeam(2 * Faces::shmem_size(variables, width)));
  measure(state, [&] { Kokkos::parallel_for("rows", policy, body); });
  report_result(state, checksum(flux));
}
MEASURED(team_rows)->Apply(meshes);

}  // namespace bench
