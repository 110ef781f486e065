// Undocumented names that clients use. Each test says who.
#include <KokkosExp_InterOp.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_TypeInfo.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "testing.hpp"

#include <type_traits>

namespace {

namespace Impl = Kokkos::Impl;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;

// Tpetra
static_assert(std::is_same_v<Impl::if_c<true, int, char>::type, int> && Impl::if_c<true, int, char>::value);
static_assert(std::is_same_v<Impl::if_c<false, int, char>::type, char> && !Impl::if_c<false, int, char>::value);
static_assert(Impl::if_c<true, int, char>::select(1, 'b') == 1 && Impl::if_c<false, int, char>::select(1, 'b') == 'b');

// EKAT
template <class To, class From>
constexpr bool maps = Impl::ViewMapping<typename To::traits, typename From::traits, void>::is_assignable;
static_assert(maps<Kokkos::View<const int*>, Kokkos::View<int[3]>>);
static_assert(!maps<Kokkos::View<int*>, Kokkos::View<const int*>> && !maps<Kokkos::View<int*>, Kokkos::View<int**>>);

template <class Space>
using Block = Kokkos::View<int***, LayoutRight, Space, Kokkos::MemoryUnmanaged>;

// whole(:, plane, :, :), which no subview gives in this layout.
template <class Space>
KOKKOS_FUNCTION Block<Space> sliced_by_hand(const Kokkos::View<int****, LayoutRight, Space>& whole, int plane) {
  auto map = Block<Space>(whole.data() + whole.impl_map().m_impl_offset(0, plane, 0, 0), whole.extent(0),
                          whole.extent(2), whole.extent(3))
                 .impl_map();
  map.m_impl_offset.m_stride = whole.impl_map().stride_0();
  return Block<Space>(whole.impl_track(), map);
}

TEST_ON_SPACES(a_stride_set_through_impl_map_reaches_the_parent_s_elements) {
  const Kokkos::View<int****, LayoutRight, Space> whole("whole", 3, 4, 5, 6);
  int right = 0;
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Space, Kokkos::Rank<3>>({0, 0, 0}, {3, 5, 6}),
      KOKKOS_LAMBDA(int i, int k, int l, int& count) {
        count += &sliced_by_hand(whole, 2)(i, k, l) == &whole(i, 2, k, l) ? 1 : 0;
      },
      right);
  EXPECT_EQ(right, 3 * 5 * 6);
}

TEST(client_names, a_subview_keeps_a_stride_set_through_impl_map) {
  const Kokkos::View<int****, LayoutRight, HostSpace> whole("whole", 3, 4, 5, 6);
  const auto later = Kokkos::subview(sliced_by_hand(whole, 2), Kokkos::pair(1, 3), Kokkos::ALL, Kokkos::ALL);
  EXPECT_EQ(&later(1, 4, 5), &whole(2, 2, 4, 5));
}

TEST(client_names, a_strided_view_with_such_gaps_is_not_assignable_to_layout_right) {
  const Kokkos::View<int****, LayoutRight, HostSpace> whole("whole", 3, 4, 5, 6);
  EXPECT_FALSE(
      Kokkos::is_assignable(Block<HostSpace>(), Kokkos::subview(whole, Kokkos::ALL, 2, Kokkos::ALL, Kokkos::ALL)));
}

TEST(client_names, a_stride_that_a_type_cannot_hold_is_refused) {
  using Fixed = Kokkos::View<int* [2][3], LayoutRight, HostSpace>;
  const Fixed whole("whole", 4);
  auto map = whole.impl_map();
  map.m_impl_offset.m_stride = 12;
  EXPECT_DEATH(Fixed(whole.impl_track(), map), "cannot hold the stride");
}

TEST(client_names, impl_map_ignores_zeros_beyond_the_rank) {
  const Kokkos::View<int*, HostSpace> row("row", 4);
  EXPECT_EQ(&row.impl_map().reference(3, 0), &row(3));
}

#if defined(KOKKOS_ENABLE_CUDA)
static_assert(std::is_same_v<Impl::CudaTeamMember, Kokkos::TeamPolicy<Kokkos::Cuda>::member_type>);

TEST(cuda, traits_give_the_warp_size) {
  EXPECT_EQ(int(Impl::CudaTraits::WarpSize), Kokkos::Cuda().cuda_device_prop().warpSize);
}
#endif

// Kokkos Kernels and Cabana
static_assert(Impl::layout_iterate_type_selector<LayoutLeft>::outer_iteration_pattern == Kokkos::Iterate::Left);
static_assert(Impl::layout_iterate_type_selector<LayoutRight>::inner_iteration_pattern == Kokkos::Iterate::Right);
static_assert(Impl::SubviewLegalArgsCompileTime<LayoutRight, LayoutRight, 1, 2, 0, int, Kokkos::ALL_t>::value);
static_assert(!Impl::SubviewLegalArgsCompileTime<LayoutRight, LayoutRight, 1, 2, 0, Kokkos::ALL_t, int>::value);
static_assert(std::is_same_v<Impl::PolicyTraits<Kokkos::IndexType<short>>::index_type, short>);

TEST(client_names, throw_runtime_exception_keeps_the_message) {
  EXPECT_EQ(test::error_from([] { Impl::throw_runtime_exception("no such solver"); }), "no such solver");
}

TEST(client_names, default_constructor_argument_is_no_extent) {
  EXPECT_EQ((Kokkos::View<int*, HostSpace>("row", 3, KOKKOS_IMPL_CTOR_DEFAULT_ARG).size()), 3U);
}

TEST(client_names, type_info_spells_the_type) { EXPECT_EQ(Impl::TypeInfo<HostSpace>::name(), "Kokkos::HostSpace"); }

static_assert(std::is_empty_v<Kokkos::InvalidType>);

TEST_ON_SPACES(clock_tic_grows) {
  int grew = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 1),
      KOKKOS_LAMBDA(int, int& count) {
        const auto start = Impl::clock_tic();
        for (int look = 0; look < 1000000 && count == 0; ++look) count = Impl::clock_tic() > start ? 1 : 0;
      },
      grew);
  EXPECT_EQ(grew, 1);
}

TEST(client_names, hwloc_is_absent) { EXPECT_FALSE(Kokkos::hwloc::available()); }

// pykokkos-base
}  // namespace

template <>
KOKKOS_FUNCTION const float&& Kokkos::get<2, float>(const complex<float>&& z) noexcept {
  return static_cast<const float&&>(z.im_);
}

namespace {

TEST(client_names, a_specialisation_of_get_reaches_the_members_of_complex) {
  using Number = const Kokkos::complex<float>;
  EXPECT_EQ(Kokkos::get<2>(Number(1, 2)), 2);
}

TEST_ON_SPACES(memory_space_access_tells_what_the_host_reaches) {
  EXPECT_EQ((Impl::MemorySpaceAccess<HostSpace, typename Space::memory_space>::accessible), !test::is_device<Space>);
}

template <class Array>
using Python = Kokkos::Experimental::python_view_type_t<Array>;
using Atomic = Kokkos::MemoryTraits<Kokkos::Atomic>;
static_assert(std::is_same_v<Python<const Kokkos::View<int**, Kokkos::DefaultHostExecutionSpace>&>,
                             Kokkos::View<int**, LayoutRight, HostSpace>>);
static_assert(std::is_same_v<Python<Kokkos::DynRankView<int, LayoutLeft, HostSpace::device_type, Atomic>>,
                             Kokkos::DynRankView<int, LayoutLeft, HostSpace, Atomic>>);

TEST_ON_SPACES(view_as_python_type_shares_its_memory) {
  const Kokkos::View<int*, Space> view("view", 3);
  EXPECT_EQ(Kokkos::Experimental::as_python_type(view).data(), view.data());
}

TEST_ON_SPACES(atomic_element_is_made_from_a_pointer_and_counts) {
  using Element = typename Kokkos::View<int, Space, Atomic>::reference_type;
  const Kokkos::View<int, Space> count("count");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 3000), KOKKOS_LAMBDA(int i) {
        const Element element(count.data(), Impl::AtomicViewConstTag{});
        if (i % 3 == 0) element.dec();
        else element.inc();
      });
  EXPECT_EQ(test::value_of(count), 1000);
}

// LAMMPS and SPARTA
TEST_ON_SPACES(default_scatter_strategies_are_those_of_a_plain_scatter_view) {
  using Duplication = typename Impl::Experimental::DefaultDuplication<Space>::type;
  using Contribution = typename Impl::Experimental::DefaultContribution<Space, Duplication>::type;
  using Kokkos::Experimental::ScatterSum, Kokkos::Experimental::ScatterView;
  EXPECT_TRUE((std::is_same_v<ScatterView<int*, LayoutRight, Space>,
                              ScatterView<int*, LayoutRight, Space, ScatterSum, Duplication, Contribution>>));
}

// Tests that were written for Kokkos 2.0
TEST_ON_SPACES(unordered_map_print_lists_each_entry) {
  Kokkos::UnorderedMap<int, int, Space> map(8);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) { map.insert(7, 49); });
  testing::internal::CaptureStdout();
  Impl::UnorderedMapPrint(map).apply();
  EXPECT_TRUE(testing::internal::RE::FullMatch(testing::internal::GetCapturedStdout(), "[0-9]+: 7 -> 49\n"));
}

}  // namespace
