// DualView, and the vector that is built on it.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "TestDualView.hpp"
#include "TestVector.hpp"

namespace {

template <class Space>
using Dual = Kokkos::DualView<int*, Kokkos::LayoutLeft, Space>;
using Numbers = std::vector<int>;

TEST_ON_SPACES(dual_view_follows_changes_on_either_side) { Test::test_dualview_combinations<int, Space>(37); }

TEST(dual_view, on_the_host_has_no_marks) {
  Dual<Kokkos::DefaultHostExecutionSpace> dual("dual", 4);
  dual.modify_host();
  dual.modify_device();
  EXPECT_FALSE(dual.need_sync_device() || dual.need_sync_host());
}

TEST(dual_view, on_the_host_stays_one_allocation) {
  Dual<Kokkos::DefaultHostExecutionSpace> dual("dual", 4);
  dual.modify_host();
  dual.modify_device();
  dual.resize(9);
  EXPECT_EQ(dual.d_view.data(), dual.h_view.data());
  Kokkos::realloc(dual, 20);
  EXPECT_EQ(dual.d_view.data(), dual.h_view.data());
}

TEST(dual_view, resizes_views_of_views) {
  using Row = Kokkos::View<int*, Kokkos::HostSpace>;
  const Row row("row", 1);
  {
    Kokkos::DualView<Row*> rows(Kokkos::view_alloc("rows", Kokkos::SequentialHostInit), 2);
    rows.h_view(1) = row;
    rows.modify_host();
    rows.resize(Kokkos::view_alloc(Kokkos::SequentialHostInit), 5);
    EXPECT_EQ(rows.h_view(1), row);
    EXPECT_EQ(row.use_count(), 2);
  }
  EXPECT_EQ(row.use_count(), 1);
}

TEST_ON_DEVICES(dual_view_does_not_copy_an_unmarked_change) {
  Dual<Space> dual("dual", 2);
  dual.h_view(0) = 7;
  dual.sync_device();
  EXPECT_EQ(test::to_vector(dual.d_view), (Numbers{0, 0}));
}

TEST_ON_DEVICES(dual_view_shares_its_marks_with_a_const_copy_of_a_derived_one) {
  struct Derived : Dual<Space> {
    using Dual<Space>::Dual;
  };
  Derived dual("dual", 2);
  const Kokkos::DualView<const int*, Kokkos::LayoutLeft, Space> reader = dual;
  dual.modify_host();
  EXPECT_TRUE(reader.template need_sync<Space>());
  EXPECT_FALSE(reader.template need_sync<Kokkos::HostSpace>());
}

TEST_ON_DEVICES(dual_view_keeps_a_marked_change_through_a_resize) {
  Dual<Space> dual("dual", 2);
  dual.h_view(0) = 7;
  dual.modify_host();
  dual.resize(3);
  dual.sync_device(Space());
  EXPECT_EQ(test::to_vector(dual.d_view), (Numbers{7, 0, 0}));
}

TEST_ON_DEVICES(dual_view_marked_on_both_sides_aborts) {
  Dual<Space> dual("dual", 2);
  dual.modify_device();
  EXPECT_DEATH(dual.modify_host(), "DualView::modify_host ERROR: Concurrent modification.*\"dual\"");
}

TEST_ON_DEVICES(dual_view_forgets_its_marks_and_values_on_realloc) {
  Dual<Space> dual("dual", 2);
  dual.h_view(0) = 7;
  dual.modify_device();
  dual.realloc(1);
  EXPECT_FALSE(dual.need_sync_host());
  EXPECT_EQ(test::to_vector(dual.h_view), Numbers{0});
}

TEST_ON_DEVICES(dual_view_of_assigned_views_keeps_marks) {
  Dual<Space> dual;
  dual.d_view = test::to_view<Space>(Numbers{1, 2});
  dual.h_view = Kokkos::create_mirror_view(dual.d_view);
  dual.modify_device();
  dual.sync_host();
  EXPECT_EQ(dual.h_view(1), 2);
}

TEST_ON_DEVICES(dual_view_refuses_views_of_different_extents) {
  const Dual<Space> dual("dual", 2);
  EXPECT_ERROR(Dual<Space>(dual.d_view, typename Dual<Space>::t_host("longer", 3)), "incompatible views.* is 3.* 2");
}

TEST_ON_DEVICES(copy_into_part_of_a_dual_view_keeps_the_other_changes) {
  Dual<Space> whole("whole", 3), source("source", 2);
  Kokkos::deep_copy(source.d_view, 4);
  source.modify_device();
  whole.h_view(0) = 1;
  whole.modify_host();
  auto part = Kokkos::subview(whole, Kokkos::make_pair(1, 3));
  Kokkos::deep_copy(part, source);
  whole.sync_device();
  EXPECT_EQ(test::to_vector(whole.d_view), (Numbers{1, 4, 4}));
}

template <class Space>
void sync_over_a_change(bool is_marked) {
  Dual<Space> dual("charges", 3);
  dual.h_view(1) = 5;
  if (is_marked) dual.modify_host();
  dual.sync_device();
  Kokkos::deep_copy(dual.d_view, 2);
  dual.modify_device();
  dual.sync_host();
  std::_Exit(dual.h_view(1));
}

TEST_ON_DEVICES(dual_view_check_is_off_by_default) {
  EXPECT_EXIT(sync_over_a_change<Space>(false), testing::ExitedWithCode(2), "");
}

TEST_ON_DEVICES(dual_view_check_passes_a_marked_change) {
  setenv("GRANUM_CHECK_DUALVIEW", "1", 1);  // for the process that the next line starts
  EXPECT_EXIT(sync_over_a_change<Space>(true), testing::ExitedWithCode(2), "");
  unsetenv("GRANUM_CHECK_DUALVIEW");
}

TEST_ON_DEVICES(dual_view_check_stops_a_sync_over_an_unmarked_change) {
  setenv("GRANUM_CHECK_DUALVIEW", "1", 1);  // for the process that the next line starts
  EXPECT_DEATH(sync_over_a_change<Space>(false), "sync_host ERROR.*unmarked changes to the host View of \"charges\"");
  unsetenv("GRANUM_CHECK_DUALVIEW");
}

TEST_ON_SPACES(vector_grows_on_either_side) {
  for (const unsigned size : {10, 357}) Test::test_vector_combinations<int, Space>(size);
}

TEST_ON_SPACES(vector_agrees_with_std_vector_over_random_operations) {
  std::mt19937 random(5);
  Kokkos::vector<int, Space> values;
  Numbers model;
  for (int step = 0; step < 600; ++step) {
    const int value = int(random() % 1000);
    const std::size_t count = random() % 40, place = random() % (model.size() + 1);
    switch (random() % 8) {
      case 0:
        values.resize(count + place);
        model.resize(count + place);
        break;
      case 1:
        values.insert(values.begin() + place, count, value);
        model.insert(model.begin() + std::ptrdiff_t(place), count, value);
        break;
      case 2: {
        const Numbers head(model.begin(), model.begin() + std::ptrdiff_t(place));
        values.insert(values.begin() + place / 2, values.begin(), values.begin() + place);
        model.insert(model.begin() + std::ptrdiff_t(place / 2), head.begin(), head.end());
        break;
      }
      case 3:
        if (model.empty()) break;
        values.pop_back();
        model.pop_back();
        break;
      case 4: values.reserve(count * 10); break;
      case 5: {
        values.sync_device();
        const auto used = Kokkos::subview(values.d_view, Kokkos::make_pair(std::size_t{0}, model.size()));
        ASSERT_EQ(test::to_vector(used), model) << step;
        Kokkos::deep_copy(Kokkos::subview(used, Kokkos::make_pair(std::size_t{0}, place / 4)), value);
        std::fill_n(model.begin(), place / 4, value);
        values.modify_device();
        values.reserve(values.capacity() + count % 2);
        values.sync_host();
        break;
      }
      default: values.push_back(value); model.push_back(value);
    }
    ASSERT_EQ(Numbers(values.begin(), values.end()), model) << step;
  }
}

TEST(vector, searches_sorted_contents) {
  Kokkos::vector<int> values;
  for (const int value : {2, 4, 4, 9}) values.push_back(value);
  EXPECT_TRUE(values.is_sorted());
  EXPECT_EQ(values.find(4), values.begin() + 1);
  EXPECT_EQ(values.find(5), values.end());
  EXPECT_EQ(values.lower_bound(0, 4, 5), 3U);
}

TEST(vector, keeps_its_contents_when_a_reserve_fails) {
  Kokkos::vector<int> values;
  for (const int value : {2, 4, 4, 9}) values.push_back(value);
  EXPECT_ERROR(values.reserve(std::size_t(-1)), "failed to allocate");
  EXPECT_EQ(values.back(), 9);
}

}  // namespace
