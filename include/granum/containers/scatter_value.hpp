// The operations and strategies of a ScatterView, and what indexing its accessor returns.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/reduction_identity.hpp>

#include <type_traits>

namespace Kokkos::Experimental {

struct ScatterSum {};
struct ScatterProd {};
struct ScatterMin {};
struct ScatterMax {};

struct ScatterNonDuplicated {};
struct ScatterDuplicated {};

struct ScatterNonAtomic {};
struct ScatterAtomic {};

}  // namespace Kokkos::Experimental

namespace granum::detail {

template <class Op>
inline constexpr AtomicOp scatter_op = std::is_same_v<Op, Kokkos::Experimental::ScatterSum>    ? AtomicOp::add
                                       : std::is_same_v<Op, Kokkos::Experimental::ScatterProd> ? AtomicOp::mul
                                       : std::is_same_v<Op, Kokkos::Experimental::ScatterMin>  ? AtomicOp::min
                                                                                               : AtomicOp::max;

template <AtomicOp op, class T>
T scatter_identity() {
  using Identity = Kokkos::reduction_identity<T>;
  if constexpr (op == AtomicOp::mul) return Identity::prod();
  else if constexpr (op == AtomicOp::min) return Identity::min();
  else if constexpr (op == AtomicOp::max) return Identity::max();
  else if constexpr (requires { Identity::sum(); }) return Identity::sum();
  else return T();
}

namespace exposed {

// An element that can only be contributed to, and only by the ScatterView's own operation.
template <class T, AtomicOp op, bool is_atomic>
class ScatterValue {
 public:
  KOKKOS_FORCEINLINE_FUNCTION explicit ScatterValue(T& element) : element_(element) {}

  KOKKOS_FORCEINLINE_FUNCTION void update(const T& value) const { apply<op>(value); }

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(const T& value) const { apply<AtomicOp::add>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator-=(const T& value) const { apply<AtomicOp::sub, AtomicOp::add>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++() const { *this += T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator++(int) const { *this += T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--() const { *this -= T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator--(int) const { *this -= T(1); }
  KOKKOS_FORCEINLINE_FUNCTION void operator*=(const T& value) const { apply<AtomicOp::mul>(value); }
  KOKKOS_FORCEINLINE_FUNCTION void operator/=(const T& value) const { apply<AtomicOp::div, AtomicOp::mul>(value); }

  KOKKOS_FORCEINLINE_FUNCTION T& reference() const { return element_; }

 private:
  template <AtomicOp step, AtomicOp family = step>
  KOKKOS_FORCEINLINE_FUNCTION void apply(const T& value) const {
    static_assert(family == op,
                  "Kokkos::ScatterView: += and -= need ScatterSum, *= and /= need ScatterProd, and "
                  "update() suits every operation");
    if constexpr (is_atomic) fetch_and<step>(&element_, value);
    else if constexpr (step == AtomicOp::add) element_ += value;
    else element_ = atomic_result<step>(element_, value);
  }

  T& element_;
};

// A thread's way into a ScatterView. `Target` is an unmanaged View.
template <class Target, AtomicOp op, bool is_atomic>
class ScatterAccess {
 public:
  using value_type = ScatterValue<typename Target::value_type, op, is_atomic>;
  static constexpr bool impl_is_atomic = is_atomic;

  KOKKOS_FORCEINLINE_FUNCTION explicit ScatterAccess(const Target& target) : target_(target) {}

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator()(Indices... indices) const {
    return value_type(target_(indices...));
  }
  template <class Index>
  KOKKOS_FORCEINLINE_FUNCTION value_type operator[](Index index) const {
    return (*this)(index);
  }

 private:
  Target target_;
};

}  // namespace exposed

}  // namespace granum::detail
