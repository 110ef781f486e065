#include "testing.hpp"

namespace {

using Kokkos::View;
using test::scramble;
using test::to_vector;

template <class Space, class T>
void check_sums(int size) {
  std::vector<T> values(size), expected(size);
  T sum = 0;
  for (int i = 0; i < size; ++i) {
    values[i] = T(scramble(i) % 100);
    expected[i] = sum;
    sum += values[i];
  }
  const auto data = test::to_view<Space>(values);
  const View<int, Space> final_calls("final_calls");
  const auto in_place = KOKKOS_LAMBDA(int i, T& partial, bool is_final) {
    const T value = data(i - 7);
    if (is_final) {
      data(i - 7) = partial;
      Kokkos::atomic_add(&final_calls(), 1);
    }
    partial += value;
  };
  T total = -1;
  Kokkos::parallel_scan(Kokkos::RangePolicy<Space>(7, 7 + size), in_place, total);
  EXPECT_TRUE(to_vector(data) == expected) << size;
  EXPECT_EQ(std::pair(total, test::value_of(final_calls)), std::pair(sum, size));
}

TEST_ON_SPACES(scan_gives_prefixes_and_total_and_one_final_call_for_each_index) {
  for (const int size : test::edge_sizes) {
    check_sums<Space, int>(size);
    check_sums<Space, double>(size);
  }
  if (test::is_device<Space>) check_sums<Space, int>(3000017);
}

// x -> scale x + shift. Composing these does not commute.
struct Affine {
  std::uint32_t scale, shift;
  bool operator==(const Affine&) const = default;
};

struct Inclusive {};

template <class Space>
struct Compose {
  View<Affine*, Space> out;
  KOKKOS_FUNCTION static Affine step(int i) { return {scramble(i) | 1, scramble(~i)}; }
  KOKKOS_FUNCTION void init(Affine& map) const { map = {1, 0}; }
  KOKKOS_FUNCTION void join(Affine& map, const Affine& then) const {
    map = {then.scale * map.scale, then.scale * map.shift + then.shift};
  }
  KOKKOS_FUNCTION void operator()(Inclusive, int i, Affine& map, bool is_final) const {
    join(map, step(i));
    if (is_final) out(i) = map;
  }
};

TEST_ON_SPACES(scan_keeps_the_order_of_a_join_that_does_not_commute) {
  for (const int size : {1, 33, 1025, 300007}) {
    const Compose<Space> compose{View<Affine*, Space>("out", size)};
    std::vector<Affine> expected(size);
    Affine map{1, 0};
    for (int i = 0; i < size; ++i) {
      compose.join(map, compose.step(i));
      expected[i] = map;
    }
    const Kokkos::RangePolicy<Space, Inclusive> range(0, size);
    Kokkos::parallel_scan(range, compose);
    EXPECT_TRUE(to_vector(compose.out) == expected) << size;
    const View<Affine, Space> total("total");
    Kokkos::parallel_scan("with a View for the total", range, compose, total);
    EXPECT_TRUE(test::value_of(total) == map) << size;
  }
}

TEST_ON_SPACES(scan_gives_the_same_bits_every_time) {
  const View<float*, Space> out("out", 70001);
  const auto scan = KOKKOS_LAMBDA(const int& i, float& partial, const bool& is_final) {
    partial += 1.0F / float(1 + scramble(i) % 1000);
    if (is_final) out(i) = partial;
  };
  const Kokkos::RangePolicy<Space> range(0, out.size());
  Kokkos::parallel_scan(range, scan);
  const std::vector<float> first = to_vector(out);
  Kokkos::deep_copy(out, 0);
  Kokkos::parallel_scan(range, scan);
  EXPECT_TRUE(to_vector(out) == first);
  EXPECT_GT(first.back(), 100);
}

}  // namespace
