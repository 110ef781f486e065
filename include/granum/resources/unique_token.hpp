// UniqueToken: small integers that no two running threads hold at once.
#pragma once

#include <granum/backend/team_base.hpp>
#include <granum/base/atomics.hpp>
#include <granum/base/lock_step.hpp>
#include <granum/view/view.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos::Experimental {

enum class UniqueTokenScope : int { Instance, Global };

}  // namespace Kokkos::Experimental

namespace granum::detail {

// The zeroed flags that all Global tokens of `queue`'s back end and device share. They last until finalize.
unsigned* global_token_flags(Queue& queue, Memory& memory, std::size_t count);

[[noreturn, gnu::cold]] void fail_token_count(std::int64_t count);

// Mostly differs between the threads that are running.
KOKKOS_FORCEINLINE_FUNCTION unsigned hardware_slot() {
  GRANUM_IF_ON_GPU((return gpu::hardware_slot();))
  KOKKOS_IF_ON_HOST((return unsigned(host_worker_rank());))
}

}  // namespace granum::detail

namespace Kokkos::Experimental {

template <class Space = DefaultExecutionSpace, UniqueTokenScope scope = UniqueTokenScope::Instance>
class UniqueToken {
 public:
  using execution_space = Space;
  using size_type = std::int32_t;

  explicit UniqueToken(const Space& space = Space()) {
    if constexpr (scope == UniqueTokenScope::Instance) {
      own(space.concurrency(), space);
    } else if constexpr (is_host) {
      // Clients construct these inside their kernels.
      static const size_type count = Space().concurrency();
      static unsigned* const flags = shared_flags(Space(), count);
      size_ = count;
      flags_ = flags;
    } else {
      size_ = space.concurrency();
      flags_ = shared_flags(space, size_);
    }
  }

  // With fewer tokens than threads, `acquire` waits for one.
  UniqueToken(size_type count, const Space& space = Space())
    requires(scope == UniqueTokenScope::Instance)
  {
    own(count, space);
  }

  KOKKOS_FUNCTION size_type size() const noexcept { return size_; }

  KOKKOS_FUNCTION size_type acquire() const {
    const unsigned slot = granum::detail::hardware_slot(), count = unsigned(size_);
    const unsigned first = slot < count ? slot : slot % count;
    if (is_host && flags_ == nullptr) return size_type(first);
    GRANUM_IF_ON_GPU((if (granum::detail::gpu::runs_in_lock_step()) return acquire_in_lock_step(first);))
    for (;; granum::detail::let_others_run())
      if (const size_type token = try_acquire(first); token != none) return token;
  }

  KOKKOS_FUNCTION void release(size_type token) const {
    if (is_host && flags_ == nullptr) return;
    Kokkos::store_fence();
    Kokkos::atomic_store(flags_ + std::size_t(token) * pitch, 0);
  }

 private:
  using Flags = View<unsigned*, typename Space::memory_space>;
  static constexpr bool is_host = granum::detail::HostBackend<Space>;
  static constexpr std::size_t pitch = is_host ? 16 : 1;  // a cache line for each host thread

  static constexpr size_type none = -1;

  // Looks at each token once.
  KOKKOS_FUNCTION size_type try_acquire(unsigned first) const {
    unsigned token = first;
    do {
      unsigned* const flag = flags_ + std::size_t(token) * pitch;
      if (Kokkos::atomic_load(flag) == 0 && Kokkos::atomic_exchange(flag, 1) == 0) {
        Kokkos::load_fence();
        return size_type(token);
      }
      token = token + 1 == unsigned(size_) ? 0 : token + 1;
    } while (token != first);
    return none;
  }

#if defined(GRANUM_HAS_KERNELS)
  GRANUM_DEVICE_FUNCTION size_type acquire_in_lock_step(unsigned first) const {
    size_type token = none;
    granum::detail::take_in_lock_step(
        unsigned(size_), [&] { return (token = try_acquire(first)) != none; }, [&] { release(token); },
        "Kokkos::UniqueToken: this GPU's warps run in lock step, so it needs a token for each lane that acquires one");
    return token;
  }
#endif

  static unsigned* shared_flags(const Space& space, size_type count) {
    return granum::detail::global_token_flags(space.impl_queue(), Space::memory_space::impl_memory(), count * pitch);
  }

  void own(size_type count, const Space& space) {
    if (count < 1) granum::detail::fail_token_count(count);
    size_ = count;
    if (is_host && count >= space.concurrency()) return;
    owned_ = Flags(view_alloc(space, "Kokkos::UniqueToken::flags"), count * pitch);
    space.fence("Kokkos::UniqueToken: fence after construction");
    flags_ = owned_.data();
  }

  Flags owned_;
  unsigned* flags_ = nullptr;  // null if each thread's rank is its token
  size_type size_ = 0;
};

// Holds a token for as long as it lives.
template <class Space = DefaultExecutionSpace, UniqueTokenScope scope = UniqueTokenScope::Instance>
class AcquireUniqueToken {
 public:
  using exec_space = Space;
  using token_type = UniqueToken<Space, scope>;
  using size_type = typename token_type::size_type;

  KOKKOS_FUNCTION AcquireUniqueToken(const token_type& tokens) : tokens_(tokens), value_(tokens.acquire()) {}
  AcquireUniqueToken(const AcquireUniqueToken&) = delete;
  AcquireUniqueToken& operator=(const AcquireUniqueToken&) = delete;
  KOKKOS_FUNCTION ~AcquireUniqueToken() { tokens_.release(value_); }

  KOKKOS_FUNCTION size_type value() const { return value_; }

 private:
  token_type tokens_;
  size_type value_;
};

// Holds one token for a whole team. All its threads must construct and destroy this together.
template <class Policy>
class AcquireTeamUniqueToken {
 public:
  using exec_space = typename Policy::execution_space;
  using token_type = UniqueToken<exec_space>;
  using size_type = typename token_type::size_type;
  using team_member_type = typename Policy::member_type;

  KOKKOS_FUNCTION AcquireTeamUniqueToken(const token_type& tokens, const team_member_type& team)
      : tokens_(tokens), team_(team) {
    if (is_leader()) value_ = tokens_.acquire();
    team_.team_barrier();
    team_.team_broadcast(value_, 0);
  }
  AcquireTeamUniqueToken(const AcquireTeamUniqueToken&) = delete;
  AcquireTeamUniqueToken& operator=(const AcquireTeamUniqueToken&) = delete;
  KOKKOS_FUNCTION ~AcquireTeamUniqueToken() {
    team_.team_barrier();
    if (is_leader()) tokens_.release(value_);
  }

  KOKKOS_FUNCTION size_type value() const { return value_; }
  // Needs no scratch. Clients add this to their request.
  static std::size_t shmem_size() { return sizeof(size_type); }

 private:
  KOKKOS_FUNCTION bool is_leader() const {
    return team_.template impl_rank<granum::detail::Level::ThreadsAndLanes>() == 0;
  }

  token_type tokens_;
  const team_member_type& team_;
  size_type value_ = 0;
};

}  // namespace Kokkos::Experimental
