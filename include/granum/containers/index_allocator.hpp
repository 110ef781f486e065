// Hands out the numbers [0, capacity) to any number of threads, each number once. One counter would be a bottleneck,
// so the range is cut into stripes. A thread draws from its home stripe, and from the others once that runs out.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/integers.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/runtime/kernel_frame.hpp>

#include <bit>
#include <cstdint>

namespace granum::detail {

// Every draw changes the first cache line and reads the second. Sharing one would make draws queue up.
struct Stripe {
  // May overshoot the stripe's length, but only by one draw for each running thread.
  alignas(128) std::uint32_t drawn;
  // How many stripes the threads of this home have found empty, in their order.
  alignas(128) std::uint32_t exhausted;
  std::uint32_t returned;  // indices that are out of use, though not yet on offer again
  std::uint32_t refused;   // whether a thread of this home went without
};

inline constexpr std::uint32_t most_stripes = 64;

// Host threads' ranks with their bits reversed. With these as homes, a few threads work through far-apart stripes.
inline constexpr struct ReversedRanks {
  constexpr ReversedRanks() {
    for (std::uint32_t rank = 1; rank < most_stripes; ++rank)
      of[rank] = std::uint8_t((of[rank / 2] + rank % 2 * most_stripes) / 2);
  }
  std::uint8_t of[most_stripes]{};
} reversed_ranks;

// Adds one for each calling thread, and returns what this one found. A warp makes a single atomic operation.
KOKKOS_FORCEINLINE_FUNCTION std::uint32_t count_up(std::uint32_t* counter) {
  GRANUM_IF_ON_GPU((return ActiveLanes().fetch_increment(counter);))
  KOKKOS_IF_ON_HOST((return __atomic_fetch_add(counter, 1U, __ATOMIC_ACQ_REL);))
}

template <class Memory>
class IndexAllocator {
 public:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  IndexAllocator() = default;

  // `capacity` is a multiple of 128.
  template <class Options>
  IndexAllocator(const Options& options, std::uint32_t capacity)
      : stripes_(options, lesser(std::bit_floor(greater(capacity / 1024, 1U)), most_stripes)),
        length_(capacity / count()),
        spare_bits_(std::countr_zero(most_stripes / count())) {}

  // ---- In kernels

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t allocate() const {
    const std::uint32_t home = home_index();
    Stripe& own = stripes_(home);
    for (std::uint32_t visit; (visit = Kokkos::atomic_load(&own.exhausted)) < count();) {
      const std::uint32_t stripe = home ^ visit, place = detail::count_up(&stripes_(stripe).drawn);
      if (place < length_) return stripe * length_ + place;
      Kokkos::store_fence();
      Kokkos::atomic_max(&own.exhausted, visit + 1);
    }
    return none;
  }

  // If so, the caller also sees what each thread did before it drew, such as locking a slot.
  KOKKOS_FUNCTION bool is_known_exhausted() const {
    if (Kokkos::atomic_load(&stripes_(home_index()).exhausted) != count()) return false;
    Kokkos::load_fence();
    return true;
  }
  KOKKOS_FUNCTION void note_refusal() const {
    std::uint32_t* const refused = &stripes_(home_index()).refused;
    if (Kokkos::atomic_load(refused) == 0) Kokkos::atomic_store(refused, 1U);
  }
  KOKKOS_FUNCTION void note_return() const { detail::count_up(&stripes_(home_index()).returned); }

  // ---- On the host, after waiting for earlier work

  struct Summary {
    std::uint32_t in_use = 0;
    bool any_refused = false;
  };
  Summary summary() const {
    Summary total;
    for (const Stripe& stripe : fetch().stripes) {
      total.in_use += lesser(stripe.drawn, length_) - stripe.returned;
      total.any_refused = total.any_refused || stripe.refused != 0;
    }
    return total;
  }

  // Puts all but the first `taken` numbers on offer.
  void restart(std::uint32_t taken, bool any_refused) const {
    Snapshot fresh{};
    for (std::uint32_t s = 0; s < count(); ++s)
      fresh.stripes[s].drawn = lesser(taken - lesser(taken, s * length_), length_);
    fresh.stripes[0].refused = any_refused;
    Kokkos::deep_copy(stripes_, on_host(fresh));
  }

  void forget_refusals() const {
    Snapshot now = fetch();
    for (Stripe& stripe : now.stripes) stripe.refused = 0;
    Kokkos::deep_copy(stripes_, on_host(now));
  }

  const Kokkos::View<Stripe*, Memory>& stripes() const { return stripes_; }

 private:
  struct Snapshot {
    Stripe stripes[most_stripes];
  };

  Kokkos::View<Stripe*, Kokkos::HostSpace> on_host(Snapshot& snapshot) const {
    return Kokkos::View<Stripe*, Kokkos::HostSpace>(snapshot.stripes, count());
  }
  Snapshot fetch() const {
    Snapshot now{};
    Kokkos::deep_copy(on_host(now), stripes_);
    return now;
  }

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t count() const { return std::uint32_t(stripes_.extent(0)); }

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t home_index() const {
    GRANUM_IF_ON_GPU((return (gpu::block_index().x + gpu::block_index().y + gpu::block_index().z) & (count() - 1);))
    KOKKOS_IF_ON_HOST(
        (return std::uint32_t{reversed_ranks.of[unsigned(host_worker_rank()) % most_stripes]} >> spare_bits_;))
  }

  Kokkos::View<Stripe*, Memory> stripes_;
  std::uint32_t length_ = 0;
  int spare_bits_ = 0;
};

}  // namespace granum::detail
