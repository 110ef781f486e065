// The name of a type, as the compiler spells it.
#pragma once

#include <string_view>

namespace Kokkos::Impl {

template <class T>
struct TypeInfo {
  static constexpr std::string_view name() {
    constexpr std::string_view signature = spelling(), marker = "T = ";
    constexpr std::size_t first = signature.find(marker) + marker.size();
    return signature.substr(first, signature.size() - 1 - first);
  }

 private:
  static constexpr const char* spelling() { return __PRETTY_FUNCTION__; }
};

}  // namespace Kokkos::Impl
