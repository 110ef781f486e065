// One battery for any simd type, in kernels or on the host. It needs neither the runtime nor GoogleTest, so that it
// also runs under an emulator of another processor.
#pragma once

#include <granum/simd/where.hpp>

namespace test {

// `holds` is about lane i.
#define CHECK_LANES(holds)        \
  for (int i = 0; i < count; ++i) \
    if (!(holds)) return __LINE__
#define CHECK_OPERATOR(op) CHECK_LANES((a op b)[i] == (x[i] op y[i]))
#define CHECK_FUNCTION(name, argument) CHECK_LANES(Kokkos::name(argument)[i] == Kokkos::name((argument)[i]))

struct Larger {
  template <class T>
  KOKKOS_FUNCTION T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};

// Zero if all is well.
template <class Simd>
KOKKOS_FUNCTION int first_wrong_line(unsigned seed) {
  using namespace Kokkos::Experimental;
  using T = typename Simd::value_type;
  using Mask = typename Simd::mask_type;
  using Abi = typename Simd::abi_type;
  constexpr int count = Simd::size();

  // Small multiples of a half, so that all arithmetic is exact. Seeds 0 and 1 give the empty mask and the full one.
  unsigned state = seed;
  const auto draw = [&](int range) { return int((state = state * 1664525 + 1013904223) >> 16) % range; };
  T x[count + 1]{}, y[count], out[count];
  bool picks[count];
  int places[count];
  for (int i = 0; i < count; ++i) {
    const int numerator = draw(41) - 20, positive = 1 + draw(7);
    x[i] = T(T(numerator) / 2), y[i] = T(positive);
    picks[i] = seed < 2 ? seed == 1 : draw(2) == 1;
    places[i] = draw(count + 2) - 1;
  }
  const Simd a = simd_unchecked_load<Simd>(x), b([&](std::size_t i) { return y[i]; });
  const Mask picked([&](std::size_t i) { return picks[i]; }), less = a < b;

  CHECK_OPERATOR(+);
  CHECK_OPERATOR(-);
  CHECK_OPERATOR(*);
  CHECK_OPERATOR(/);
  CHECK_OPERATOR(==);
  CHECK_OPERATOR(!=);
  CHECK_OPERATOR(<);
  CHECK_OPERATOR(<=);
  CHECK_OPERATOR(>);
  CHECK_OPERATOR(>=);
  const Simd assigned = Simd(3) -= 2 * -a;
  CHECK_LANES(assigned[i] == T(3 + 2 * x[i]));
  CHECK_LANES(min(a, b)[i] == Kokkos::min(x[i], y[i]) && Kokkos::max(a, b)[i] == Kokkos::max(x[i], y[i]));
  CHECK_LANES(abs(a)[i] == (x[i] > 0 ? x[i] : T(-x[i])));
  CHECK_LANES(fma(a, b, 1)[i] == x[i] * y[i] + 1);
  CHECK_FUNCTION(floor, a);
  CHECK_FUNCTION(ceil, a);
  CHECK_FUNCTION(trunc, a);
  CHECK_FUNCTION(sqrt, b);
  CHECK_FUNCTION(exp, b);
  CHECK_LANES(Kokkos::round(a)[i] == Kokkos::rint(x[i]));
  if constexpr (std::is_integral_v<T>) {
    CHECK_OPERATOR(%);
    CHECK_OPERATOR(&);
    CHECK_OPERATOR(|);
    CHECK_OPERATOR(^);
    CHECK_OPERATOR(<<);
    CHECK_OPERATOR(>>);
    CHECK_LANES((~a >> 2)[i] == ~x[i] >> 2 && (a << 3)[i] == x[i] << 3);
  } else {
    CHECK_LANES(copysign(b, a)[i] == Kokkos::copysign(y[i], x[i]) && Kokkos::signbit(Simd(-0.0)[i]));
    CHECK_LANES(pow(a, b)[i] == Kokkos::pow(x[i], y[i]));
  }
  CHECK_LANES((basic_simd<double, Abi>(a)[i] == double(x[i]) && basic_simd<int, Abi>(a)[i] == int(x[i])));

  CHECK_LANES((picked && less)[i] == (picks[i] && less[i]) && (picked || !less)[i] == (picks[i] || !less[i]));
  CHECK_LANES((picked == less)[i] == (picks[i] == less[i]) && (picked ^ less)[i] == (picks[i] != less[i]));
  CHECK_LANES((picked < less)[i] == (!picks[i] && less[i]) && (picked >= less)[i] == (picks[i] || !less[i]));
  CHECK_LANES(
      (basic_simd_mask<float, Abi>(picked)[i] == picks[i] && basic_simd_mask<double, Abi>(picked)[i] == picks[i]));
  CHECK_LANES(condition(picked, a, b)[i] == (picks[i] ? x[i] : y[i]));

  T sum = 0, picked_sum = 0, least = x[0], picked_most = Kokkos::reduction_identity<T>::max();
  int picked_count = 0;
  for (int i = 0; i < count; ++i) {
    sum += x[i], least = Kokkos::min(least, x[i]);
    if (picks[i]) picked_sum += x[i], picked_most = Kokkos::max(picked_most, x[i]), ++picked_count;
  }
  CHECK_LANES(any_of(picked) == (picked_count > 0) && all_of(picked) == (picked_count == count));
  CHECK_LANES(reduce(a) == sum && reduce(a, picked) == picked_sum);
  CHECK_LANES(reduce_min(a) == least && reduce_max(a, picked) == picked_most);
  CHECK_LANES(reduce(a, picked, Larger{}, Kokkos::reduction_identity<T>::max()) == picked_most);

  CHECK_LANES(Simd(x + 1)[i] == x[i + 1]);
  CHECK_LANES(simd_partial_load(x, picked)[i] == (picks[i] ? x[i] : 0));
  CHECK_LANES(simd_partial_load(static_cast<const T*>(nullptr), Mask(false))[i] == 0);
  simd_unchecked_store(b, out);
  simd_partial_store(a, out, picked, simd_flag_default);
  CHECK_LANES(out[i] == (picks[i] ? x[i] : y[i]));

  const basic_simd<int, Abi> indices(places);
  const auto is_inside = [&](int i) { return picks[i] && places[i] >= 0 && places[i] < count; };
  CHECK_LANES(partial_gather_from(y, picked, indices)[i] == (is_inside(i) ? y[places[i]] : 0));
  b.copy_to(out);
  partial_scatter_to(a, out, picked, indices);
  for (int i = 0; i < count; ++i)
    if (is_inside(i)) y[places[i]] = x[i];
  CHECK_LANES(out[i] == y[i]);

  Simd changed = a;
  where(picked, changed) = 9;
  where(!picked, changed).copy_from(y, element_aligned_tag{});
  CHECK_LANES(changed[i] == (picks[i] ? 9 : y[i]));
  return 0;
}

#undef CHECK_LANES
#undef CHECK_OPERATOR
#undef CHECK_FUNCTION

}  // namespace test
