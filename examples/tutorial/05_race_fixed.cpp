// The histogram of 05_race.cpp, without its race.
#include <Kokkos_Core.hpp>
#include <cstdio>

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int*> counts("counts", 10);
  const auto count = KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&counts(i % 10), 1); };
  Kokkos::parallel_for("histogram", 100'000, count);
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  std::printf("%d numbers end in 7\n", on_host(7));
}
