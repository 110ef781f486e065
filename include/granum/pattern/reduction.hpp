// The one form that every reduction and scan takes before a back end sees it. A Reduction has:
//   value_type, count()               the value is `count()` of these, which is one unless `is_array`
//   init, join, final                 each takes the functor first, and pointers to values
//   join_later                        a `join` whose source comes from later indices than its target
//   accumulate(functor, value, i...)  one iteration of a reduction
//   scan(functor, i, value, final)    one iteration of a scan
//   commutes                          whether `join` is known to; `gains_from_accumulators` if it also rounds
#pragma once

#include <granum/backend/body.hpp>
#include <granum/base/start_value.hpp>
#include <granum/pattern/own_rules.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {

template <class Scalar, class Space>
struct Prod;

}  // namespace Kokkos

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

template <class T, bool is_alone>
concept UsesSumIdentity = !is_alone && requires { Kokkos::reduction_identity<T>::sum(); };

// What a result without a reducer gets. As in Kokkos, a lone sum starts from the default value, and one of several from
// its reduction_identity.
template <class T, bool on_gpu, bool is_alone>
struct PlainSum {
  using value_type = T;
  using impl_commuting = std::conditional_t<std::is_arithmetic_v<T>, PlainSum, void>;

  KOKKOS_FORCEINLINE_FUNCTION void init([[maybe_unused]] T& value) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (UsesSumIdentity<T, is_alone>) start_sum(value);
      else start_default(value);
    }
  }
  KOKKOS_FORCEINLINE_FUNCTION void join([[maybe_unused]] T& into, [[maybe_unused]] const T& from) const {
    GRANUM_IF_CALLABLE(on_gpu) into += from;
  }
};

template <class Reducer>
concept Commuting = std::is_same_v<typename Reducer::impl_commuting, Reducer>;

// Every sixteenth factor may overflow or underflow where the running product does not.
template <class Reducer>
inline constexpr bool is_product = false;
template <class Scalar, class Space>
inline constexpr bool is_product<Kokkos::Prod<Scalar, Space>> = true;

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
  static constexpr bool gains_from_accumulators = commutes && !(is_product<Reducers> || ...) &&
                                                  (std::is_arithmetic_v<typename Reducers::value_type> && ...) &&
                                                  (std::is_floating_point_v<typename Reducers::value_type> || ...);

  Parts<Reducers...> reducers;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t count() { return 1; }

  KOKKOS_FORCEINLINE_FUNCTION void init(const Functor&, [[maybe_unused]] value_type* value) const {
    GRANUM_IF_CALLABLE(Body::is_for_gpu)(start(part<i>(reducers), part<i>(*value)), ...);
  }
  KOKKOS_FORCEINLINE_FUNCTION void join(const Functor&, [[maybe_unused]] value_type* into,
                                        [[maybe_unused]] const value_type* from) const {
    GRANUM_IF_CALLABLE(Body::is_for_gpu)(join_unordered(part<i>(reducers), part<i>(*into), part<i>(*from)), ...);
  }
  KOKKOS_FORCEINLINE_FUNCTION void join_later(const Functor&, [[maybe_unused]] value_type* into,
                                              [[maybe_unused]] const value_type* from) const {
    GRANUM_IF_CALLABLE(Body::is_for_gpu)(part<i>(reducers).join(part<i>(*into), part<i>(*from)), ...);
  }
  // As in Kokkos, only a lone reducer's `final` is called.
  KOKKOS_FORCEINLINE_FUNCTION void final(const Functor&, [[maybe_unused]] value_type* value) const {
    if constexpr (sizeof...(Reducers) == 1) (finish(part<i>(reducers), part<i>(*value)), ...);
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
  template <int slots>
  class Accumulators {
   public:
    explicit Accumulators(const ReducerReductionAt& reduction) {
      for (int slot = 0; slot < slots; ++slot) (part<i>(reduction.reducers).init(part<i>(values_)[slot]), ...);
    }
    template <class... Indices>
    [[gnu::always_inline]] void accumulate(const Functor& functor, int slot, Indices... indices) {
      Body::call(functor, indices..., part<i>(values_)[slot]...);
    }
    void join_into(const ReducerReductionAt& reduction, value_type& total) const {
      for (int slot = 0; slot < slots; ++slot)
        (join_accumulator(part<i>(reduction.reducers), part<i>(total), part<i>(values_)[slot]), ...);
    }

   private:
    // Min and Max would drop a NaN that the body chose to keep, and that a single accumulator would hold.
    template <class Reducer, class T>
    static void join_accumulator(const Reducer& reducer, T& total, const T& partial) {
      if constexpr (std::is_floating_point_v<T>)
        if (__builtin_isnan(partial)) total = partial;
      reducer.join(total, partial);
    }

    Parts<typename Reducers::value_type[slots]...> values_;
  };

 private:
  template <class Reducer, class T>
  KOKKOS_FORCEINLINE_FUNCTION static void start([[maybe_unused]] const Reducer& reducer, T& value) {
    if constexpr (CanCallInit<Reducer, T&>) reducer.init(value);
    else start_default(value);
  }
  template <class Reducer, class T>
  KOKKOS_FORCEINLINE_FUNCTION static void join_unordered(const Reducer& reducer, T& into, const T& from) {
    if constexpr (Commuting<Reducer> && requires { reducer.impl_join_unordered(into, from); })
      reducer.impl_join_unordered(into, from);
    else reducer.join(into, from);
  }
  template <class Reducer, class T>
  KOKKOS_FORCEINLINE_FUNCTION static void finish([[maybe_unused]] const Reducer& reducer, [[maybe_unused]] T& value) {
    if constexpr (DeclaresFinal<Reducer, T&>) {
      GRANUM_IF_CALLABLE(Body::is_for_gpu) reducer.final(value);
    }
  }
};

template <class Body, class T, bool array>
struct FunctorReduction;

// One result, a scalar or a run-time array, with the functor's own init, join and final where it has them.
template <class F, bool on_gpu, class... Tag, class T, bool array>
struct FunctorReduction<Body<F, on_gpu, Tag...>, T, array> {
  using Functor = F;
  using value_type = T;
  using Argument = std::conditional_t<array, T*, T&>;
  static constexpr bool is_array = array, commutes = false, gains_from_accumulators = false;
  using Rules = OwnRules<F, T, array, Tag...>;
  static constexpr bool has_final = Rules::final != MemberCall::none;
  static constexpr bool is_plain_sum =
      !array && !has_final && Rules::init == MemberCall::none && Rules::join == MemberCall::none;

  unsigned value_count = 1;

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t count() const { return array ? value_count : 1; }

  KOKKOS_FORCEINLINE_FUNCTION void init([[maybe_unused]] const F& functor, [[maybe_unused]] T* value) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (Rules::init == MemberCall::with_tag) functor.init(Tag{}..., argument(value));
      else if constexpr (Rules::init == MemberCall::without_tag) functor.init(argument(value));
      else
        for (std::size_t i = 0; i < count(); ++i) start_default(value[i]);
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void join([[maybe_unused]] const F& functor, [[maybe_unused]] T* into,
                                        [[maybe_unused]] const T* from) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      [[maybe_unused]] typename Rules::Source source = argument(const_cast<T*>(from));
      if constexpr (Rules::join == MemberCall::with_tag) functor.join(Tag{}..., argument(into), source);
      else if constexpr (Rules::join == MemberCall::without_tag) functor.join(argument(into), source);
      else
        for (std::size_t i = 0; i < count(); ++i) into[i] += from[i];
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void join_later(const F& functor, T* into, const T* from) const {
    join(functor, into, from);
  }

  KOKKOS_FORCEINLINE_FUNCTION void final([[maybe_unused]] const F& functor, [[maybe_unused]] T* value) const {
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (Rules::final == MemberCall::with_tag) functor.final(Tag{}..., argument(value));
      else if constexpr (Rules::final == MemberCall::without_tag) functor.final(argument(value));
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
