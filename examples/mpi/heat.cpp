// Heat flow in a cube that is cut into slabs, one for each MPI rank. Kokkos::initialize gives each rank a GPU by its
// local rank. The field has the same bits for any number of ranks.
// Usage: mpirun -n RANKS heat [POINTS_PER_EDGE [STEPS]]
#include <Granum_Reproducible.hpp>

#include <mpi.h>
#if defined(OPEN_MPI)
#include <mpi-ext.h>
#endif

#include <cstdlib>
#include <string_view>
#include <vector>

using Space = Kokkos::DefaultExecutionSpace;
// Indexed (z, y, x), so that a plane is contiguous. A plane of halo or wall lies on every side.
using Field = Kokkos::View<double***, Kokkos::LayoutRight>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<3, Kokkos::Iterate::Right, Kokkos::Iterate::Right>>;

constexpr double rate = 0.125;

bool mpi_reaches_field() {
  if (Kokkos::SpaceAccessibility<Kokkos::HostSpace, Field::memory_space>::accessible) return true;
#if defined(KOKKOS_ENABLE_CUDA) && defined(MPIX_CUDA_AWARE_SUPPORT)
  return MPIX_Query_cuda_support() == 1;
#else
  const char* const cray_setting = std::getenv("MPICH_GPU_SUPPORT_ENABLED");
  return cray_setting != nullptr && std::string_view(cray_setting) == "1";
#endif
}

struct Slab {
  int rank = 0, ranks = 1, n, first = 0, planes = 0;

  explicit Slab(int edge) : n(edge) {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    first = n * rank / ranks;
    planes = n * (rank + 1) / ranks - first;
  }

  Box box(const Space& space, int from, int to) const { return {space, {from, 1, 1}, {to, n + 1, n + 1}}; }
};

class HaloExchange {
 public:
  explicit HaloExchange(const Slab& slab) : slab_(slab) {
    if (!mpi_reaches_field()) staging_ = Staging("staging", 2, slab.n + 2, slab.n + 2);
  }

  // Sends the top plane up and then the bottom plane down. Waits for `space` alone.
  void run(const Space& space, const Field& u) const {
    const int below = slab_.rank > 0 ? slab_.rank - 1 : MPI_PROC_NULL;
    const int above = slab_.rank + 1 < slab_.ranks ? slab_.rank + 1 : MPI_PROC_NULL;
    shift(space, plane(u, slab_.planes), above, plane(u, 0), below);
    shift(space, plane(u, 1), below, plane(u, slab_.planes + 1), above);
  }

 private:
  using Staging = Kokkos::View<double***, Kokkos::LayoutRight, Kokkos::SharedHostPinnedSpace>;
  using Plane = Kokkos::View<double**, Kokkos::LayoutRight>;

  static Plane plane(const Field& u, int z) { return Kokkos::subview(u, z, Kokkos::ALL, Kokkos::ALL); }

  void shift(const Space& space, const Plane& out, int to, const Plane& in, int from) const {
    const auto send_and_receive = [&](const auto& outgoing, const auto& incoming) {
      space.fence("halo");
      MPI_Sendrecv(outgoing.data(), int(out.size()), MPI_DOUBLE, to, 0, incoming.data(), int(in.size()), MPI_DOUBLE,
                   from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    };
    if (!staging_.is_allocated()) return send_and_receive(out, in);
    const auto outbox = Kokkos::subview(staging_, 0, Kokkos::ALL, Kokkos::ALL);
    const auto inbox = Kokkos::subview(staging_, 1, Kokkos::ALL, Kokkos::ALL);
    if (to != MPI_PROC_NULL) Kokkos::deep_copy(space, outbox, out);
    send_and_receive(outbox, inbox);
    if (from != MPI_PROC_NULL) Kokkos::deep_copy(space, in, inbox);
  }

  Slab slab_;
  Staging staging_;
};

Field advance(const Slab& slab, Field u, int steps) {
  Field next("next", u.layout());
  const HaloExchange halos(slab);
  // A device runs both at once. On the host they take turns, so each gets all the threads.
  const Space inner, outer = Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible
                                 ? inner
                                 : Kokkos::Experimental::partition_space(inner, 1, 1)[1];
  for (int step = 0; step < steps; ++step) {
    const auto update = KOKKOS_LAMBDA(int z, int y, int x) {
      const double around =
          u(z - 1, y, x) + u(z + 1, y, x) + u(z, y - 1, x) + u(z, y + 1, x) + u(z, y, x - 1) + u(z, y, x + 1);
      next(z, y, x) = u(z, y, x) + rate * (around - 6 * u(z, y, x));
    };
    Kokkos::parallel_for("interior", slab.box(inner, 2, slab.planes), update);
    halos.run(outer, u);
    Kokkos::parallel_for("bottom", slab.box(outer, 1, 2), update);
    Kokkos::parallel_for("top", slab.box(outer, slab.planes, slab.planes + 1), update);
    Kokkos::fence("step");
    std::swap(u, next);
  }
  return u;
}

// Starts from the cube's slowest mode, which keeps its shape and decays at a known rate.
bool solve(const Slab& slab, int steps) {
  const int n = slab.n, first = slab.first;
  const double angle = Kokkos::numbers::pi / (n + 1);
  const Box all = slab.box(Space(), 1, slab.planes + 1);
  const Field start("heat", slab.planes + 2, n + 2, n + 2);
  const auto ignite = KOKKOS_LAMBDA(int z, int y, int x) {
    start(z, y, x) = Kokkos::sin(angle * (first + z)) * Kokkos::sin(angle * y) * Kokkos::sin(angle * x);
  };
  Kokkos::parallel_for("ignite", all, ignite);
  Kokkos::fence();
  const Field u = advance(slab, start, steps);

  using Sum = granum::ReproducibleSum<double>;
  const auto measure = KOKKOS_LAMBDA(int z, int y, int x, Sum::value_type& sum, std::uint64_t& bits) {
    sum += u(z, y, x);
    bits += Kokkos::bit_cast<std::uint64_t>(u(z, y, x)) * (2 * ((std::uint64_t(first + z) * n + y) * n + x) + 1);
  };
  Sum::value_type mine, total;
  std::uint64_t digest = 0;
  Kokkos::parallel_reduce("measure", all, measure, Sum(mine), digest);
  std::vector<Sum::value_type> parts(slab.ranks);
  MPI_Allgather(&mine, sizeof(mine), MPI_BYTE, parts.data(), sizeof(mine), MPI_BYTE, MPI_COMM_WORLD);
  for (const Sum::value_type& part : parts) total += part;
  MPI_Allreduce(MPI_IN_PLACE, &digest, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);

  const double expected = std::pow(std::tan(angle / 2), -3) * std::pow(1 - 6 * rate * (1 - std::cos(angle)), steps);
  if (slab.rank == 0)
    std::printf("%s: heat %.17g, expected %.12g, digest of the field %016" PRIx64 "\n", Space::name(), total.value(),
                expected, digest);
  return std::abs(total.value() / expected - 1) < 1e-10;
}

int main(int argc, char* argv[]) {
  MPI_Init(&argc, &argv);
  int status = 2;
  {
    const Kokkos::ScopeGuard guard(argc, argv);
    const Slab slab(argc > 1 ? std::atoi(argv[1]) : 22);
    const int steps = argc > 2 ? std::atoi(argv[2]) : 20;
    if (slab.n >= 2 * slab.ranks && steps > 0) status = solve(slab, steps) ? 0 : 1;
    else if (slab.rank == 0)
      std::fputs("heat: give at least two points per edge for each rank, and one step\n", stderr);
  }
  MPI_Finalize();
  return status;
}
