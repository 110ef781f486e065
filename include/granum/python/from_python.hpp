// Takes an array from Python, or says why a View cannot be made of it.
#pragma once

#include <granum/python/dlpack.hpp>
#include <granum/runtime/interpreter.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace granum::detail::python {

enum class Order { c, fortran, any };

// What a type of View asks of an array.
struct Needs {
  Dtype dtype;
  std::size_t alignment;
  bool is_writable;
  DeviceType device;
  Order order;
  int rank, rank_dynamic;
  std::size_t static_extent[max_rank];
};

struct SharedArray {
  void* data;
  Geometry geometry;
  Counted<Allocation> owner;
};

using AnyArray = nb::ndarray<nb::ro>;

[[noreturn]] inline void refuse(const std::string& needed, const std::string& found) {
  throw nb::type_error(("Kokkos::View needs " + needed + ", but the array " + found).c_str());
}

inline std::string listed(const std::int64_t* numbers, std::size_t count) {
  std::string list;
  for (std::size_t r = 0; r < count; ++r) list += (r == 0 ? "" : ", ") + std::to_string(numbers[r]);
  return '(' + list + ')';
}

inline void check_device(DeviceType needed, DeviceType found, int number) {
  const bool serves = found == needed || (needed == DeviceType::cpu && found == DeviceType::pinned) ||
                      (found == DeviceType::managed && !is_hosts(needed));
  if (!serves) refuse("device " + device_name(needed), "is on " + device_name(found));
  if (found == DeviceType::cuda && number != Kokkos::device_id())
    refuse("device cuda:" + std::to_string(Kokkos::device_id()), "is on cuda:" + std::to_string(number));
}

// The producer makes the legacy default stream wait for its work, and all the library's own streams follow that one.
inline nb::object capsule_in_stream_order(nb::handle source) {
  constexpr int legacy_default_stream = 1;
  try {
    return source.attr("__dlpack__")(nb::arg("stream") = legacy_default_stream,
                                     nb::arg("max_version") = nb::make_tuple(1, 0));
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_TypeError)) throw;
  }
  // Producers from before DLPack 1.0 know no versions.
  return source.attr("__dlpack__")(nb::arg("stream") = legacy_default_stream);
}

// A stride means nothing along an extent of one, and producers put anything there. So a dense order's strides are
// worked out from its pitch, which may leave gaps between rows, and are compared only where they count.
inline Geometry geometry_for(Order order, const AnyArray& array) {
  const int rank = int(array.ndim());
  const auto counts = [&](int r) { return array.size() > 0 && array.shape(r) > 1; };
  Geometry geometry{};
  bool fits = true, has_pitch = false;
  std::int64_t dense = 1;
  for (int step = 0; step < rank; ++step) {
    const int r = order == Order::fortran ? step : rank - 1 - step;
    if (step > 0 && counts(r) && !has_pitch) {
      has_pitch = true;
      dense = std::max(dense, array.stride(r));
      for (int faster = 1; faster < step; ++faster)
        geometry.stride[order == Order::fortran ? faster : rank - 1 - faster] = std::size_t(dense);
    }
    const std::int64_t stride = order == Order::any && counts(r) ? array.stride(r) : dense;
    fits &= !counts(r) || (array.stride(r) == stride && stride >= 0);
    geometry.extent[r] = array.shape(r);
    geometry.stride[r] = std::size_t(stride);
    dense *= std::int64_t(array.shape(r));
  }
  if (!fits)
    refuse(order == Order::c         ? "layout LayoutRight (C order)"
           : order == Order::fortran ? "layout LayoutLeft (Fortran order)"
                                     : "a layout without negative strides",
           "has shape " + listed(array.shape_ptr(), array.ndim()) + " and strides of " +
               listed(array.stride_ptr(), array.ndim()) + " elements");
  return geometry;
}

inline void check_elements(const Needs& needs, const AnyArray& array) {
  if (array.dtype() != needs.dtype) refuse("dtype " + dtype_name(needs.dtype), "has " + dtype_name(array.dtype()));
  if (int(array.ndim()) != needs.rank)
    refuse("rank " + std::to_string(needs.rank), "has rank " + std::to_string(array.ndim()));
  for (int r = needs.rank_dynamic; r < needs.rank; ++r)
    if (array.shape(r) != needs.static_extent[r])
      refuse("extent " + std::to_string(needs.static_extent[r]) + " in dimension " + std::to_string(r),
             "has shape " + listed(array.shape_ptr(), array.ndim()));
  if (array.size() > 0 && reinterpret_cast<std::uintptr_t>(array.data()) % needs.alignment != 0)
    refuse("an address aligned to " + std::to_string(needs.alignment) + " bytes", "is not aligned so");
}

inline void give_array_back(void* array) {
  wait_for_device();
  delete static_cast<AnyArray*>(array);  // nanobind takes the interpreter's lock, if there still is one.
}

// Nothing if `source` is no array at all. Throws nb::type_error for one that does not fit, and never copies.
inline std::optional<SharedArray> share_array(nb::handle source, const Needs& needs) {
  const bool tells_device = nb::hasattr(source, "__dlpack_device__");
  nb::object shared = nb::borrow(source);
  if (tells_device) {
    const nb::object device = source.attr("__dlpack_device__")();
    check_device(needs.device, DeviceType(nb::cast<int>(device[0])), nb::cast<int>(device[1]));
    if (!is_hosts(needs.device)) shared = capsule_in_stream_order(source);
  }

  auto array = std::make_unique<AnyArray>();
  nb::ndarray<> writable;
  if (nb::try_cast(shared, writable, false)) *array = AnyArray(writable);
  else if (!nb::try_cast(shared, *array, false) && !tells_device) return std::nullopt;
  if (!array->is_valid())
    refuse("dtype " + dtype_name(needs.dtype), "has a dtype, a byte order or strides that DLPack cannot describe");
  if (!tells_device) check_device(needs.device, DeviceType(array->device_type()), array->device_id());
  check_elements(needs, *array);
  const Geometry geometry = geometry_for(needs.order, *array);
  if (needs.is_writable && !writable.is_valid()) refuse("to write, as its value type is not const", "is read-only");

  void* const data = const_cast<void*>(array->data());
  return SharedArray{data, geometry,
                     Counted<Allocation>(adopt_memory(data, "Python array", array.release(), give_array_back))};
}

}  // namespace granum::detail::python
