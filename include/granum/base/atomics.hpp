// Atomic operations on objects of any type, and memory fences. The operations are relaxed: only fences order them.
#pragma once

#include <granum/base/atomic_words.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

#if defined(GRANUM_THREAD_SANITIZER)
inline int fence_word = 0;
#endif

// ThreadSanitizer does not understand fences, but draws the same conclusions from updates of one shared word.
template <int order>
[[gnu::always_inline]] inline void host_fence() {
#if defined(GRANUM_THREAD_SANITIZER)
  __atomic_fetch_add(&fence_word, 0, order);
#else
  __atomic_thread_fence(order);
#endif
}

// Takes no part in deduction, so that atomic_add(&a_double, 1) compiles.
template <class T>
using Operand = std::type_identity_t<std::remove_cv_t<T>>;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T>* unqualified(T* object) {
  return const_cast<std::remove_cv_t<T>*>(object);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T>* writable(T* object) {
  static_assert(!std::is_const_v<T>, "an atomic operation cannot change a const object");
  return unqualified(object);
}

enum class AtomicOp { add, sub, mul, div, mod, min, max, bit_and, bit_or, bit_xor, nand, lshift, rshift, exchange };

template <AtomicOp op, class T, class U>
KOKKOS_FORCEINLINE_FUNCTION T atomic_result(const T& a, const U& b) {
  if constexpr (op == AtomicOp::add) return T(a + b);
  else if constexpr (op == AtomicOp::sub) return T(a - b);
  else if constexpr (op == AtomicOp::mul) return T(a * b);
  else if constexpr (op == AtomicOp::div) return T(a / b);
  else if constexpr (op == AtomicOp::mod) return T(a % b);
  else if constexpr (op == AtomicOp::min) return b < a ? b : a;
  else if constexpr (op == AtomicOp::max) return b > a ? b : a;
  else if constexpr (op == AtomicOp::bit_and) return T(a & b);
  else if constexpr (op == AtomicOp::bit_or) return T(a | b);
  else if constexpr (op == AtomicOp::bit_xor) return T(a ^ b);
  else if constexpr (op == AtomicOp::nand) return T(~(a & b));
  else if constexpr (op == AtomicOp::lshift) return T(a << b);
  else if constexpr (op == AtomicOp::rshift) return T(a >> b);
  else return b;
}

template <AtomicOp op, class T, class U>
struct Combining {
  const U& operand;
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& value) const { return atomic_result<op>(value, operand); }
};

#if defined(GRANUM_ENABLE_SANITIZER)
template <AtomicOp op>
inline constexpr auto access_kind_of = op == AtomicOp::exchange ? sanitizer::AccessKind::atomic_store
                                       : op <= AtomicOp::div    ? sanitizer::AccessKind::atomic_sum
                                                                : sanitizer::AccessKind::atomic_update;
#endif

template <AtomicOp op, class T, class U>
KOKKOS_FORCEINLINE_FUNCTION T fetch_and_by_update(T* object, const U& operand) {
  return atomic_update<(op == AtomicOp::min || op == AtomicOp::max)>(object, Combining<op, T, U>{operand});
}

#if defined(GRANUM_HAS_KERNELS)
template <AtomicOp op, class T, class U>
GRANUM_DEVICE_FUNCTION T fetch_and_on_gpu(T* object, const U& operand) {
  using Op = AtomicOp;
  using W = Word<sizeof(T)>;
  using Ordered = std::conditional_t<std::is_signed_v<T>, std::conditional_t<sizeof(T) == 4, int, long long>, W>;
  constexpr bool is_word = NarrowWord<T> && sizeof(T) >= 4, is_integer = is_word && std::is_integral_v<T>;
  constexpr bool is_real = std::is_same_v<T, float> || std::is_same_v<T, double>;
  if constexpr (is_real && op == Op::add) return gpu::fetch_add(object, operand);
  else if constexpr (is_real && op == Op::sub) return gpu::fetch_add(object, -operand);
  else if constexpr (is_integer && op == Op::add) return T(gpu::fetch_add(word_at(object), W(operand)));
  else if constexpr (is_integer && op == Op::sub) return T(gpu::fetch_add(word_at(object), W(0) - W(operand)));
  else if constexpr (is_integer && op == Op::min)
    return T(gpu::fetch_min(reinterpret_cast<Ordered*>(object), Ordered(operand)));
  else if constexpr (is_integer && op == Op::max)
    return T(gpu::fetch_max(reinterpret_cast<Ordered*>(object), Ordered(operand)));
  else if constexpr (is_integer && op == Op::bit_and) return T(gpu::fetch_and(word_at(object), W(operand)));
  else if constexpr (is_integer && op == Op::bit_or) return T(gpu::fetch_or(word_at(object), W(operand)));
  else if constexpr (is_integer && op == Op::bit_xor) return T(gpu::fetch_xor(word_at(object), W(operand)));
  else if constexpr (is_word && op == Op::exchange)
    return __builtin_bit_cast(T, gpu::exchange(word_at(object), __builtin_bit_cast(W, operand)));
  else return detail::fetch_and_by_update<op>(object, operand);
}
#endif

template <AtomicOp op, class T, class U>
KOKKOS_FORCEINLINE_FUNCTION T fetch_and(T* object, const U& operand) {
  GRANUM_IF_SANITIZED(const sanitizer::AtomicOperation whole(object, sizeof(T), access_kind_of<op>));
#if defined(KOKKOS_ENABLE_ATOMICS_BYPASS)
  T before = *object;
  *object = atomic_result<op>(before, operand);
  return before;
#else
  GRANUM_IF_ON_GPU((return detail::fetch_and_on_gpu<op>(object, operand);))
#if !defined(GRANUM_DEVICE_PASS)
  using Op = AtomicOp;
  using W = Word<sizeof(T)>;
  constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool> && NarrowWord<T>;
  if constexpr (is_integer && op == Op::add) return __atomic_fetch_add(object, operand, __ATOMIC_RELAXED);
  else if constexpr (is_integer && op == Op::sub) return __atomic_fetch_sub(object, operand, __ATOMIC_RELAXED);
  else if constexpr (is_integer && op == Op::bit_and) return __atomic_fetch_and(object, operand, __ATOMIC_RELAXED);
  else if constexpr (is_integer && op == Op::bit_or) return __atomic_fetch_or(object, operand, __ATOMIC_RELAXED);
  else if constexpr (is_integer && op == Op::bit_xor) return __atomic_fetch_xor(object, operand, __ATOMIC_RELAXED);
  else if constexpr (NarrowWord<T> && op == Op::exchange)
    return __builtin_bit_cast(T,
                              __atomic_exchange_n(word_at(object), __builtin_bit_cast(W, operand), __ATOMIC_RELAXED));
  else return detail::fetch_and_by_update<op>(object, operand);
#endif
#endif
}

// Equal values of such a type may differ in their padding, which a copy need not keep.
template <class T>
concept ComparedByValue = !std::has_unique_object_representations_v<T> && !std::is_same_v<T, float> &&
                          !std::is_same_v<T, double> && requires(const T& a) { bool(a == a); };

// Bytes decide too, so that a NaN matches itself. Padding is among them, and g++ sees that nothing has set it.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool is_expected(const T& value, const T& expected) {
  if constexpr (ComparedByValue<T>)
    if (value == expected) return true;
  const auto *a = reinterpret_cast<const unsigned char*>(&value),
             *b = reinterpret_cast<const unsigned char*>(&expected);
  for (std::size_t i = 0; i < sizeof(T); ++i)
    if (a[i] != b[i]) return false;
  return true;
}
#pragma GCC diagnostic pop

template <class T>
struct Replacing {
  const T &expected, &desired;
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& value) const {
    return detail::is_expected(value, expected) ? desired : value;
  }
};

template <class T>
struct Unchanged {
  KOKKOS_FORCEINLINE_FUNCTION T operator()(const T& value) const { return value; }
};

}  // namespace granum::detail

namespace Kokkos {

// Defines atomic_fetch_NAME, which returns the earlier value, atomic_NAME_fetch and atomic_NAME.
#define GRANUM_ATOMIC_FAMILY(name, op, Type)                                                                         \
  template <class T>                                                                                                 \
  KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> atomic_fetch_##name(T* object, Type operand) {                     \
    return granum::detail::fetch_and<granum::detail::AtomicOp::op>(granum::detail::writable(object), operand);       \
  }                                                                                                                  \
  template <class T>                                                                                                 \
  KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> atomic_##name##_fetch(T* object, Type operand) {                   \
    return granum::detail::atomic_result<granum::detail::AtomicOp::op>(Kokkos::atomic_fetch_##name(object, operand), \
                                                                       operand);                                     \
  }                                                                                                                  \
  template <class T>                                                                                                 \
  KOKKOS_FORCEINLINE_FUNCTION void atomic_##name(T* object, Type operand) {                                          \
    Kokkos::atomic_fetch_##name(object, operand);                                                                    \
  }

GRANUM_ATOMIC_FAMILY(add, add, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(sub, sub, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(mul, mul, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(div, div, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(mod, mod, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(min, min, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(max, max, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(and, bit_and, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(or, bit_or, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(xor, bit_xor, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(nand, nand, granum::detail::Operand<T>)
GRANUM_ATOMIC_FAMILY(lshift, lshift, unsigned)
GRANUM_ATOMIC_FAMILY(rshift, rshift, unsigned)
#undef GRANUM_ATOMIC_FAMILY

#define GRANUM_ATOMIC_STEP(Result, name, operation)           \
  template <class T>                                          \
  KOKKOS_FORCEINLINE_FUNCTION Result name(T* object) {        \
    return Kokkos::operation(object, std::remove_cv_t<T>(1)); \
  }

GRANUM_ATOMIC_STEP(std::remove_cv_t<T>, atomic_fetch_inc, atomic_fetch_add)
GRANUM_ATOMIC_STEP(std::remove_cv_t<T>, atomic_fetch_dec, atomic_fetch_sub)
GRANUM_ATOMIC_STEP(std::remove_cv_t<T>, atomic_inc_fetch, atomic_add_fetch)
GRANUM_ATOMIC_STEP(std::remove_cv_t<T>, atomic_dec_fetch, atomic_sub_fetch)
GRANUM_ATOMIC_STEP(void, atomic_inc, atomic_add)
GRANUM_ATOMIC_STEP(void, atomic_dec, atomic_sub)
GRANUM_ATOMIC_STEP(void, atomic_increment, atomic_add)
GRANUM_ATOMIC_STEP(void, atomic_decrement, atomic_sub)
#undef GRANUM_ATOMIC_STEP

template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> atomic_exchange(T* object, granum::detail::Operand<T> desired) {
  return granum::detail::fetch_and<granum::detail::AtomicOp::exchange>(granum::detail::writable(object), desired);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> atomic_load(T* object) {
  namespace detail = granum::detail;
  using Value = std::remove_cv_t<T>;
  if constexpr (detail::NarrowWord<Value>)
    return __builtin_bit_cast(Value, detail::load_word(detail::word_at(detail::unqualified(object))));
  else return granum::detail::atomic_update<true>(detail::unqualified(object), detail::Unchanged<Value>{});
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_store(T* object, granum::detail::Operand<T> desired) {
  namespace detail = granum::detail;
  if constexpr (detail::NarrowWord<std::remove_cv_t<T>>)
    detail::store_word(detail::word_at(detail::writable(object)), __builtin_bit_cast(detail::Word<sizeof(T)>, desired));
  else Kokkos::atomic_exchange(object, desired);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION void atomic_assign(T* object, granum::detail::Operand<T> desired) {
  Kokkos::atomic_store(object, desired);
}

// Returns the earlier value, whether or not it was replaced.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION std::remove_cv_t<T> atomic_compare_exchange(T* object, granum::detail::Operand<T> expected,
                                                                        granum::detail::Operand<T> desired) {
  namespace detail = granum::detail;
  using Value = std::remove_cv_t<T>;
  using W = detail::Word<sizeof(T)>;
  if constexpr (detail::NarrowWord<Value> && !detail::ComparedByValue<Value>)
    return __builtin_bit_cast(
        Value, detail::compare_exchange_word(detail::word_at(detail::writable(object)), __builtin_bit_cast(W, expected),
                                             __builtin_bit_cast(W, desired)));
  else
    return granum::detail::atomic_update<true>(detail::writable(object), detail::Replacing<Value>{expected, desired});
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION bool atomic_compare_exchange_strong(T* object, granum::detail::Operand<T> expected,
                                                                granum::detail::Operand<T> desired) {
  return granum::detail::is_expected(Kokkos::atomic_compare_exchange(object, expected, desired), expected);
}

KOKKOS_FORCEINLINE_FUNCTION void memory_fence() {
  GRANUM_IF_ON_GPU((return granum::detail::gpu::fence();))
  KOKKOS_IF_ON_HOST((granum::detail::host_fence<__ATOMIC_SEQ_CST>();))
}

// Earlier loads come before later loads and stores.
KOKKOS_FORCEINLINE_FUNCTION void load_fence() {
  GRANUM_IF_ON_GPU((return granum::detail::gpu::fence_acquire_release();))
  KOKKOS_IF_ON_HOST((granum::detail::host_fence<__ATOMIC_ACQUIRE>();))
}

// Earlier loads and stores come before later stores.
KOKKOS_FORCEINLINE_FUNCTION void store_fence() {
  GRANUM_IF_ON_GPU((return granum::detail::gpu::fence_acquire_release();))
  KOKKOS_IF_ON_HOST((granum::detail::host_fence<__ATOMIC_RELEASE>();))
}

}  // namespace Kokkos
