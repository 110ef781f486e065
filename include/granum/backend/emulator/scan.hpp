// parallel_scan on the emulator. As on a GPU, each index is asked for its contribution alone, and is later given its
// prefix; both passes are shuffled.
#pragma once

#include <granum/backend/emulator/reduce.hpp>

namespace granum::detail {

template <class Hints, class Index, class Reduction, class Destination>
void run_scan(const Emulator& space, const Launch& launch, const Box<Index, 1>& range,
              const typename Reduction::Functor& functor, const Reduction& reduction, const Destination& destination) {
  static_assert(!Reduction::is_array,
                "parallel_scan on a device cannot scan a run-time array; use a struct with a fixed size");
  emulate(space, launch, functor, [=](const typename Reduction::Functor& copy) {
    const std::size_t count = range.extent[0];
    const auto offset = [lower = range.lower[0]](Index i) { return std::size_t(std::uint64_t(i) - lower); };
    const Identities<Reduction> prefixes(count + 1, 0, reduction, copy), running(1, 0, reduction, copy);

    emulator_walk(range,
                  [&](std::size_t /*slot*/, Index i) { reduction.scan(copy, i, prefixes[offset(i) + 1], false); });
    for (std::size_t k = 0; k < count; ++k) {
      reduction.join(copy, running[0], prefixes[k + 1]);
      *prefixes[k + 1] = *running[0];
    }
    emulator_walk(range, [&](std::size_t /*slot*/, Index i) { reduction.scan(copy, i, prefixes[offset(i)], true); });
    store_everywhere(destination, prefixes[count], 1);
  });
  if (destination.wanted_on_host()) await_kernels(space.impl_queue());
}

}  // namespace granum::detail
