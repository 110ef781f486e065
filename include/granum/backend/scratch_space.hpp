// The memory that a team carves its scratch Views from.
#pragma once

#include <granum/backend/space_bases.hpp>
#include <granum/base/abort.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos {

// Every thread of a team holds its own copy and makes the same requests, so all agree on the addresses without talking.
template <class ExecutionSpace>
class ScratchMemorySpace {
 public:
  using memory_space = ScratchMemorySpace;
  using execution_space = ExecutionSpace;
  using device_type = Device<ExecutionSpace, ScratchMemorySpace>;
  using array_layout = typename ExecutionSpace::array_layout;
  using size_type = typename ExecutionSpace::size_type;
  using index_type = std::make_signed_t<size_type>;

  static constexpr int ALIGN = 8;
  static constexpr unsigned impl_reachable_from = ExecutionSpace::impl_side;
  static constexpr const char* name() { return "ScratchMemorySpace"; }

  ScratchMemorySpace() = default;
  KOKKOS_FUNCTION ScratchMemorySpace(void* near, std::size_t near_bytes, void* far = nullptr, std::size_t far_bytes = 0)
      : near_{static_cast<char*>(near), near_bytes}, far_{static_cast<char*>(far), far_bytes} {}

  // Null, with nothing consumed, if the request does not fit.
  template <class Size>
  KOKKOS_FORCEINLINE_FUNCTION void* get_shmem(const Size& bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }

  template <class Size>
  KOKKOS_FORCEINLINE_FUNCTION void* get_shmem_aligned(const Size& bytes, std::ptrdiff_t alignment,
                                                      int level = -1) const {
    // Not an array of pools: a run-time index would move them out of a GPU's registers.
    if ((level < 0 ? level_ : level) == 0) return take(near_, std::size_t(bytes), std::size_t(alignment));
    return take(far_, std::size_t(bytes), std::size_t(alignment));
  }

  // Later requests go to `level`, and take one piece for each of `pieces` threads, of which ours is number `piece`.
  KOKKOS_FUNCTION const ScratchMemorySpace& set_team_thread_mode(int level, int pieces, int piece) const {
    level_ = level;
    pieces_ = pieces;
    piece_ = piece;
    return *this;
  }

 private:
  struct Pool {
    char* next = nullptr;
    std::size_t left = 0;
  };

  KOKKOS_FORCEINLINE_FUNCTION void* take(Pool& pool, std::size_t bytes, std::size_t alignment) const {
    const std::size_t gap = (alignment - reinterpret_cast<std::uintptr_t>(pool.next) % alignment) % alignment;
    const std::size_t pitch = pieces_ == 1 ? bytes : (bytes + alignment - 1) / alignment * alignment;
    const std::size_t needed = gap + pitch * std::size_t(pieces_);
    if (bytes > pool.left || needed > pool.left) {
#if defined(KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
      Kokkos::printf("ScratchMemorySpace::get_shmem: failed to allocate %llu bytes; %llu are left\n",
                     static_cast<unsigned long long>(needed), static_cast<unsigned long long>(pool.left));
#endif
      return nullptr;
    }
    char* const ours = pool.next + gap + pitch * std::size_t(piece_);
    pool.next += needed;
    pool.left -= needed;
    return ours;
  }

  mutable Pool near_, far_;
  mutable int level_ = 0, pieces_ = 1, piece_ = 0;
};

}  // namespace Kokkos
