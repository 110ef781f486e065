// DLPack's names for a View's value type and memory space.
#pragma once

#include <granum/backend/spaces.hpp>
#include <granum/base/complex.hpp>
#include <granum/base/half.hpp>
#include <granum/runtime/lifetime.hpp>

#include <nanobind/ndarray.h>

#include <cstdint>
#include <string>
#include <type_traits>

namespace granum::detail::python {

namespace nb = nanobind;
using Dtype = nb::dlpack::dtype;
using DtypeCode = nb::dlpack::dtype_code;

template <class T>
constexpr Dtype dtype_of() {
  constexpr auto with_code = [](DtypeCode code) { return Dtype{std::uint8_t(code), std::uint8_t(8 * sizeof(T)), 1}; };
  if constexpr (std::is_same_v<T, Kokkos::complex<float>> || std::is_same_v<T, Kokkos::complex<double>>) {
    return with_code(DtypeCode::Complex);
  } else if constexpr (std::is_same_v<T, Kokkos::Experimental::half_t>) {
    return with_code(DtypeCode::Float);
  } else if constexpr (std::is_same_v<T, Kokkos::Experimental::bhalf_t>) {
    return with_code(DtypeCode::Bfloat);
  } else {
    static_assert(nb::dtype<T>().bits != 0 && !std::is_same_v<T, long double>,
                  "Granum_Python.hpp: only a View of bools, integers, floats or complex numbers has an array's type");
    return nb::dtype<T>();
  }
}

inline std::string dtype_name(Dtype dtype) {
  const std::string bits = std::to_string(dtype.bits);
  switch (DtypeCode(dtype.code)) {
    case DtypeCode::Int: return "int" + bits;
    case DtypeCode::UInt: return "uint" + bits;
    case DtypeCode::Float: return "float" + bits;
    case DtypeCode::Bfloat: return "bfloat" + bits;
    case DtypeCode::Complex: return "complex" + bits;
    case DtypeCode::Bool: return "bool";
    default: return "DLPack type " + std::to_string(dtype.code);
  }
}

// The emulator takes the number that DLPack reserves for extensions.
enum class DeviceType : int { cpu = 1, cuda = 2, pinned = 3, emulator = 12, managed = 13 };

inline std::string device_name(DeviceType type) {
  switch (type) {
    case DeviceType::cpu: return "cpu";
    case DeviceType::cuda: return "cuda";
    case DeviceType::pinned: return "cuda_host";
    case DeviceType::emulator: return "emulator";
    case DeviceType::managed: return "cuda_managed";
  }
  return "DLPack device type " + std::to_string(int(type));
}

template <class MemorySpace>
constexpr DeviceType device_type_of() {
  static_assert(!std::is_same_v<MemorySpace, Kokkos::AnonymousSpace>,
                "Granum_Python.hpp: Python must be told where a View lies, so it cannot be in AnonymousSpace");
  using Space = typename MemorySpace::execution_space;
  if (MemorySpace::impl_reachable_from == host_side) return DeviceType::cpu;
  if (MemorySpace::impl_reachable_from == device_side)
    return Space::impl_is_gpu ? DeviceType::cuda : DeviceType::emulator;
  return Space::impl_side == host_side ? DeviceType::pinned : DeviceType::managed;
}

constexpr bool is_hosts(DeviceType type) { return type == DeviceType::cpu || type == DeviceType::pinned; }

// Before Python gets at memory that work on any instance may still use. Host kernels are complete on return.
inline void wait_for_device() {
  if (Kokkos::DefaultExecutionSpace::impl_side != host_side && current_kernel == nullptr)
    Kokkos::fence("granum::python: fence before Python uses an array");
}

}  // namespace granum::detail::python
