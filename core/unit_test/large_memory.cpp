// Views of more than 2^32 elements, where an index or an offset that passes through 32 bits gives a wrong answer.
#include "testing.hpp"

namespace {

using Index = std::int64_t;
using Byte = unsigned char;

constexpr int rows = 65539, columns = 65537;
constexpr Index elements = Index{rows} * columns, two_to_32 = Index{1} << 32;
static_assert(elements > two_to_32);

// It differs between indices 2^31 or 2^32 apart, and is cheap enough to vectorise.
KOKKOS_INLINE_FUNCTION Byte pattern_at(Index i) { return Byte((i & 15) + (i >> 31 << 4)); }

// Of the first `count` elements, for a count between 2^32 and 3 * 2^31.
constexpr Index pattern_sum(Index count) {
  const Index low_bits = count / 16 * 120 + count % 16 * (count % 16 - 1) / 2;
  return low_bits + 16 * (two_to_32 / 2) + 32 * (count - two_to_32);
}

constexpr Index landmarks[] = {0, two_to_32 / 2 - 1, two_to_32 / 2, two_to_32 - 1, two_to_32, elements - 1};

template <class Space>
using Bytes = Kokkos::View<Byte*, Space>;
template <class Space>
using Range = Kokkos::RangePolicy<Space, Kokkos::IndexType<Index>>;

template <class Space>
int byte_at(const Bytes<Space>& bytes, Index i) {
  return test::value_of(Kokkos::subview(bytes, i));
}

template <class Space>
Index sum_of(const Bytes<Space>& bytes) {
  Index sum = 0;
  Kokkos::parallel_reduce(
      Range<Space>(0, bytes.size()), KOKKOS_LAMBDA(Index i, Index & partial) { partial += bytes(i); }, sum);
  return sum;
}

TEST_ON_SPACES(ranges_and_copies_reach_every_element_of_a_large_view) {
  const Bytes<Space> bytes("bytes", elements);
  ASSERT_EQ(bytes.size(), std::size_t(elements));
  Kokkos::parallel_for(
      Range<Space>(0, elements), KOKKOS_LAMBDA(Index i) { bytes(i) += pattern_at(i); });
  {
    const auto mirror = Kokkos::create_mirror(Kokkos::WithoutInitializing, bytes);
    Kokkos::deep_copy(mirror, bytes);
    for (const Index i : landmarks) EXPECT_EQ(mirror(i), pattern_at(i)) << i;
    Kokkos::deep_copy(bytes, Byte{255});
    for (const Index i : landmarks) EXPECT_EQ(byte_at(bytes, i), 255) << i;
    Kokkos::deep_copy(bytes, mirror);
  }
  EXPECT_EQ(sum_of(bytes), pattern_sum(elements));

  const auto tail = Kokkos::subview(bytes, std::pair(two_to_32 + 5, elements));
  EXPECT_EQ(sum_of<Space>(tail), pattern_sum(elements) - pattern_sum(two_to_32 + 5));
}

TEST_ON_SPACES(a_scan_counts_beyond_32_bits) {
  const Bytes<Space> bytes(Kokkos::view_alloc("bytes", Kokkos::WithoutInitializing), elements);
  Index total = 0;
  Kokkos::parallel_scan(
      Range<Space>(0, elements),
      KOKKOS_LAMBDA(Index i, Index & before, bool is_final) {
        if (is_final) bytes(i) = before == i;
        ++before;
      },
      total);
  EXPECT_EQ(total, elements);
  EXPECT_EQ(sum_of(bytes), elements);
}

TEST_ON_SPACES(int_indices_address_a_large_matrix) {
  const Kokkos::View<Byte**, Kokkos::LayoutRight, Space> matrix("matrix", rows, columns);
  using Order = Kokkos::Rank<2, Kokkos::Iterate::Right, Kokkos::Iterate::Right>;
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Space, Order>({0, 0}, {rows, columns}),
      KOKKOS_LAMBDA(int row, int column) { matrix(row, column) += pattern_at(Index{row} * columns + column); });
  const Bytes<Space> flat(matrix.data(), elements);
  for (const Index i : landmarks) EXPECT_EQ(byte_at(flat, i), pattern_at(i)) << i;

  using Teams = Kokkos::TeamPolicy<Space>;
  Index sum = 0;
  Kokkos::parallel_reduce(
      Teams(rows, Kokkos::AUTO),
      KOKKOS_LAMBDA(const typename Teams::member_type& team, Index& partial) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, int{columns}),
                             [&](int column) { partial += matrix(team.league_rank(), column); });
      },
      sum);
  EXPECT_EQ(sum, pattern_sum(elements));

  // A strided copy whose last elements lie beyond 2^32.
  const Kokkos::View<Byte*, Kokkos::HostSpace> last_column("last column", rows);
  Kokkos::deep_copy(last_column, Kokkos::subview(matrix, Kokkos::ALL, columns - 1));
  for (int row = 0; row < rows; ++row) ASSERT_EQ(last_column(row), pattern_at((Index{row} + 1) * columns - 1)) << row;
}

}  // namespace
