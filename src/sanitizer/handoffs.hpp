// Order that kernels make for themselves: locks, tokens, and data published behind a flag.
//
// A unit hands over what it did before a fence by an atomic store after it, and whoever then reads that word atomically
// takes it. Atomics without a fence order nothing, as on a GPU, so a shared counter hides no race. Words that one unit
// has used in this way count as one from then on, which can only hide a race and never invent one.
#pragma once

#include "access.hpp"

namespace granum::detail::sanitizer {

void note_release_fence();
void note_atomic(Address word, AccessKind kind);

// Whether what happened at `stamp` has been handed to the running unit.
bool was_handed_over(Stamp stamp);

// Between operations.
void forget_old_handoffs();

}  // namespace granum::detail::sanitizer
