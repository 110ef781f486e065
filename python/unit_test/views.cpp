// A module with a function for each thing that the tests ask of Granum_Python.hpp.
#include <Granum_Python.hpp>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <thread>
#include <vector>

namespace nb = nanobind;
using Kokkos::HostSpace, Kokkos::LayoutLeft, Kokkos::LayoutRight, Kokkos::LayoutStride;

template <class Data, class Layout = LayoutRight>
using OnHost = Kokkos::View<Data, Layout, HostSpace>;
using OnDevice = Kokkos::View<double**, LayoutStride>;

template <class View>
View same(const View& view) {
  return view;
}

template <class View>
std::uintptr_t address_of(const View& view) {
  return reinterpret_cast<std::uintptr_t>(view.data());
}

// As C++ indexes them, with the last index fastest.
template <class Layout>
std::vector<double> elements_of(const OnHost<const double***, Layout>& view) {
  std::vector<double> elements;
  for (std::size_t i = 0; i < view.extent(0); ++i)
    for (std::size_t j = 0; j < view.extent(1); ++j)
      for (std::size_t k = 0; k < view.extent(2); ++k) elements.push_back(view(i, j, k));
  return elements;
}

// Adds 10 i + j to each element, after a delay of that many dependent operations, and does not wait.
template <class View>
void add_numbers(const typename View::execution_space& space, const View& view, int delay) {
  const int columns = view.extent_int(1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy(space, 0, view.size()), KOKKOS_LAMBDA(int n) {
        const int i = n / columns, j = n % columns;
        double zero = view(i, j) * 0;
        for (int k = 0; k < delay; ++k) zero = Kokkos::sqrt(zero + 1) - 1;
        view(i, j) += 10 * i + j + zero;
      });
}

template <class View>
View numbered(int rows, int columns, int delay) {
  // The instance outlives the call, since dropping it would wait for its work.
  static const auto space = Kokkos::Experimental::partition_space(typename View::execution_space(), 1)[0];
  View view("numbered", rows, columns);
  add_numbers(space, view, delay);
  return view;
}

double sum_of(const Kokkos::View<const double**, LayoutStride>& view) {
  const int columns = view.extent_int(1);
  double sum = 0;
  Kokkos::parallel_reduce(
      view.size(), KOKKOS_LAMBDA(int n, double& part) { part += view(n / columns, n % columns); }, sum);
  return sum;
}

struct Holder {
  OnHost<double*> values;
  OnDevice on_device;
  double inside[2] = {1, 2};
};

int allocations_alive = 0;

void count_allocations() {
  using Kokkos::Tools::SpaceHandle;
  Kokkos::Tools::Experimental::set_allocate_data_callback(
      [](SpaceHandle, const char* label, const void*, std::uint64_t) {
        allocations_alive += std::string_view(label) == "numbered" ? 1 : 0;
      });
  Kokkos::Tools::Experimental::set_deallocate_data_callback(
      [](SpaceHandle, const char* label, const void*, std::uint64_t) {
        allocations_alive -= std::string_view(label) == "numbered" ? 1 : 0;
      });
}

template <class... Values>
void define_for_each_type(nb::module_& scope) {
  (scope.def("same_of_any_type", &same<OnHost<Values*>>, nb::arg().noconvert()), ...);
}

void define_host_functions(nb::module_& scope) {
  using Unmanaged = Kokkos::View<double*, HostSpace, Kokkos::MemoryUnmanaged>;
  define_for_each_type<bool, std::int8_t, std::uint16_t, int, std::int64_t, Kokkos::Experimental::half_t, float, double,
                       Kokkos::complex<float>, Kokkos::complex<double>>(scope);
  scope.def("same", &same<OnHost<double*>>);
  scope.def("same_scalar", &same<OnHost<double>>);
  scope.def("same_const", &same<OnHost<const double*>>);
  scope.def("same_vectors", &same<OnHost<double* [3]>>);
  scope.def("elements_right", &elements_of<LayoutRight>);
  scope.def("elements_left", &elements_of<LayoutLeft>);
  scope.def("elements_strided", &elements_of<LayoutStride>);
  scope.def("numbered_right", [](int rows, int columns) { return numbered<OnHost<double**>>(rows, columns, 0); });
  scope.def("numbered_left",
            [](int rows, int columns) { return numbered<OnHost<double**, LayoutLeft>>(rows, columns, 0); });
  scope.def("column", [](const OnHost<double**>& view, int j) { return Kokkos::subview(view, Kokkos::ALL, j); });
  scope.def("rows", [](const OnHost<double*>& view, int first, int last) {
    return Kokkos::subview(view, Kokkos::pair(first, last));
  });
  scope.def("unallocated", [] { return OnHost<double[3]>(); });
  scope.def("fill_unmanaged", [](const Unmanaged& view, double value) { Kokkos::deep_copy(view, value); });
  scope.def("copy", [](const OnHost<double*>& to, const OnHost<const double*>& from) { Kokkos::deep_copy(to, from); });
  scope.def("count_in_list", [](const std::vector<OnHost<double*>>& views) { return views.size(); });
  scope.def(
      "is_given", [](const std::optional<OnHost<double*>>& view) { return view.has_value(); }, nb::arg().none());
  scope.def(
      "scaled", [](double factor, const OnHost<float*>& view) { return factor * view(0); }, nb::arg(),
      nb::arg().noconvert());
  scope.def(
      "scaled", [](double factor, const OnHost<double*>& view) { return factor * view(0); }, nb::arg(),
      nb::arg().noconvert());
  scope.def("keep_until_exit", [](const OnHost<double*>& view) { static const OnHost<double*> kept = view; });

  nb::class_<Holder>(scope, "Holder")
      .def(nb::init<>())
      .def_rw("values", &Holder::values)
      .def_rw("on_device", &Holder::on_device)
      .def_prop_ro("inside", [](Holder& self) { return Unmanaged(self.inside, 2); })
      .def(
          "drop_in_a_thread", [](Holder& self) { std::thread([&] { self.values = {}; }).join(); },
          nb::call_guard<nb::gil_scoped_release>());
}

void define_device_functions(nb::module_& scope) {
  using Dense = Kokkos::View<double**>;
  scope.def("numbered_on_device", &numbered<Dense>, nb::arg(), nb::arg(), nb::arg("delay") = 0);
  scope.def("same_on_device", &same<OnDevice>);
  scope.def("same_flat_on_device", &same<Kokkos::View<double*>>);
  scope.def("same_dense_on_device", &same<Dense>);
  scope.def("address_on_device", &address_of<OnDevice>);
  scope.def("sum_on_device", &sum_of);
  scope.def(
      "add_numbers", [](const OnDevice& view, int delay) { add_numbers({}, view, delay); }, nb::arg(),
      nb::arg("delay") = 0);
  scope.def("numbered_shared", &numbered<Kokkos::View<double**, Kokkos::SharedSpace>>);
  scope.def("copied_without_waiting", [](const Dense& view) {
    Kokkos::View<double**, Dense::array_layout, Kokkos::SharedHostPinnedSpace> copy("copy", view.extent(0),
                                                                                    view.extent(1));
    Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), copy, view);
    return copy;
  });
}

// Made before the library starts, so destroyed after it ends.
OnHost<double*> global_view;

NB_MODULE(views, scope) {
  granum::python::initialize(scope);
  count_allocations();
  define_host_functions(scope);
  define_device_functions(scope);
  scope.def("allocations_alive", [] { return allocations_alive; });
  scope.def("allocate_global", [] { global_view = OnHost<double*>("global", 5); });
  scope.def("finalize", &Kokkos::finalize);
}
