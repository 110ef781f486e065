// Pools of generator states, from which each running thread borrows one.
#pragma once

#include <granum/base/atomics.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/lock_step.hpp>
#include <granum/pattern/parallel_for.hpp>
#include <granum/random/generators.hpp>
#include <granum/runtime/lifetime.hpp>
#include <granum/view/view.hpp>

#include <cstdint>

namespace granum::detail {

struct SeedStates {
  std::uint64_t* words;
  std::uint64_t seed, first_stream;
  std::size_t state_pitch, word_pitch, words_each;

  KOKKOS_FUNCTION void operator()(std::size_t state) const {
    for (std::size_t k = 0; k < words_each; ++k)
      words[state * state_pitch + k * word_pitch] =
          greater<std::uint64_t>(split_mix(seed, (first_stream + state) * words_each + k), 1);
  }
};

namespace exposed {

// Where threads may compete for a state, its head word is also its lock: a borrower swaps in zero.
template <class Generator>
class RandomPool {
  using Space = typename Generator::device_type::execution_space;
  static constexpr bool is_on_host = HostBackend<Space>;
  static constexpr int tail_words = Generator::tail_words;

 public:
  using device_type = typename Generator::device_type::device_type;
  using execution_space = Space;
  using generator_type = Generator;

  RandomPool() = default;
  RandomPool(std::uint64_t seed) : RandomPool(seed, usual_states()) {}
  RandomPool(std::uint64_t seed, std::uint64_t num_states) : RandomPool(seed, 0, num_states) {}
  RandomPool(const Space& space, std::uint64_t seed) : RandomPool(space, seed, usual_states()) {}
  RandomPool(const Space& space, std::uint64_t seed, std::uint64_t num_states)
      : RandomPool(space, seed, 0, num_states) {}

  // State k is stream `seed_offset + k` of the seed, so that several pools can share its streams out.
  RandomPool(std::uint64_t seed, std::uint64_t seed_offset, std::uint64_t num_states)
      : RandomPool(Space(), seed, seed_offset, num_states) {
    Kokkos::fence("Kokkos::Random pool: after seeding");
  }
  RandomPool(const Space& space, std::uint64_t seed, std::uint64_t seed_offset, std::uint64_t num_states)
      : states_(unsigned(num_states)), locks_(!is_on_host || num_states < usual_states()) {
    if (num_states == 0 || num_states > INT32_MAX)
      Kokkos::abort("Kokkos::Random pool: num_states must lie between 1 and 2147483647");
    words_ = Words(Kokkos::view_alloc(space, Kokkos::WithoutInitializing, "Kokkos::Random::states"),
                   num_states * (is_on_host ? state_pitch : 1 + tail_words));
    // The seed is mixed first, or else some pairs of seeds would give the same states in other places.
    Kokkos::parallel_for(
        "Kokkos::Random::seed", Kokkos::RangePolicy<Space>(space, 0, num_states),
        SeedStates{words_.data(), split_mix(seed, 0), seed_offset, state_pitch, word_pitch(), 1 + tail_words});
  }

  void init(std::uint64_t seed, std::uint64_t num_states) { *this = RandomPool(seed, num_states); }

  KOKKOS_FUNCTION int get_num_states() const { return int(states_); }

  KOKKOS_FORCEINLINE_FUNCTION Generator get_state() const { return impl_borrow(own_thread()); }

  // That state if it is free, and otherwise another.
  KOKKOS_FORCEINLINE_FUNCTION Generator impl_borrow(unsigned index) const {
    if (is_on_host && !locks_ && index < states_) return get_state(int(index));
    if (states_ == 0) Kokkos::abort("Kokkos::Random pool: get_state() on a pool that was never given a seed");
    index %= states_;
    GRANUM_IF_ON_GPU((if (gpu::runs_in_lock_step()) return borrow_in_lock_step(index);))
    for (;; index = next_state(index))
      if (const std::uint64_t head = Kokkos::atomic_exchange(head_of(int(index)), 0); head != 0)
        return borrowed(head, index);
  }

  // The caller vouches that nobody else uses that state meanwhile.
  KOKKOS_FORCEINLINE_FUNCTION Generator get_state(int index) const {
    return Generator(*head_of(index), head_of(index) + word_pitch(), word_pitch(), index);
  }

  KOKKOS_FORCEINLINE_FUNCTION void free_state(const Generator& generator) const {
    std::uint64_t* const head = head_of(generator.index_);
    const std::uint64_t saved = generator.save(head + word_pitch(), word_pitch());
    if (tail_words > 0 && locks_) Kokkos::memory_fence();
    Kokkos::atomic_store(head, saved);
  }

  // A row for each state: its head word, and then its tail.
  Strided impl_states() const {
    const Kokkos::LayoutStride rows(states_, std::size_t{state_pitch}, 1 + tail_words, word_pitch());
    return Kokkos::View<std::uint64_t**, Kokkos::LayoutStride, device_type>(words_.data(), rows).impl_strided();
  }

 private:
  using Words = Kokkos::View<std::uint64_t*, device_type>;

  // Host threads want cache lines of their own, and a device's threads want neighbouring words.
  static constexpr std::size_t state_pitch = is_on_host ? round_up(1 + tail_words, 16) : 1;
  KOKKOS_FORCEINLINE_FUNCTION std::size_t word_pitch() const { return is_on_host ? 1 : states_; }
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t* head_of(int index) const { return &words_(index * state_pitch); }

  // The step is a prime, and long enough to leave a whole block of busy states behind.
  KOKKOS_FORCEINLINE_FUNCTION unsigned next_state(unsigned index) const { return (index + 1031) % states_; }

  KOKKOS_FORCEINLINE_FUNCTION Generator borrowed(std::uint64_t head, unsigned index) const {
    if constexpr (tail_words > 0) Kokkos::memory_fence();
    return Generator(head, head_of(int(index)) + word_pitch(), word_pitch(), int(index));
  }

#if defined(GRANUM_HAS_KERNELS)
  GRANUM_DEVICE_FUNCTION Generator borrow_in_lock_step(unsigned index) const {
    std::uint64_t head = 0;
    const auto try_take = [&] {
      for (unsigned tried = 0; tried < states_; ++tried, index = index + 1 == states_ ? 0 : index + 1) {
        head = Kokkos::atomic_exchange(head_of(int(index)), 0);
        if (head != 0) return true;
      }
      return false;
    };
    take_in_lock_step(
        states_, try_take, [&] { Kokkos::atomic_store(head_of(int(index)), head); },
        "Kokkos::Random pool: this GPU's warps run in lock step, so it needs a state for each lane that asks for one");
    return borrowed(head, index);
  }
#endif

  // On a device, whole teams may hold states across a barrier.
  static std::uint64_t usual_states() {
    return std::uint64_t(greater(Space().concurrency(), is_on_host ? 1 : 1 << 16));
  }

  KOKKOS_FORCEINLINE_FUNCTION static unsigned own_thread() {
    GRANUM_IF_ON_GPU((return gpu::block_index().x * threads_in_block() + thread_in_block();))
    KOKKOS_IF_ON_HOST((return unsigned(host_worker_rank());))
  }

  Words words_;
  unsigned states_ = 0;
  bool locks_ = true;
};

}  // namespace exposed

}  // namespace granum::detail

namespace Kokkos {

template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift64_Pool : public granum::detail::RandomPool<Random_XorShift64<DeviceType>> {
 public:
  using granum::detail::RandomPool<Random_XorShift64<DeviceType>>::RandomPool;
};

template <class DeviceType = DefaultExecutionSpace>
class Random_XorShift1024_Pool : public granum::detail::RandomPool<Random_XorShift1024<DeviceType>> {
 public:
  using granum::detail::RandomPool<Random_XorShift1024<DeviceType>>::RandomPool;
};

template <class DeviceType = DefaultExecutionSpace>
class Random_SFC64_Pool : public granum::detail::RandomPool<Random_SFC64<DeviceType>> {
 public:
  using granum::detail::RandomPool<Random_SFC64<DeviceType>>::RandomPool;
};

// Inherited constructors bring no deduction guides.
template <class... Arguments>
Random_XorShift64_Pool(Arguments...) -> Random_XorShift64_Pool<>;
template <class... Arguments>
Random_XorShift1024_Pool(Arguments...) -> Random_XorShift1024_Pool<>;
template <class... Arguments>
Random_SFC64_Pool(Arguments...) -> Random_SFC64_Pool<>;

}  // namespace Kokkos
