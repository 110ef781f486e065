// Built by instruction_sets.cmake for one processor: with KERNELS to be read as assembly, and otherwise to be run.
#include <cstdio>

#include "simd_checks.hpp"

using Kokkos::Experimental::simd;

#if defined(KERNELS)
void kernel(const double* x, const double* y, double* out) {
  const simd<double> a(x), b(y);
  simd_partial_store(floor(sqrt(fma(a, a, b)) / b), out, a < b);
}
#else
template <class... Simds>
int failures() {
  int failed = 0;
  for (unsigned seed = 0; seed < 64; ++seed)
    for (const int line : {test::first_wrong_line<Simds>(seed)...})
      if (line != 0) std::printf("simd_checks.hpp:%d fails for seed %u\n", line, seed), failed = 1;
  return failed;
}

int main() {
  return failures<simd<float>, simd<double>, simd<std::int32_t, simd<double>::size()>, simd<std::uint64_t>>();
}
#endif
