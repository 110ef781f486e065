#include <thread>

#include "testing.hpp"

namespace test {

// As much of a rank-2 std::mdspan with layout_stride as a View looks at.
struct Mdspan {
  using index_type = int;
  using extents_type = std::array<int, 2>;
  using data_handle_type = int*;
  struct mapping_type {
    extents_type extents, strides;
    KOKKOS_FUNCTION mapping_type(const extents_type& e, const extents_type& s) : extents(e), strides(s) {}
  };
  KOKKOS_FUNCTION Mdspan(int* data, const mapping_type& mapping)
      : data_(data),
        sizes_{reinterpret_cast<const int*>(&mapping.extents)[0], reinterpret_cast<const int*>(&mapping.extents)[1],
               reinterpret_cast<const int*>(&mapping.strides)[0], reinterpret_cast<const int*>(&mapping.strides)[1]} {}
  static constexpr std::size_t rank() { return 2; }
  KOKKOS_FUNCTION int* data_handle() const { return data_; }
  KOKKOS_FUNCTION int extent(std::size_t r) const { return sizes_[r]; }
  KOKKOS_FUNCTION int stride(std::size_t r) const { return sizes_[2 + r]; }
  mapping_type mapping() const { return {{sizes_[0], sizes_[1]}, {sizes_[2], sizes_[3]}}; }

 private:
  int* data_;
  int sizes_[4];
};

// Rows in reverse order, which no unsigned stride describes.
struct LayoutFlipped : granum::detail::DenseLayout<LayoutFlipped> {
  using DenseLayout::DenseLayout;
};

}  // namespace test

template <class Dimension>
struct Kokkos::Impl::ViewOffset<Dimension, test::LayoutFlipped, void> {
  using is_regular = std::false_type;
  Dimension m_dim;

  ViewOffset() = default;
  KOKKOS_FUNCTION ViewOffset(std::integral_constant<unsigned, 0>, const test::LayoutFlipped& layout)
      : m_dim(layout.dimension[0], layout.dimension[1], 0, 0, 0, 0, 0, 0) {}
  KOKKOS_FUNCTION std::size_t operator()(std::size_t i, std::size_t j) const { return (m_dim.N0 - 1 - i) * 8 + j; }
  KOKKOS_FUNCTION std::size_t span() const { return m_dim.N0 * 8; }
  KOKKOS_FUNCTION void stride(std::size_t* strides) const { strides[1] = 1; }
};

namespace {

using Kokkos::ALL;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;
using test::on_host;
using test::to_vector;
using Host = Kokkos::HostSpace;
using HostDevice = Host::device_type;
using Span = Kokkos::pair<int, int>;

static_assert(sizeof(View<double*>) <= 24);
static_assert(sizeof(View<double* [3][3]>) <= 32);

using Table = View<const int* [3], Host>;
static_assert(Table::rank == 2 && Table::rank() == 2 && Table::rank_dynamic == 1 && Table::static_extent(1) == 3);
static_assert(std::is_same_v<Table::non_const_type, View<int* [3], LayoutRight, HostDevice, Kokkos::MemoryTraits<0>>>);
static_assert(std::is_same_v<Table::host_mirror_type, View<int* [3], LayoutRight, HostDevice>>);
static_assert(std::is_same_v<Table::uniform_runtime_type::data_type, const int**>);
static_assert(std::is_same_v<Kokkos::ViewTraits<int*, LayoutLeft, void, void>::array_layout, LayoutLeft>);

static_assert(std::is_convertible_v<View<int**, Host>, Table>);
static_assert(std::is_convertible_v<View<int*, LayoutLeft>, View<int*, LayoutRight>>);
static_assert(!std::is_convertible_v<Table, View<int**, Host>>);
static_assert(!std::is_convertible_v<View<int* [4], Host>, Table>);
static_assert(!std::is_convertible_v<View<int**, LayoutLeft>, View<int**, LayoutRight>>);
static_assert(Kokkos::is_always_assignable_v<View<const int**, Host>, Table> &&
              !Kokkos::is_always_assignable_v<Table, View<int**, Host>>);

template <class Parent, class... Slices>
using SlicedLayout = typename Kokkos::Subview<Parent, Slices...>::array_layout;
using Cube = View<int***, LayoutRight>;
static_assert(std::is_same_v<SlicedLayout<Cube, Span, int, Span>, LayoutRight>);
static_assert(std::is_same_v<SlicedLayout<Cube, Span, Kokkos::ALL_t, Kokkos::ALL_t>, LayoutRight>);
static_assert(std::is_same_v<SlicedLayout<Cube, Kokkos::ALL_t, Span, Kokkos::ALL_t>, LayoutStride>);
static_assert(std::is_same_v<SlicedLayout<Cube, Kokkos::ALL_t, int, int>, LayoutStride>);
static_assert(std::is_same_v<SlicedLayout<Cube, Span, Kokkos::ALL_t, Span>, LayoutStride>);
static_assert(std::is_same_v<SlicedLayout<View<int***, LayoutLeft>, Span, Kokkos::ALL_t, Span>, LayoutLeft>);
static_assert(std::is_same_v<Kokkos::Subview<Table, int, Kokkos::ALL_t>::data_type, const int[3]>);

// Against offsets worked out the slow way, with extents 2, 3, 2, 3, ...
template <class Layout, std::size_t... r>
void check_offsets(std::index_sequence<r...>) {
  constexpr int dimensions = sizeof...(r);
  const View<granum::detail::dynamic_data_type_t<int, dimensions>, Layout, Host> view("grid", (2 + r % 2)...);
  EXPECT_EQ(view.size(), (std::size_t{1} * ... * (2 + r % 2)));
  EXPECT_EQ(view.extent(dimensions), 1U);
  EXPECT_TRUE(view.span_is_contiguous());
  for (std::size_t offset = 0; offset < view.size(); ++offset) {
    [[maybe_unused]] std::size_t index[dimensions + 1]{};
    std::size_t rest = offset;
    for (int d = 0; d < dimensions; ++d) {
      const int dimension = std::is_same_v<Layout, LayoutLeft> ? d : dimensions - 1 - d;
      index[dimension] = rest % view.extent(dimension);
      rest /= view.extent(dimension);
    }
    ASSERT_EQ(&view(index[r]...), view.data() + offset) << "rank " << dimensions;
    ASSERT_EQ(&view.access(index[r]...), view.data() + offset);
  }
}

template <std::size_t... dimensions>
void check_offsets_of_ranks(std::index_sequence<dimensions...>) {
  (check_offsets<LayoutLeft>(std::make_index_sequence<dimensions>{}), ...);
  (check_offsets<LayoutRight>(std::make_index_sequence<dimensions>{}), ...);
}

TEST(view, dense_layouts_map_indices_in_order_at_ranks_0_to_8) {
  check_offsets_of_ranks(std::make_index_sequence<9>{});
}

// Each stride is the one before it times that dimension's extent, from a pitch that may exceed the first extent.
template <class Data, class Layout>
void expect_strides_to_follow_a_padded_pitch() {
  constexpr std::size_t extents[] = {3, 4, 5, 6, 7}, pitch = std::size_t{1} << 33;
  Layout layout(3, 4, 5, 6, 7);
  layout.stride = pitch;
  const View<Data, Layout, Host> view(static_cast<char*>(nullptr), layout);
  std::size_t expected = 1;
  for (int step = 0; step < 5; ++step) {
    const int r = std::is_same_v<Layout, LayoutLeft> ? step : 4 - step;
    EXPECT_EQ(view.stride(r), expected) << view.rank_dynamic() << " run-time extents, dimension " << r;
    expected *= step == 0 ? pitch : extents[r];
  }
}

template <class... Data>
void expect_strides_in_both_layouts() {
  (expect_strides_to_follow_a_padded_pitch<Data, LayoutLeft>(), ...);
  (expect_strides_to_follow_a_padded_pitch<Data, LayoutRight>(), ...);
}

TEST(view, strides_are_right_for_every_mix_of_fixed_and_run_time_extents) {
  expect_strides_in_both_layouts<char[3][4][5][6][7], char* [4][5][6][7], char** [5][6][7], char*** [6][7],
                                 char**** [7], char*****>();
}

#if !defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
TEST(view, negative_indices_reach_the_ghost_cells_before_a_wrapped_pointer) {
  int cells[4][5][6] = {};
  const View<int***, LayoutRight, Host> interior(&cells[1][1][1], 3, 5, 6);
  EXPECT_EQ(&interior(-1, -1, -1), &cells[0][0][0]);
}
#endif

TEST(view, static_extents_take_part_in_offsets) {
  const View<int* [4][2], LayoutLeft, Host> mixed("mixed", 3);
  EXPECT_EQ(&mixed(2, 3, 1) - mixed.data(), 2 + 3 * 3 + 12);
}

TEST(view, span_of_a_strided_view_includes_its_gaps) {
  const View<int**, LayoutStride, Host> strided("strided", LayoutStride(3, 10, 4, 2));
  EXPECT_EQ(strided.span(), 27U);
  EXPECT_FALSE(strided.span_is_contiguous());
}

TEST(view, order_dimensions_gives_dense_strides) {
  const int order[] = {1, 0}, extents[] = {3, 4};
  EXPECT_TRUE(LayoutStride::order_dimensions(2, order, extents) == LayoutStride(3, 4, 4, 1));
}

TEST(view, padding_widens_the_stride_and_the_span) {
  const View<double**, Host> padded(Kokkos::view_alloc("padded", Kokkos::AllowPadding), 5, 131);
  EXPECT_EQ(padded.stride(0), 136U);
  EXPECT_EQ(padded.span(), 4U * 136 + 131);
}

TEST(view, a_mirror_keeps_the_padding) {
  const View<double**, Host> padded(Kokkos::view_alloc("padded", Kokkos::AllowPadding), 5, 131);
  EXPECT_EQ(Kokkos::create_mirror(padded).stride(0), 136U);
}

TEST(view, padding_gives_an_empty_view_no_span) {
  EXPECT_EQ((View<double**, Host>(Kokkos::view_alloc("none", Kokkos::AllowPadding), 0, 131).span()), 0U);
}

TEST(view, offsets_do_not_overflow_with_int_indices) {
  const View<char**, Host>::map_type mapping(LayoutRight(100000, 100000));
  EXPECT_EQ(mapping.offset(99999, 99999), 9999999999U);
}

TEST(view, without_an_allocation_has_no_owner_label_or_size) {
  const View<int*, Host> none;
  EXPECT_EQ(std::tuple(none.use_count(), none.label(), none.size(), none.is_allocated()), std::tuple(0, "", 0U, false));
}

TEST(view, managed_copies_and_slices_share_the_count_and_the_label) {
  const View<int*, Host> first("name", 4);
  {
    const View<const int*, Host> second = first;
    const View<int*, Host, Kokkos::MemoryUnmanaged> borrowed = first;
    const auto slice = Kokkos::subview(first, Span(1, 3));
    EXPECT_EQ(std::tuple(first.use_count(), borrowed.use_count(), slice.label()), std::tuple(3, 0, "name"));
  }
  EXPECT_EQ(first.use_count(), 1);
}

TEST(view, equals_a_copy_but_not_a_slice) {
  const View<int*, Host> first("name", 4);
  const View<const int*, Host> second = first;
  const auto slice = Kokkos::subview(first, Span(1, 3));
  EXPECT_TRUE(second == first && slice != first);
}

TEST(view, moving_adds_no_owner) {
  View<int*, Host> first("name", 4), none;
  none = std::move(first);
  EXPECT_EQ(none.use_count(), 1);
}

TEST(view, of_no_elements_is_allocated) { EXPECT_TRUE((View<int*, Host>("empty", 0).is_allocated())); }

TEST(view, copies_on_many_threads_leave_the_count_exact) {
  const View<int*, Host> shared("shared", 4);
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int t = 0; t < 4; ++t) threads.emplace_back([&] { const std::vector<View<int*, Host>> copies(20000, shared); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(view, tells_a_label_from_a_pointer_even_for_characters) {
  char buffer[3] = {'a', 'b', 'c'};
  EXPECT_EQ((View<char*, Host>(buffer, 3)(2)), 'c');
  EXPECT_EQ((View<char*, Host>(Kokkos::view_wrap(+buffer), 3)(1)), 'b');
  EXPECT_EQ((View<char*, Host>("abc", 3)(2)), '\0');
}

TEST(view, ignores_invalid_indices_beyond_its_rank) {
  EXPECT_EQ((View<int*, Host>("x", 3, KOKKOS_INVALID_INDEX, KOKKOS_INVALID_INDEX).size()), 3U);
}

struct Seven {
  int value;
  KOKKOS_FUNCTION Seven() : value(7) {}
};

struct alignas(256) Aligned {
  char byte;
};

TEST_ON_SPACES(view_elements_start_as_zero_even_in_a_reused_block) {
  for (const int size : {5, 100000}) {
    Kokkos::deep_copy(View<int*, Space>("dirty", size), -1);
    EXPECT_TRUE(to_vector(View<int*, Space>("clean", size)) == std::vector<int>(size, 0));
    Kokkos::deep_copy(Space(), View<int*, Space>(Kokkos::view_alloc(Space(), "dirty"), size), -1);
    EXPECT_TRUE(to_vector(View<int*, Space>(Kokkos::view_alloc(Space(), "clean"), size)) == std::vector<int>(size, 0));
  }
}

TEST_ON_SPACES(view_elements_are_default_constructed) {
  EXPECT_EQ(on_host(View<Seven*, Space>("sevens", 300))(299).value, 7);
}

TEST_ON_SPACES(view_elements_have_their_types_alignment) {
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(View<Aligned*, Space>("aligned", 3).data()) % 256, 0U);
}

// Its element 1 is `inner`, and has been through a resize.
template <class Space>
auto resized_view_of(const View<int*, Space>& inner) {
  using Inner = View<int*, Space>;
  using Shared = std::conditional_t<test::is_device<Space>, Kokkos::SharedSpace, Host>;
  View<Inner*, Shared> outer(Kokkos::view_alloc("outer", Kokkos::SequentialHostInit), 2);
  outer(1) = inner;
  Kokkos::resize(Kokkos::SequentialHostInit, outer, 3);
  return outer;
}

TEST_ON_SPACES(view_of_views_owns_its_elements) {
  const View<int*, Space> inner("inner", 2);
  {
    const auto outer = resized_view_of(inner);
    EXPECT_EQ(inner.use_count(), 2);
  }
  EXPECT_EQ(inner.use_count(), 1);
}

TEST_ON_SPACES(view_of_views_works_in_kernels_and_is_released_after_them) {
  const View<int*, Space> inner("inner", 2);
  {
    const auto outer = resized_view_of(inner);
    Kokkos::parallel_for(
        Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { outer(1)(i) = 5 + i; });
  }
  EXPECT_EQ(inner.use_count(), 1);
  EXPECT_EQ(to_vector(inner), (std::vector{5, 6}));
}

TEST_ON_SPACES(subview_in_a_kernel_sees_the_parents_elements) {
  const View<int** [4], Space> grid("grid", 5, 6);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 5), KOKKOS_LAMBDA(int i) {
        const auto plane = Kokkos::subview(grid, i, Span(2, 5), ALL);
        Kokkos::subview(plane, ALL(), 3)(1) = 10 + i;
        Kokkos::subview(plane, 0, 0)() = 20 + i;
      });
  EXPECT_EQ(to_vector(Kokkos::subview(grid, ALL, 3, 3)), (std::vector{10, 11, 12, 13, 14}));
  EXPECT_EQ(to_vector(View<int*, LayoutStride, Space>(grid, std::pair(3, 5), 2, 0)), (std::vector{23, 24}));
}

TEST_ON_SPACES(view_takes_its_offsets_and_span_from_a_clients_layout) {
  const View<int* [2], test::LayoutFlipped, Space> flipped("flipped", 3);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3), KOKKOS_LAMBDA(int i) { flipped(i, 1) = 10 + i; });
  const std::vector<int> raw = to_vector(View<int*, Space>(flipped.data(), flipped.span()));
  EXPECT_EQ(std::tuple(flipped.size(), raw.size(), raw[1], raw[9], raw[17]), std::tuple(6U, 24U, 12, 11, 10));
}

template <class Layout>
void check_slices() {
  const View<int****, Layout, Host> parent("parent", 4, 5, 6, 7);
  EXPECT_EQ(&Kokkos::subview(parent, Span(1, 3), 2, 3, Span(2, 6))(1, 3), &parent(2, 2, 3, 5));
  EXPECT_EQ(&Kokkos::subview(parent, Span(1, 3), ALL, Span(2, 5), 4)(1, 3, 2), &parent(2, 3, 4, 4));
  EXPECT_EQ(&Kokkos::subview(parent, 3, Span(1, 4), ALL, ALL)(2, 5, 6), &parent(3, 3, 5, 6));
  EXPECT_EQ(&Kokkos::subview(parent, ALL, ALL, Span(2, 4), 5)(3, 4, 1), &parent(3, 4, 3, 5));
  EXPECT_EQ(&Kokkos::subview(parent, ALL, Span(1, 3), ALL, Span(6, 7))(3, 1, 4, 0), &parent(3, 2, 4, 6));
  EXPECT_EQ(Kokkos::subview(parent, Span(4, 4), 0, ALL, ALL).size(), 0U);
}

template <class Layout>
void check_conversion_through_strides() {
  const View<int****, Layout, Host> parent("parent", 4, 5, 6, 7);
  const View<int****, LayoutStride, Host> strided = parent;
  const View<int****, Layout, Host> back = strided;
  EXPECT_EQ(&back(3, 4, 5, 6), &parent(3, 4, 5, 6));
}

template <class Layout>
void check_gaps_are_not_assignable() {
  const View<int****, Layout, Host> parent("parent", 4, 5, 6, 7);
  EXPECT_FALSE(Kokkos::is_assignable(parent, Kokkos::subview(parent, ALL, Span(0, 2), Span(0, 2), ALL)));
}

TEST(view, slices_keep_each_elements_address) {
  check_slices<LayoutLeft>();
  check_slices<LayoutRight>();
}

TEST(view, conversion_to_strides_and_back_keeps_each_elements_address) {
  check_conversion_through_strides<LayoutLeft>();
  check_conversion_through_strides<LayoutRight>();
}

TEST(view, a_slice_with_inner_gaps_is_not_assignable_to_a_dense_layout) {
  check_gaps_are_not_assignable<LayoutLeft>();
  check_gaps_are_not_assignable<LayoutRight>();
}

TEST(view, layout_keeps_the_stride_when_its_extents_are_shortened) {
  const View<int**, LayoutLeft, Host> view("view", 8, 6);
  LayoutLeft layout = view.layout();
  layout.dimension[0] = 4;
  const View<int**, LayoutLeft, Host> block(view.data(), layout);
  EXPECT_EQ(&block(3, 5), &view(3, 5));
}

TEST(view, converts_to_an_mdspan) {
  const View<int**, LayoutLeft, Host> view("view", 3, 4);
  const test::Mdspan span = Kokkos::subview(view, Span(1, 3), ALL);
  EXPECT_EQ(std::tuple(span.extent(0), span.extent(1), span.stride(0), span.stride(1)), std::tuple(2, 4, 1, 3));
}

TEST(view, converts_from_an_mdspan) {
  const View<int**, LayoutLeft, Host> view("view", 3, 4);
  const test::Mdspan span = Kokkos::subview(view, Span(1, 3), ALL);
  const View<int**, LayoutLeft, Host, Kokkos::MemoryUnmanaged> back = span;
  EXPECT_EQ(&back(1, 3), &view(2, 3));
}

TEST_ON_DEVICES(shared_and_pinned_memory_work_on_both_sides) {
  static_assert(std::is_convertible_v<View<int*, Kokkos::SharedSpace>, View<int*, Space>>);
  static_assert(!std::is_convertible_v<View<int*, LayoutRight, Space>, View<int*, Host>>);
  const View<int*, Kokkos::SharedSpace> shared("shared", 2);
  const View<int*, Kokkos::SharedHostPinnedSpace> pinned("pinned", 2);
  shared(1) = 4;
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { pinned(i) += shared(i) + 1; });
  Space().fence();
  const View<int*, Host> seen = pinned;
  EXPECT_EQ(std::pair(seen(0), seen(1)), std::pair(1, 5));
}

}  // namespace
