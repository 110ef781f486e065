// Wall-clock time. Kokkos Tools carries its own Timer under this guard, and the two must not collide.
#ifndef KOKKOS_TIMER_HPP
#define KOKKOS_TIMER_HPP

#include <ctime>

namespace Kokkos {

class Timer {
 public:
  Timer() { reset(); }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  void reset() { start_ = now(); }

  double seconds() const {
    const timespec end = now();
    return double(end.tv_sec - start_.tv_sec) + 1e-9 * double(end.tv_nsec - start_.tv_nsec);
  }

 private:
  // Not <chrono>, which every client would pay for in compile time.
  static timespec now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time;
  }

  timespec start_{};
};

}  // namespace Kokkos

#endif
