// Kokkos::fill_random. The pool gives one key, and each element a generator seeded by that key and its own number. So
// no state goes through memory, and the values do not depend on the number of threads.
#pragma once

#include <granum/algorithms/executors.hpp>
#include <granum/random/rand.hpp>
#include <granum/runtime/lifetime.hpp>

namespace granum::detail {

template <class Pool>
struct DrawKey {
  Pool pool;
  std::uint64_t* key;

  KOKKOS_FUNCTION void operator[](algorithms::Position) const {
    auto generator = first_state();
    *key = generator.urand64();
    pool.free_state(generator);
  }

  // Whichever thread runs this. A client's own pool offers no choice.
  KOKKOS_FUNCTION typename Pool::generator_type first_state() const {
    if constexpr (requires { pool.impl_borrow(0); }) return pool.impl_borrow(0);
    else return pool.get_state();
  }
};

// An element nearly always needs one word, so its seed is that word. The loop around this vectorises.
class ElementGenerator : public Distributions<ElementGenerator> {
 public:
  KOKKOS_FUNCTION explicit ElementGenerator(std::uint64_t seed) : word_(seed) {}

  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t impl_next() {
    const std::uint64_t drawn = word_;
    word_ = split_mix(word_, 0);
    return drawn;
  }

 private:
  std::uint64_t word_;
};

template <class T, class Space>
struct RandomValues {
  // A client's specialisation of Kokkos::rand may name the generator.
  using Generator = std::conditional_t<std::is_arithmetic_v<T>, ElementGenerator, Kokkos::Random_XorShift64<Space>>;
  const std::uint64_t* key;
  T start, end;

  KOKKOS_FORCEINLINE_FUNCTION T operator[](algorithms::Position i) const {
    Generator generator(split_mix(*key, std::uint64_t(i)));
    return Kokkos::rand<Generator, T>::draw(generator, start, end);
  }
};

// The elements of a View with gaps, numbered in the order that suits `Space`.
template <class View, class Space>
struct AllElements {
  View view;

  KOKKOS_FORCEINLINE_FUNCTION int rank() const { return int(view.rank()); }

  KOKKOS_FORCEINLINE_FUNCTION void locate(algorithms::Position number, std::size_t* i) const {
    auto rest = std::size_t(number);
    for (int d = 0; d < rank(); ++d) {
      const int r = HostBackend<Space> ? rank() - 1 - d : d;
      i[r] = take_index(rest, view.extent(r), d == rank() - 1);
    }
  }

  KOKKOS_FUNCTION typename View::reference_type operator[](algorithms::Position number) const {
    std::size_t i[max_rank]{};
    locate(number, i);
    if constexpr (Kokkos::is_view_v<View>) return view.impl_at(i, std::make_index_sequence<View::rank>{});
    else return view.access(i[0], i[1], i[2], i[3], i[4], i[5], i[6]);
  }
};

inline constexpr const char* fill_random_label = "Kokkos::fill_random";

// A class, so that a header included later can add another source of numbers.
template <class Pool>
struct RandomFill {
  template <class Space, class View, class T>
  static void run(const Pool& pool, const Space& space, const View& view, const T& start, const T& end) {
    using namespace algorithms;
    const auto key = temporary<std::uint64_t>(space, 1);
    launch_each(fill_random_label, space, 1, DrawKey<Pool>{pool, key.data()});

    const auto count = Position(view.size());
    const RandomValues<T, Space> values{key.data(), start, end};
    if (view.span_is_contiguous())
      launch_each(fill_random_label, space, count, algorithms::mapped(Assign{}, view.data(), values));
    else
      launch_each(fill_random_label, space, count,
                  algorithms::mapped(Assign{}, AllElements<View, Space>{view}, values));
  }
};

}  // namespace granum::detail

namespace Kokkos {

template <ExecutionSpace Space, class View, class Pool>
void fill_random(const Space& space, const View& view, const Pool& pool, typename View::const_value_type start,
                 typename View::const_value_type end) {
  static_assert(granum::detail::can_reach<Space, typename View::memory_space>,
                "Kokkos::fill_random: the execution space cannot reach the View's memory");
  if (view.size() > 0) granum::detail::RandomFill<Pool>::run(pool, space, view, start, end);
}

template <ExecutionSpace Space, class View, class Pool>
void fill_random(const Space& space, const View& view, const Pool& pool, typename View::const_value_type range) {
  Kokkos::fill_random(space, view, pool, typename View::non_const_value_type(), range);
}

// Without an instance, it waits for all earlier work and is complete on return.
template <class View, class Pool>
void fill_random(const View& view, const Pool& pool, typename View::const_value_type start,
                 typename View::const_value_type end) {
  Kokkos::fence("Kokkos::fill_random: before");
  const typename View::execution_space space;
  Kokkos::fill_random(space, view, pool, start, end);
  space.fence("Kokkos::fill_random: after");
}

template <class View, class Pool>
void fill_random(const View& view, const Pool& pool, typename View::const_value_type range) {
  Kokkos::fill_random(view, pool, typename View::non_const_value_type(), range);
}

}  // namespace Kokkos
