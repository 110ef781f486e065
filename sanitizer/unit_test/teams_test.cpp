// Races between teams, between the threads of a team, and between vector lanes.
#include "planted.hpp"

namespace planted {

PLANTED_BUG(teams_share_an_element, "race: team 0 and thread . of team 1 of kernel \"rows\" both write sums\\(0\\)") {
  const Numbers sums("sums", n);
  parallel_for(
      "rows", TeamPolicy<>(n, 4),
      KOKKOS_LAMBDA(const Team& team) { single(PerTeam(team), [&] { sums(fixed ? team.league_rank() : 0) += 1; }); });
  return total(sums);
}

PLANTED_BUG(missing_barrier_before_reading_scratch, "race: thread .* of level 1 scratch.*team_barrier") {
  const Numbers out("out", n);
  parallel_for(
      "reverse", with_scratch(TeamPolicy<>(n / 4, 4), 4, 1), KOKKOS_LAMBDA(const Team& team) {
        const Scratch tile(team.team_scratch(1), 4);
        tile(team.team_rank()) = 1;
        if (fixed) team.team_barrier();
        out(4 * team.league_rank() + team.team_rank()) = tile(3 - team.team_rank());
      });
  return total(out);
}

PLANTED_BUG(missing_barrier_before_refilling_scratch, "race: thread .* of level 0 scratch.*team_barrier") {
  const Numbers out("out", 4);
  parallel_for(
      "tiles", with_scratch(TeamPolicy<>(1, 4), 4), KOKKOS_LAMBDA(const Team& team) {
        const Scratch tile(team.team_scratch(0), 4);
        for (int round = 0; round < n / 4; ++round) {
          tile(team.team_rank()) = 1;
          team.team_barrier();
          out(team.team_rank()) += tile(3 - team.team_rank());
          if (fixed) team.team_barrier();
        }
      });
  return total(out);
}

PLANTED_BUG(missing_barrier_after_atomics, "race: .* write and read byte 0 of level 0 scratch") {
  const Numbers out("out", 1);
  parallel_for(
      "histogram", with_scratch(TeamPolicy<>(1, 4), 1), KOKKOS_LAMBDA(const Team& team) {
        const Scratch sum(team.team_scratch(0), 1);
        single(PerTeam(team), [&] { sum(0) = 0; });
        team.team_barrier();
        parallel_for(TeamThreadRange(team, n), [&](int) { atomic_add(&sum(0), 1.0); });
        if (fixed) team.team_barrier();
        single(PerTeam(team), [&] { out(0) = sum(0); });
      });
  return total(out);
}

PLANTED_BUG(missing_single_for_the_team, "race: thread . of team 0 and thread . .* both write count\\(0\\).*PerTeam") {
  const Numbers count("count", n);
  parallel_for(
      "cells", TeamPolicy<>(n, 4), KOKKOS_LAMBDA(const Team& team) {
        if (fixed) single(PerTeam(team), [&] { count(team.league_rank()) += 1; });
        else count(team.league_rank()) += 1;
      });
  return total(count);
}

PLANTED_BUG(missing_single_for_the_thread,
            "race: all 8 vector lanes of nested iteration . .* update count.*PerThread") {
  const Numbers count("count", n);
  parallel_for(
      "cells", TeamPolicy<>(1, 2, 8), KOKKOS_LAMBDA(const Team& team) {
        parallel_for(TeamThreadRange(team, n), [&](int i) {
          if (fixed) single(PerThread(team), [&] { count(i) += 1; });
          else count(i) += 1;
        });
      });
  return total(count);
}

PLANTED_BUG(lanes_share_an_element,
            "race: the vector lanes that run nested iteration 0 .* nested iteration 1 .* both write y\\(0\\)") {
  const Numbers y("y", 1);
  parallel_for(
      "row", TeamPolicy<>(1, 1, 4), KOKKOS_LAMBDA(const Team& team) {
        if (fixed)
          parallel_reduce(
              ThreadVectorRange(team, n), [](int, double& sum) { sum += 1; }, y(0));
        else parallel_for(ThreadVectorRange(team, n), [&](int) { y(0) += 1; });
      });
  return total(y);
}

PLANTED_BUG(iterations_that_happen_to_share_a_thread,
            "race: nested iteration . on thread . .* nested iteration . on .* both write") {
  const Numbers bins("bins", n);
  parallel_for(
      "bin", TeamPolicy<>(1, 4), KOKKOS_LAMBDA(const Team& team) {
        parallel_for(TeamThreadRange(team, n), [&](int i) { bins(fixed ? i : i % 4) += 1; });
      });
  return total(bins);
}

PLANTED_BUG(nested_box_points_collide, "race: .* both write bins") {
  const Numbers bins("bins", n);
  parallel_for(
      "bin", TeamPolicy<>(1, 1, 2), KOKKOS_LAMBDA(const Team& team) {
        parallel_for(TeamVectorMDRange(team, n / 2, 2), [&](int i, int j) { bins(2 * i + (fixed ? j : 0)) += 1; });
      });
  return total(bins);
}

PLANTED_BUG(barrier_that_some_threads_leave_before,
            "barrier: only part of team 0 in kernel \"uneven\".*3 wait.*1 have finished") {
  const Numbers out("out", 3);
  parallel_for(
      "uneven", TeamPolicy<>(1, 4), KOKKOS_LAMBDA(const Team& team) {
        if (!fixed && team.team_rank() == 3) return;
        team.team_barrier();
        if (team.team_rank() < 3) out(team.team_rank()) = n / 3.0;
      });
  return total(out);
}

void add_atomically_in_every_lane() {
  const View<int> count("count");
  parallel_for(
      "cells", TeamPolicy<>(2, 2, 4), KOKKOS_LAMBDA(const Team&) { atomic_inc(&count()); });
}

TEST(sanitizer, warns_of_an_atomic_sum_that_every_lane_repeats) {
  EXPECT_OUTPUT(add_atomically_in_every_lane(), "warning: repeated-atomic: all 4 vector lanes .* count\\(\\).*single");
}

LOOK_ALIKE(every_thread_and_lane_stores_the_reduced_value) {
  const Numbers sums("sums", 3);
  parallel_for(
      TeamPolicy<>(3, 4, 4), KOKKOS_LAMBDA(const Team& team) {
        double sum = 0;
        parallel_reduce(
            TeamVectorRange(team, n / 3), [](int, double& s) { s += 1; }, sum);
        sums(team.league_rank()) = sum;
      });
  return total(sums);
}

LOOK_ALIKE(thread_reuses_its_own_scratch_in_each_iteration) {
  const Numbers out("out", n);
  const auto policy = TeamPolicy<>(1, 4).set_scratch_size(0, PerThread(Scratch::shmem_size(2)));
  parallel_for(
      policy, KOKKOS_LAMBDA(const Team& team) {
        const Scratch mine(team.thread_scratch(0), 2);
        parallel_for(TeamThreadRange(team, n), [&](int i) {
          parallel_for(ThreadVectorRange(team, 2), [&](int k) { mine(k) = i + k; });
          out(i) = mine(1) - mine(0);
        });
      });
  return total(out);
}

LOOK_ALIKE(second_nested_loop_uses_the_elements_of_the_first) {
  const Numbers values("values", n);
  parallel_for(
      TeamPolicy<>(1, 4), KOKKOS_LAMBDA(const Team& team) {
        parallel_for(TeamThreadRange(team, n), [&](int i) { values(i) = 0.5; });
        parallel_for(TeamThreadRange(team, n), [&](int i) { values(i) *= 2; });
      });
  return total(values);
}

LOOK_ALIKE(lanes_update_their_elements_in_a_scan) {
  const Numbers values = filled("values", 0.5);
  parallel_for(
      TeamPolicy<>(1, 1, 4), KOKKOS_LAMBDA(const Team& team) {
        parallel_scan(ThreadVectorRange(team, n), [&](int i, double& prefix, bool is_final) {
          prefix += values(i);
          if (is_final) values(i) *= 2;
        });
      });
  return total(values);
}

LOOK_ALIKE(teams_take_turns_with_a_token) {
  const Experimental::UniqueToken<Space> tokens(2);
  const View<double**> tally("tally", 2, 4);
  parallel_for(
      TeamPolicy<>(n / 4, 4), KOKKOS_LAMBDA(const Team& team) {
        const Experimental::AcquireTeamUniqueToken<TeamPolicy<>> token(tokens, team);
        tally(token.value(), team.team_rank()) += 1;
      });
  return total(tally);
}

}  // namespace planted
