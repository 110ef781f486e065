// The names under which clients ask Kokkos for a ScatterView's default strategies.
#pragma once

#include <granum/containers/scatter_view.hpp>

namespace Kokkos::Impl::Experimental {

template <class Space>
struct DefaultDuplication {
  using type = granum::detail::default_duplication_t<Space>;
};

template <class Space, class Duplication>
struct DefaultContribution {
  using type = granum::detail::default_contribution_t<Space, Duplication>;
};

}  // namespace Kokkos::Impl::Experimental
