#pragma once

#include <Kokkos_Vector.hpp>

#include <vector>

#include "support.hpp"

namespace Test {

template <class Scalar, class Space>
void test_vector_combinations(unsigned size) {
  Kokkos::vector<Scalar, Space> values(size, Scalar(4));
  std::vector<Scalar> expected(size, Scalar(4));
  const auto contents = [&] { return std::vector<Scalar>(values.begin(), values.end()); };
  EXPECT_EQ(values.capacity(), size + size / 10);

  for (unsigned i = 0; i < size; ++i) {
    values.push_back(Scalar(i));
    expected.push_back(Scalar(i));
  }
  ASSERT_EQ(contents(), expected);

  values.host_to_device();
  const auto device = values.d_view;
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 2 * size), KOKKOS_LAMBDA(int i) { device(i) += Scalar(i); });
  Kokkos::fence();
  values.on_device();
  for (unsigned i = 0; i < 2 * size; ++i) expected[i] += Scalar(i);
  values.resize(5 * size);  // which must keep what the device wrote
  expected.resize(5 * size);
  ASSERT_EQ(contents(), expected);

  values.on_device();
  values.assign(size, Scalar(7));
  values.device_to_host();
  EXPECT_EQ(contents(), std::vector<Scalar>(size, Scalar(7)));
  values.resize(size + 1, Scalar(9));
  EXPECT_EQ(contents(), std::vector<Scalar>(size + 1, Scalar(9)));
}

}  // namespace Test
