// Allocation, copies and the cost of a launch.
#include "measure.hpp"

namespace bench {

void allocate(State& state) {
  measure(state, [&] { benchmark::DoNotOptimize(Kokkos::View<double*>("temporary", state.range(0)).data()); });
}
MEASURED(allocate)->Apply(decades<1'000'000'000>);
HEADLINE(alloc_small, allocate)->Arg(128);
HEADLINE(alloc_large, allocate)->Arg(1 << 23);

template <class T>
void fill(State& state) {
  const Kokkos::View<T*> a("a", state.range(0));
  measure(state, [&] { Kokkos::deep_copy(a, T(3)); });
  report_result(state, checksum(a));
}
MEASURED(fill<float>)->Apply(decades<1'000'000'000>);
HEADLINE(copy_fill_f32, fill<float>)->Arg(large(1 << 25, 1 << 28));

template <class To, class From>
void measure_copy(State& state, const To& to, const From& from) {
  measure(state, [&] { Kokkos::deep_copy(to, from); });
  report_result(state, checksum(to));
}

void copy(State& state) {
  using Vector = Kokkos::View<double*>;
  measure_copy(state, Vector("to", state.range(0)), filled(Vector("from", state.range(0))));
}
MEASURED(copy)->Apply(decades<1'000'000'000>);

template <class T>
void transpose(State& state) {
  const auto m = state.range(0), n = state.range(1);
  measure_copy(state, Kokkos::View<T**, Kokkos::LayoutLeft>("to", m, n),
               filled(Kokkos::View<T**, Kokkos::LayoutRight>("from", m, n)));
}

void rectangles(Family* family) {
  for (const int edge : {10, 101, 1003, large(3001, 10'007)}) family->Args({edge, edge});
  family->Args({3, large(3'000'000, 30'000'000)})->Args({large(3'000'000, 30'000'000), 3});
}
MEASURED(transpose<double>)->Apply(rectangles);
MEASURED(transpose<float>)->Apply(rectangles);
HEADLINE(copy_transpose, transpose<double>)->Args({large(4000, 11'000), large(4000, 11'000)});

// Packs part of a cube. The arguments are the edge, and the dimension in which the part is a halo of two, if any.
void pack(State& state) {
  using Grid = Kokkos::View<double***>;
  const int n = int(state.range(0));
  const auto part = [&](int dimension) { return std::pair(2, dimension == state.range(1) ? 4 : n - 2); };
  const auto from = Kokkos::subview(filled(Grid("from", n, n, n)), part(0), part(1), part(2));
  measure_copy(state, Grid("to", from.extent(0), from.extent(1), from.extent(2)), from);
}
MEASURED(pack)->ArgsProduct({{36, large(211, 467)}, {-1, 0, 1, 2}});
HEADLINE(copy_interior, pack)->Args({large(256, 512), -1});

void mirror_round_trip(State& state) {
  const Kokkos::View<double*> data = filled(Kokkos::View<double*>("data", state.range(0))), back("back", data.size());
  const auto mirror = Kokkos::create_mirror(data);
  measure(state, [&] {
    Kokkos::deep_copy(mirror, data);
    Kokkos::deep_copy(back, mirror);
  });
  report_result(state, checksum(back));
}
MEASURED(mirror_round_trip)->Apply(decades<10'000'000>);
HEADLINE(copy_mirror_round_trip, mirror_round_trip)->Arg(large(1 << 24, 1 << 25));

void scalar_to_host(State& state) {
  const Kokkos::View<int> flag("flag");
  Kokkos::deep_copy(flag, 7);
  int value = 0;
  measure(state, [&] { Kokkos::deep_copy(value, flag); });
  report_result(state, value);
}
HEADLINE(copy_scalar_to_host, scalar_to_host);

// As large as an application's class that is captured by value.
template <int views>
struct Fields {
  Kokkos::View<int**> fields[views];

  KOKKOS_FUNCTION void operator()(int i) const { fields[views - 1](i, 0) = i; }
};

// Times a hundred launches. The argument says whether each is fenced.
template <int views>
void launches(State& state) {
  Fields<views> functor;
  for (auto& field : functor.fields) field = Kokkos::View<int**>("field", 64, 1);
  measure(state, [&] {
    for (int launch = 0; launch < 100; ++launch) {
      Kokkos::parallel_for("store", 64, functor);
      if (state.range(0) != 0) Kokkos::fence();
    }
  });
  report_result(state, checksum(functor.fields[views - 1]));
}
HEADLINE(launch_queued, launches<1>)->Arg(0);
HEADLINE(launch_fenced, launches<1>)->Arg(1);
HEADLINE(launch_large_functor, launches<120>)->Arg(0);
MEASURED(launches<120>)->Arg(1);

}  // namespace bench
