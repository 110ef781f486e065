// Everything that a View's template arguments imply.
#pragma once

#include <granum/backend/spaces.hpp>
#include <granum/base/concepts.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/forward.hpp>
#include <granum/view/extents.hpp>
#include <granum/view/hooks.hpp>
#include <granum/view/layouts.hpp>

#include <type_traits>

namespace granum::detail {

template <class... Properties>
constexpr bool view_properties_in_order() {
  // Hooks may stand anywhere.
  const int places[] = {0, (std::is_void_v<Properties> || Kokkos::Experimental::is_hooks_policy_v<Properties> ? 0
                            : Kokkos::is_array_layout_v<Properties>                                           ? 1
                            : Kokkos::is_space_v<Properties>                                                  ? 2
                            : Kokkos::is_memory_traits_v<Properties>                                          ? 3
                                                                                                              : -1)...};
  int last = 0;
  for (const int place : places) {
    if (place != 0 && place <= last) return false;
    if (place != 0) last = place;
  }
  return true;
}

// Where the host keeps its copy of data that lives in `Space`.
template <class Space>
using host_mirror_space_t = std::conditional_t<
    !host_can_reach<typename Space::memory_space>, Kokkos::HostSpace,
    std::conditional_t<Space::execution_space::impl_side == host_side, Space,
                       Kokkos::Device<Kokkos::DefaultHostExecutionSpace, typename Space::memory_space>>>;

namespace exposed {

// An integral constant that kernels may convert or call.
template <std::size_t n>
struct RankConstant : std::integral_constant<std::size_t, n> {
  KOKKOS_FUNCTION constexpr operator std::size_t() const noexcept { return n; }
  KOKKOS_FUNCTION constexpr std::size_t operator()() const noexcept { return n; }
};

}  // namespace exposed

}  // namespace granum::detail

namespace Kokkos {

template <class DataType, class... Properties>
struct ViewTraits {
 private:
  static_assert(granum::detail::view_properties_in_order<Properties...>(),
                "Kokkos::View: the order of the template arguments is data type, layout, space, memory traits");

  using impl_parsed = granum::detail::ParseDataType<DataType>;
  using impl_space = granum::detail::first_match_t<is_space, DefaultExecutionSpace, Properties...>;

 public:
  using dimension = typename impl_parsed::extents;
  static_assert(dimension::rank <= ARRAY_LAYOUT_MAX_RANK, "Kokkos::View: the rank is at most 8");

  using value_type = typename impl_parsed::value_type;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;

  using data_type = granum::detail::data_type_t<value_type, dimension>;
  using const_data_type = granum::detail::data_type_t<const_value_type, dimension>;
  using non_const_data_type = granum::detail::data_type_t<non_const_value_type, dimension>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

  using execution_space = typename impl_space::execution_space;
  using memory_space = typename impl_space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using host_mirror_space = granum::detail::host_mirror_space_t<impl_space>;
  using array_layout =
      granum::detail::first_match_t<is_array_layout, typename execution_space::array_layout, Properties...>;
  using memory_traits = granum::detail::first_match_t<is_memory_traits, MemoryTraits<>, Properties...>;
  using hooks_policy =
      granum::detail::first_match_t<Experimental::is_hooks_policy, Experimental::EmptyViewHooks, Properties...>;
  using size_type = typename memory_space::size_type;
  using specialize = void;

  static constexpr unsigned rank = dimension::rank, rank_dynamic = dimension::rank_dynamic;
  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>;
  static constexpr bool is_managed = !memory_traits::is_unmanaged;
  static constexpr bool is_random_access = memory_traits::is_random_access;
};

template <class T>
inline constexpr bool is_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<View<DataType, Properties...>> = true;
template <class DataType, class... Properties>
inline constexpr bool is_view_v<const View<DataType, Properties...>> = true;
template <class T>
struct is_view : std::bool_constant<is_view_v<T>> {};

}  // namespace Kokkos
