// Views of each kind, which gdb_test.py looks at when the program reaches the lines that are marked.
#include <Kokkos_Core.hpp>

using Kokkos::ALL, Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight;

struct Mesh {
  Kokkos::View<int*, HostSpace> cells;
};

// Each element's digits are its indices.
template <class View>
View numbered(View view) {
  for (int i = 0; i < view.extent_int(0); ++i)
    for (int j = 0; j < view.extent_int(1); ++j)
      for (int k = 0; k < view.extent_int(2); ++k)
        for (int l = 0; l < view.extent_int(3); ++l) view.access(i, j, k, l) = 1000 * i + 100 * j + 10 * k + l;
  return view;
}

int first_of(const Kokkos::View<int*, Kokkos::LayoutStride, HostSpace>& row) {
  return row(0);  // in first_of
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const auto right = numbered(Kokkos::View<int**, LayoutRight, HostSpace>("right", 2, 3));
  const auto left = numbered(Kokkos::View<int***, LayoutLeft, HostSpace>("left", 2, 3, 4));
  const auto fixed_right = numbered(Kokkos::View<int** [4][5], LayoutRight, HostSpace>("fixed right", 2, 3));
  const auto fixed_left = numbered(Kokkos::View<int** [4][5], LayoutLeft, HostSpace>("fixed left", 2, 3));
  const auto padded = Kokkos::subview(right, ALL, Kokkos::pair(1, 3));
  const auto strided = Kokkos::subview(left, ALL, 1, ALL);
  const Kokkos::View<double, HostSpace> scalar("\x1b[2J");
  const Kokkos::View<char*, HostSpace> huge(Kokkos::view_alloc("huge", Kokkos::WithoutInitializing), 1 << 30);
  const Kokkos::View<const int*, HostSpace> unmanaged(right.data(), 2);
  const Kokkos::View<float**, HostSpace> unallocated;
  const Kokkos::View<double*> on_default("on default", 2);
  const Mesh mesh{numbered(Kokkos::View<int*, HostSpace>("cells", 3))};
  [[maybe_unused]] const int i = 1;

  int sum = first_of(Kokkos::subview(right, ALL, right.extent(1) - 1));  // all made
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1), [=, &sum](int n) {
    sum += right(1, n);  // in kernel
  });
  return sum == 1200 ? 0 : 1;
}
