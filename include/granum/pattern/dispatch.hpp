// Resolves a policy, once, into what a back end takes: a body, a shape and a launch.
#pragma once

#include <granum/backend/launches.hpp>
#include <granum/pattern/functor_copy.hpp>
#include <granum/pattern/signature.hpp>
#include <granum/policy/range.hpp>
#include <granum/runtime/kernel_scope.hpp>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace granum::detail {

template <class Policy>
concept TeamLike = requires(const Policy& policy) { policy.impl_league(); };

template <class T>
concept PolicyOrCount = Kokkos::ExecutionPolicy<T> || SizeLike<T>;

// ---- A count in place of a policy is a range on the space that the functor names, or else on the default one.

template <class F>
auto preferred_space() {
  if constexpr (requires { typename F::execution_space; }) return std::type_identity<typename F::execution_space>{};
  else if constexpr (requires { typename F::device_type; })
    return std::type_identity<typename F::device_type::execution_space>{};
  else return std::type_identity<Kokkos::DefaultExecutionSpace>{};
}

template <class F, Kokkos::ExecutionPolicy Policy>
const typename Policy::execution_policy& policy_from(std::string_view /*label*/, const Policy& policy) {
  return policy;
}

template <class F, SizeLike Count>
Kokkos::RangePolicy<typename decltype(preferred_space<F>())::type> policy_from(std::string_view label,
                                                                               const Count& count) {
  const auto end = static_cast<std::size_t>(count);
  if (end >> 63 != 0) fail_work_count(label, std::int64_t(end));
  return {0, end};
}

// ---- What a body is called with.

// `Odd` at position `odd`, and `Index` at the others. That probes how the functor takes one index at a time.
template <class Index, class Odd, std::size_t odd, std::size_t... position>
Types<std::conditional_t<position == odd, Odd, Index>...> box_indices(std::index_sequence<position...>);

template <class Policy, class Index, class Odd, std::size_t odd>
auto indices_of() {
  if constexpr (TeamLike<Policy>) return Types<typename Policy::member_type&>{};
  else return decltype(box_indices<Index, Odd, odd>(std::make_index_sequence<Policy::impl_rank>{})){};
}

template <class Policy, class F>
struct Dispatch {
  using Space = typename Policy::execution_space;
  using Tag = typename Policy::work_tag;
  using Index = typename Policy::index_type;
  using Hints = typename Policy::impl_hints;
  using Tags = std::conditional_t<std::is_void_v<Tag>, Types<>, Types<Tag>>;
  using Body = std::conditional_t<std::is_void_v<Tag>, detail::Body<F, Space::impl_is_gpu>,
                                  detail::Body<F, Space::impl_is_gpu, Tag>>;

  // The call with indices of type `Each`, and then the accumulators `Values`.
  template <class Values, class Each = Index, class Odd = Each, std::size_t odd = 0>
  using Call = Signature<F, Tags, decltype(indices_of<Policy, Each, Odd, odd>()), Values>;

  static KernelScope scope(Pattern pattern, std::string_view label, const Policy& policy) {
    return {pattern, label, kernel_signature<F, Tag, Policy>(), policy.space().impl_queue()};
  }

  static Launch launch(std::string_view label, const Policy& policy) {
    return {.label = label,
            .chunk = policy.impl_chunk(),
            .is_dynamic = Policy::impl_is_dynamic,
            .batch = Hints::batch,
            .occupancy_percent = policy.impl_occupancy_percent,
            .signature = kernel_signature<F, Tag, Policy>()};
  }

  template <class Values>
  static auto shape(const Policy& policy, [[maybe_unused]] const F& functor) {
    if constexpr (TeamLike<Policy>) {
      return with_functors_scratch(policy.impl_league(), functor);
    } else {
      constexpr bool narrow = counts_in_int<Values>(std::make_index_sequence<Policy::impl_rank>{});
      return policy.template impl_shape<std::conditional_t<narrow, int, Index>>();
    }
  }

 private:
  // A functor may ask for scratch itself, by either name. The back end calls it once it has a team size to try.
  static League with_functors_scratch(League league, [[maybe_unused]] const F& functor) {
    if constexpr (requires { functor.team_shmem_size(1); }) {
      league.functor_scratch = [](const void* erased, int team_size) {
        return std::size_t(static_cast<const F*>(erased)->team_shmem_size(team_size));
      };
      league.functor = &functor;
    } else if constexpr (requires { std::size_t(functor.shmem_size(1)); }) {
      league.functor_scratch = [](const void* erased, int team_size) {
        return std::size_t(static_cast<const F*>(erased)->shmem_size(team_size));
      };
      league.functor = &functor;
    }
    return league;
  }

  // A body that takes `int` may as well be given one, which lets a host compiler vectorise the loop around it.
  // That is so if it takes an int at every position, and a wider integer at none.
  template <class Values, std::size_t... position>
  static constexpr bool counts_in_int(std::index_sequence<position...>) {
    // NOLINTNEXTLINE(bugprone-branch-clone): one condition would instantiate the call for a device too
    if constexpr (Space::impl_side != host_side) return false;
    else if constexpr (!Call<Values, int>::takes_without_narrowing) return false;
    else
      return !(Call<Values, int, std::int64_t, position>::takes_without_narrowing || ...) &&
             !Call<Values, std::uint64_t>::takes_without_narrowing;
  }
};

}  // namespace granum::detail
