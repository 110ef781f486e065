// The two places where an algorithm runs: an execution space instance, and a team. Each algorithm is written once
// against what they share:
//   each(count, effects)           evaluates effects[i]
//   reduce(first, last, kernel)    returns the kernel's value
//   scan(first, last, kernel)      returns the total
// All are complete on return, for the host or for the whole team.
#pragma once

#include <granum/algorithms/sequences.hpp>
#include <granum/pattern/nested.hpp>
#include <granum/pattern/parallel_for.hpp>
#include <granum/pattern/parallel_reduce.hpp>
#include <granum/pattern/parallel_scan.hpp>
#include <granum/view/view.hpp>

#include <string_view>

namespace granum::detail::algorithms {

template <class Effects>
struct Evaluate {
  Effects effects;
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Position i) const { static_cast<void>(effects[i]); }
};

template <class Space>
using Positions = Kokkos::RangePolicy<Space, Kokkos::IndexType<Position>>;

// Like `each`, without waiting.
template <class Space, class Effects>
void launch_each(std::string_view label, const Space& space, Position count, const Effects& effects) {
  Kokkos::parallel_for(label, Positions<Space>(space, 0, count), Evaluate<Effects>{effects});
}

// Working memory for later kernels on `space`, which may outlive it.
template <class T, class Space>
Kokkos::View<T*, Space> temporary(const Space& space, Position count) {
  constexpr const char* label = "Kokkos::algorithms::temporary";
  using Result = Kokkos::View<T*, Space>;
  if constexpr (std::is_trivially_copyable_v<T>) {
    const Strided shape = Result(static_cast<T*>(nullptr), count).impl_strided();
    AllocationRequest request{label, &space.impl_queue()};
    request.is_temporary = true;  // nvcc 12.2 garbles a designated initialiser that skips members.
    const Counted<Allocation> owner(allocate(shape, request));
    Result view(static_cast<T*>(owner.get()->data), count);
    view.impl_share(owner);
    return view;
  } else {
    return Result(Kokkos::view_alloc(space, label), count);
  }
}

template <class Space>
struct OnSpace {
  using execution_space = Space;

  static constexpr bool impl_runs_algorithms = true;

  // In parts, since nvcc's device pass may not construct a std::string_view.
  const char* label_data;
  std::size_t label_size;
  const Space& space;

  std::string_view label() const { return {label_data, label_size}; }

  GRANUM_MAY_CALL_HOST
  template <class Effects>
  KOKKOS_FUNCTION void each(Position count, const Effects& effects) const {
    launch_each(label(), space, count, effects);
    space.fence(label());
  }

  GRANUM_MAY_CALL_HOST
  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type reduce(Position first, Position last, const Kernel& kernel) const {
    typename Kernel::value_type result{};
    Kokkos::parallel_reduce(label(), Positions<Space>(space, first, last), kernel, result);
    return result;
  }

  GRANUM_MAY_CALL_HOST
  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type scan(Position first, Position last, const Kernel& kernel) const {
    typename Kernel::value_type total{};
    Kokkos::parallel_scan(label(), Positions<Space>(space, first, last), kernel, total);
    return total;
  }
};

template <class Team>
struct OnTeam {
  using execution_space = typename Team::execution_space;

  static constexpr bool impl_runs_algorithms = true;

  const Team& team;

  template <class Effects>
  KOKKOS_FUNCTION void each(Position count, const Effects& effects) const {
    Kokkos::parallel_for(Kokkos::TeamVectorRange(team, count), Evaluate<Effects>{effects});
    team.team_barrier();
  }

  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type reduce(Position first, Position last, const Kernel& kernel) const {
    typename Kernel::value_type result{};
    Kokkos::parallel_reduce(Kokkos::TeamVectorRange(team, first, last), kernel, result);
    return result;
  }

  template <class Kernel>
  KOKKOS_FUNCTION typename Kernel::value_type scan(Position first, Position last, const Kernel& kernel) const {
    typename Kernel::value_type total{};
    Kokkos::parallel_scan(Kokkos::TeamVectorRange(team, first, last), kernel, total);
    team.team_barrier();
    return total;
  }
};

}  // namespace granum::detail::algorithms
