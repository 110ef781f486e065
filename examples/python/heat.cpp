// A Python module in which heat spreads through a plate whose edges keep their temperatures.
#include <Granum_Python.hpp>

#include <algorithm>
#include <utility>

namespace nb = nanobind;
using Plate = Kokkos::View<double**, Kokkos::LayoutRight>;
using HostPlate = Kokkos::View<double**, Kokkos::LayoutRight, Kokkos::HostSpace>;

void diffuse(const Plate& plate, int steps) {
  const int last_row = std::max(plate.extent_int(0) - 1, 1), last_column = std::max(plate.extent_int(1) - 1, 1);
  const Kokkos::MDRangePolicy inside({1, 1}, {last_row, last_column});
  Plate now = plate, next("next", plate.extent(0), plate.extent(1));
  Kokkos::deep_copy(next, now);
  for (int step = 0; step < steps; ++step) {
    Kokkos::parallel_for(
        "diffuse", inside, KOKKOS_LAMBDA(int i, int j) {
          next(i, j) = (now(i, j) + now(i - 1, j) + now(i + 1, j) + now(i, j - 1) + now(i, j + 1)) / 5;
        });
    std::swap(now, next);
  }
  Kokkos::deep_copy(plate, now);
}

// In a build for the CPU, neither of these copies.
Plate to_device(const HostPlate& plate) { return Kokkos::create_mirror_view_and_copy(Plate::memory_space(), plate); }
HostPlate to_host(const Plate& plate) { return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), plate); }

NB_MODULE(heat, scope) {
  granum::python::initialize(scope);
  scope.def("diffuse", &diffuse, nb::arg("plate"), nb::arg("steps"), nb::call_guard<nb::gil_scoped_release>());
  scope.def("to_device", &to_device);
  scope.def("to_host", &to_host);
}
