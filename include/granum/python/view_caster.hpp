// Tells nanobind how to convert a View.
#pragma once

#include <granum/python/from_python.hpp>
#include <granum/python/to_python.hpp>
#include <granum/view/view.hpp>

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <type_traits>

namespace granum::detail::python {

template <class View>
constexpr Needs needs_of() {
  using Layout = typename View::array_layout;
  using Value = typename View::non_const_value_type;
  static_assert(!ClientLayout<Layout>,
                "Granum_Python.hpp: an array has strides, so it cannot have a layout of your own");
  Needs needs{dtype_of<Value>(),
              View::memory_traits::is_aligned ? 64 : alignof(Value),
              !std::is_const_v<typename View::value_type>,
              device_type_of<typename View::memory_space>(),
              !Dense<Layout>                               ? Order::any
              : std::is_same_v<Layout, Kokkos::LayoutLeft> ? Order::fortran
                                                           : Order::c,
              View::traits::rank,
              View::traits::rank_dynamic,
              {}};
  for (int r = 0; r < needs.rank; ++r) needs.static_extent[r] = View::traits::dimension::static_extent(r);
  return needs;
}

// How a View appears in signatures, such as numpy.ndarray[dtype=float64, ndim=2, order='C'].
template <class View>
constexpr auto signature_of() {
  using nb::detail::const_name;
  constexpr Needs needs = needs_of<View>();
  constexpr DtypeCode code{needs.dtype.code};
  constexpr bool has_order = needs.order != Order::any && needs.rank > 1;
  return const_name<is_hosts(needs.device)>("numpy.ndarray", "DeviceArray") + const_name("[dtype=") +
         const_name<code == DtypeCode::Int>("int", "") + const_name<code == DtypeCode::UInt>("uint", "") +
         const_name<code == DtypeCode::Float>("float", "") + const_name<code == DtypeCode::Bfloat>("bfloat", "") +
         const_name<code == DtypeCode::Complex>("complex", "") +
         const_name<code == DtypeCode::Bool>(const_name("bool"), const_name<std::size_t{needs.dtype.bits}>()) +
         const_name(", ndim=") + const_name<std::size_t(needs.rank)>() +
         const_name<has_order>(const_name<needs.order == Order::c>(", order='C'", ", order='F'"), const_name("")) +
         const_name("]");
}

}  // namespace granum::detail::python

// nanobind's own error only lists the signatures. So in its last pass over the overloads, an array that does not fit is
// accepted, and the reason is thrown when the function asks for the View. Containers ask `can_cast` first.
template <class DataType, class... Properties>
struct nanobind::detail::type_caster<Kokkos::View<DataType, Properties...>> {
  using Value = Kokkos::View<DataType, Properties...>;
  static constexpr auto Name = granum::detail::python::signature_of<Value>();
  template <class T>
  using Cast = movable_cast_t<T>;

  bool from_python(handle source, std::uint32_t flags, cleanup_list* /*cleanup*/) noexcept {
    fault_.clear();
    try {
      array_ = granum::detail::python::share_array(source, granum::detail::python::needs_of<Value>());
      if (!array_) return false;
      view_ = Value(static_cast<typename Value::pointer_type>(array_->data), typename Value::map_type(array_->geometry),
                    {});
      if constexpr (Value::traits::is_managed) view_.impl_share(array_->owner);
      return true;
    } catch (const python_error& error) {
      fault_ = std::string("Kokkos::View cannot share this array: ") + str(error.value()).c_str();
    } catch (const std::exception& error) {
      fault_ = error.what();
    }
    return (flags & std::uint32_t(cast_flags::convert)) != 0;
  }

  template <class T>
  bool can_cast() const noexcept {
    return fault_.empty();
  }
  explicit operator Value*() { return &checked(); }
  explicit operator Value&() { return checked(); }
  explicit operator Value&&() { return static_cast<Value&&>(checked()); }

  static handle from_cpp(const Value& view, rv_policy policy, cleanup_list* cleanup) noexcept {
    namespace python = granum::detail::python;
    constexpr python::Needs needs = python::needs_of<Value>();
    const handle keeper = policy == rv_policy::reference_internal && cleanup != nullptr ? cleanup->self() : nullptr;
    try {
      const auto array_from = needs.is_writable ? &python::array_from<> : &python::array_from<ro>;
      return array_from(view.impl_strided(), needs.dtype, needs.device, keeper).release();
    } catch (python_error& error) {
      error.restore();
    } catch (const std::exception& error) {
      PyErr_SetString(PyExc_RuntimeError, error.what());
    }
    return {};
  }

 private:
  Value& checked() {
    if (!fault_.empty()) throw type_error(fault_.c_str());
    return view_;
  }

  // Holds the array through the call, for an unmanaged View's sake.
  std::optional<granum::detail::python::SharedArray> array_;
  Value view_;
  std::string fault_;
};
