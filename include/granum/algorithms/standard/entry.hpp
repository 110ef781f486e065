// What the public forms of the standard algorithms share. Each algorithm takes an execution space or a team, and then
// either iterators or Views; a third form puts a label before the space.
#pragma once

#include <granum/algorithms/executors.hpp>
#include <granum/algorithms/iterator.hpp>
#include <granum/algorithms/sequences.hpp>

#include <string_view>

namespace granum::detail::algorithms {

using Kokkos::Experimental::begin;
using Kokkos::Experimental::end;

// An OnSpace or an OnTeam, which one form hands to another.
template <class Where>
concept ReadyExecutor = requires { requires Where::impl_runs_algorithms; };

template <class Where>
concept Executor = Kokkos::ExecutionSpace<Where> || Kokkos::TeamHandle<Where> || ReadyExecutor<Where>;

template <class T>
concept AnyView = Kokkos::is_view_v<T>;

template <class T>
concept ViewOrIterator = AnyView<T> || Iterator<T>;

template <class Space, class It>
inline constexpr bool reaches_elements = true;
template <class Space, class T, class Reference, class MemorySpace, bool is_dense>
inline constexpr bool reaches_elements<Space, ViewIterator<T, Reference, MemorySpace, is_dense>> =
    can_reach<Space, MemorySpace>;

template <class Space>
OnSpace<Space> labelled(std::string_view label, const Space& space) {
  return {label.data(), label.size(), space};
}

template <class... Iterators, Executor Where, std::size_t size>
KOKKOS_FORCEINLINE_FUNCTION auto executor(const Where& where, [[maybe_unused]] const char (&default_label)[size]) {
  static_assert((reaches_elements<typename Where::execution_space, Iterators> && ...),
                "the algorithm's execution space cannot reach the memory of a View or an iterator");
  if constexpr (ReadyExecutor<Where>) return where;
  else if constexpr (Kokkos::TeamHandle<Where>) return OnTeam<Where>{where};
  else return OnSpace<Where>{default_label, size - 1, where};
}

template <AnyView View>
KOKKOS_FORCEINLINE_FUNCTION Position length_of(const View& view) {
  return Position(view.extent(0));
}

// A View must have the elements that are `needed`. An algorithm that selects needs room only for what it selects.
template <ViewOrIterator T>
KOKKOS_FUNCTION auto start_of(const T& sequence, [[maybe_unused]] Position needed) {
  if constexpr (AnyView<T>) {
    if (algorithms::length_of(sequence) < needed)
      Kokkos::abort(
          "An algorithm would read or write past the end: a View is shorter than the range. Known as: "
          "Kokkos contract violation: short View");
    return algorithms::begin(sequence);
  } else {
    return sequence;
  }
}

}  // namespace granum::detail::algorithms

namespace Kokkos::Experimental {

namespace impl_std = granum::detail::algorithms;

}  // namespace Kokkos::Experimental
