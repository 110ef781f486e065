// parallel_for on the emulator.
#pragma once

#include <granum/backend/emulator/walk.hpp>

namespace granum::detail {

template <class Body, class Hints, class Shape>
void run_for(const Emulator& space, const Launch& launch, const Shape& shape, const typename Body::Functor& functor) {
  emulate(space, launch, functor, [plan = emulator_plan(launch, shape)](const typename Body::Functor& copy) {
    emulator_walk(plan,
                  [&](std::size_t /*slot*/, auto&&... at) { Body::call(copy, static_cast<decltype(at)>(at)...); });
  });
}

template <class Body, class Hints>
TeamLimits team_limits_for(const Emulator& /*space*/, const League& league) {
  return emulator_team_limits(league);
}

}  // namespace granum::detail
