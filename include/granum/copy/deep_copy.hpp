// Kokkos::deep_copy between Views, from a value and to a value.
#pragma once

#include <granum/copy/elements.hpp>
#include <granum/view/view.hpp>

#include <type_traits>

namespace granum::detail {

template <class View>
Strided copyable(const View& view) {
  static_assert(
      !requires { requires View::map_type::is_irregular; }, "deep_copy needs a layout that strides can describe");
  return view.impl_strided();
}

// As std::string does. A copy of its bytes would have two owners.
template <class T>
inline constexpr bool allocates_when_assigned =
    std::is_nothrow_move_assignable_v<T> && !std::is_nothrow_copy_assignable_v<T>;

// To and From are Views or adaptors of them.
template <class To, class From, class Instance>
void deep_copy_elements(const Instance& instance, const Strided& to, const Strided& from) {
  using ToValue = typename To::value_type;
  using FromValue = typename From::non_const_value_type;
  if constexpr (std::is_same_v<ToValue, FromValue> && !std::is_trivially_destructible_v<ToValue> &&
                !allocates_when_assigned<ToValue>)
    if (is_block_copy_to_raw_memory(to, from)) return deep_copy_bytes(detail::queue_of(instance), to, from);
  detail::copy_elements<ToValue, FromValue, typename To::device_type, typename From::device_type>(instance, to, from);
}

template <class Instance, class To, class From>
void copy_view(const Instance& instance, const To& to, const From& from) {
  using ToValue = typename To::value_type;
  using FromValue = typename From::non_const_value_type;
  if constexpr (std::is_const_v<ToValue>) {
    static_assert(always_false<To>, "deep_copy requires non-const destination type: the destination comes first");
  } else if constexpr (To::traits::rank != From::traits::rank) {
    static_assert(always_false<To>, "deep_copy requires Views of equal rank");
  } else if constexpr (!std::is_same_v<ToValue, FromValue> && !std::is_assignable_v<ToValue&, const FromValue&> &&
                       !(std::is_arithmetic_v<ToValue> && std::is_constructible_v<ToValue, const FromValue&>)) {
    static_assert(always_false<To>, "deep_copy: the value types do not convert from the source's to the destination's");
  } else {
    detail::deep_copy_elements<To, From>(instance, detail::copyable(to), detail::copyable(from));
  }
}

template <class Instance, class To>
void fill_view(const Instance& instance, const To& to, const typename To::non_const_value_type& value) {
  static_assert(!std::is_const_v<typename To::value_type>, "deep_copy requires non-const destination type");
  detail::fill_elements<typename To::non_const_value_type, typename To::device_type>(instance, detail::copyable(to),
                                                                                     value);
}

template <class Instance, class From>
void read_view(const Instance& instance, typename From::non_const_value_type& to, const From& from) {
  static_assert(From::traits::rank == 0, "deep_copy to a value requires a View of rank 0");
  using Value = typename From::non_const_value_type;
  const Strided scalar{{}, __builtin_addressof(to), sizeof(Value), 0, &Kokkos::HostSpace::impl_memory(), nullptr};
  detail::copy_elements<Value, Value, Kokkos::HostSpace::device_type, typename From::device_type>(
      instance, scalar, detail::copyable(from));
}

// In a View of Views, one side may be an element of the other.
template <class A, class B>
concept NeitherHoldsOther =
    !std::is_same_v<typename A::non_const_value_type, B> && !std::is_same_v<typename B::non_const_value_type, A>;

}  // namespace granum::detail

namespace Kokkos {

template <class ToData, class... To, class FromData, class... From>
  requires granum::detail::NeitherHoldsOther<View<ToData, To...>, View<FromData, From...>>
void deep_copy(const View<ToData, To...>& to, const View<FromData, From...>& from) {
  granum::detail::copy_view(granum::detail::NoInstance{}, to, from);
}

template <class Data, class... Properties>
void deep_copy(const View<Data, Properties...>& to, typename ViewTraits<Data, Properties...>::const_value_type& value) {
  granum::detail::fill_view(granum::detail::NoInstance{}, to, value);
}

template <class Data, class... Properties>
void deep_copy(typename ViewTraits<Data, Properties...>::non_const_value_type& to,
               const View<Data, Properties...>& from) {
  granum::detail::read_view(granum::detail::NoInstance{}, to, from);
}

template <ExecutionSpace Space, class ToData, class... To, class FromData, class... From>
  requires granum::detail::NeitherHoldsOther<View<ToData, To...>, View<FromData, From...>>
void deep_copy(const Space& space, const View<ToData, To...>& to, const View<FromData, From...>& from) {
  granum::detail::copy_view(space, to, from);
}

template <ExecutionSpace Space, class Data, class... Properties>
void deep_copy(const Space& space, const View<Data, Properties...>& to,
               typename ViewTraits<Data, Properties...>::const_value_type& value) {
  granum::detail::fill_view(space, to, value);
}

template <ExecutionSpace Space, class Data, class... Properties>
void deep_copy(const Space& space, typename ViewTraits<Data, Properties...>::non_const_value_type& to,
               const View<Data, Properties...>& from) {
  granum::detail::read_view(space, to, from);
}

}  // namespace Kokkos
