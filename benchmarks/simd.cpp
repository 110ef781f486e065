// Kernels written with Kokkos::Experimental::simd, on one thread and data that fit in its cache.
#include <Kokkos_SIMD.hpp>

#include "measure.hpp"

namespace bench {

namespace KE = Kokkos::Experimental;

constexpr int simd_length = 1024;

// Times a thousand calls of `kernel(x, y, out)`.
template <class T, class Kernel>
void measure_sweeps(State& state, const Kernel& kernel) {
  constexpr int pitch = simd_length + 128;  // Rows that are 4 KiB apart would make loads wait for unrelated stores.
  const Kokkos::View<T* [pitch], Kokkos::HostSpace> rows("rows", 3);
  for (int i = 0; i < 2 * pitch; ++i) rows.data()[i] = T(int(scramble(i) % 16) - 8) / 4;
  measure(state, [&] {
    for (int sweep = 0; sweep < 1000; ++sweep) {
      kernel(&rows(0, 0), &rows(1, 0), &rows(2, 0));
      benchmark::ClobberMemory();
    }
  });
  double total = 0;
  for (int i = 0; i < simd_length; ++i) total += rows(2, i) * (1 + i % 7);
  report_result(state, total);
}

template <class T, class Formula>
void measure_formula(State& state, const Formula& formula) {
  using Simd = KE::simd<T>;
  const auto kernel = [&](const T* x, const T* y, T* out) {
    for (int i = 0; i < simd_length; i += Simd::size()) {
      const Simd a(x + i, KE::simd_flag_default), b(y + i, KE::simd_flag_default);
      KE::simd_unchecked_store(formula(a, b), out + i, KE::simd_flag_default);
    }
  };
  measure_sweeps<T>(state, kernel);
}

template <class T>
void simd_norm(State& state) {
  measure_formula<T>(state, [](const auto& a, const auto& b) { return Kokkos::sqrt(a * a + b * b); });
}

template <class T>
void simd_polynomial(State& state) {
  measure_formula<T>(
      state, []<class V>(const V& a, const V& b) { return (((a * T(0.5) + b) * a + T(2)) * a + b) * a + T(1); });
}

// The minmod slope limiter.
template <class T>
void simd_limiter(State& state) {
  measure_formula<T>(state, []<class V>(const V& a, const V& b) {
    const V smaller = KE::condition(Kokkos::abs(a) < Kokkos::abs(b), a, b);
    return KE::condition(V(T(0)) < a * b, smaller, V(T(0)));
  });
}

void simd_masked_update(State& state) {
  using Simd = KE::simd<double>;
  const auto kernel = [](const double* x, const double* y, double* out) {
    for (int i = 0; i < simd_length; i += Simd::size()) {
      const Simd a(x + i, KE::simd_flag_default);
      const auto is_positive = Simd(0.0) < a;
      const Simd b = KE::simd_partial_load(y + i, is_positive, KE::simd_flag_default);
      KE::simd_partial_store(a * b, out + i, is_positive, KE::simd_flag_default);
    }
  };
  measure_sweeps<double>(state, kernel);
}

MEASURED(simd_norm<double>);
MEASURED(simd_polynomial<double>);
MEASURED(simd_polynomial<float>);
MEASURED(simd_limiter<double>);
MEASURED(simd_masked_update);

}  // namespace bench
