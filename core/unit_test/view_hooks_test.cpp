// Views whose type names subscribers.
#include "testing.hpp"

namespace view_hooks_test {

std::string heard;

template <char name>
struct Subscriber {
  static void note(const char* event, const auto& self, const auto& other) {
    if (self.data() == other.data()) heard += name + std::string(event);
  }
  static void copy_constructed(auto& self, const auto& other) { note(" copied, ", self, other); }
  static void move_constructed(auto& self, const auto& other) { note(" moved, ", self, other); }
  static void copy_assigned(auto& self, const auto& other) { note(" assigned, ", self, other); }
  static void move_assigned(auto& self, const auto& other) { note(" took, ", self, other); }
};

template <class Space, char... names>
using Watched = Kokkos::View<int*, Space, Kokkos::Experimental::SubscribableViewHooks<Subscriber<names>...>>;

static_assert(std::is_same_v<Watched<Kokkos::HostSpace, 'a'>::const_type::hooks_policy,
                             Watched<Kokkos::HostSpace, 'a'>::hooks_policy>);

TEST(view_hooks, tell_each_subscriber_of_each_copy_and_move) {
  Watched<Kokkos::HostSpace, 'a', 'b'> first("first", 3);
  heard.clear();
  auto second = first, third = std::move(first);
  first = second;
  second = std::move(third);
  EXPECT_EQ(heard, "a copied, b copied, a moved, b moved, a assigned, b assigned, a took, b took, ");
}

template <class Space>
Watched<Space, 'a'> numbered_by_a_kernel() {
  Watched<Space, 'a'> view("view", 2);
  heard.clear();
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 2), KOKKOS_LAMBDA(int i) { view(i) = i + 1; });
  Kokkos::fence();
  return view;
}

TEST_ON_SPACES(view_with_hooks_is_heard_when_a_kernel_captures_it) {
  numbered_by_a_kernel<Space>();
  EXPECT_EQ(heard.find("a copied"), 0U);
}

TEST_ON_SPACES(view_with_hooks_works_in_a_kernel) {
  EXPECT_EQ(test::to_vector(numbered_by_a_kernel<Space>()), (std::vector{1, 2}));
}

}  // namespace view_hooks_test
