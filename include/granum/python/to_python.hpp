// Hands a View's memory to Python: as a NumPy array if it is the host's, and otherwise as a DeviceArray.
#pragma once

#include <granum/python/dlpack.hpp>
#include <granum/runtime/interpreter.hpp>

#include <algorithm>
#include <cstdint>
#include <string>

namespace granum::detail::python {

// Adds what nanobind's own DLPack producer lacks: it makes the consumer follow the library's work.
struct DeviceArray {
  nb::object producer, shape, dtype, label;
  // Modules share this class, but each may have a copy of the library.
  void (*wait)() = wait_for_device;

  nb::object capsule(const nb::kwargs& options) const {
    constexpr int no_synchronization = -1;
    if (!options.attr("get")("stream").equal(nb::int_(no_synchronization))) {
      const nb::gil_scoped_release others_may_run;
      wait();
    }
    return producer.attr("__dlpack__")(**options);
  }
};

inline void define_device_array(nb::module_& scope) {
  if (const nb::handle known = nb::type<DeviceArray>(); known.is_valid()) {
    scope.attr("DeviceArray") = known;
    return;
  }
  nb::class_<DeviceArray>(scope, "DeviceArray", "A View in a device's memory, for cupy.from_dlpack and its like.")
      .def_ro("shape", &DeviceArray::shape)
      .def_ro("dtype", &DeviceArray::dtype)
      .def_ro("label", &DeviceArray::label)
      .def("__dlpack__", &DeviceArray::capsule)
      .def("__dlpack_device__", [](const DeviceArray& self) { return self.producer.attr("__dlpack_device__")(); })
      // Or NumPy would wrap it in an array of one object.
      .def("__array__",
           [](const DeviceArray&, const nb::args&, const nb::kwargs&) {
             throw nb::type_error("this array is in a device's memory: use cupy.from_dlpack or torch.from_dlpack");
           })
      .def("__repr__", [](const DeviceArray& self) {
        return nb::str("DeviceArray({!r}, shape={}, dtype={})").format(self.label, self.shape, self.dtype);
      });
}

// `keeper` holds the memory of an unmanaged View, if anything does. `Access` is nb::ro or nothing.
template <class... Access>
nb::object array_from(const Strided& view, Dtype dtype, DeviceType device, nb::handle keeper) {
  const auto rank = std::size_t(view.rank);
  if (view.data == nullptr && std::count(view.extent, view.extent + rank, 0) == 0) return nb::none();
  std::int64_t strides[max_rank];
  std::copy_n(view.stride, max_rank, strides);
  nb::object owner = nb::borrow(keeper);
  if (auto* const allocation = const_cast<Allocation*>(view.allocation)) {
    owner = nb::capsule(allocation, [](void* held) noexcept { release(static_cast<Allocation*>(held)); });
    retain(allocation);
  }

  if (is_hosts(device)) {
    wait_for_device();
    return nb::cast(nb::ndarray<nb::numpy, Access...>(view.data, rank, view.extent, owner, strides, dtype),
                    nb::rv_policy::reference);
  }
  const nb::ndarray<nb::array_api, Access...> array(view.data, rank, view.extent, owner, strides, dtype, int(device),
                                                    device_holding(view));
  nb::list shape;
  for (std::size_t r = 0; r < rank; ++r) shape.append(view.extent[r]);
  const std::string& label = label_of(view.allocation);
  return nb::cast(DeviceArray{nb::cast(array, nb::rv_policy::reference), nb::tuple(shape),
                              nb::str(dtype_name(dtype).c_str()),
                              nb::bytes(label.data(), label.size()).attr("decode")("utf-8", "replace")});
}

}  // namespace granum::detail::python
