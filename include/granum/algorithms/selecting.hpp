// The standard algorithms that keep some elements and close the gaps.
#pragma once

#include <granum/algorithms/executors.hpp>
#include <granum/algorithms/searching.hpp>

namespace granum::detail::algorithms {

struct Discard {};

// Valid at the end of a range too.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T* address_at(T* pointer) {
  return pointer;
}
template <class It>
KOKKOS_FORCEINLINE_FUNCTION auto address_at(const It& iterator) -> decltype(iterator.operator->()) {
  return iterator.operator->();
}

// Counts in 32 bits, which halves a GPU's shuffles, after the `kept_before` of earlier launches.
template <bool on_host, class Inputs, class Flags, class Kept, class Dropped>
struct Select {
  using value_type = unsigned;
  Inputs inputs;
  Flags flags;
  Kept kept;
  Dropped dropped;
  Position kept_before;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Position i, unsigned& count, bool is_final) const {
    const bool keeps = flags[i];
    if (is_final) place(i, kept_before + count, keeps);
    count += unsigned(keeps);
  }

  KOKKOS_FORCEINLINE_FUNCTION void place(Position i, Position earlier, bool keeps) const {
    using Value = value_t<Kept>;
    if constexpr (!std::is_same_v<Dropped, Discard>) {
      if (keeps) kept[earlier] = inputs[i];
      else dropped[i - earlier] = inputs[i];
    } else if constexpr (on_host && std::is_scalar_v<Value> && std::is_same_v<value_t<Inputs>, Value> &&
                         std::is_same_v<element_t<Kept>, Value&> && requires { address_at(kept); }) {
      // A CPU would mispredict a branch on irregular flags, so what is not kept goes to a dummy.
      Value dummy;
      Value* const targets[]{&dummy, address_at(kept + earlier)};
      *targets[keeps] = inputs[i];
    } else if (keeps) {
      kept[earlier] = inputs[i];
    }
  }
};

// Copies the flagged inputs, in order, and returns how many there were.
template <class On, class Inputs, class Flags, class Kept, class Dropped = Discard>
KOKKOS_FUNCTION Position select(const On& on, Position count, Inputs inputs, Flags flags, Kept kept,
                                Dropped dropped = {}) {
  constexpr Position most = Position(1) << 31;
  Position total = 0;
  for (Position first = 0; first < count; first += most)
    total += on.scan(first, lesser(first + most, count),
                     Select<HostBackend<typename On::execution_space>, Inputs, Flags, Kept, Dropped>{
                         inputs, flags, kept, dropped, total});
  return total;
}

// Moves the flagged elements to the front, and leaves the rest as they were. Flag i may read elements i - 1 and i.
GRANUM_MAY_CALL_HOST
template <class Space, class Elements, class Flags>
KOKKOS_FUNCTION Position compact(const OnSpace<Space>& on, Position count, Elements elements, Flags flags) {
  const auto buffer = temporary<value_t<Elements>>(on.space, count);
  const Position kept = algorithms::select(on, count, elements, flags, buffer.data());
  on.each(kept, algorithms::mapped(MoveAssign{}, elements, buffer.data()));
  return kept;
}

// A team cannot allocate, so it goes row by row through its members' registers. A row never writes beyond itself, and
// writes its last place only with the value that is there already.
template <class Team, class Elements, class Flags>
KOKKOS_FUNCTION Position compact(const OnTeam<Team>& on, [[maybe_unused]] Position count,
                                 [[maybe_unused]] Elements elements, [[maybe_unused]] Flags flags) {
  constexpr Level level = Level::ThreadsAndLanes;
  constexpr bool on_gpu = Team::execution_space::impl_is_gpu;
  Position kept = 0;
  GRANUM_IF_CALLABLE(on_gpu) {
    GRANUM_IF_SANITIZED(const sanitizer::SharedByLanes shared(level));
    for (Position row = 0; row < count; row += on.team.template impl_size<level>()) {
      const Position i = row + on.team.template impl_rank<level>();
      const bool keeps = i < count && flags[i];
      value_t<Elements> value{};
      if (keeps) value = elements[i];
      int place = keeps ? 1 : 0, total = 0;
      on.team.template impl_scan<level>(place, total, JoinByAdding<on_gpu>{});
      if (keeps && kept + place != i) MoveAssign{}(elements[kept + place], value);
      kept += total;
    }
  }
  on.team.team_barrier();
  return kept;
}

template <class On, Iterator It, Iterator Out, class Predicate>
KOKKOS_FUNCTION Out copy_if(const On& on, It first, It last, Out out, Predicate predicate) {
  return out +
         algorithms::select(on, algorithms::length(first, last), first, algorithms::mapped(predicate, first), out);
}

template <class On, Iterator It, Iterator Yes, Iterator No, class Predicate>
KOKKOS_FUNCTION Kokkos::pair<Yes, No> partition_copy(const On& on, It first, It last, Yes yes, No no,
                                                     Predicate predicate) {
  const Position kept =
      algorithms::select(on, algorithms::length(first, last), first, algorithms::mapped(predicate, first), yes, no);
  return {yes + kept, no + (last - first - kept)};
}

template <class On, Iterator It, Iterator Out, class Predicate>
KOKKOS_FUNCTION Out remove_copy_if(const On& on, It first, It last, Out out, Predicate predicate) {
  return out + algorithms::select(on, algorithms::length(first, last), first,
                                  algorithms::negated(algorithms::mapped(predicate, first)), out);
}

template <class On, Iterator It, Iterator Out, class T>
KOKKOS_FUNCTION Out remove_copy(const On& on, It first, It last, Out out, const T& value) {
  return algorithms::remove_copy_if(on, first, last, out, Equals<T>{value});
}

template <class On, Iterator It, class Predicate>
KOKKOS_FUNCTION It remove_if(const On& on, It first, It last, Predicate predicate) {
  return first + algorithms::compact(on, algorithms::length(first, last), first,
                                     algorithms::negated(algorithms::mapped(predicate, first)));
}

template <class On, Iterator It, class T>
KOKKOS_FUNCTION It remove(const On& on, It first, It last, const T& value) {
  return algorithms::remove_if(on, first, last, Equals<T>{value});
}

template <class It, class Same>
struct RunStarts {
  It values;
  Same same;
  KOKKOS_FUNCTION bool operator[](Position i) const { return i == 0 || !same(values[i - 1], values[i]); }
};

template <class On, Iterator It, Iterator Out, class Same = Equal>
KOKKOS_FUNCTION Out unique_copy(const On& on, It first, It last, Out out, Same same = {}) {
  return out + algorithms::select(on, algorithms::length(first, last), first, RunStarts<It, Same>{first, same}, out);
}

template <class On, Iterator It, class Same = Equal>
KOKKOS_FUNCTION It unique(const On& on, It first, It last, Same same = {}) {
  return first + algorithms::compact(on, algorithms::length(first, last), first, RunStarts<It, Same>{first, same});
}

template <class On, class Elements>
KOKKOS_FUNCTION Position drop_front(const On& on, Position count, Elements elements, Position dropped) {
  if (dropped <= 0) return count;
  if (dropped >= count) return 0;
  return algorithms::compact(on, count, elements, mapped(Less{}, repeated(dropped - 1), Counting{}));
}

template <class On, Iterator It>
KOKKOS_FUNCTION It shift_left(const On& on, It first, It last, Position places) {
  return first + algorithms::drop_front(on, algorithms::length(first, last), first, places);
}

template <class On, Iterator It>
KOKKOS_FUNCTION It shift_right(const On& on, It first, It last, Position places) {
  return last - algorithms::drop_front(on, algorithms::length(first, last), algorithms::backwards(first, last - first),
                                       places);
}

}  // namespace granum::detail::algorithms
