// Compares the device's accesses with what the cells remember, and names races and missing waits between instances.
#pragma once

#include "regions.hpp"
#include "report.hpp"
#include "schedule.hpp"

namespace granum::detail::sanitizer {

// Records an access of the running operation to memory that `region` holds.
void record_access(Region& region, const Access& access);

// An access is reported before it is made, so some verdicts wait until the code has gone on. They are due before the
// next store, other report or change of stamp.
inline bool has_open_verdicts = false;
void give_open_verdicts();
inline void close_verdicts() {
  if (has_open_verdicts) give_open_verdicts();
}

// A thread of a team that reads unwritten memory may only lack a barrier. That shows if another thread then writes it,
// so the report waits for the end of the phase.
void hold_unwritten_read(Address address, Report report);
void raise_held_reads();

// For an access that is made now, on either side.
std::string actor_name();
std::string_view running_kernel_label();
const char* verb_for(AccessKind kind);
Witness witness_of(const Access& access);

void report_missing_wait(const Access& access, const Region* region, const Operation& pending, Mark earlier);

}  // namespace granum::detail::sanitizer
