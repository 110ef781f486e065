// Checks a functor against the call that a pattern will make, and says in one error what to change.
#pragma once

#include <granum/backend/body.hpp>
#include <granum/base/concepts.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>

namespace granum::detail {

template <class...>
struct Types {};

// nvcc hides the signature of a `__device__` lambda from host code.
template <class F>
inline constexpr bool is_opaque =
#if defined(GRANUM_GPU_COMPILER) && defined(__NVCC__)
    __nv_is_extended_device_lambda_closure_type(F);
#else
    false;
#endif

template <class F, class... Args>
concept Callable = requires(F& functor) { functor(std::declval<Args>()...); };

// The parameters of a call operator that is neither overloaded nor a template.
template <class Class, class Return, class... Parameters>
Types<Parameters...> parameters_of(Return (Class::*)(Parameters...) const);

template <class... Parameters>
constexpr bool takes_number_by_value_at(Types<Parameters...>, std::size_t first, std::size_t count) {
  const bool by_value[] = {std::is_arithmetic_v<Parameters>..., false};
  for (std::size_t position = first; position < first + count && position < sizeof...(Parameters); ++position)
    if (by_value[position]) return true;
  return false;
}

enum class Mistake { none, by_value, not_const, memory_space, no_tag, scan, accumulator, rank, index };

// Depends on nothing but the kind of mistake, so that one made at many calls is reported once.
template <Mistake mistake>
struct Explain {
  static_assert(mistake != Mistake::by_value, "take the accumulator by reference, or every contribution is lost");
  static_assert(mistake != Mistake::not_const, "the functor's operator() must be const");
  static_assert(mistake != Mistake::memory_space,
                "a policy needs an execution space, and this one was given a memory space or Device");
  static_assert(mistake != Mistake::no_tag, "the policy has a work tag, so the functor must take the work tag first");
  static_assert(mistake != Mistake::scan,
                "the functor must be callable as f(index, accumulator, is_final), and the accumulator "
                "must be a reference to the result's value type");
  static_assert(mistake != Mistake::accumulator,
                "the functor must take its indices and then an accumulator for each result, and the "
                "accumulator must be a reference to the result's value type");
  static_assert(mistake != Mistake::rank, "the functor must take one index per rank of the MDRangePolicy");
  static_assert(mistake != Mistake::index, "the functor must be callable as f(index), or f(team) for a TeamPolicy");
  static constexpr bool is_fine = mistake == Mistake::none;
};

template <class F, class Tags, class Indices, class Values>
struct Signature;

template <class F, class... Tag, class... Index, class... Value>
struct Signature<F, Types<Tag...>, Types<Index...>, Types<Value...>> {
  // Braces forbid narrowing, and keep generic lambdas from being instantiated.
  static constexpr bool takes_without_narrowing =
      requires(const F& functor) { functor(Tag{}..., {std::declval<Index>()}..., std::declval<Value>()...); };

  static constexpr bool check() { return Explain<mistake()>::is_fine; }

 private:
  static constexpr Mistake mistake() {
    constexpr bool is_scan = (std::is_same_v<Value, bool> || ...);
    if constexpr (is_opaque<F> || Callable<const F, Tag..., Index..., Value...>) {
      if constexpr (requires { parameters_of(&F::operator()); })
        if (takes_number_by_value_at(decltype(parameters_of(&F::operator())){}, sizeof...(Tag) + sizeof...(Index),
                                     sizeof...(Value) - is_scan))
          return Mistake::by_value;
      return Mistake::none;
    } else {
      return Callable<F, Tag..., Index..., Value...>                 ? Mistake::not_const
             : (Kokkos::is_space_v<Tag> || ...)                      ? Mistake::memory_space
             : sizeof...(Tag) > 0 && Callable<F, Index..., Value...> ? Mistake::no_tag
             : is_scan                                               ? Mistake::scan
             : sizeof...(Value) > 0                                  ? Mistake::accumulator
             : sizeof...(Index) > 1                                  ? Mistake::rank
                                                                     : Mistake::index;
    }
  }
};

// The value type of a call without a result: the functor's `value_type`, or else its accumulator's type. `Trailing` is
// what follows the accumulator.
template <class Tags, class... Trailing>
struct AccumulatorOf;

template <class... Tag, class... Trailing>
struct AccumulatorOf<Types<Tag...>, Trailing...> {
  template <class Class, class Index, class T>
  static T by_value(void (Class::*)(Tag..., Index, T&, Trailing...) const);
  template <class Class, class Index, class T>
  static T by_reference(void (Class::*)(const Tag&..., Index, T&, Trailing...) const);

  template <class F>
  static auto find() {
    if constexpr (requires { by_value(&F::operator()); })
      return std::type_identity<decltype(by_value(&F::operator()))>{};
    else if constexpr (requires { by_reference(&F::operator()); })
      return std::type_identity<decltype(by_reference(&F::operator()))>{};
    else return std::type_identity<void>{};
  }
};

template <class F, class Tags, bool is_scan>
auto find_accumulator() {
  if constexpr (requires { typename F::value_type; }) {
    return std::type_identity<std::remove_extent_t<typename F::value_type>>{};
  } else if constexpr (!is_scan) {
    return AccumulatorOf<Tags>::template find<F>();
  } else {
    using Found = decltype(AccumulatorOf<Tags, bool>::template find<F>());
    // Not `Found::type`: nvcc 12.2 and 12.4 put some other decltype in its place.
    if constexpr (std::is_same_v<Found, std::type_identity<void>>)
      return AccumulatorOf<Tags, const bool&>::template find<F>();
    else return Found{};
  }
}

// Void if there is no telling.
template <class F, class Tags, bool is_scan>
using accumulator_t = typename decltype(find_accumulator<F, Tags, is_scan>())::type;

}  // namespace granum::detail
