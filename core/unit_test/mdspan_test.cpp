// Kokkos::mdspan and its parts, against offsets worked out by plain loops.
#include <array>
#include <span>
#include <tuple>

#include "testing.hpp"

namespace mdspan_test {

using Kokkos::dynamic_extent, Kokkos::extents, Kokkos::full_extent, Kokkos::layout_left, Kokkos::layout_right,
    Kokkos::layout_stride, Kokkos::mdspan, Kokkos::Experimental::layout_left_padded,
    Kokkos::Experimental::layout_right_padded;
using Three = Kokkos::dextents<int, 3>;
using Range = Kokkos::pair<int, int>;
template <int n>
using Constant = std::integral_constant<int, n>;

// ---- Extents

using Mixed = extents<int, 2, dynamic_extent, 4, dynamic_extent>;
static_assert(Mixed::rank() == 4 && Mixed::rank_dynamic() == 2 && Mixed(3, 5) == extents<long, 2, 3, 4, 5>());
static_assert(Mixed(2, 3, 4, 5) == Mixed(std::array{3, 5}) && Mixed(3, 5) != Mixed(3, 6) && Mixed() != Three());
static_assert(std::is_same_v<decltype(extents(1, Constant<2>{})), extents<std::size_t, dynamic_extent, 2>>);
static_assert(std::is_convertible_v<extents<int, 1, 2, 3>, Three> &&
              !std::is_convertible_v<Three, extents<int, 1, 2, 3>>);
static_assert(!std::is_convertible_v<Kokkos::dextents<unsigned, 3>, Three>);
static_assert(!std::is_constructible_v<extents<int, 2>, extents<int, 3>>);

// ---- Conversions between layouts

template <class From, class To, class Extents = Three>
constexpr int conversion =
    std::is_convertible_v<typename From::template mapping<Extents>, typename To::template mapping<Extents>> +
    std::is_constructible_v<typename To::template mapping<Extents>, typename From::template mapping<Extents>>;
constexpr int refused = 0, by_cast = 1, implicit = 2;

static_assert(conversion<layout_left, layout_right> == refused && conversion<layout_left, layout_stride> == implicit);
static_assert(conversion<layout_stride, layout_right> == by_cast);
static_assert(conversion<layout_left, layout_right, extents<int, 5>> == implicit);
static_assert(conversion<layout_left, layout_left_padded<>> == implicit);
static_assert(conversion<layout_left_padded<>, layout_left_padded<4>> == by_cast);
static_assert(conversion<layout_right_padded<4>, layout_right_padded<>> == implicit);
static_assert(conversion<layout_left_padded<>, layout_right_padded<>> == refused);
static_assert(std::is_trivially_copyable_v<mdspan<double, Three, layout_left_padded<>>>);

template <class Mapping>
void expect_strides(const Mapping& mapping, std::array<int, 3> strides, bool is_exhaustive) {
  EXPECT_EQ(mapping.strides(), strides);
  int last = -1;
  for (int i = 0; i < mapping.extents().extent(0); ++i)
    for (int j = 0; j < mapping.extents().extent(1); ++j)
      for (int k = 0; k < mapping.extents().extent(2); ++k) {
        last = i * strides[0] + j * strides[1] + k * strides[2];
        EXPECT_EQ(mapping(i, j, k), last);
      }
  EXPECT_EQ(mapping.required_span_size(), last + 1);
  EXPECT_EQ(mapping.is_exhaustive(), is_exhaustive);
  EXPECT_TRUE(layout_stride::mapping<Three>(mapping) == mapping);
}

TEST(mdspan, layouts_have_the_standards_strides) {
  const Three lengths(3, 4, 5);
  expect_strides(layout_left::mapping(lengths), {1, 3, 12}, true);
  expect_strides(layout_right::mapping(lengths), {20, 5, 1}, true);
  expect_strides(layout_left_padded<4>::mapping<Three>(lengths), {1, 4, 16}, false);
  expect_strides(layout_right_padded<>::mapping<Three>(lengths, 3), {24, 6, 1}, false);
  expect_strides(layout_right_padded<>::mapping<Three>(lengths), {20, 5, 1}, true);
  expect_strides(layout_stride::mapping(lengths, std::array{4, 1, 12}), {4, 1, 12}, true);
  expect_strides(layout_stride::mapping(lengths, std::array{2, 40, 7}), {2, 40, 7}, false);
  expect_strides(layout_left::mapping(Three(3, 0, 5)), {1, 3, 0}, true);
}

TEST(mdspan, deduces_its_type) {
  int data[6] = {0, 1, 2, 3, 4, 5};
  static_assert(std::is_same_v<decltype(mdspan(data)), mdspan<int, extents<std::size_t, 6>>>);
  EXPECT_EQ(mdspan(data + 4)(), 4);
  EXPECT_EQ(mdspan(data)[3], 3);
  EXPECT_EQ(mdspan(data, layout_left::mapping(extents(2, 3)))(1, 1), 3);
}

TEST(mdspan, takes_sequences_of_indices) {
  int data[6] = {0, 1, 2, 3, 4, 5};
  const std::array position{1, 2};
  EXPECT_EQ(mdspan(data, 2, 3)[position], 5);
  EXPECT_EQ(mdspan(data, std::array{2, 3})[std::span(position)], 5);
}

struct Negating {
  using offset_policy = Negating;
  using element_type = const int;
  using reference = int;
  using data_handle_type = const int*;
  KOKKOS_FUNCTION int access(const int* data, std::size_t i) const { return -data[i]; }
  KOKKOS_FUNCTION const int* offset(const int* data, std::size_t i) const { return data + i; }
};

TEST(mdspan, slices_keep_the_accessor) {
  const Kokkos::View<int[2][3], Kokkos::LayoutRight, Kokkos::HostSpace> view("view");
  view(1, 2) = 7;
  EXPECT_EQ(Kokkos::submdspan(view.to_mdspan(Negating{}), 1, std::pair{1, 3})(1), -7);
}

#if !defined(GRANUM_GPU_COMPILER) || defined(KOKKOS_ENABLE_CUDA_CONSTEXPR)
TEST(mdspan, takes_a_tuple_for_a_range) {
  int data[4]{};
  EXPECT_EQ(&Kokkos::submdspan(mdspan(data), std::tuple{1, 3})(1), data + 2);
}
#endif

// ---- Slices

template <class Layout, class... Slices>
using Sliced = decltype(Kokkos::submdspan(mdspan<int, extents<int, 4, 5, 6>, Layout>(), std::declval<Slices>()...));
using Whole = Kokkos::full_extent_t;
using Stepped = Kokkos::strided_slice<int, int, int>;

static_assert(
    std::is_same_v<Sliced<layout_left, Whole, Range, int>, mdspan<int, extents<int, 4, dynamic_extent>, layout_left>>);
static_assert(std::is_same_v<Sliced<layout_right, int, int, int>, mdspan<int, extents<int>, layout_right>>);
static_assert(std::is_same_v<Sliced<layout_left, Range, int, Whole>::layout_type, layout_left_padded<20>>);
static_assert(std::is_same_v<Sliced<layout_right, Range, Whole, Range>::layout_type, layout_right_padded<6>>);
static_assert(std::is_same_v<Sliced<layout_right_padded<4>, int, Whole, Whole>::layout_type, layout_right_padded<8>>);
static_assert(std::is_same_v<Sliced<layout_right_padded<>, int, int, Range>::layout_type, layout_right>);
static_assert(std::is_same_v<Sliced<layout_left, int, Whole, Whole>::layout_type, layout_stride>);
static_assert(std::is_same_v<Sliced<layout_right, Whole, Range, Whole>::layout_type, layout_stride>);
static_assert(std::is_same_v<Sliced<layout_left, std::pair<Constant<1>, Constant<3>>, int,
                                    Kokkos::strided_slice<int, Constant<5>, Constant<2>>>::extents_type,
                             extents<int, 2, 3>>);

// How many elements of a slice of rank 2 are not at the address `at(i, j)`. Wrong extents count as one.
template <class Slice, class At>
KOKKOS_FUNCTION int misplaced(const Slice& slice, int rows, int columns, const At& at) {
  if (slice.extent(0) != rows || slice.extent(1) != columns) return 1;
  int wrong = 0;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < columns; ++j) wrong += &slice(i, j) != at(i, j);
  return wrong;
}

template <class Span>
KOKKOS_FUNCTION int misplaced_in_slices(const Span& span, std::uint32_t seed) {
  int first[3], count[3];
  for (int r = 0; r < 3; ++r) {
    first[r] = int(test::scramble(seed * 8 + r) % span.extent(r));
    count[r] = int(test::scramble(seed * 8 + 3 + r) % (span.extent(r) - first[r] + 1));
  }
  const int a = first[0], b = first[1], c = first[2], step = 1 + int(seed % 3);
  const Range rows(a, a + count[0]), columns(c, c + count[2]);
  return misplaced(Kokkos::submdspan(span, full_extent, Range(b, b + count[1]), c), span.extent(0), count[1],
                   [&](int i, int j) { return &span(i, b + j, c); }) +
         misplaced(Kokkos::submdspan(span, rows, b, columns), count[0], count[2],
                   [&](int i, int j) { return &span(a + i, b, c + j); }) +
         misplaced(Kokkos::submdspan(span, a, Stepped{b, count[1], step}, full_extent), (count[1] + step - 1) / step,
                   span.extent(2), [&](int i, int j) { return &span(a, b + i * step, j); });
}

TEST_ON_SPACES(random_slices_of_an_mdspan_name_the_sources_elements) {
  const Kokkos::View<int*, Space> storage("storage", 600);
  int wrong = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 500),
      KOKKOS_LAMBDA(int seed, int& sum) {
        const Three lengths(1 + seed % 5, 1 + seed / 5 % 5, 1 + seed / 25 % 5);
        sum += misplaced_in_slices(mdspan<int, Three, layout_left>(storage.data(), lengths), seed) +
               misplaced_in_slices(mdspan<int, Three, layout_right>(storage.data(), lengths), seed) +
               misplaced_in_slices(mdspan<int, Three, layout_left_padded<4>>(storage.data(), lengths), seed) +
               misplaced_in_slices(mdspan<int, Three, layout_right_padded<>>(storage.data(), {lengths, 3}), seed) +
               misplaced_in_slices(mdspan<int, Three, layout_stride>(
                                       storage.data(), {Kokkos::mdspan_non_standard, lengths, {11, 2, 60}}),
                                   seed);
      },
      wrong);
  EXPECT_EQ(wrong, 0);
}

TEST(mdspan, empty_slice_at_the_end_points_no_further_than_the_span) {
  int data[12]{};
  EXPECT_EQ(Kokkos::submdspan(mdspan(data, 3, 4), Range(3, 3), Range(4, 4)).data_handle(), data + 12);
}

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
TEST(mdspan, checked_build_stops_an_index_out_of_bounds) {
  int data[12]{};
  const mdspan span(data, 3, 4);
  EXPECT_DEATH(span(1, 4), "mdspan: out of bounds");
}

TEST(mdspan, checked_build_stops_a_slice_out_of_bounds) {
  int data[12]{};
  const mdspan span(data, 3, 4);
  EXPECT_DEATH(Kokkos::submdspan(span, Range(2, 4), 0), "a slice lies outside its extent");
}

TEST(mdspan, checked_build_stops_a_wrong_static_extent) {
  int data[12]{};
  const mdspan span(data, 3, 4);
  EXPECT_DEATH((extents<int, 3, 5>(span.extents())), "differs from the static extent");
}

TEST(mdspan, checked_build_stops_strides_that_a_layout_cannot_express) {
  EXPECT_DEATH((layout_left::mapping<Three>(layout_stride::mapping(Three(2, 2, 2), std::array{4, 2, 1}))),
               "cannot express the source's strides");
}
#endif

// ---- Views

static_assert(std::is_same_v<decltype(Kokkos::View<const float* [3], Kokkos::LayoutLeft>().to_mdspan()),
                             mdspan<const float, extents<std::size_t, dynamic_extent, 3>, layout_left_padded<>>>);
static_assert(!std::is_convertible_v<Kokkos::View<int***, Kokkos::LayoutLeft>, mdspan<int, Three, layout_right>>);
static_assert(!std::is_convertible_v<Kokkos::View<const int***, Kokkos::LayoutLeft>, mdspan<int, Three, layout_left>>);

// Whether the View's mdspan, a strided copy of that, and the View made from it again all name the View's elements.
template <class View>
KOKKOS_FUNCTION bool survives_round_trip(const View& view) {
  const auto natural = view.to_mdspan();
  const mdspan<const int, Kokkos::dextents<int, 2>, layout_stride> strided = view;
  const Kokkos::View<int**, typename View::array_layout, typename View::device_type, Kokkos::MemoryUnmanaged> again =
      natural;
  const auto at = [&](int i, int j) { return &view(i, j); };
  return misplaced(strided, view.extent_int(0), view.extent_int(1), at) == 0 && again == view &&
         &natural(2, 1) == at(2, 1) && &again(2, 1) == at(2, 1);
}

TEST_ON_SPACES(view_becomes_an_mdspan_and_a_view_again_in_a_kernel) {
  const Kokkos::View<int**, Kokkos::LayoutLeft, Space> left("left", 5, 4);
  const Kokkos::View<int***, Kokkos::LayoutRight, Space> right("right", 5, 4, 3);
  int survivors = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& sum) {
        sum += survives_round_trip(left) + survives_round_trip(Kokkos::subview(left, Range(1, 4), Kokkos::ALL)) +
               survives_round_trip(Kokkos::subview(right, 1, Kokkos::ALL, Range(1, 3))) +
               survives_round_trip(Kokkos::subview(right, Kokkos::ALL, Kokkos::ALL, 1));
      },
      survivors);
  EXPECT_EQ(survivors, 4);
}

using HostTable = Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace>;

HostTable::mapping_type three_rows_of_pitch_8() { return HostTable::mapping_type(HostTable::extents_type(3, 5), 8); }

TEST(mdspan, view_allocates_by_a_mapping) { EXPECT_EQ(HostTable("owner", three_rows_of_pitch_8()).span(), 21U); }

TEST(mdspan, view_wraps_by_a_mapping) {
  const HostTable owner("owner", three_rows_of_pitch_8()), wrapper(owner.data(), three_rows_of_pitch_8());
  EXPECT_EQ(&wrapper(2, 1), owner.data() + 17);
}

TEST(mdspan, view_with_gaps_is_refused_by_a_layout_without) {
  const Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace> view("view", 5, 4);
  using Dense = mdspan<int, Kokkos::dextents<int, 2>, layout_left>;
  const auto convert = [](const auto& source) -> Dense { return source; };
  EXPECT_DEATH(convert(Kokkos::subview(view, Range(1, 4), Kokkos::ALL)), "cannot express");
}

}  // namespace mdspan_test
