// Flat loops, reductions and scans.
#include "measure.hpp"

namespace bench {

constexpr int long_vector = large(1 << 24, 1 << 27);

template <class T>
void triad(State& state) {
  const int n = int(state.range(0));
  const Kokkos::View<T*> a("a", n), b = filled(Kokkos::View<T*>("b", n)), c = filled(Kokkos::View<T*>("c", n));
  const auto body = KOKKOS_LAMBDA(int i) { a(i) = T(b(i) + T(3) * c(i)); };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  report_result(state, checksum(a));
}
MEASURED(triad<double>)->Apply(decades<1'000'000'000>);
MEASURED(triad<float>)->Apply(decades<1'000'000'000>);
MEASURED(triad<char>)->Apply(decades<1'000'000'000>);
HEADLINE(range_triad_f64, triad<double>)->Arg(long_vector);
HEADLINE(range_triad_f32, triad<float>)->Arg(long_vector);

// Bound by arithmetic, with `live` values in registers.
template <int live>
void heavy(State& state) {
  const int n = int(state.range(0)), rounds = int(state.range(1));
  const Kokkos::View<double*> x = filled(Kokkos::View<double*>("x", n)), y("y", n);
  const auto body = KOKKOS_LAMBDA(int i) {
    double values[live], sum = 0;
    for (int k = 0; k < live; ++k) values[k] = x(i) + k;
    for (int round = 0; round < rounds; ++round)
      for (int k = 0; k < live; ++k) values[k] = 1 / (1 + values[k] * values[(k + 1) % live]);
    for (int k = 0; k < live; ++k) sum += values[k];
    y(i) = sum;
  };
  measure(state, [&] { Kokkos::parallel_for(n, body); });
  report_result(state, checksum(y));
}
HEADLINE(range_heavy_many, heavy<2>)->Args({large(1 << 16, 1 << 22), 32});
HEADLINE(range_heavy_few, heavy<2>)->Args({large(100, 30'000), 2000});
MEASURED(heavy<60>)->ArgsProduct({{1000, large(10'000, 100'000), large(100'000, 10'000'000)}, {4}});

template <class T>
void dot(State& state) {
  const int n = int(state.range(0));
  const auto a = filled(Kokkos::View<T*>("a", n)), b = filled(Kokkos::View<T*>("b", n));
  const auto body = KOKKOS_LAMBDA(int i, T& sum) { sum += a(i) * b(i); };
  T total = 0;
  measure(state, [&] { Kokkos::parallel_reduce(n, body, total); });
  report_result(state, double(total));
}
MEASURED(dot<double>)->Apply(decades<1'000'000'000>);
MEASURED(dot<int>)->Apply(decades<1'000'000'000>);
HEADLINE(reduce_dot_large, dot<double>)->Arg(long_vector);
HEADLINE(reduce_dot_cached, dot<double>)->Arg(large(1 << 15, 1 << 20));
HEADLINE(reduce_dot_tiny, dot<double>)->Arg(1000);

void sum_into_view(State& state) {
  const int n = int(state.range(0));
  const auto a = filled(Kokkos::View<double*>("a", n));
  const Kokkos::View<double> total("total");
  const auto body = KOKKOS_LAMBDA(int i, double& sum) { sum += a(i); };
  measure(state, [&] { Kokkos::parallel_reduce(n, body, total); });
  report_result(state, checksum(total));
}
MEASURED(sum_into_view)->Apply(decades<100'000'000>);

void minloc(State& state) {
  using MinLoc = Kokkos::MinLoc<float, int>;
  const int n = int(state.range(0));
  const auto a = filled(Kokkos::View<float*>("a", n));
  Kokkos::deep_copy(Kokkos::subview(a, n / 3), -1.0F);
  const auto body = KOKKOS_LAMBDA(int i, MinLoc::value_type& best) {
    if (a(i) < best.val) best = {a(i), i};
  };
  MinLoc::value_type best{};
  measure(state, [&] { Kokkos::parallel_reduce(n, body, MinLoc(best)); });
  report_result(state, best.loc);
}
MEASURED(minloc)->Apply(decades<100'000'000>);
HEADLINE(reduce_minloc, minloc)->Arg(long_vector);

void combined(State& state) {
  const int n = int(state.range(0));
  const auto a = filled(Kokkos::View<double*>("a", n));
  const auto body = KOKKOS_LAMBDA(int i, double& low, double& high, double& sum) {
    low = a(i) < low ? a(i) : low;
    high = a(i) > high ? a(i) : high;
    sum += a(i);
  };
  double low = 0, high = 0, sum = 0;
  measure(state, [&] { Kokkos::parallel_reduce(n, body, Kokkos::Min<double>(low), Kokkos::Max<double>(high), sum); });
  report_result(state, low + high + sum);
}
MEASURED(combined)->Apply(decades<100'000'000>);
HEADLINE(reduce_combined, combined)->Arg(long_vector);

struct ColumnSums {
  using value_type = double[];
  int value_count;
  Kokkos::View<double**> matrix;

  KOKKOS_FUNCTION void operator()(int i, value_type sums) const {
    for (int j = 0; j < value_count; ++j) sums[j] += matrix(i, j);
  }
};

void column_sums(State& state) {
  const int columns = int(state.range(1)), rows = int(state.range(0)) / columns;
  const ColumnSums functor{columns, filled(Kokkos::View<double**>("matrix", rows, columns))};
  const Kokkos::View<double*> sums("sums", columns);
  measure(state, [&] { Kokkos::parallel_reduce(rows, functor, sums); });
  report_result(state, checksum(sums));
}
MEASURED(column_sums)->ArgsProduct({{10'000, 1'000'000, large(10'000'000, 100'000'000)}, {3, 8, 128}});
HEADLINE(reduce_array_8, column_sums)->Args({long_vector, 8});
HEADLINE(reduce_array_128, column_sums)->Args({long_vector, 128});

template <class T>
void scan(State& state) {
  const int n = int(state.range(0));
  const Kokkos::View<T*> in = filled(Kokkos::View<T*>("in", n)), out("out", n);
  const auto body = KOKKOS_LAMBDA(int i, T& partial, bool is_final) {
    const T value = in(i);
    if (is_final) out(i) = partial;
    partial += value;
  };
  T total = 0;
  measure(state, [&] { Kokkos::parallel_scan(n, body, total); });
  report_result(state, checksum(out) + double(total));
}
MEASURED(scan<int>)->Apply(decades<1'000'000'000>);
MEASURED(scan<double>)->Apply(decades<100'000'000>);
HEADLINE(scan_i32, scan<int>)->Arg(long_vector);
HEADLINE(scan_f64, scan<double>)->Arg(long_vector);
HEADLINE(scan_small, scan<int>)->Arg(20'000);

}  // namespace bench
