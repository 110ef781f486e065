// MPI's calls that take buffers. Long messages never pass through memcpy, so the start of each buffer is checked here.
// All their arguments are integers or pointers, so no mpi.h is needed to pass them on, and any MPI will do.
#include <initializer_list>

#include "checks.hpp"
#include "interposers.hpp"

namespace granum::detail::sanitizer {

namespace {

// MPI_Sendrecv has the most. For the others, the spare ones are whatever lies in those registers and on the stack.
#define GRANUM_EACH_ARGUMENT(Type) \
  Type a0, Type a1, Type a2, Type a3, Type a4, Type a5, Type a6, Type a7, Type a8, Type a9, Type a10, Type a11

using MpiFunction = int(GRANUM_EACH_ARGUMENT(Address));
constexpr Address no_buffer = 0;

// An empty buffer may begin anywhere, and MPI_IN_PLACE is no address, so only memory that a region holds counts.
void check_buffer(Address buffer, AccessKind kind, const char* call, Site site) {
  const Region* const region = region_at(buffer);
  if (region == nullptr || region->span.contains(buffer)) check({{buffer, 1}, kind, site, call});
}

}  // namespace

void link_mpi_interposers() {}

// Weak, since programs bring stubs of their own in place of MPI.
#define GRANUM_INTERPOSE_MPI(call, sent, received)                                          \
  [[gnu::weak]] int interposed_MPI_##call(GRANUM_EACH_ARGUMENT(Address)) asm("MPI_" #call); \
  int interposed_MPI_##call(GRANUM_EACH_ARGUMENT(Address)) {                                \
    static constinit Hidden<MpiFunction> hidden{"MPI_" #call};                              \
    check_buffer(sent, AccessKind::read, hidden.name, __builtin_return_address(0));         \
    check_buffer(received, AccessKind::write, hidden.name, __builtin_return_address(0));    \
    return hidden.get()(GRANUM_EACH_ARGUMENT());                                            \
  }

GRANUM_INTERPOSE_MPI(Send, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Ssend, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Rsend, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Isend, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Issend, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Recv, no_buffer, a0)
GRANUM_INTERPOSE_MPI(Irecv, no_buffer, a0)
GRANUM_INTERPOSE_MPI(Sendrecv, a0, a5)
GRANUM_INTERPOSE_MPI(Sendrecv_replace, no_buffer, a0)
GRANUM_INTERPOSE_MPI(Put, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Get, no_buffer, a0)
GRANUM_INTERPOSE_MPI(Allreduce, a0, a1)
GRANUM_INTERPOSE_MPI(Iallreduce, a0, a1)
GRANUM_INTERPOSE_MPI(Scan, a0, a1)
GRANUM_INTERPOSE_MPI(Allgather, a0, a3)
GRANUM_INTERPOSE_MPI(Allgatherv, a0, a3)
GRANUM_INTERPOSE_MPI(Alltoall, a0, a3)
GRANUM_INTERPOSE_MPI(Alltoallv, a0, a4)
// What these do with their other buffer depends on which rank is the root.
GRANUM_INTERPOSE_MPI(Bcast, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Reduce, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Gather, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Gatherv, a0, no_buffer)
GRANUM_INTERPOSE_MPI(Scatter, no_buffer, a3)
GRANUM_INTERPOSE_MPI(Scatterv, no_buffer, a4)

#undef GRANUM_INTERPOSE_MPI
#undef GRANUM_EACH_ARGUMENT

}  // namespace granum::detail::sanitizer
