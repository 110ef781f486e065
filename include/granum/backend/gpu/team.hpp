// A team is a block: y numbers its threads, and x their vector lanes. The emulator's teams are these too.
#pragma once

#include <granum/backend/team_base.hpp>
#include <granum/base/exposed.hpp>
#if defined(GRANUM_HAS_GPU)
#include <granum/backend/gpu/spaces.hpp>
#else
#include <granum/backend/emulator/spaces.hpp>
#endif
#if defined(GRANUM_HAS_KERNELS) || defined(GRANUM_SIMULATES_BLOCKS)
#include <granum/backend/gpu/collectives.hpp>
#endif

// This pass of the compiler sees a block's intrinsics.
#if defined(GRANUM_DEVICE_PASS) || defined(GRANUM_SIMULATES_BLOCKS)
#define GRANUM_IN_BLOCK
#endif

namespace granum::detail::exposed {

// The host never has one of these, but compiles the same functors.
class GpuTeam : public TeamBase<GpuTeam, Kokkos::DefaultExecutionSpace> {
 public:
  // Neighbouring iterations of a nested range go to neighbouring threads, so that their accesses coalesce.
  static constexpr bool impl_interleaves = true;

  KOKKOS_FUNCTION GpuTeam(int league_rank, int league_size, const scratch_memory_space& scratch)
      : TeamBase(league_rank, league_size, scratch) {}

  KOKKOS_FUNCTION int team_rank() const { return impl_rank<Level::Threads>(); }
  KOKKOS_FUNCTION int team_size() const { return impl_size<Level::Threads>(); }
  KOKKOS_FUNCTION void team_barrier() const {
#if defined(GRANUM_IN_BLOCK)
    gpu::sync_block();
#endif
  }

  template <Level level>
  KOKKOS_FORCEINLINE_FUNCTION int impl_rank() const {
#if defined(GRANUM_IN_BLOCK)
    if constexpr (level != Level::Threads) let_lanes_catch_up();
    return int(level == Level::Threads ? gpu::thread_index().y
               : level == Level::Lanes ? gpu::thread_index().x
                                       : thread_in_block());
#else
    return 0;
#endif
  }

  template <Level level>
  KOKKOS_FORCEINLINE_FUNCTION int impl_size() const {
#if defined(GRANUM_IN_BLOCK)
    return int(level == Level::Threads ? gpu::block_size().y
               : level == Level::Lanes ? gpu::block_size().x
                                       : threads_in_block());
#else
    return 1;
#endif
  }

  KOKKOS_FORCEINLINE_FUNCTION void impl_sync_lanes() const {
#if defined(GRANUM_IN_BLOCK)
    if (gpu::block_size().x > 1) gpu::sync_lanes(Segment::own_row().mask());
#endif
  }

  template <Level level, class T, class Join>
  KOKKOS_FORCEINLINE_FUNCTION void impl_reduce([[maybe_unused]] T& value, [[maybe_unused]] const Join& join) const {
#if defined(GRANUM_IN_BLOCK)
    if constexpr (level == Level::Lanes) {
      warp_reduce(Segment::own_row(), value, join);
      impl_broadcast<level>(value, 0);
    } else {
      block_reduce(value, join, step<level>());
    }
#endif
  }

  template <Level level, class T, class Join>
  KOKKOS_FORCEINLINE_FUNCTION void impl_scan([[maybe_unused]] T& value, [[maybe_unused]] T& total,
                                             [[maybe_unused]] const Join& join) const {
#if defined(GRANUM_IN_BLOCK)
    if constexpr (level == Level::Lanes) warp_scan(Segment::own_row(), value, total, join);
    else block_scan(value, total, join, step<level>());
#endif
  }

  template <Level level, class T>
  KOKKOS_FORCEINLINE_FUNCTION void impl_broadcast([[maybe_unused]] T& value, [[maybe_unused]] int source) const {
#if defined(GRANUM_IN_BLOCK)
    if constexpr (level != Level::Lanes) block_broadcast(value, unsigned(source) * step<level>());
    else if (gpu::block_size().x > 1) value = shuffle(Segment::own_row(), value, unsigned(source));
#endif
  }

 private:
  // A GPU's lanes keep in step until they ask which they are. The emulator's run alone, so one waits here for the rest.
  KOKKOS_FORCEINLINE_FUNCTION static void let_lanes_catch_up() {
#if defined(GRANUM_ENABLE_EMULATOR)
    if (gpu::block_size().x > 1) gpu::give_way();
#endif
  }

  // The distance, in hardware threads, between the members of a level.
  template <Level level>
  KOKKOS_FORCEINLINE_FUNCTION unsigned step() const {
    return level == Level::Threads ? unsigned(impl_size<Level::Lanes>()) : 1;
  }
};

}  // namespace granum::detail::exposed

#undef GRANUM_IN_BLOCK
