// The C++ side of main.f90: kernels that work on Fortran's own arrays.
#include <Kokkos_Core.hpp>

using FortranArray = Kokkos::View<double**, Kokkos::LayoutLeft, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

// An exception cannot pass through Fortran, so one ends the program here, with its message.
extern "C" void start_kernels() noexcept { Kokkos::initialize(); }
extern "C" void stop_kernels() noexcept { Kokkos::finalize(); }

// Multiplies each column by its number, and returns the sum of the results.
extern "C" double scale_columns(double* data, int rows, int columns) noexcept {
  const FortranArray on_host(data, rows, columns);
  // On a CPU this is Fortran's array itself, and nothing is copied.
  const auto values = Kokkos::create_mirror_view_and_copy(Kokkos::DefaultExecutionSpace::memory_space(), on_host);
  const auto scale = KOKKOS_LAMBDA(int i, int j, double& sum) { sum += values(i, j) *= j + 1; };
  double total = 0;
  Kokkos::parallel_reduce("scale columns", Kokkos::MDRangePolicy({0, 0}, {rows, columns}), scale, total);
  Kokkos::deep_copy(on_host, values);
  return total;
}
