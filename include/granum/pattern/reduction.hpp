// The one form that every reduction and scan takes before a back end sees it. A Reduction has:
//   value_type, count()               the value is `count()` of these, which is one unless `is_array`
//   init, join, final                 each takes the functor first, and pointers to values
//   accumulate(functor, value, i...)  one iteration of a reduction
//   scan(functor, i, value, final)    one iteration of a scan
//   commutes                          whether `join` is known to; `gains_from_lanes` if it also rounds
#pragma once

#include <granum/backend/body.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace granum::detail {

template <std::size_t i, class T>
struct Part {
  T value;
};

template <class Positions, class... T>
struct PartsAt;
template <std::size_t... i, class... T>
struct PartsAt<std::index_sequence<i...>, T...> : Part<i, T>... {};

// A tuple that kernels may use and copy as bytes.
template <class... T>
using Parts = PartsAt<std::index_sequence_for<T...>, T...>;

template <std::size_t i, class T>
KOKKOS_FORCEINLINE_FUNCTION T& part(Part<i, T>& parts) {
  return parts.value;
}
template <std::size_t i, class T>
KOKKOS_FORCEINLINE_FUNCTION const T& part(const Part<i, T>& parts) {
  return parts.value;
}

// What a result without a reducer gets: a sum that starts from the default value.
template <class T, bool on_gpu>
struct PlainSum {
  using value_type = T;
  using impl_commuting = std::conditional_t<std::is_arithmetic_v<T>, PlainSum, void>;

  KOKKOS_FORCEINLINE_FUNCTION void init([[maybe_unused]] T& value) const { GRANUM_IF_CALLABLE(on_gpu) value = T(); }
  KOKKOS_FORCEINLINE_FUNCTION void join([[maybe_unused]] T& into, [[maybe_unused]] const T& from) const {
    GRANUM_IF_CALLABLE(on_gpu) into += from;
  }
};

template <class Reducer>
concept Commuting = std::is_same_v<typename Reducer::impl_commuting, Reducer>;

template <class Body, class Positions, class... Reducers>
struct ReducerReductionAt;

// One or more results, each with its reducer.
template <class Body, class... Reducers>
using ReducerReduction = ReducerReductionAt<Body, std::index_sequence_for<Reducers...>, Reducers...>;

template <class Body, std::size_t... i, class... Reducers>
struct ReducerReductionAt<Body, std::index_sequence<i...>, Reducers...> {
  using Functor = typename Body::Functor;
  using value_type = Parts<typename Reducers::value_type...>;
  static constexpr bool is_array = false;
  static constexpr bool commutes = (Commuting<Reducers> && ...);
  static constexpr bool gains_from_lanes = commutes && (std::is_arithmetic_v<typename Reducers::value_type> && ...) &&
                                           (std::is_floating_point_v<typename Reducers::value_type> || ...);

  Parts<Reducers...> reducers;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t count() { return 1; }

  KOKKOS_FORCEINLINE_FUNCTION void init(const Functor&, [[maybe_unused]] value_type* value) const {
    GRANUM_IF_CALLABLE(Body::is_for_gpu)(part<i>(reducers).init(part<i>(*value)), ...);
  }
  KOKKOS_FORCEINLINE_FUNCTION void join(const Functor&, [[maybe_unused]] value_type* into,
                                        [[maybe_unused]] const value_type* from) const {
    GRANUM_IF_CALLABLE(Body::is_for_gpu)(part<i>(reducers).join(part<i>(*into), part<i>(*from)), ...);
  }
  KOKKOS_FORCEINLINE_FUNCTION void final(const Functor&, value_type* value) const {
    (finish(part<i>(reducers), part<i>(*value)), ...);
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION void accumulate(const Functor& functor, value_type* value, Indices&&... indices) const {
    Body::call(functor, static_cast<Indices&&>(indices)..., part<i>(*value)...);
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION void scan(const Functor& functor, Index index, value_type* value, bool is_final) const {
    Body::call(functor, index, part<i>(*value)..., is_final);
  }

  // Independent accumulators, an array for each result, as vector registers want them.
  template <int lanes>
  class Lanes {
   public:
    explicit Lanes(const ReducerReductionAt& reduction) {
      for (int lane = 0; lane < lanes; ++lane) (part<i>(reduction.reducers).init(part<i>(values_)[lane]), ...);
    }
    template <class... Indices>
    [[gnu::always_inline]] void accumulate(const Functor& functor, int lane, Indices... indices) {
      Body::call(functor, indices..., part<i>(values_)[lane]...);
    }
    void join_into(const ReducerReductionAt& reduction, value_type& total) const {
      for (int lane = 0; lane < lanes; ++lane)
        (part<i>(reduction.reducers).join(part<i>(total), part<i>(values_)[lane]), ...);
    }

   private:
    Parts<typename Reducers::value_type[lanes]...> values_;
  };

 private:
  template <class Reducer, class T>
  KOKKOS_FORCEINLINE_FUNCTION static void finish([[maybe_unused]] const Reducer& reducer, [[maybe_unused]] T& value) {
    if constexpr (requires { reducer.final(value); }) {
      GRANUM_IF_CALLABLE(Body::is_for_gpu) reducer.final(value);
    }
  }
};

template <class F, class Value, class... Tag>
concept HasInit = requires(const F& functor, Value value) { functor.init(Tag{}..., value); };
template <class F, class Value, class... Tag>
concept HasJoin = requires(const F& functor, Value value) { functor.join(Tag{}..., value, value); };
template <class F, class Value, class... Tag>
concept HasFinal = requires(const F& functor, Value value) { functor.final(Tag{}..., value); };

template <class Body, class T, bool array>
struct FunctorReduction;

// One result, a scalar or a run-time array, with the functor's own init, join and final where it has them. Those that
// take the work tag come first.
template <class F, bool on_gpu, class... Tag, class T, bool array>
struct FunctorReduction<Body<F, on_gpu, Tag...>, T, array> {
  using Functor = F;
  using value_type = T;
  using Argument = std::conditional_t<array, T*, T&>;
  static constexpr bool is_array = array, commutes = false, gains_from_lanes = false;
  static constexpr bool has_final = HasFinal<F, Argument, Tag...> || HasFinal<F, Argument>;
  static constexpr bool is_plain_sum = !array && !has_final && !HasInit<F, Argument, Tag...> && !HasInit<F, Argument> &&
                                       !HasJoin<F, Argument, Tag...> && !HasJoin<F, Argument>;

  unsigned value_count = 1;

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t count() const { return array ? value_count : 1; }

  KOKKOS_FORCEINLINE_FUNCTION void init([[maybe_unused]] const F& functor, [[maybe_unused]] T* value) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (HasInit<F, Argument, Tag...>) functor.init(Tag{}..., argument(value));
      else if constexpr (HasInit<F, Argument>) functor.init(argument(value));
      else
        for (std::size_t i = 0; i < count(); ++i) value[i] = T();
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void join([[maybe_unused]] const F& functor, [[maybe_unused]] T* into,
                                        [[maybe_unused]] const T* from) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      // Some functors take the source without const, though they only read it.
      if constexpr (HasJoin<F, Argument, Tag...>)
        functor.join(Tag{}..., argument(into), argument(const_cast<T*>(from)));
      else if constexpr (HasJoin<F, Argument>) functor.join(argument(into), argument(const_cast<T*>(from)));
      else
        for (std::size_t i = 0; i < count(); ++i) into[i] += from[i];
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void final([[maybe_unused]] const F& functor, [[maybe_unused]] T* value) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (HasFinal<F, Argument, Tag...>) functor.final(Tag{}..., argument(value));
      else if constexpr (HasFinal<F, Argument>) functor.final(argument(value));
    }
  }

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION void accumulate(const F& functor, T* value, Indices&&... indices) const {
    Body<F, on_gpu, Tag...>::call(functor, static_cast<Indices&&>(indices)..., argument(value));
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION void scan(const F& functor, Index index, T* value, bool is_final) const {
    Body<F, on_gpu, Tag...>::call(functor, index, argument(value), is_final);
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static Argument argument(T* value) {
    if constexpr (array) return value;
    else return *value;
  }
};

}  // namespace granum::detail
