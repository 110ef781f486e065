// Views of impossible sizes, shapes that do not fit, and memory that a side cannot reach.
#include "testing.hpp"

namespace view_errors_test {

using Kokkos::ALL;
using Kokkos::LayoutStride;
using Kokkos::View;
using test::to_vector;
using Host = Kokkos::HostSpace;
using Span = Kokkos::pair<int, int>;
using Table = View<const int* [3], Host>;

constexpr std::size_t two_to_32 = std::size_t{1} << 32;

TEST_ON_SPACES(view_beyond_the_memory_throws) {
  EXPECT_ERROR((View<double*, Space>("giant", two_to_32 << 18)),
               "Kokkos ERROR: .* memory space failed to allocate 8 PiB .label=\"giant\"");
}

TEST_ON_SPACES(a_failed_allocation_gives_its_cause_before_the_known_phrase) {
  EXPECT_ERROR((View<double*, Space>("giant", two_to_32 << 18)),
               "^There is no room in [A-Za-z]+ memory to allocate \"giant\", which needs 8 PiB[^\n]* Known as: Kokkos "
               "ERROR: [A-Za-z]+ memory space failed to allocate");
}

TEST_ON_SPACES(view_of_negative_extents_throws) {
  EXPECT_ERROR((View<double*, Space>("grid", -1)), "failed to allocate.*grid.*extents .-1.");
  EXPECT_ERROR((View<double**, Space>("grid", -2, -3)), "failed to allocate.*grid.*extents .-2, -3.");
}

TEST_ON_SPACES(view_whose_size_overflows_throws) {
  EXPECT_ERROR((View<char**, Space>("grid", two_to_32, two_to_32)), "failed to allocate.*grid");
  EXPECT_ERROR((View<double*, Space>("grid", (two_to_32 << 29) + 1)), "failed to allocate.*grid");
  EXPECT_ERROR((View<char**, LayoutStride, Space>("grid", LayoutStride(3, two_to_32 << 31, 1, 1))),
               "failed to allocate.*grid");
}

TEST_ON_SPACES(view_with_a_zero_extent_is_never_too_large) {
  EXPECT_EQ((View<char***, Space>("empty", two_to_32, 0, two_to_32).size()), 0U);
}

TEST_ON_SPACES(view_keeps_its_elements_when_a_resize_fails) {
  View<int*, Space> kept = test::to_view<Space>(std::vector{1, 2});
  EXPECT_ERROR(Kokkos::resize(kept, -5), "failed to allocate");
  EXPECT_EQ(to_vector(kept), (std::vector{1, 2}));
}

struct Fragile {
  Fragile() { throw std::runtime_error("this element failed"); }
};

TEST(view, passes_on_what_an_element_constructor_throws) {
  EXPECT_ERROR((View<Fragile*, Host>(Kokkos::view_alloc("fragile", Kokkos::SequentialHostInit), 3)),
               "this element failed");
}

TEST(view_DeathTest, assignment_to_another_static_extent_is_named) {
  const View<int**, Host> wide("wide", 4, 5);
  EXPECT_DEATH(Table{wide}, "View Assignment.*wide.*dimension 1.*extent 3.*5");
}

TEST(view, an_empty_source_fits_any_static_extent) { EXPECT_EQ(Table(View<int**, Host>("empty", 0, 5)).size(), 0U); }

TEST(view_DeathTest, assignment_to_another_stride_is_named) {
  const View<int**, Host> wide("wide", 4, 5);
  EXPECT_DEATH((View<int*, Host>(Kokkos::subview(wide, ALL, 0))), "View Assignment.*wide.*stride 1.*5");
}

TEST(view_DeathTest, construction_with_another_static_extent_is_named) {
  EXPECT_DEATH((View<int* [3], Host>("fixed", 4, 5)), "fixed.*extent 5.*extent 3");
}

TEST(view_DeathTest, a_slice_that_does_not_fit_is_named) {
  const View<int**, Host> wide("wide", 4, 5);
  EXPECT_DEATH(Kokkos::subview(wide, Span(2, 25), 0), "Kokkos::subview bounds error.*wide.*2, 25.*4, 5");
  EXPECT_DEATH(Kokkos::subview(wide, Span(3, 1), 0), "Kokkos::subview bounds error.*wide.*3, 1");
  EXPECT_DEATH(Kokkos::subview(wide, 0, -1), "Kokkos::subview bounds error.*wide.*0, -1");
}

#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
TEST(view_DeathTest, an_index_out_of_bounds_is_named) {
  const View<int**, Host> wide("wide", 4, 5);
  EXPECT_DEATH(wide(0, 7), "Kokkos::View ERROR: out of bounds access.*wide.*0, 7.*4, 5");
  EXPECT_DEATH(wide.access(0, 0, 1), "Kokkos::View ERROR: out of bounds access.*wide");
}

#endif

template <class ViewType, std::size_t... r>
struct Touch {
  ViewType view;
  KOKKOS_FUNCTION void operator()(int) const { ++view((r * 0)...); }
};

template <class Runner, class Owner, std::size_t... r>
void touch_from(std::index_sequence<r...>) {
  using ViewType = View<granum::detail::dynamic_data_type_t<int, sizeof...(r)>, Owner>;
  Kokkos::parallel_for("toucher", Kokkos::RangePolicy<Runner>(0, 1),
                       Touch<ViewType, r...>{ViewType("far away", (r * 0 + 1)...)});
  Kokkos::fence();
}

template <class Runner, class Owner, std::size_t... rank>
void expect_death_at_ranks(const std::string& label, std::index_sequence<rank...>) {
  for (const auto touch : {+[] { touch_from<Runner, Owner>(std::make_index_sequence<rank>{}); }...})
    EXPECT_DEATH(touch(), "Kokkos::View ERROR: attempt to access inaccessible memory space.*" + label);
}

TEST_ON_DEVICES(view_touched_by_the_host_aborts_at_ranks_0_to_8) {
  expect_death_at_ranks<Kokkos::DefaultHostExecutionSpace, Space>("far away", std::make_index_sequence<9>{});
}

TEST_ON_DEVICES(unmanaged_view_touched_by_the_host_aborts) {
  EXPECT_DEATH((View<int, Space>(static_cast<int*>(nullptr))()), "inaccessible memory space.*UNMANAGED");
}

TEST_ON_DEVICES(a_label_that_looks_like_a_stand_in_is_still_a_label) {
  EXPECT_DEATH((View<int, Space>("**UNMANAGED**")()), R"(uses the View "\*\*UNMANAGED\*\*")");
}

TEST_ON_DEVICES(host_view_touched_by_a_kernel_aborts_at_ranks_0_to_8) {
  expect_death_at_ranks<Space, Host>(granum::detail::is_sanitized ? "far away" : "UNAVAILABLE",
                                     std::make_index_sequence<9>{});
}

}  // namespace view_errors_test
