// Compiles with MISTAKE=0. Each other value picks a mistake, and its comment is a pattern for the one error.
#include <Kokkos_Core.hpp>

struct Sweep {};

struct Forgetful {
  void operator()(int) {}
};

void program() {
  const Kokkos::View<double*> x("x", 8);
  const Kokkos::View<double**> matrix("matrix", 8, 8);
  const Kokkos::View<const double*> frozen = x;
  [[maybe_unused]] const Kokkos::MDRangePolicy<Kokkos::Rank<2>> box({0, 0}, {8, 8});
  [[maybe_unused]] double total = 0;

#if MISTAKE == 1  // the number of indices must equal the rank
  matrix(0) = 1;
#elif MISTAKE == 2   // the functor must be callable as f.index.
  Kokkos::parallel_for(8, [](int, double&) {});
#elif MISTAKE == 3   // operator.. must be const
  Kokkos::parallel_for(8, Forgetful{});
#elif MISTAKE == 4   // View<double ?\*>.*View<double ?\*\*>
  Kokkos::View<double*> line;
  line = matrix;
#elif MISTAKE == 5   // View<const double ?\*,?>.*View<double ?\*,?>
  const Kokkos::View<double*> alias = frozen;
#elif MISTAKE == 6   // deep_copy requires non-const destination type
  Kokkos::deep_copy(frozen, x);
#elif MISTAKE == 7   // the value types do not convert
  Kokkos::deep_copy(x, Kokkos::View<Kokkos::complex<double>*>("c", 8));
#elif MISTAKE == 8   // the accumulator must be a reference to the result's value type
  Kokkos::parallel_reduce(
      8, [](int, float&) {}, total);
#elif MISTAKE == 9   // the order of the template arguments is data type, layout, space, memory traits
  const Kokkos::View<double**, Kokkos::HostSpace, Kokkos::LayoutLeft> left("left", 2, 2);
#elif MISTAKE == 10  // a policy needs an execution space
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::HostSpace>(0, 8), [](int) {});
#elif MISTAKE == 11  // the functor must take one index per rank
  Kokkos::parallel_for(box, [](int, int, int) {});
#elif MISTAKE == 12  // subview requires one argument for each source View rank
  Kokkos::subview(matrix, 3);
#elif MISTAKE == 13  // the functor must take the work tag first
  Kokkos::parallel_for(Kokkos::RangePolicy<Sweep>(0, 8), [](int) {});
#elif MISTAKE == 14  // take the accumulator by reference
  Kokkos::parallel_reduce(
      8, [](int, double) {}, total);
#elif MISTAKE == 15  // f.index, accumulator, is_final.
  Kokkos::parallel_scan(
      8, [](int, double&) {}, total);
#elif MISTAKE == 16  // parallel_reduce needs a result argument
  Kokkos::parallel_reduce(8, [](int, double&) {});
#endif
}
