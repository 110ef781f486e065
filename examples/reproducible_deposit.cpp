// A density that does not depend on the order of its particles, and a random pool that survives a checkpoint.
#include <Granum_Reproducible.hpp>

#include <algorithm>
#include <cstdio>

constexpr int cells = 64, particles = 1000;
using Values = Kokkos::View<double*>;

Values::host_mirror_type density_of(const Values& position, bool backwards) {
  const Values density("density", cells + 1);
  const auto scatter = granum::create_reproducible_scatter_view(density, /* bound */ particles);
  Kokkos::parallel_for(
      "deposit", particles, KOKKOS_LAMBDA(int i) {
        const auto sum = scatter.access();
        const double x = position(backwards ? particles - 1 - i : i);
        const int cell = int(x);
        sum(cell) += cell + 1 - x;
        sum(cell + 1) += x - cell;
      });
  Kokkos::Experimental::contribute(density, scatter);
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), density);
}

// Each particle has a state of its own, so its numbers do not depend on the thread that draws them.
Values draw_positions(const Kokkos::Random_XorShift64_Pool<>& pool) {
  Values position("position", particles);
  Kokkos::parallel_for(
      "draw", particles, KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state(i);
        position(i) = generator.drand(cells);
        pool.free_state(generator);
      });
  return position;
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::Random_XorShift64_Pool<> pool(2026, particles);

  const std::vector<std::byte> checkpoint = granum::save_state(pool);
  Kokkos::Random_XorShift64_Pool<> restarted;
  granum::restore_state(restarted, checkpoint);

  const auto first = density_of(draw_positions(pool), false), second = density_of(draw_positions(restarted), true);
  std::printf("The middle cell holds %a, and after the restart %a\n", first(cells / 2), second(cells / 2));
  return std::equal(first.data(), first.data() + first.size(), second.data()) ? 0 : 1;
}
