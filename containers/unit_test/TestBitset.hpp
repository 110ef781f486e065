#pragma once

#include <Kokkos_Bitset.hpp>

#include "support.hpp"

namespace Test {

template <class Space>
void test_bitset() {
  for (const unsigned size : {0U, 1U, 31U, 32U, 33U, 2049U}) {
    SCOPED_TRACE(size);
    Kokkos::Bitset<Space> bits(size);
    const Kokkos::ConstBitset<Space> readable = bits;
    ASSERT_EQ(readable.size(), size);
    EXPECT_EQ(bits.count(), 0U);

    // Three threads go for each bit, and the last three for one beyond the size.
    const auto set = KOKKOS_LAMBDA(unsigned i) { return bits.set(i / 3); };
    EXPECT_EQ(test::count_if<Space>(3 * size + 3, set), size);
    EXPECT_EQ(test::count_if<Space>(
                  size + 40, KOKKOS_LAMBDA(unsigned i) { return readable.test(i); }),
              size);
    EXPECT_EQ(test::count_if<Space>(
                  3 * size + 3, KOKKOS_LAMBDA(unsigned i) { return bits.reset(i / 3); }),
              size);
    EXPECT_EQ(readable.count(), 0U);

    // Each thread claims a bit by searching, in one of the four directions. Five find none left.
    for (const bool sets : {true, false}) {
      const auto claim = KOKKOS_LAMBDA(unsigned i) {
        unsigned hint = test::scramble(i) % (size + 1);
        for (unsigned misses = 0; misses < bits.max_hint();) {
          bool found = false;
          Kokkos::tie(found, hint) = sets ? bits.find_any_unset_near(hint, i % 4) : bits.find_any_set_near(hint, i % 4);
          if (!found) ++misses;
          else if (sets ? bits.set(hint) : bits.reset(hint)) return true;
        }
        return false;
      };
      EXPECT_EQ(test::count_if<Space>(size + 5, claim), size);
      EXPECT_EQ(bits.count(), sets ? size : 0);
    }

    bits.set();
    EXPECT_EQ(bits.count(), size);
    bits.clear();
    EXPECT_EQ(bits.count(), 0U);
  }
}

}  // namespace Test
