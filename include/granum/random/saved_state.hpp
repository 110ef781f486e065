// Saving and restoring a pool's states. docs/reproducibility.md gives the format.
#pragma once

#include <granum/random/pool.hpp>
#include <granum/runtime/strided.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace granum::detail {

// These numbers are stored.
enum class GeneratorKind : std::uint64_t { xorshift64 = 1, xorshift1024 = 2, sfc64 = 3 };

template <class Device>
constexpr GeneratorKind kind_of(const RandomPool<Kokkos::Random_XorShift64<Device>>& /*pool*/) {
  return GeneratorKind::xorshift64;
}
template <class Device>
constexpr GeneratorKind kind_of(const RandomPool<Kokkos::Random_XorShift1024<Device>>& /*pool*/) {
  return GeneratorKind::xorshift1024;
}
template <class Device>
constexpr GeneratorKind kind_of(const RandomPool<Kokkos::Random_SFC64<Device>>& /*pool*/) {
  return GeneratorKind::sfc64;
}

// `states` has a row for each state: its head word, and then its tail.
std::vector<std::byte> save_states(GeneratorKind kind, const Strided& states);
void restore_states(GeneratorKind kind, const Strided& states, std::span<const std::byte> saved);
// Throws unless these are whole states of that generator.
std::size_t count_saved_states(GeneratorKind kind, std::span<const std::byte> saved);

}  // namespace granum::detail

namespace granum {

// The pool's states after all earlier work, as bytes that mean the same on every machine and back end.
template <class Generator>
std::vector<std::byte> save_state(const detail::RandomPool<Generator>& pool) {
  return detail::save_states(detail::kind_of(pool), pool.impl_states());
}

// The pool must have as many states as were saved, or none: a default-constructed one takes the saved number. Anything
// wrong throws std::runtime_error and changes nothing.
template <class Generator>
void restore_state(detail::RandomPool<Generator>& pool, std::span<const std::byte> saved) {
  if (pool.get_num_states() == 0) pool.init(0, detail::count_saved_states(detail::kind_of(pool), saved));
  detail::restore_states(detail::kind_of(pool), pool.impl_states(), saved);
}

}  // namespace granum
