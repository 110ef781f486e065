// Teams, from very short rows to very long ones.
#include "measure.hpp"

namespace bench {

using Teams = Kokkos::TeamPolicy<Space>;
using Team = Teams::member_type;
using Rows = Kokkos::View<double**, Kokkos::LayoutRight>;

// The number of rows, and their length.
void matrices(Family* family) {
  for (const int width : {3, 30, 500, 4000}) family->Args({large(4'000'000, 40'000'000) / width, width});
  family->Args({10, 100})->Args({100, 4000});
}

void team_gemv(State& state) {
  const int height = int(state.range(0)), width = int(state.range(1));
  const Rows a = filled(Rows("a", height, width));
  const Kokkos::View<double*> x = filled(Kokkos::View<double*>("x", width)), y("y", height);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    double dot = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, width), [&](int j, double& sum) { sum += a(i, j) * x(j); }, dot);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(i) = dot; });
  };
  measure(state, [&] { Kokkos::parallel_for(Teams(height, Kokkos::AUTO), body); });
  report_result(state, checksum(y));
}
MEASURED(team_gemv)->Apply(matrices);
HEADLINE(team_gemv, team_gemv)->Args({large(1 << 12, 1 << 15), 1 << 12});

void team_sum(State& state) {
  const int height = int(state.range(0)), width = int(state.range(1));
  const Rows a = filled(Rows("a", height, width));
  const auto body = KOKKOS_LAMBDA(const Team& team, double& sum) {
    double row = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, width), [&](int j, double& part) { part += a(team.league_rank(), j); }, row);
    Kokkos::single(Kokkos::PerTeam(team), [&] { sum += row; });
  };
  double total = 0;
  measure(state, [&] { Kokkos::parallel_reduce(Teams(height, Kokkos::AUTO), body, total); });
  report_result(state, total);
}
MEASURED(team_sum)->Apply(matrices);

// The arguments are the entries in a row and the vector length.
void team_spmv(State& state) {
  constexpr int rows_per_team = 64;
  const int width = int(state.range(0)), teams = large(10'000'000, 100'000'000) / width / rows_per_team;
  const int height = teams * rows_per_team;
  const auto values = filled(Kokkos::View<double*>("values", height * width));
  const Kokkos::View<double*> x = filled(Kokkos::View<double*>("x", height)), y("y", height);
  const Kokkos::View<int*> columns("columns", height * width);
  Kokkos::parallel_for(
      height * width, KOKKOS_LAMBDA(int p) { columns(p) = (p / width + p % width * 37) % height; });
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int first = team.league_rank() * rows_per_team;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, first + rows_per_team), [&](int i) {
      double dot = 0;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(team, i * width, (i + 1) * width),
          [&](int p, double& sum) { sum += values(p) * x(columns(p)); }, dot);
      Kokkos::single(Kokkos::PerThread(team), [&] { y(i) = dot; });
    });
  };
  measure(state, [&] { Kokkos::parallel_for(Teams(teams, Kokkos::AUTO, int(state.range(1))), body); });
  report_result(state, checksum(y));
}
MEASURED(team_spmv)->Args({5, 1})->Args({5, 4})->Args({200, 32});
HEADLINE(team_spmv, team_spmv)->Args({27, 8});

void team_scratch(State& state) {
  using Line = Kokkos::View<double*, Space::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
  const int height = int(state.range(0)), width = int(state.range(1));
  const Rows in = filled(Rows("in", height, width)), out("out", height, width);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    const Line line(team.team_scratch(0), width);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, width), [&](int j) { line(j) = in(i, j); });
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, width),
                         [&](int j) { out(i, j) = line(j) + line(width - 1 - j); });
  };
  const auto policy = Teams(height, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Line::shmem_size(width)));
  measure(state, [&] { Kokkos::parallel_for(policy, body); });
  report_result(state, checksum(out));
}
MEASURED(team_scratch)->Apply(matrices);
HEADLINE(team_scratch, team_scratch)->Args({large(1 << 15, 1 << 18), 512});

void team_scan(State& state) {
  const int height = int(state.range(0)), width = int(state.range(1));
  const Rows in = filled(Rows("in", height, width)), out("out", height, width);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int i = team.league_rank();
    Kokkos::parallel_scan(Kokkos::TeamThreadRange(team, width), [&](int j, double& partial, bool is_final) {
      partial += in(i, j);
      if (is_final) out(i, j) = partial;
    });
  };
  measure(state, [&] { Kokkos::parallel_for(Teams(height, Kokkos::AUTO), body); });
  report_result(state, checksum(out));
}
MEASURED(team_scan)->Apply(matrices);
HEADLINE(team_scan, team_scan)->Args({large(1 << 14, 1 << 17), 1024});

}  // namespace bench
