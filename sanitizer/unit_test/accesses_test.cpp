// Indices and pointers out of bounds, reads of what was never written, and use after free.
#include "planted.hpp"

namespace planted {

template <class T = double>
View<T*> unwritten(const char* label) {
  return View<T*>(view_alloc(WithoutInitializing, label), n);
}

template <class Values>
void set_first(const Values& values, int count) {
  parallel_for(
      "prepare", count, KOKKOS_LAMBDA(int i) { values(i) = 1; });
}

PLANTED_BUG(index_beyond_its_extent_but_in_the_block,
            "bounds: iteration 290 of kernel \"sweep\" uses grid\\(30, 0\\), outside its extents \\(30, 10\\)") {
  const View<double**> grid("grid", 30, 10);
  parallel_for(
      "sweep", n, KOKKOS_LAMBDA(int i) { grid(i / 10 + (!fixed && i == 290), i % 10) = 1; });
  return total(grid);
}

PLANTED_BUG(negative_index_into_an_unmanaged_view, "bounds: .* uses owner\\(-1\\)") {
  const Numbers owner("owner", n);
  const View<double*, MemoryUnmanaged> alias = owner;
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { alias(i - !fixed) = 1; });
  return total(owner);
}

PLANTED_BUG(pointer_past_the_end, "bounds: iteration 300 .* reads byte 2400 of \"ones\", outside its 2400 bytes") {
  const Numbers ones = filled("ones");
  return total(Numbers(ones.data(), n + !fixed));
}

PLANTED_BUG(pointer_before_raw_memory, "bounds: .* writes byte -4 of \"raw\"") {
  int* const raw = static_cast<int*>(kokkos_malloc("raw", n * sizeof(int)));
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { raw[i - !fixed] = 1; });
  const double sum = total(View<int*>(raw, n));
  kokkos_free(raw);
  return sum;
}

PLANTED_BUG(copy_past_the_end, "bounds: a deep_copy reads byte 2400 of \"ones\"") {
  const Numbers ones = filled("ones"), copy("copy", n + !fixed);
  deep_copy(copy, Numbers(ones.data(), copy.size()));
  return total(copy);
}

PLANTED_BUG(scratch_that_was_not_requested, "bounds: .* writes address 0x0, which is in no allocation.*scratch") {
  const Numbers out("out", 1);
  parallel_for(
      with_scratch(TeamPolicy<>(1, 1), fixed ? n : 1), KOKKOS_LAMBDA(const Team& team) {
        const Scratch line(team.team_scratch(0), n);
        line(0) = out(0) = n;
      });
  return total(out);
}

PLANTED_BUG(last_element_never_written, "uninitialised: iteration 299 of kernel \"total\" reads work\\(299\\)") {
  const auto work = unwritten<char>("work");
  set_first(work, n - !fixed);
  return total(work);
}

PLANTED_BUG(atomic_added_to_unwritten_memory, "uninitialised: .* reads bins\\(0\\)") {
  const auto bins = unwritten<int>("bins");
  if (fixed) deep_copy(bins, 0);
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { atomic_inc(&bins(i)); });
  return total(bins);
}

PLANTED_BUG(unwritten_element_copied_from_the_host, "uninitialised: .* reads field\\(299\\)") {
  const Numbers field("field", n);
  const auto mirror = create_mirror(WithoutInitializing, field);
  for (int i = 0; i < n - !fixed; ++i) mirror(i) = 1;
  deep_copy(field, mirror);
  return total(field);
}

PLANTED_BUG(unwritten_element_copied_to_the_host, "uninitialised: the host reads work\\(299\\)") {
  const Numbers work = unwritten("work");
  set_first(work, n - !fixed);
  return n * test::on_host(work)(n - 1);
}

PLANTED_BUG(scratch_left_by_another_team, "uninitialised: thread 0 of team 1 .* of level 0 scratch") {
  const Numbers out("out", n);
  parallel_for(
      with_scratch(TeamPolicy<>(n, 1), 1), KOKKOS_LAMBDA(const Team& team) {
        const Scratch kept(team.team_scratch(0), 1);
        if (fixed || team.league_rank() == 0) kept(0) = 1;
        team.team_barrier();
        out(team.league_rank()) = kept(0);
      });
  return total(out);
}

PLANTED_BUG(pointer_kept_across_a_resize,
            "use-after-free: .* reads particles\\(0\\) after.*it was freed at [^\n]*accesses_test") {
  Numbers particles = filled("particles");
  const double* const before = particles.data();
  resize(particles, 2 * n);
  return total(View<const double*>(fixed ? particles.data() : before, n));
}

PLANTED_BUG(host_reads_a_freed_mirror, "use-after-free: the host reads field_mirror\\(1\\)") {
  auto mirror = create_mirror(Numbers("field", n));
  const double* const values = mirror.data();
  if (!fixed) mirror = {};
  return n + values[1];
}

LOOK_ALIKE(unwritten_elements_are_copied_and_converted) {
  Numbers work = unwritten("work");
  set_first(work, n / 2);
  const View<float*> narrow("narrow", n);
  deep_copy(narrow, work);
  deep_copy(View<float*, HostSpace>("on host", n), test::on_host(work));
  resize(work, 2 * n);
  return total(subview(work, pair(0, n / 2))) + total(subview(narrow, pair(0, n / 2)));
}

struct Particle {
  char kind;
  double weight, spare;
};

LOOK_ALIKE(struct_is_copied_with_its_padding_and_an_unset_member) {
  const auto from = unwritten<Particle>("from"), to = unwritten<Particle>("to");
  parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        from(i).kind = 'e';
        from(i).weight = 1;
      });
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { to(i) = from(i); });
  double sum = 0;
  parallel_reduce(
      n, KOKKOS_LAMBDA(int i, double& s) { s += to(i).weight; }, sum);
  return sum;
}

LOOK_ALIKE(every_byte_value_that_the_host_stores_counts_as_written) {
  const View<unsigned char*, SharedSpace> bytes(view_alloc(WithoutInitializing, "bytes"), 1024);
  for (int i = 0; i < 1024; ++i) bytes(i) = static_cast<unsigned char>(i / 4);
  return total(bytes) / (4 * 255 * 128) * n;
}

}  // namespace planted
