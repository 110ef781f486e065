// Fills an array in parallel, on the CPU or on a GPU, and prints one element.
#include <Kokkos_Core.hpp>
#include <iostream>

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int*> squares("squares", 1000);
  const auto fill = KOKKOS_LAMBDA(int i) { squares(i) = i * i; };
  Kokkos::parallel_for("fill", squares.size(), fill);
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), squares);
  std::cout << "12 squared is " << on_host(12) << " on " << Kokkos::DefaultExecutionSpace::name() << '\n';
}
