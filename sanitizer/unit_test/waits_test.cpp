// The host, or another instance, uses memory before the work on it has been waited for.
#include <cstring>

#include "planted.hpp"

namespace planted {

using SharedNumbers = View<double*, SharedSpace>;

void store_ones(const char* label, const Space& instance, const Numbers& numbers) {
  parallel_for(
      label, RangePolicy<>(instance, 0, numbers.size()), KOKKOS_LAMBDA(int i) { numbers(i) = 1; });
}

void assign(const char* label, const Space& instance, const Numbers& to, const Numbers& from) {
  parallel_for(
      label, RangePolicy<>(instance, 0, to.size()), KOKKOS_LAMBDA(int i) { to(i) = from(i); });
}

PLANTED_BUG(host_reads_what_a_kernel_writes, "missing-wait: the host reads shared\\(7\\) while kernel \"set\".*fence") {
  const SharedNumbers shared("shared", n);
  store_ones("set", Space(), shared);
  if (fixed) fence();
  return n * shared(7);
}

PLANTED_BUG(host_writes_what_a_kernel_reads, "missing-wait: the host writes input\\(2\\) .* may still be reading") {
  const SharedNumbers input("input", n);
  const Numbers output("output", n);
  deep_copy(input, 1.0);
  assign("use", Space(), output, input);
  if (fixed) Space().fence();
  input(2) = 5;
  return total(output);
}

PLANTED_BUG(host_waits_for_the_wrong_instance, "missing-wait: the host reads shared\\(0\\)") {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const SharedNumbers shared("shared", n);
  store_ones("set", parts[0], shared);
  parts[fixed ? 0 : 1].fence();
  return n * shared(0);
}

PLANTED_BUG(host_kernel_reads_a_sum_of_atomics, "missing-wait: the host's kernel \"look\" reads count\\(\\)") {
  const View<int, SharedHostPinnedSpace> count("count");
  parallel_for(
      n, KOKKOS_LAMBDA(int) { atomic_inc(&count()); });
  if (fixed) fence();
  int seen = 0;
  parallel_reduce(
      "look", RangePolicy<DefaultHostExecutionSpace>(0, 1), KOKKOS_LAMBDA(int, int& s) { s += count(); }, seen);
  return seen;
}

PLANTED_BUG(mirror_read_while_it_is_copied_to,
            "missing-wait: the host reads field_mirror\\(0\\) while a deep_copy.*memcpy") {
  const Numbers field = filled("field", n);
  const auto mirror = create_mirror(field);
  deep_copy(Space(), mirror, field);
  if (fixed) fence();
  double first = 0;
  std::memcpy(&first, mirror.data(), sizeof(first));
  return first;
}

PLANTED_BUG(vector_read_while_it_is_copied_to, "missing-wait: the host reads unmanaged host memory while a deep_copy") {
  std::vector<double> values(n);
  const Numbers field = filled("field", n);
  deep_copy(Space(), View<double*, HostSpace>(values.data(), n), field);
  if (fixed) fence();
  return values[3];
}

PLANTED_BUG(pinned_source_changed_while_it_is_copied,
            "missing-wait: the host writes staging\\(1\\) while a deep_copy") {
  const View<double*, SharedHostPinnedSpace> staging("staging", n);
  const Numbers field("field", n);
  deep_copy(staging, 1.0);
  deep_copy(Space(), field, staging);
  if (fixed) fence();
  staging(1) = 0;
  return total(field);
}

PLANTED_BUG(instance_reads_what_another_writes,
            "missing-wait: .* \"consume\" reads flux\\(0\\) while kernel \"produce\" on another") {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Numbers flux("flux", n), copy("copy", n);
  store_ones("produce", parts[0], flux);
  if (fixed) parts[0].fence();
  assign("consume", parts[1], copy, flux);
  fence();
  return total(copy);
}

PLANTED_BUG(instance_overwrites_what_another_reads,
            "missing-wait: .* \"refill\" writes flux\\(0\\) while kernel \"consume\"") {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Numbers flux = filled("flux"), copy("copy", n);
  assign("consume", parts[0], copy, flux);
  store_ones("refill", parts[fixed ? 0 : 1], flux);
  fence();
  return total(copy);
}

PLANTED_BUG(instance_copies_what_another_writes,
            "missing-wait: a deep_copy reads flux\\(0\\) while kernel \"produce\"") {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Numbers flux("flux", n), copy("copy", n);
  store_ones("produce", parts[0], flux);
  deep_copy(parts[fixed ? 0 : 1], copy, flux);
  fence();
  return total(copy);
}

PLANTED_BUG(instance_uses_what_another_initialises,
            "missing-wait: .* writes fresh\\(0\\) while a fill or initialisation") {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Numbers fresh(view_alloc(parts[0], "fresh"), n);
  store_ones("set", parts[fixed ? 0 : 1], fresh);
  fence();
  return total(fresh);
}

LOOK_ALIKE(instances_work_on_different_halves) {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Numbers ones = filled("ones"), whole("whole", n);
  assign("lower", parts[0], subview(whole, pair(0, n / 2)), ones);
  assign("upper", parts[1], subview(whole, pair(n / 2, n)), ones);
  fence();
  return total(whole);
}

LOOK_ALIKE(instances_share_tokens) {
  const auto parts = Experimental::partition_space(Space(), 1, 1);
  const Experimental::UniqueToken<Space, Experimental::UniqueTokenScope::Global> tokens;
  const Numbers tally("tally", tokens.size());
  for (const Space& part : parts) {
    parallel_for(
        RangePolicy<>(part, 0, n / 2), KOKKOS_LAMBDA(int) {
          const int mine = tokens.acquire();
          tally(mine) += 1;
          tokens.release(mine);
        });
  }
  fence();
  return total(tally);
}

LOOK_ALIKE(host_and_kernel_work_on_different_elements) {
  const SharedNumbers shared("shared", n);
  store_ones("set", Space(), subview(shared, pair(1, n)));
  shared(0) = 1;
  return total(shared);
}

LOOK_ALIKE(host_changes_a_pageable_source_once_the_copy_has_returned) {
  const Numbers field("field", n);
  const View<double*, HostSpace> source("source", n);
  deep_copy(source, 1.0);
  deep_copy(Space(), field, source);
  source(0) = 9;
  return total(field);
}

LOOK_ALIKE(host_polls_for_a_flag) {
  const View<int*, SharedHostPinnedSpace> mail("mail", 2);
  parallel_for(
      1, KOKKOS_LAMBDA(int) {
        mail(1) = n;
        memory_fence();
        atomic_store(&mail(0), 1);
      });
  while (atomic_load(&mail(0)) == 0) {
  }
  return mail(1);
}

LOOK_ALIKE(mirror_is_dropped_while_it_is_copied_to_and_its_memory_is_reused) {
  const Numbers field = filled("field");
  deep_copy(Space(), create_mirror(field), field);
  double sum = 0;
  for (int k = 0; k < 30 * n; ++k) sum += ++View<double*, HostSpace>("later", n)(0);
  return sum / 30;
}

LOOK_ALIKE(view_is_dropped_while_a_kernel_uses_it) {
  const Numbers copy("copy", n);
  assign("use", Space(), copy, filled("brief"));
  return total(copy);
}

}  // namespace planted
