// What a reproducible sum costs beside a plain one. Other libraries have only the latter.
#include "measure.hpp"

#if defined(GRANUM_VERSION)
#include <Granum_Reproducible.hpp>
#endif

namespace bench {

// The terms have both signs, and the argument is the number of binades that their sizes are spread over.
template <class Reducer>
void sum_of_2_to_27(State& state) {
  const Kokkos::View<double*> terms("terms", 1 << 27);
  const int binades = int(state.range(0));
  Kokkos::parallel_for(
      terms.size(), KOKKOS_LAMBDA(int i) {
        const int exponent = int(scramble(~i) % binades) - binades / 2;
        terms(i) = (scramble(i) / 0x1p31 - 1) * Kokkos::exp2(double(exponent));
      });
  const auto body = KOKKOS_LAMBDA(int i, typename Reducer::value_type& sum) { sum += terms(i); };
  double total = 0;
  measure(state, [&] { Kokkos::parallel_reduce(terms.size(), body, Reducer(total)); });
  state.counters["checksum"] = total;
}
MEASURED(sum_of_2_to_27<Kokkos::Sum<double>>)->Arg(1);
#if defined(GRANUM_VERSION)
MEASURED(sum_of_2_to_27<granum::ReproducibleSum<double>>)->Arg(1)->Arg(30)->Arg(600);
#endif

}  // namespace bench
