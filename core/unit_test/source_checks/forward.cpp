// What a program may do with Kokkos_Core_fwd.hpp alone.
#include <Kokkos_Core_fwd.hpp>

using Device = Kokkos::Device<Kokkos::DefaultExecutionSpace, Kokkos::SharedSpace>;

void declared(const Kokkos::View<double**, Device>& view, const Kokkos::DefaultHostExecutionSpace& space,
              const Kokkos::Sum<double>& sum, const Kokkos::MinLoc<double, int, Kokkos::AnonymousSpace>& least,
              Kokkos::AUTO_t size = Kokkos::AUTO);

KOKKOS_FUNCTION void stop_unless(bool holds) {
  KOKKOS_ASSERT(holds);
  Kokkos::printf("%d\n", KOKKOS_VERSION);
  if (!holds) Kokkos::abort("stopped");
}

void give_up(const std::string& reason) {
  Kokkos::fence(reason);
  Kokkos::Impl::throw_runtime_exception(reason);
}
