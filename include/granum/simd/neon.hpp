// The Instructions of NEON, which has no masked or indexed memory access.
#pragma once

#include <granum/simd/lanes.hpp>

#if defined(KOKKOS_ARCH_ARM_NEON) && !defined(GRANUM_DEVICE_PASS)
#include <arm_neon.h>

namespace granum::detail {

#define GRANUM_NEON(T, count, q_f)                                                 \
  template <>                                                                      \
  struct Instructions<T, count> {                                                  \
    using Values = Lanes<T, count>;                                                \
    static Values sqrt(Values x) { return vsqrt##q_f(x); }                         \
    static Values floor(Values x) { return vrndm##q_f(x); }                        \
    static Values ceil(Values x) { return vrndp##q_f(x); }                         \
    static Values trunc(Values x) { return vrnd##q_f(x); }                         \
    static Values round(Values x) { return vrndn##q_f(x); }                        \
    static Values fma(Values x, Values y, Values z) { return vfma##q_f(z, x, y); } \
  }

GRANUM_NEON(float, 2, _f32);
GRANUM_NEON(float, 4, q_f32);
GRANUM_NEON(double, 2, q_f64);
#undef GRANUM_NEON

}  // namespace granum::detail
#endif
