// Known kernels, copies and allocations, whose profile profiler.cmake checks. An argument adds that many labels.
#include <Kokkos_Core.hpp>

#include <chrono>
#include <thread>

struct Unlabelled {
  KOKKOS_FUNCTION void operator()(int) const {}
};

void take_steps() {
  const Kokkos::View<double*> field("field", 1 << 17);
  const Kokkos::View<double*, Kokkos::HostSpace> output("output", field.size());
  const Kokkos::Profiling::ScopedRegion outer("outer");
  for (int step = 0; step < 12; ++step) {
    const Kokkos::Profiling::ScopedRegion inner("step");
    const Kokkos::View<double*> temporary("temporary", field.size() / 2);
    Kokkos::parallel_for(
        "advance", field.size(), KOKKOS_LAMBDA(int i) { field(i) += 1; });
    Kokkos::deep_copy(output, field);
  }
  double sum = 0;
  Kokkos::parallel_reduce(
      "total", field.size(), KOKKOS_LAMBDA(int i, double& part) { part += field(i); }, sum);
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), field, sum);
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int){});
}

int main(int argc, char* argv[]) {
  const Kokkos::ScopeGuard guard(argc, argv);
  std::printf("%s\n", Kokkos::DefaultExecutionSpace::name());
  // The program's own callbacks do not displace the profiler's.
  Kokkos::Tools::Experimental::set_callbacks({});

  take_steps();
  Kokkos::parallel_for(1, Unlabelled{});
  Kokkos::parallel_for("\"q\\ \n\x1b[2J \u6e29\u5ea6 \xff%s", 1, Unlabelled{});
  Kokkos::parallel_for("nap", Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1),
                       [](int) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
  for (const auto& instance : Kokkos::Experimental::partition_space(Kokkos::DefaultExecutionSpace(), 1, 1))
    Kokkos::parallel_for("shared", Kokkos::RangePolicy<>(instance, 0, 1), Unlabelled{});
  for (int i = 0; argc > 1 && i < std::stoi(argv[1]); ++i)
    Kokkos::parallel_for("step " + std::to_string(i), 1, Unlabelled{});

  static void* const leaked = Kokkos::kokkos_malloc<Kokkos::HostSpace>("leaked", 4096);
  Kokkos::Profiling::popRegion();
  Kokkos::Profiling::pushRegion("never popped");
  return leaked == nullptr ? 1 : 0;
}
