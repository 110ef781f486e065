// Kernels that follow the host's pointers, and the host following the device's.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>

#include "planted.hpp"

namespace planted {

template <class Term>
double sum_of(const char* label, const Term& term) {
  double sum = 0;
  parallel_reduce(
      label, n, KOKKOS_LAMBDA(int i, double& s) { s += term(i); }, sum);
  return sum;
}

struct Species {
  Numbers mass = filled("mass");

  double weigh(bool fixed) const {
    if (fixed)
      return sum_of(
          "weigh", KOKKOS_CLASS_LAMBDA(int i) { return mass(i); });
    return sum_of("weigh", [this](int i) { return mass(i); });
  }
};

PLANTED_BUG(this_captured_on_the_heap,
            "wrong-side: iteration 0 of kernel \"weigh\" reads host memory: the heap.*CLASS_LAMBDA") {
  return std::make_unique<Species>()->weigh(fixed);
}

PLANTED_BUG(captured_by_reference, "wrong-side: .* \"scale\" reads host memory: a local variable") {
  const double factor = total(filled("ones")) / n;
  return fixed ? sum_of("scale", [=](int) { return factor; }) : sum_of("scale", [&](int) { return factor; });
}

PLANTED_BUG(host_variable_written_by_a_team, "wrong-side: thread 0 of team 0 of kernel \"count\" writes host memory") {
  int on_host = 0;
  const View<int> on_device("count");
  int* const count = fixed ? on_device.data() : &on_host;
  parallel_for(
      "count", TeamPolicy<>(1, 1), KOKKOS_LAMBDA(const Team&) { *count = n; });
  return test::value_of(on_device);
}

PLANTED_BUG(vector_captured_by_copy, "wrong-side: .* \"look up\" reads host memory: the heap") {
  const std::vector<double> table(n, 1.0);
  const Numbers uploaded = test::to_view<Space>(table);
  return sum_of(
      "look up", KOKKOS_LAMBDA(int i) { return fixed ? uploaded(i) : table[i]; });
}

double gravity = 0;

PLANTED_BUG(global_read_in_a_loop, "wrong-side: .* \"fall\" reads host memory: a global") {
  const double copy = gravity = 1;
  const Numbers ones = filled("ones");
  return sum_of(
      "fall", KOKKOS_LAMBDA(int) {
        double sum = 0;
        for (int k = 0; k < n; ++k) sum += ones(k) > (fixed ? 0 : 2) ? copy : gravity;
        return sum / n;
      });
}

PLANTED_BUG(host_memory_wrapped_as_a_device_view, "wrong-side: .* \"total\" reads input\\(0\\), which is host memory") {
  const View<double*, HostSpace> input("input", n);
  deep_copy(input, 1.0);
  return total(fixed ? filled("uploaded") : Numbers(input.data(), n));
}

PLANTED_BUG(host_view_in_a_kernel, "wrong-side: .* \"moments\" uses the View \"input\", which is host memory") {
  const View<double*, HostSpace> input("input", n);
  const Numbers ones = filled("ones");
  return sum_of(
      "moments", KOKKOS_LAMBDA(int i) { return fixed ? ones(i) : input(i); });
}

// The elements of a View that holds n in each, on the host if `fixed`.
View<double*, AnonymousSpace> pressure(bool fixed) {
  const Numbers on_device = filled("pressure", n);
  if (fixed) return create_mirror_view_and_copy(HostSpace(), on_device);
  return on_device;
}

PLANTED_BUG(host_follows_a_device_pointer,
            "wrong-side: the host reads pressure\\(7\\), which is device memory.*mirror") {
  return pressure(fixed).data()[7];
}

PLANTED_BUG(device_pointer_in_std_copy, "wrong-side: the host reads pressure\\(0\\)") {
  const auto from = pressure(fixed);
  std::vector<double> to(from.size());
  std::copy_n(from.data(), from.size(), to.data());
  return to.back();
}

PLANTED_BUG(device_pointer_in_memset, "wrong-side: the host writes pressure\\(1\\).* in memset") {
  const auto values = pressure(fixed);
  std::memset(values.data() + 1, 0, 16);
  return values(0);
}

PLANTED_BUG(device_pointer_in_fwrite, "wrong-side: the host reads pressure\\(0\\).* in fwrite") {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  return double(std::fwrite(pressure(fixed).data(), sizeof(double), n, file.get()));
}

PLANTED_BUG(device_pointer_in_read, "wrong-side: the host writes pressure\\(0\\).* in read") {
  const int file = open("/dev/zero", O_RDONLY);
  const auto bytes = read(file, pressure(fixed).data(), n);
  close(file);
  return double(bytes);
}

PLANTED_BUG(device_pointer_in_a_stream, "wrong-side: the host reads pressure\\(0\\).*sides_test.cpp") {
  std::ofstream file("/dev/null");
  return file.write(reinterpret_cast<const char*>(pressure(fixed).data()), n * sizeof(double)) ? n : 0;
}

LOOK_ALIKE(host_pointer_is_carried_and_stored) {
  const std::vector<double> on_host(n);
  const View<const double*, SharedSpace>::pointer_type first = on_host.data();
  const View<std::uintptr_t*> addresses("addresses", n);
  return sum_of(
      "carry", KOKKOS_LAMBDA(int i) {
        addresses(i) = reinterpret_cast<std::uintptr_t>(first + i);
        return first != nullptr;
      });
}

const double weights[] = {0.5, 1.5, 1};
const char* const words[] = {"a", "b"};

LOOK_ALIKE(constant_tables_and_strings_are_read) {
  return sum_of(
      "constants", KOKKOS_LAMBDA(int i) { return weights[i % 3] * (words[i % 2][0] - 'a' - i % 2 + 1); });
}

struct Shape {
  virtual double area() const { return 0; }
  virtual ~Shape() = default;
};
struct Square : Shape {
  double area() const override { return 1; }
};

LOOK_ALIKE(kernel_makes_and_uses_objects_on_its_heap) {
  const View<std::uintptr_t*> shapes("shapes", n);
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { shapes(i) = reinterpret_cast<std::uintptr_t>(new Square); });
  return sum_of(
      "areas", KOKKOS_LAMBDA(int i) {
        const std::unique_ptr<Shape> shape(bit_cast<Shape*>(shapes(i)));
        return shape->area();
      });
}

}  // namespace planted
