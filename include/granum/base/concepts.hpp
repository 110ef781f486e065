// What kind of thing a type is. Kokkos types say so with a member alias that names the type itself.
#pragma once

#include <granum/base/macros.hpp>

#include <cstddef>
#include <type_traits>

#define GRANUM_SELF_NAMING_KIND(kind, alias)                                                                  \
  template <class T>                                                                                          \
  inline constexpr bool is_##kind##_v =                                                                       \
      requires { requires std::is_base_of_v<typename T::alias, T> || std::is_same_v<typename T::alias, T>; }; \
  template <class T>                                                                                          \
  struct is_##kind : std::bool_constant<is_##kind##_v<T>> {}

namespace Kokkos {

GRANUM_SELF_NAMING_KIND(execution_space, execution_space);
GRANUM_SELF_NAMING_KIND(memory_space, memory_space);
GRANUM_SELF_NAMING_KIND(device, device_type);
GRANUM_SELF_NAMING_KIND(array_layout, array_layout);
GRANUM_SELF_NAMING_KIND(memory_traits, memory_traits);
GRANUM_SELF_NAMING_KIND(execution_policy, execution_policy);
GRANUM_SELF_NAMING_KIND(reducer, reducer);

template <class T>
inline constexpr bool is_space_v = is_execution_space_v<T> || is_memory_space_v<T> || is_device_v<T>;
template <class T>
struct is_space : std::bool_constant<is_space_v<T>> {};

template <class T>
inline constexpr bool is_team_handle_v = requires(const T& team) {
  typename T::scratch_memory_space;
  team.league_rank();
  team.team_rank();
  team.team_barrier();
};
template <class T>
struct is_team_handle : std::bool_constant<is_team_handle_v<T>> {};

template <class T>
concept ExecutionSpace = is_execution_space_v<T>;
template <class T>
concept MemorySpace = is_memory_space_v<T>;
template <class T>
concept ExecutionPolicy = is_execution_policy_v<T>;
template <class T>
concept Reducer = is_reducer_v<T>;
template <class T>
concept TeamHandle = is_team_handle_v<T>;

}  // namespace Kokkos

#undef GRANUM_SELF_NAMING_KIND

namespace granum::detail {

// The first of Types that satisfies Trait, or else Fallback.
template <template <class> class Trait, class Fallback, class... Types>
struct FirstMatch {
  using type = Fallback;
};
template <template <class> class Trait, class Fallback, class First, class... Rest>
struct FirstMatch<Trait, Fallback, First, Rest...>
    : std::conditional_t<Trait<First>::value, std::type_identity<First>, FirstMatch<Trait, Fallback, Rest...>> {};

template <template <class> class Trait, class Fallback, class... Types>
using first_match_t = typename FirstMatch<Trait, Fallback, Types...>::type;

template <class T>
concept SizeLike = std::is_convertible_v<T, std::size_t>;

template <class...>
inline constexpr bool always_false = false;

}  // namespace granum::detail
