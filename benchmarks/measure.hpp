// What the benchmarks share: sizes, inputs, timing and checksums. All of it is the Kokkos API alone.
#pragma once

#include <Kokkos_Core.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace bench {

using Space = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Space>;
using State = benchmark::State;
using Family = benchmark::internal::Benchmark;

inline constexpr bool on_gpu = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

// A size well beyond the last cache, which is further out on a GPU.
constexpr int large(int on_cpu, int on_device) { return on_gpu ? on_device : on_cpu; }

#define MEASURED(...) BENCHMARK(__VA_ARGS__)->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond)

// Powers of ten, which no block size divides. A CPU stops a step or two earlier.
template <int largest>
void decades(Family* family) {
  for (std::int64_t size = 100; size <= (on_gpu ? largest : std::min(largest / 10, 10'000'000)); size *= 10)
    family->Arg(size);
}

KOKKOS_INLINE_FUNCTION std::uint32_t scramble(std::uint32_t x) {
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

// Zeros, ones and twos, so that sums are exact in any order.
template <class View>
View filled(View view) {
  auto* const data = view.data();
  Kokkos::parallel_for(
      Range(0, view.span()), KOKKOS_LAMBDA(int i) { data[i] = typename View::value_type(scramble(i) % 3); });
  return view;
}

// Depends on where each value lies. Two libraries that did the same work agree on it.
template <class View>
double checksum(const View& view) {
  const auto* const data = view.data();
  double total = 0;
  Kokkos::parallel_reduce(
      Range(0, view.span()), KOKKOS_LAMBDA(int i, double& sum) { sum += double(data[i]) * (1 + i % 7); }, total);
  return total;
}

// Reports the median time of `work` up to a fence. Short work is timed in batches, as a time loop would queue it.
// With a `reset`, which is not timed, there are no batches.
template <class Work, class... Reset>
void measure(State& state, const Work& work, const Reset&... reset) {
  const auto sample = [&](int calls) {
    (reset(), ...);
    Kokkos::fence();
    const Kokkos::Timer timer;
    for (int call = 0; call < calls; ++call) work();
    Kokkos::fence();
    return timer.seconds();
  };
  for ([[maybe_unused]] auto once : state) {
    sample(1);
    const int calls = sizeof...(Reset) == 0 && sample(1) < 100e-6 ? 20 : 1;
    std::vector<double> samples;
    for (const Kokkos::Timer timer; samples.size() < 3 || timer.seconds() < 0.02;) samples.push_back(sample(calls));
    std::sort(samples.begin(), samples.end());
    state.SetIterationTime(samples[samples.size() / 2] / calls);
  }
}

}  // namespace bench
