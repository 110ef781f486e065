// parallel_reduce on the emulator.
#pragma once

#include <granum/backend/emulator/walk.hpp>

namespace granum::detail {

// Several of a reduction's values, each the identity at first, `spacing` bytes or more apart.
template <class Reduction>
class Identities {
 public:
  using Value = typename Reduction::value_type;

  Identities(std::size_t how_many, std::size_t spacing, const Reduction& reduction,
             const typename Reduction::Functor& functor)
      : pitch_(reduction.count() + spacing / sizeof(Value)), values_(allocate(how_many * pitch_)) {
    for (std::size_t k = 0; k < how_many; ++k) reduction.init(functor, (*this)[k]);
  }
  Identities(const Identities&) = delete;
  Identities& operator=(const Identities&) = delete;
  ~Identities() {
    GRANUM_IF_SANITIZED(const sanitizer::Unchecked unchecked; sanitizer::stop_lending(values_));
    delete[] values_;
  }

  Value* operator[](std::size_t k) const { return values_ + k * pitch_; }

 private:
  // Lent by name, since a program's own operator new need not call the malloc that the sanitizer watches.
  static Value* allocate(std::size_t count) {
    GRANUM_IF_SANITIZED(const sanitizer::Unchecked unchecked);
    auto* const values = new Value[count]();
    GRANUM_IF_SANITIZED(sanitizer::lend_to_kernels(values, count * sizeof(Value)));
    return values;
  }

  std::size_t pitch_;
  Value* values_;
};

// Whoever wants the result on the host is waiting while this runs.
template <class Destination, class Value>
void store_everywhere(const Destination& destination, const Value* total, std::size_t count) {
  destination.store(total, count, true);
  GRANUM_IF_SANITIZED(const sanitizer::Unchecked for_the_host);
  destination.store(total, count, false);
}

template <class Hints, class Shape, class Reduction, class Destination>
void run_reduce(const Emulator& space, const Launch& launch, const Shape& shape,
                const typename Reduction::Functor& functor, const Reduction& reduction,
                const Destination& destination) {
  if constexpr (Reduction::is_array && !Hints::large_reduction)
    check_array_length(launch.label, reduction.count(), sizeof(typename Reduction::value_type));
  emulate(space, launch, functor, [=, plan = emulator_plan(launch, shape)](const typename Reduction::Functor& copy) {
    const Identities<Reduction> values(slots_of(plan).all, 128, reduction, copy);
    emulator_walk(plan, [&](std::size_t slot, auto&&... at) {
      reduction.accumulate(copy, values[slot], static_cast<decltype(at)>(at)...);
    });
    for (std::size_t slot = 1; slot < slots_of(plan).joined; ++slot) reduction.join(copy, values[0], values[slot]);
    reduction.final(copy, values[0]);
    store_everywhere(destination, values[0], reduction.count());
  });
  if (destination.wanted_on_host()) await_kernels(space.impl_queue());
}

template <class Reduction, class Destination, class Hints>
TeamLimits team_limits_reduce(const Emulator& /*space*/, const League& league, const Reduction& /*reduction*/) {
  return emulator_team_limits(league);
}

}  // namespace granum::detail
