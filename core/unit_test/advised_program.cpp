// A solver's usual mistakes, and kernels of known shapes, whose profile advice_test.py checks.
#include <Kokkos_Core.hpp>

#include <chrono>
#include <thread>

using Plane = Kokkos::View<double**>;

void solve(const Plane& field) {
  using Kokkos::ALL, Kokkos::subview;
  const Kokkos::Profiling::ScopedRegion region("solve");
  const Kokkos::DefaultExecutionSpace space;
  const Kokkos::View<double> kept("kept");
  const auto first_row = KOKKOS_LAMBDA(int j, double& sum) { sum += field(0, j); };
  for (int iteration = 0; iteration < 150; ++iteration) {
    Kokkos::deep_copy(space, subview(field, 0, ALL), subview(field, 6, ALL));
    Kokkos::deep_copy(space, subview(field, 7, ALL), subview(field, 1, ALL));
    double residual = 0;
    Kokkos::parallel_reduce("residual", 8, first_row, residual);
    Kokkos::parallel_reduce("kept on the device", 8, first_row, kept);
    Kokkos::fence("needless");
    Kokkos::fence("nothing to wait for");
  }
}

// Too many to keep in registers, when indexed at run time.
struct LargeLocalArray {
  Plane field;
  KOKKOS_FUNCTION void operator()(int i) const {
    double values[256];
    for (int k = 0; k < 256; ++k) values[k] = field(0, k % 8) + k;
    field(1, i) = values[int(field(2, i))];
  }
};

void run_shapes(const Plane& field) {
  using Teams = Kokkos::TeamPolicy<>;
  const Kokkos::Profiling::ScopedRegion region("shapes");
  Kokkos::parallel_for("box", Kokkos::MDRangePolicy({1, 2}, {4, 7}), KOKKOS_LAMBDA(int, int){});
  Kokkos::parallel_for("league", Teams(9, 1), KOKKOS_LAMBDA(const Teams::member_type&){});
  Kokkos::parallel_scan("residual", Kokkos::RangePolicy<>(5, 25), KOKKOS_LAMBDA(int, int&, bool){});
  Kokkos::parallel_for("local array", 8, LargeLocalArray{field});
  Kokkos::parallel_for("uneven", Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 2),
                       [](int i) { std::this_thread::sleep_for(std::chrono::milliseconds(i == 0 ? 100 : 0)); });
  Kokkos::deep_copy(field, field);
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Plane field("field", 8, 8);
  solve(field);
  run_shapes(field);
}
