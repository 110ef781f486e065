// A debugging aid of Kokkos's that old tests name.
#pragma once

#include <granum/containers/unordered_map.hpp>

#include <cstdint>
#include <iostream>

namespace Kokkos::Impl {

template <class Map>
class UnorderedMapPrint {
 public:
  explicit UnorderedMapPrint(const Map& map) : map_(map) {}

  // A line for each entry.
  void apply() const {
    auto mirror = create_mirror(map_);
    deep_copy(mirror, map_);
    for (std::uint32_t i = 0; i < mirror.capacity(); ++i) {
      if (!mirror.valid_at(i)) continue;
      std::cout << i << ": " << mirror.key_at(i);
      if constexpr (!Map::is_set) std::cout << " -> " << mirror.value_at(i);
      std::cout << '\n';
    }
  }

 private:
  Map map_;
};

}  // namespace Kokkos::Impl
