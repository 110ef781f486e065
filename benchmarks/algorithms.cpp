// Sorting, compaction and random numbers.
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include "measure.hpp"

namespace bench {

template <class T>
void shuffle(const Kokkos::View<T*>& keys) {
  Kokkos::parallel_for(
      keys.size(), KOKKOS_LAMBDA(int i) { keys(i) = T(scramble(i)); });
}

template <class T>
void sort_keys(State& state) {
  const Kokkos::View<T*> keys("keys", state.range(0));
  measure(
      state, [&] { Kokkos::sort(keys); }, [&] { shuffle(keys); });
  report_result(state, checksum(keys));
}
MEASURED(sort_keys<std::uint32_t>)->Apply(decades<(on_gpu ? 100'000'000 : 10'000'000)>);
MEASURED(sort_keys<double>)->Apply(decades<(on_gpu ? 100'000'000 : 10'000'000)>);
HEADLINE(sort_keys, sort_keys<std::uint32_t>)->Arg(large(1 << 20, 1 << 26));

void sort_pairs(State& state) {
  const Kokkos::View<std::uint32_t*> keys("keys", state.range(0)), values("values", keys.size());
  measure(
      state, [&] { Kokkos::Experimental::sort_by_key(Space(), keys, values); },
      [&] {
        shuffle(keys);
        filled(values);
      });
  report_result(state, checksum(values));
}
MEASURED(sort_pairs)->Apply(decades<(on_gpu ? 100'000'000 : 10'000'000)>);
HEADLINE(sort_pairs, sort_pairs)->Arg(large(1 << 20, 1 << 26));

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int value) const { return value % 2 == 1; }
};

void copy_if(State& state) {
  const Kokkos::View<int*> in = filled(Kokkos::View<int*>("in", state.range(0))), out("out", in.size());
  measure(state, [&] { Kokkos::Experimental::copy_if(Space(), in, out, IsOdd{}); });
  report_result(state, checksum(out));
}
MEASURED(copy_if)->Apply(decades<100'000'000>);
HEADLINE(std_copy_if, copy_if)->Arg(large(1 << 23, 1 << 27));

// Libraries draw different numbers, so these have no checksum.
void random_fill(State& state) {
  const Kokkos::View<double*> a("a", state.range(0));
  const Kokkos::Random_XorShift64_Pool<> pool(42);
  measure(state, [&] { Kokkos::fill_random(a, pool, 1.0); });
}
MEASURED(random_fill)->Apply(decades<100'000'000>);
HEADLINE(random_fill, random_fill)->Arg(large(1 << 23, 1 << 27));

void random_per_item(State& state) {
  const Kokkos::View<double*> a("a", state.range(0));
  const Kokkos::Random_XorShift64_Pool<> pool(42);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto generator = pool.get_state();
    a(i) = generator.normal();
    pool.free_state(generator);
  };
  measure(state, [&] { Kokkos::parallel_for(a.size(), body); });
}
MEASURED(random_per_item)->Apply(decades<10'000'000>);
HEADLINE(random_per_item, random_per_item)->Arg(large(1 << 21, 1 << 24));

}  // namespace bench
