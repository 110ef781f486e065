// Every enabled back end keeps the contract.
#include <granum/backend/contract.hpp>

#include "testing.hpp"

namespace contract_tests {

namespace detail = granum::detail;

struct Count {
  KOKKOS_FUNCTION void operator()(int /*index*/, int& count) const { ++count; }
};

template <class Space>
using Counting = detail::Body<Count, Space::impl_is_gpu>;

template <class Space, class... Shapes>
constexpr bool runs_patterns() {
  using Reduction = detail::FunctorReduction<Counting<Space>, int, false>;
  using Destination = detail::Destination<int, Space::impl_is_gpu>;
  return (detail::RunsLoops<Space, Shapes, Counting<Space>> && ...) &&
         (detail::RunsReductions<Space, Shapes, Reduction, Destination> && ...) &&
         detail::RunsScans<Space, Reduction, Destination>;
}

TEST_ON_SPACES(the_space_has_what_the_library_asks_of_it) { EXPECT_TRUE(detail::BackendSpace<Space>); }

TEST_ON_SPACES(the_back_end_runs_every_pattern_over_every_shape) {
  EXPECT_TRUE((runs_patterns<Space, detail::Box<int, 1>, detail::Box<long, 6, true>, detail::League>()));
}

}  // namespace contract_tests
