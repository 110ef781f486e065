// Lazy sequences: anything with operator[], as an iterator has. Algorithms describe their kernels by composing these,
// because nvcc refuses to launch a lambda that was written in a host-and-device function.
//
// No return type here is deduced. That would show nvcc's device pass the calls to a user's host-only functors.
#pragma once

#include <granum/base/abort.hpp>
#include <granum/base/swap.hpp>
#include <granum/pattern/reduction.hpp>
#include <granum/runtime/borrowing.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace granum::detail::algorithms {

using Position = std::ptrdiff_t;

template <class Sequence>
using element_t = decltype(std::declval<const Sequence&>()[Position()]);

template <class Sequence>
struct ValueOf : std::remove_cvref<element_t<Sequence>> {};
template <class Iterator>
  requires requires { typename Iterator::value_type; }
struct ValueOf<Iterator> : std::remove_cv<typename Iterator::value_type> {};
template <class Sequence>
using value_t = typename ValueOf<Sequence>::type;

template <class T>
concept Iterator = requires(const T& it) { it[it - it]; };

template <Iterator It>
KOKKOS_FUNCTION Position length(const It& first, const It& last) {
  if (last < first)
    Kokkos::abort(
        "An algorithm's range ends before it begins. Known as: "
        "Kokkos contract violation: reversed range");
  return last - first;
}

template <class F, class Positions, class... Sequences>
struct MappedAt;

template <class F, std::size_t... k, class... Sequences>
struct MappedAt<F, std::index_sequence<k...>, Sequences...> {
  F function;
  Parts<Sequences...> arguments;

  KOKKOS_FORCEINLINE_FUNCTION std::invoke_result_t<const F&, element_t<Sequences>...> operator[](Position i) const {
    return function(part<k>(arguments)[i]...);
  }
};

// Element i is `function(sequences[i]...)`.
template <class F, class... Sequences>
KOKKOS_FUNCTION MappedAt<F, std::index_sequence_for<Sequences...>, Sequences...> mapped(F function,
                                                                                        Sequences... sequences) {
  return {function, {{sequences}...}};
}

template <class T>
struct Repeated {
  GRANUM_MAY_CALL_HOST
  KOKKOS_FUNCTION explicit Repeated(const T& given) : value(detail::owning_copy(given)) {}
  GRANUM_MAY_CALL_HOST
  KOKKOS_FUNCTION Repeated(const Repeated& other) : Repeated(other.value) {}
  Repeated& operator=(const Repeated&) = delete;

  T value;
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](Position) const { return value; }
};

template <class T>
KOKKOS_FUNCTION Repeated<T> repeated(const T& value) {
  return Repeated<T>(value);
}

struct Counting {
  KOKKOS_FORCEINLINE_FUNCTION Position operator[](Position i) const { return i; }
};

template <class Sequence>
struct Backwards {
  Sequence sequence;
  Position count;
  KOKKOS_FORCEINLINE_FUNCTION element_t<Sequence> operator[](Position i) const { return sequence[count - 1 - i]; }
};

template <class Sequence>
KOKKOS_FUNCTION Backwards<Sequence> backwards(Sequence sequence, Position count) {
  return {sequence, count};
}

template <class Sequence>
struct Negated {
  Sequence flags;
  KOKKOS_FORCEINLINE_FUNCTION bool operator[](Position i) const { return !flags[i]; }
};

template <class Sequence>
KOKKOS_FUNCTION Negated<Sequence> negated(Sequence flags) {
  return {flags};
}

#define GRANUM_BINARY_FUNCTOR(Name, op)                                                             \
  struct Name {                                                                                     \
    template <class A, class B>                                                                     \
    KOKKOS_FORCEINLINE_FUNCTION auto operator()(const A& a, const B& b) const -> decltype(a op b) { \
      return a op b;                                                                                \
    }                                                                                               \
  }

GRANUM_BINARY_FUNCTOR(Equal, ==);
GRANUM_BINARY_FUNCTOR(Less, <);
GRANUM_BINARY_FUNCTOR(Plus, +);
GRANUM_BINARY_FUNCTOR(Minus, -);
GRANUM_BINARY_FUNCTOR(Times, *);

#undef GRANUM_BINARY_FUNCTOR

struct Assign {
  template <class To, class From>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(To&& to, From&& from) const {
    to = static_cast<From&&>(from);
  }
};

struct MoveAssign {
  template <class To, class From>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(To&& to, From&& from) const {
    to = static_cast<std::remove_reference_t<From>&&>(from);
  }
};

struct Swap {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(T& a, T& b) const {
    using Kokkos::kokkos_swap;
    kokkos_swap(a, b);
  }
};

}  // namespace granum::detail::algorithms
