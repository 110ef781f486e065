// What the two source files of the atomics tests have in common.
#pragma once

#include <Kokkos_Core.hpp>

namespace test {

// Every entry is added to, so a lost or torn update shows in one of them.
template <class T, int n>
struct Tuple {
  T entry[n];

  KOKKOS_FUNCTION static Tuple all(int value) {
    Tuple result{};
    for (T& each : result.entry) each = T(value);
    return result;
  }
  KOKKOS_FUNCTION friend Tuple operator+(Tuple a, const Tuple& b) {
    for (int i = 0; i < n; ++i) a.entry[i] += b.entry[i];
    return a;
  }
  KOKKOS_FUNCTION friend bool operator==(const Tuple& a, const Tuple& b) {
    for (int i = 0; i < n; ++i)
      if (a.entry[i] != b.entry[i]) return false;
    return true;
  }
};

using Triple = Tuple<int, 3>;

// Adds one to total[0], `count` times, from a kernel that atomics_second_file.cpp compiles.
template <class Space>
void add_from_second_file(const Space& space, Triple* total, int count);

}  // namespace test
