// The profiler's rules, on figures that no clock has disturbed.
#include "../../src/profile/hints.hpp"
#include "../../src/profile/report.hpp"
#include "testing.hpp"

namespace profile_report_test {

using granum::detail::Figures;
using granum::detail::Timed;

Timed& add(granum::detail::Table<Timed>& table, const std::string& label, std::uint64_t calls, double seconds_each) {
  Timed& timed = table.row("", label).second;
  timed.calls = calls;
  timed.seconds = double(calls) * seconds_each;
  return timed;
}

Figures run_of_one_second() {
  Figures figures;
  figures.seconds = 1;
  return figures;
}

std::string kinds_of_hints(const Figures& figures) {
  std::string kinds;
  for (const auto& hint : hints_for(figures)) kinds += std::string(hint.kind) + ' ';
  return kinds;
}

TEST(profile, hints_are_ranked_by_saving_and_not_by_time_or_count) {
  Figures figures = run_of_one_second();
  add(figures.kernels, "dot", 1000, 500e-6).stalls = 1000;
  Timed& halo = add(figures.copies, "halo", 200, 50e-6);
  halo.small_copies = 200;
  halo.overhead_seconds = 8e-3;
  EXPECT_EQ(kinds_of_hints(figures), "small_copies blocking_reductions ");
  halo.overhead_seconds = 4e-3;
  EXPECT_EQ(kinds_of_hints(figures), "blocking_reductions small_copies ");
}

TEST(profile, rare_waits_get_no_hint) {
  Figures figures = run_of_one_second();
  add(figures.kernels, "energy", 99, 1e-3).stalls = 99;
  EXPECT_EQ(kinds_of_hints(figures), "");
}

TEST(profile, brief_kernels_get_a_hint_only_on_a_device) {
  Figures figures = run_of_one_second();
  Timed& kernel = add(figures.kernels, "axpy", 5000, 3e-6);
  EXPECT_EQ(kinds_of_hints(figures), "");
  kernel.is_on_device = true;
  EXPECT_EQ(kinds_of_hints(figures), "brief_kernels ");
}

TEST(profile, threads_that_start_microseconds_apart_get_no_hint) {
  Figures figures = run_of_one_second();
  Timed& kernel = add(figures.kernels, "axpy", 5000, 4e-6);
  kernel.busiest_seconds = kernel.seconds;
  kernel.idle_seconds = kernel.seconds / 2;
  EXPECT_EQ(kinds_of_hints(figures), "");
}

TEST(profile, microsecond_fences_are_folded_into_one_line) {
  Figures figures = run_of_one_second();
  add(figures.fences, "long wait", 1, 0.1);
  add(figures.fences, "first blink", 100, 1e-6);
  add(figures.fences, "second blink", 23, 2e-6);
  const std::string report = report_text(figures);
  EXPECT_TRUE(testing::internal::RE::PartialMatch(report, "long wait\n[^\n]* 123 [^\n]*brief ones")) << report;
  EXPECT_EQ(report.find("blink"), std::string::npos) << report;
}

TEST(profile, kernels_beyond_the_forty_longest_are_folded_into_one_line) {
  Figures figures = run_of_one_second();
  for (int k = 1; k <= 43; ++k) add(figures.kernels, std::to_string(k), 1, k * 1e-3);
  const std::string report = report_text(figures);
  EXPECT_TRUE(testing::internal::RE::PartialMatch(report, " 4\n +6.00 ms +0.6% +3 [^\n]*3 smaller")) << report;
}

}  // namespace profile_report_test
