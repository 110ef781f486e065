// Races between the iterations of a kernel, and the ways of sharing memory that are none.
#include <cstring>
#include <random>

#include "planted.hpp"

namespace planted {

PLANTED_BUG(missing_atomic, "race: iterations 0 and 299 of kernel \"deposit\" both write charge\\(0\\)") {
  const Numbers charge("charge", n);
  parallel_for(
      "deposit", n, KOKKOS_LAMBDA(int i) {
        if (fixed) atomic_add(&charge(i % (n - 1)), 1.0);
        else charge(i % (n - 1)) += 1;
      });
  return total(charge);
}

PLANTED_BUG(one_of_two_updates_not_atomic, "race: iterations .* both write hits\\(\\)") {
  const View<int> hits("hits");
  parallel_for(
      "count", n, KOKKOS_LAMBDA(int i) {
        if (fixed || i != 7) atomic_inc(&hits());
        else ++hits();
      });
  return test::value_of(hits);
}

PLANTED_BUG(sum_cleared_by_the_kernel_that_adds, "race: iterations 0 and 1 .* both write sum\\(\\)") {
  const View<double> sum("sum");
  parallel_for(
      "add", n, KOKKOS_LAMBDA(int i) {
        if (!fixed && i == 0) sum() = 0;
        atomic_add(&sum(), 1.0);
      });
  return test::value_of(sum);
}

PLANTED_BUG(counter_read_again_after_drawing, "race: iterations 0 and 1 .* next\\(\\)") {
  const View<int> next("next");
  const Numbers list("list", n);
  parallel_for(
      "append", n, KOKKOS_LAMBDA(int) {
        const int slot = atomic_fetch_inc(&next());
        list(fixed ? slot : next() - 1) = 1;
      });
  return total(list);
}

PLANTED_BUG(stencil_in_place_that_changes_no_value,
            "race: iterations 0 and 1 .* read and write heat\\(1\\).*second View") {
  const Numbers heat = filled("heat"), next = fixed ? filled("next") : heat;
  parallel_for(
      "smooth", n - 1, KOKKOS_LAMBDA(int i) { next(i) = heat(i + 1); });
  return total(next);
}

PLANTED_BUG(different_values_stored, "race: iterations 0 and 299 .* both write last\\(\\)") {
  const View<int> last("last");
  parallel_for(
      "mark", n, KOKKOS_LAMBDA(int i) { last() = fixed || i < n - 1 ? n : 0; });
  return test::value_of(last);
}

PLANTED_BUG(same_value_stored_and_then_changed, "race: iterations 0 and 5 .* both write flag\\(0\\)") {
  const Numbers flag("flag", 1), other("other", n);
  parallel_for(
      "mark", n, KOKKOS_LAMBDA(int i) {
        flag(0) = n;
        atomic_store(&other(i), 1.0);
        if (!fixed && i == 5) flag(0) = 2;
      });
  return total(flag);
}

PLANTED_BUG(box_points_collide, "race: iterations \\(-1, 2\\) and \\(-1, 3\\) .* both write rows\\(0, 1\\)") {
  const View<double**, LayoutRight> rows("rows", n / 2, 2);
  parallel_for(
      "fold", MDRangePolicy<Rank<2>, IndexType<int>>({-1, 2}, {n / 2 - 1, 4}),
      KOKKOS_LAMBDA(int i, int j) { rows(i + 1, fixed ? j - 2 : 1) += 1; });
  return total(rows);
}

PLANTED_BUG(scan_writes_before_its_final_pass,
            "race: iterations 10 and 11 of kernel \"pack\" both write packed\\(0\\)") {
  const View<int*> packed("packed", n);
  int count = 0;
  parallel_scan(
      "pack", RangePolicy<>(10, n + 10),
      KOKKOS_LAMBDA(int i, int& place, bool is_final) {
        if (is_final || !fixed) packed(place) = i;
        ++place;
      },
      count);
  return count;
}

PLANTED_BUG(two_views_of_one_allocation_overlap, "race: .* whole\\(1\\)") {
  const Numbers whole = filled("whole");
  const double* const from = whole.data();
  const auto to = subview(whole, fixed ? pair(n / 2, n) : pair(1, n / 2 + 1));
  parallel_for(
      "shift", n / 2, KOKKOS_LAMBDA(int i) { to(i) = from[i]; });
  return total(whole);
}

PLANTED_BUG(copies_by_memcpy_overlap, "race: iterations 0 and 1 .* both write text\\(3\\)") {
  const View<char*> text("text", 3 * n + 1);
  parallel_for(
      "spell", n, KOKKOS_LAMBDA(int i) {
        const char word[] = {char(i), 0, 0, 9};
        std::memcpy(&text(3 * i), word, fixed ? 3 : 4);
      });
  return double(text.size() - 1) / 3;
}

PLANTED_BUG(lock_released_without_a_fence, "race: iterations 0 and 1 .* both write guarded\\(\\)") {
  const View<int> lock("lock"), guarded("guarded");
  parallel_for(
      "locked", n, KOKKOS_LAMBDA(int) {
        while (atomic_compare_exchange(&lock(), 0, 1) != 0) {
        }
        if (fixed) memory_fence();
        guarded() += 1;
        if (fixed) memory_fence();
        atomic_store(&lock(), 0);
      });
  return test::value_of(guarded);
}

PLANTED_BUG(token_held_for_memory_that_it_does_not_guard, "race: iterations 0 and 1 .* both write tally\\(0\\)") {
  const Experimental::UniqueToken<Space> tokens;
  const Numbers tally("tally", tokens.size());
  parallel_for(
      "tally", n, KOKKOS_LAMBDA(int) {
        const int mine = tokens.acquire();
        tally(fixed ? mine : 0) += 1;
        tokens.release(mine);
      });
  return total(tally);
}

PLANTED_BUG(token_released_too_early, "race: iterations 0 and 4 .* both write tally\\(0\\)") {
  const Experimental::UniqueToken<Space> tokens(4);
  const Numbers tally("tally", tokens.size());
  parallel_for(
      "tally", n, KOKKOS_LAMBDA(int) {
        const int mine = tokens.acquire();
        if (!fixed) tokens.release(mine);
        tally(mine) += 1;
        if (fixed) tokens.release(mine);
      });
  return total(tally);
}

LOOK_ALIKE(same_value_stored_and_read_back_by_all) {
  const View<int> size("size");
  const Numbers out("out", n);
  parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        size() = n;
        atomic_store(&out(i), 0.0);
        out(i) = double(size()) / n;
      });
  return total(out);
}

LOOK_ALIKE(maximum_guarded_by_a_plain_read) {
  const View<int> most("most");
  parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        if (i + 1 > most()) atomic_max(&most(), i + 1);
      });
  return test::value_of(most);
}

LOOK_ALIKE(neighbouring_bytes_written_by_different_iterations) {
  const View<double*> storage("storage", n);
  auto* const bytes = reinterpret_cast<char*>(storage.data());
  parallel_for(
      n, KOKKOS_LAMBDA(int i) { bytes[i] += 1; });
  return total(View<char*>(bytes, n));
}

LOOK_ALIKE(atomics_on_objects_too_wide_for_one_instruction) {
  const View<complex<double>> narrow("narrow");
  const View<complex<long double>> wide("wide");
  parallel_for(
      n / 2, KOKKOS_LAMBDA(int) {
        atomic_add(&narrow(), complex<double>(1, 0));
        atomic_add(&wide(), complex<long double>(1, 0));
      });
  return test::value_of(narrow).real() + double(test::value_of(wide).real());
}

LOOK_ALIKE(last_iteration_to_finish_reads_what_the_others_published) {
  const View<int> done("done");
  const Numbers parts("parts", n), sum("sum", 1);
  parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        parts(i) = 1;
        memory_fence();
        if (atomic_inc_fetch(&done()) < n) return;
        for (int k = 0; k < n; ++k) sum(0) += parts(k);
      });
  return total(sum);
}

// Each iteration reads one element and writes another. Whether any two clash is worked out on the host.
TEST(sanitizer, reports_a_random_kernel_exactly_if_two_iterations_clash) {
  constexpr int iterations = 5, elements = 60;
  int racy = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    Array<unsigned, iterations> reads{}, writes{};
    bool clashes = false;
    for (int i = 0; i < iterations; ++i) {
      reads[i] = random() % elements;
      writes[i] = random() % elements;
      for (int j = 0; j < i; ++j) clashes |= writes[i] == writes[j] || writes[i] == reads[j] || reads[i] == writes[j];
    }
    const auto run = [=] {
      const View<short*> values("values", elements);
      parallel_for(
          iterations, KOKKOS_LAMBDA(int i) { values(writes[i]) = short(values(reads[i]) + (1 << i)); });
    };
    racy += int(clashes);
    if (clashes) EXPECT_DEATH(run(), "race: iterations") << "seed " << seed;
    else run();
  }
  EXPECT_TRUE(racy > 4 && racy < 20) << racy;
}

}  // namespace planted
