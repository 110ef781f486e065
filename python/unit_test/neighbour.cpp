// A small module, to be loaded beside others. The build gives it its name.
#include <Granum_Python.hpp>

#include <cstdio>
#include <cstdlib>

using Values = Kokkos::View<double*>;

Values filled(int count, double value) {
  Values values("filled", count);
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), values, value);
  return values;
}

double first_of(const Values& values) {
  double first = 0;
  Kokkos::deep_copy(first, Kokkos::subview(values, 0));
  return first;
}

NB_MODULE(MODULE_NAME, scope) {
  using granum::python::Misuse;
  granum::python::initialize(scope, {}, std::getenv("MISUSE_ABORTS") != nullptr ? Misuse::aborts : Misuse::raises);
  Kokkos::push_finalize_hook([] { std::puts("finalized"); });
  scope.def("filled", &filled);
  scope.def("first_of", &first_of);
  scope.def("abort", [] { Kokkos::abort("the module gives up"); });
  scope.def("finalize", &Kokkos::finalize);
}
