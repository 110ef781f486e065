// The buffers of MPI's calls. Each case starts MPI in a process of its own, as its only rank.
#include <mpi.h>

#include "planted.hpp"

namespace planted {

constexpr int message_length = 1 << 18;

template <class Sent, class Received>
void send_to_self() {
  MPI_Init(nullptr, nullptr);
  const View<int*, Sent> sent("sent", message_length);
  const View<int*, Received> received("received", message_length);
  deep_copy(sent, 7);
  MPI_Sendrecv(sent.data(), message_length, MPI_INT, 0, 5, received.data(), message_length, MPI_INT, 0, 5,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  std::fprintf(stderr, "got %d\n", received.data()[message_length - 1]);
  MPI_Finalize();
}

TEST(sanitizer_stops, a_send_from_the_device) {
  EXPECT_DEATH((send_to_self<Space, HostSpace>()), "wrong-side: the host reads sent\\(0\\).* in MPI_Sendrecv");
}

TEST(sanitizer_stops, a_receive_on_the_device) {
  EXPECT_DEATH((send_to_self<HostSpace, Space>()), "wrong-side: the host writes received\\(0\\).* in MPI_Sendrecv");
}

TEST(sanitizer_passes, a_message_between_host_buffers) {
  EXPECT_OUTPUT((send_to_self<HostSpace, SharedHostPinnedSpace>()), "got 7");
}

}  // namespace planted
