// Loops over boxes, with the default tiling.
#include "measure.hpp"

namespace bench {

using Left = Kokkos::LayoutLeft;
using Right = Kokkos::LayoutRight;
using Native = Space::array_layout;

// Iterates in the order of the layout, as a program that chooses its layout would.
template <class Layout,
          Kokkos::Iterate order = std::is_same_v<Layout, Left> ? Kokkos::Iterate::Left : Kokkos::Iterate::Right>
struct Boxes {
  template <unsigned rank>
  using Policy = Kokkos::MDRangePolicy<Kokkos::Rank<rank, order, order>>;
};

template <class Layout>
void stencil_2d(State& state) {
  using Grid = Kokkos::View<double**, Layout>;
  const int m = int(state.range(0)), n = int(state.range(1));
  const Grid u = filled(Grid("u", m, n)), v("v", m, n);
  const auto body = KOKKOS_LAMBDA(int i, int j) {
    v(i, j) = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) + 4 * u(i, j);
  };
  const typename Boxes<Layout>::template Policy<2> inside({1, 1}, {m - 1, n - 1});
  measure(state, [&] { Kokkos::parallel_for(inside, body); });
  report_result(state, checksum(v));
}

void planes(Family* family) {
  for (const int edge : {12, 101, 1003, large(3001, 10'007)}) family->Args({edge, edge});
  const int length = large(1'000'000, 10'000'000);
  family->Args({5, length})->Args({length, 5});
}
MEASURED(stencil_2d<Left>)->Apply(planes);
MEASURED(stencil_2d<Right>)->Apply(planes);
HEADLINE(md_stencil_2d, stencil_2d<Native>)->Args({large(4096, 11'264), large(4096, 11'264)});

template <class Grid>
KOKKOS_FUNCTION double neighbours(const Grid& u, int i, int j, int k) {
  return u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) + u(i, j, k - 1) + u(i, j, k + 1);
}

void bricks(Family* family) {
  for (const int edge : {10, 34, 68, 131, large(211, 467)}) family->Args({edge, edge, edge});
  const int edge = large(1000, 3000);
  family->Args({5, edge, edge})->Args({edge, 5, edge})->Args({edge, edge, 5});
}

template <int edge>
void cube(Family* family) {
  family->Args({edge, edge, edge});
}

// With `Order`, the loop runs against the layout: LayoutRight data under a GPU's default order is common.
template <class Layout, class Order = Layout>
void stencil_3d(State& state) {
  using Grid = Kokkos::View<double***, Layout>;
  const int l = int(state.range(0)), m = int(state.range(1)), n = int(state.range(2));
  const Grid u = filled(Grid("u", l, m, n)), v("v", l, m, n);
  const auto body = KOKKOS_LAMBDA(int i, int j, int k) { v(i, j, k) = neighbours(u, i, j, k) + 6 * u(i, j, k); };
  const typename Boxes<Order>::template Policy<3> inside({1, 1, 1}, {l - 1, m - 1, n - 1});
  measure(state, [&] { Kokkos::parallel_for(inside, body); });
  report_result(state, checksum(v));
}
MEASURED(stencil_3d<Left>)->Apply(bricks);
MEASURED(stencil_3d<Right>)->Apply(bricks);
MEASURED(stencil_3d<Right, Left>)->Apply(bricks);
HEADLINE(md_stencil_3d, stencil_3d<Native>)->Apply(cube<large(256, 512)>);
HEADLINE(md_stencil_3d_block, stencil_3d<Native>)->Apply(cube<large(36, 68)>);

template <class Layout>
void sum_3d(State& state) {
  using Grid = Kokkos::View<double***, Layout>;
  const int l = int(state.range(0)), m = int(state.range(1)), n = int(state.range(2));
  const Grid u = filled(Grid("u", l, m, n));
  const auto body = KOKKOS_LAMBDA(int i, int j, int k, double& sum) { sum += u(i, j, k); };
  const typename Boxes<Layout>::template Policy<3> all({0, 0, 0}, {l, m, n});
  double total = 0;
  measure(state, [&] { Kokkos::parallel_reduce(all, body, total); });
  report_result(state, total);
}
MEASURED(sum_3d<Left>)->Apply(bricks);
MEASURED(sum_3d<Right>)->Apply(bricks);
HEADLINE(md_reduce_3d, sum_3d<Native>)->Apply(cube<large(256, 512)>);

template <class Field>
struct Doubling {
  Field from, to;

  template <class... Index>
  KOKKOS_FUNCTION void operator()(Index... i) const {
    to(i...) = 2 * from(i...);
  }
};

template <class Field, class... Extent>
void measure_doubling(State& state, Extent... extents) {
  const Doubling<Field> functor{filled(Field("from", extents...)), Field("to", extents...)};
  const Kokkos::MDRangePolicy<Kokkos::Rank<sizeof...(Extent)>> all({Extent()...}, {extents...});
  measure(state, [&] { Kokkos::parallel_for(all, functor); });
  report_result(state, checksum(functor.to));
}

// Blocks of cells with a few fields, as in adaptive meshes. The arguments are the edge and the number of blocks.
template <int rank>
void scale_blocks(State& state) {
  const int n = int(state.range(0)), blocks = int(state.range(1));
  if constexpr (rank == 4) measure_doubling<Kokkos::View<float****>>(state, n, n, n, blocks);
  else if constexpr (rank == 5) measure_doubling<Kokkos::View<double*****>>(state, n, n, n, 5, blocks);
  else measure_doubling<Kokkos::View<double******>>(state, n, n, n, 3, 2, blocks);
}
MEASURED(scale_blocks<4>)->ArgsProduct({{7, large(20, 36)}, {4, 400}});
MEASURED(scale_blocks<5>)->ArgsProduct({{7, large(20, 36)}, {4, 400}});
MEASURED(scale_blocks<6>)->ArgsProduct({{7, large(20, 36)}, {4, 400}});
HEADLINE(md_scale_5d, scale_blocks<5>)->Args({large(20, 36), 400});

// Ten iterations of conjugate gradients, with their allocations.
double conjugate_gradients(const Kokkos::View<double***>& b) {
  const int n = b.extent_int(0);
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> inside({1, 1, 1}, {n - 1, n - 1, n - 1});
  const Kokkos::View<double***> x("x", n, n, n), r("r", n, n, n), p("p", n, n, n), q("q", n, n, n);
  const auto start = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
    p(i, j, k) = r(i, j, k) = b(i, j, k);
    sum += b(i, j, k) * b(i, j, k);
  };
  const auto multiply = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
    q(i, j, k) = 7 * p(i, j, k) - neighbours(p, i, j, k);
    sum += p(i, j, k) * q(i, j, k);
  };
  double rr = 0;
  Kokkos::parallel_reduce("start", inside, start, rr);
  for (int iteration = 0; iteration < 10; ++iteration) {
    double pq = 0, next = 0;
    Kokkos::parallel_reduce("multiply", inside, multiply, pq);
    const double alpha = rr / pq;
    const auto step = KOKKOS_LAMBDA(int i, int j, int k, double& sum) {
      x(i, j, k) += alpha * p(i, j, k);
      r(i, j, k) -= alpha * q(i, j, k);
      sum += r(i, j, k) * r(i, j, k);
    };
    Kokkos::parallel_reduce("step", inside, step, next);
    const double beta = next / rr;
    Kokkos::parallel_for(
        "turn", inside, KOKKOS_LAMBDA(int i, int j, int k) { p(i, j, k) = r(i, j, k) + beta * p(i, j, k); });
    rr = next;
  }
  return rr;
}

void solver(State& state) {
  const int n = int(state.range(0));
  const auto b = filled(Kokkos::View<double***>("b", n, n, n));
  double residual = 0;
  measure(state, [&] { residual = conjugate_gradients(b); });
  report_result(state, residual);
}
MEASURED(solver)->Arg(18)->Arg(large(66, 162));
HEADLINE(solver_small, solver)->Arg(large(34, 66));
HEADLINE(solver_large, solver)->Arg(large(130, 386));

}  // namespace bench
