// Where a reduction's result goes. A back end calls `store` in the kernel, and again on the host if `wanted_on_host`.
#pragma once

#include <granum/pattern/reduction.hpp>

#include <cstddef>
#include <type_traits>

namespace granum::detail {

// A value that is converted on delivery has an address of its own kind, with a `store_at` to match.
template <class T>
struct AddressOf : std::type_identity<T*> {};

template <class T, bool on_gpu>
struct Destination {
  typename AddressOf<T>::type data = static_cast<T*>(nullptr);  // null if the result is not wanted
  std::size_t stride = 1;
  bool in_kernel = true;  // the kernel can reach it

  bool wanted_on_host() const { return data != nullptr && !in_kernel; }

  KOKKOS_FORCEINLINE_FUNCTION void store([[maybe_unused]] const T* values, std::size_t count, bool from_kernel) const {
    if (data == nullptr || in_kernel != from_kernel) return;
    for (std::size_t i = 0; i < count; ++i) GRANUM_IF_CALLABLE(on_gpu) {
        if constexpr (std::is_pointer_v<decltype(data)>) data[i * stride] = values[i];
        else store_at(data, i * stride, values[i]);
      }
  }
};

template <bool on_gpu, class Positions, class... T>
struct DestinationsAt;

template <bool on_gpu, class... T>
using Destinations = DestinationsAt<on_gpu, std::index_sequence_for<T...>, T...>;

template <bool on_gpu, std::size_t... i, class... T>
struct DestinationsAt<on_gpu, std::index_sequence<i...>, T...> {
  Parts<Destination<T, on_gpu>...> parts;

  bool wanted_on_host() const { return (part<i>(parts).wanted_on_host() || ...); }

  KOKKOS_FORCEINLINE_FUNCTION void store(const Parts<T...>* values, std::size_t /*count*/, bool from_kernel) const {
    (part<i>(parts).store(&part<i>(*values), 1, from_kernel), ...);
  }
};

}  // namespace granum::detail
