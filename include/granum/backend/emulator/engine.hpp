// The part of an emulated launch that does not depend on the functor.
#pragma once

#include <granum/backend/device_limits.hpp>
#include <granum/backend/emulator/spaces.hpp>
#include <granum/backend/host/team.hpp>
#include <granum/backend/shapes.hpp>

#include <cstddef>
#include <cstdint>

namespace granum::detail {

// Work is always split among this many workers, however many threads run them, so that results do not depend on that.
inline constexpr int emulator_workers = 4;

struct ObjectBytes {
  template <class T>
  explicit ObjectBytes(const T& object) : data(__builtin_addressof(object)), size(sizeof(T)), alignment(alignof(T)) {}
  ObjectBytes(const void* first, std::size_t count, std::size_t aligned_to)
      : data(first), size(count), alignment(aligned_to) {}
  const void* data;
  std::size_t size, alignment;
};

// Copies both objects as bytes, as a GPU's driver does, and calls `run` on the copies when somebody waits for it.
void enqueue_kernel(Queue& queue, std::string_view label, ObjectBytes work, ObjectBytes functor,
                    void (*run)(const void* work, const void* functor));

template <class Functor, class Work>
void emulate(const Emulator& space, const Launch& launch, const Functor& functor, const Work& work) {
#if defined(GRANUM_ENABLE_SANITIZER) && !defined(GRANUM_INSTRUMENTED)
  static_assert(sizeof(Functor) == 0,
                "Granum's sanitizer would not see this kernel: link the CMake target Kokkos::kokkos, or compile with "
                "the flags of kokkos.pc");
#endif
  enqueue_kernel(space.impl_queue(), launch.label, ObjectBytes(work), ObjectBytes(functor),
                 [](const void* erased, const void* copy) {
                   (*static_cast<const Work*>(erased))(*static_cast<const Functor*>(copy));
                 });
}

// Waits for a result that the host wants.
void await_kernels(Queue& queue);

// Some of the points, in the order in which to visit them: `base + offsets[k]`.
struct PointBatch {
  std::uint64_t base;
  const std::uint8_t* offsets;
  int count;
};

// Inside a kernel: hands [0, count) to the workers in a shuffled order. Neighbours never go to the same worker.
void scatter_points(std::uint64_t count, void (*visit)(const void* context, int worker, const PointBatch& batch),
                    const void* context);

// A league with its choices made.
struct TeamShape {
  int league_size, team_size, vector_length;
  std::size_t scratch_bytes[2];
};

inline constexpr int most_team_threads = 1024;

TeamLimits emulator_team_limits(const League& league);
// Throws what CUDA would.
TeamShape plan_teams(std::string_view label, const League& league);

// Inside a kernel: calls `visit` for each thread of each team, in a shuffled order. Except under the sanitizer, it
// does so for each vector lane.
void scatter_teams(const TeamShape& shape,
                   void (*visit)(const void* context, int worker, int league_rank, const TeamMember& member),
                   const void* context);

}  // namespace granum::detail
