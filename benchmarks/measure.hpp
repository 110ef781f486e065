// What the benchmarks share: sizes, inputs, timing and checksums. All of it is the Kokkos API alone.
#pragma once

#include <Kokkos_Core.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>

namespace bench {

using Space = Kokkos::DefaultExecutionSpace;
using Range = Kokkos::RangePolicy<Space>;
using State = benchmark::State;
using Family = benchmark::internal::Benchmark;

inline constexpr bool on_gpu = !Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

// A size well beyond the last cache, which is further out on a GPU.
constexpr int large(int on_cpu, int on_device) { return on_gpu ? on_device : on_cpu; }

#define MEASURED(...) BENCHMARK(__VA_ARGS__)->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond)

// One of the 44 points behind the headline figure, each of which stands for a common pattern at a realistic size.
#define HEADLINE(name, ...) MEASURED(__VA_ARGS__)->Name("headline/" #name)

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

// Refers to a function object, so that the timing loop is compiled once.
class Action {
 public:
  Action() = default;
  template <class F>
  Action(const F& function)
      : function_(&function), call_([](const void* erased) { (*static_cast<const F*>(erased))(); }) {}

  explicit operator bool() const { return call_ != nullptr; }
  void operator()() const { call_(function_); }

 private:
  const void* function_ = nullptr;
  void (*call_)(const void*) = nullptr;
};

// Reports the median time of `work` up to a fence. Short work is timed in batches, as a time loop would queue it.
// With a `reset`, which is not timed, there are no batches.
void measure(State& state, Action work, Action reset = {});

// Gives compare.py a number on which two libraries must agree.
void report_result(State& state, double result);

}  // namespace bench
