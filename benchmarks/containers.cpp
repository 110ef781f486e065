// The hash map and scatter-add.
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "measure.hpp"

namespace bench {

using Map = Kokkos::UnorderedMap<std::uint32_t, int>;

void insert_keys(const Map& map, int keys, int repeats) {
  Kokkos::parallel_for(
      keys * repeats, KOKKOS_LAMBDA(int i) { map.insert(scramble(i / repeats), i / repeats); });
}

template <int repeats>
void map_insert(State& state) {
  const int keys = int(state.range(0));
  Map map(keys);
  measure(
      state, [&] { insert_keys(map, keys, repeats); }, [&] { map.clear(); });
  report_result(state, map.size());
}
MEASURED(map_insert<1>)->Apply(decades<10'000'000>);
MEASURED(map_insert<100>)->Apply(decades<1'000'000>);
HEADLINE(map_insert, map_insert<1>)->Arg(large(1 << 21, 1 << 25));
HEADLINE(map_insert_duplicates, map_insert<100>)->Arg(90'000);

// Every second key is absent.
void map_find(State& state) {
  const int keys = int(state.range(0));
  const Map map(keys);
  insert_keys(map, keys, 1);
  const auto body = KOKKOS_LAMBDA(int i, int& hits) {
    const auto slot = map.find(scramble(2 * i));
    hits += map.valid_at(slot) && map.value_at(slot) == 2 * i ? 1 : 0;
  };
  int hits = 0;
  measure(state, [&] { Kokkos::parallel_reduce(keys, body, hits); });
  report_result(state, hits);
}
MEASURED(map_find)->Apply(decades<10'000'000>);
HEADLINE(map_find, map_find)->Arg(large(1 << 21, 1 << 25));

// The arguments are the numbers of samples and of bins.
void histogram(State& state) {
  const int samples = int(state.range(0));
  const auto bins = std::uint32_t(state.range(1));
  Kokkos::View<double*> counts("counts", bins);
  Kokkos::Experimental::ScatterView<double*> scatter(counts);
  const auto body = KOKKOS_LAMBDA(int i) { scatter.access()(scramble(i) % bins) += 1; };
  const auto count = [&] {
    Kokkos::parallel_for(samples, body);
    Kokkos::Experimental::contribute(counts, scatter);
  };
  measure(state, count, [&] {
    scatter.reset();
    Kokkos::deep_copy(counts, 0);
  });
  report_result(state, checksum(counts));
}
MEASURED(histogram)->ArgsProduct({{10'000, large(3'000'000, 10'000'000)}, {10, 4000, 1'000'000}});
HEADLINE(scatter_histogram, histogram)->Args({large(1 << 23, 1 << 26), 4096});

}  // namespace bench
