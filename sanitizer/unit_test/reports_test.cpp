// What reports hold, the warning about mirrors, going on after a report, and suppression files.
#include <Kokkos_DualView.hpp>

#include <unistd.h>

#include <fstream>

#include "planted.hpp"

namespace planted {

constexpr int line_of_first_store = __LINE__ + 6;

void store_twice(const std::string& label = "field [0]") {
  const Numbers field(label, 2);
  parallel_for(
      "Solver::step", 4, KOKKOS_LAMBDA(int i) {
        if (i < 2) field(i) = 1;
        else atomic_store(&field(i - 2), 2.0);
      });
}

void read_on_the_host() { std::fprintf(stderr, "read %g\n", *filled("pressure").data()); }

TEST(sanitizer, a_race_gives_both_source_lines) {
  const auto at = [](int line) { return " at [^\n]*reports_test.cpp:" + std::to_string(line) + "[,\n].*"; };
  EXPECT_DEATH(store_twice(), "iteration 0 writes it" + at(line_of_first_store) + "iteration 2 updates it atomically" +
                                  at(line_of_first_store + 1));
}

struct Collide {
  View<int> value{"value"};
  KOKKOS_FUNCTION void operator()(int i) const { value() = i; }
};

TEST(sanitizer, a_kernel_without_a_label_is_named_by_its_functor) {
  EXPECT_DEATH(parallel_for(2, Collide{}), "of kernel \"planted::Collide\"");
}

TEST(sanitizer, labels_stay_text) { EXPECT_DEATH(store_twice("a\x1b[2J"), "both write a\\\\u001b\\[2J\\(0\\)"); }

TEST(sanitizer, a_bad_slice_in_a_kernel_has_its_label) {
  const Numbers line("line", 4);
  EXPECT_DEATH(parallel_for(
                   1, KOKKOS_LAMBDA(int) { subview(line, pair(2, 9))(0) = 1; }),
               "subview.*label=\"line\"");
}

// ---- Mirrors

void change_a_mirror(bool copies, bool reads_it, bool uses_the_view) {
  const Numbers field("field", n);
  const auto mirror = create_mirror_view(field);
  mirror(3) = 1;
  if (copies) deep_copy(field, mirror);
  if (uses_the_view) total(field);
  if (reads_it) std::printf("%g\n", mirror(3));
}

TEST(sanitizer, warns_of_a_mirror_that_was_written_in_vain) {
  EXPECT_OUTPUT(
      change_a_mirror(false, false, false),
      "warning: mirror: .*\"field_mirror\" was written and never copied.*field_mirror\\(3\\) at .*reports_test");
}

TEST(sanitizer, warns_of_a_mirror_whose_change_a_kernel_missed) {
  EXPECT_OUTPUT(change_a_mirror(false, true, true), "never copied to \"field\", which the device has since read");
}

TEST(sanitizer, says_nothing_of_a_mirror_that_was_copied) { EXPECT_OUTPUT(change_a_mirror(true, false, true), "^$"); }

TEST(sanitizer, says_nothing_of_a_mirror_that_the_host_works_in) {
  EXPECT_OUTPUT(change_a_mirror(false, true, false), "^$");
}

void forget_to_sync() {
  DualView<double*> charge("charge", n);
  charge.view_host()(0) = 1;
  charge.modify_host();
  total(charge.view_device());
}

TEST(sanitizer, warns_of_a_dual_view_that_was_not_synced) {
  EXPECT_OUTPUT(forget_to_sync(), "never copied to \"charge\"");
}

void leave_a_dual_view_on_the_host() {
  DualView<double*> charge("charge", n);
  charge.view_host()(0) = 1;
  charge.modify_host();
}

TEST(sanitizer, says_nothing_of_a_dual_view_that_the_device_never_needed) {
  EXPECT_OUTPUT(leave_a_dual_view_on_the_host(), "^$");
}

// ---- Settings, which the process of a death test reads from the environment

class sanitizer_settings : public testing::Test {
 protected:
  void TearDown() override {
    unsetenv("GRANUM_SANITIZER_KEEP_GOING");
    unsetenv("GRANUM_SANITIZER_SUPPRESSIONS");
    std::remove(path_.c_str());
  }

  void keep_going() { setenv("GRANUM_SANITIZER_KEEP_GOING", "on", 1); }

  void suppress(const std::string& rules) {
    std::ofstream(path_) << rules;
    setenv("GRANUM_SANITIZER_SUPPRESSIONS", path_.c_str(), 1);
  }

 private:
  // The process of a death test comes here too, and must choose the same file.
  std::string path_ = std::string(testing::UnitTest::GetInstance()->current_test_info()->name()) + ".supp";
};

TEST_F(sanitizer_settings, going_on_reports_each_bug_once) {
  keep_going();
  const std::string report = "[^\n]*\n(  [^\n]*\n)*";
  EXPECT_OUTPUT((store_twice(), read_on_the_host(), store_twice(), read_on_the_host()),
                "^Granum sanitizer: race" + report + "Granum sanitizer: wrong-side" + report +
                    "read 1\nread 1\nGranum sanitizer: 2 bugs reported\n$");
}

TEST_F(sanitizer_settings, going_on_passes_a_barrier_that_some_threads_left_before) {
  keep_going();
  const auto leave_early = [] {
    parallel_for(
        TeamPolicy<>(2, 4), KOKKOS_LAMBDA(const Team& team) {
          for (int round = 0; round < team.team_rank(); ++round) team.team_barrier();
          if (team.team_rank() == 3) dprintf(STDERR_FILENO, "passed\n");
        });
  };
  EXPECT_OUTPUT(leave_early(), "barrier: only part.*passed\npassed\nGranum sanitizer: 1 bug");
}

TEST_F(sanitizer_settings, a_rule_matches_a_label_a_kernel_a_file_or_a_line) {
  const std::string line = "reports_test.cpp:" + std::to_string(line_of_first_store);
  for (const std::string& pattern :
       {std::string("field [0]"), std::string("Solver::*"), std::string("reports_test.cpp"), line}) {
    suppress("race:" + pattern);
    EXPECT_OUTPUT(store_twice(), "^$") << pattern;
  }
}

TEST_F(sanitizer_settings, a_rule_quiets_only_its_kind_and_whole_names) {
  suppress("bounds:*\nrace:field\n");
  EXPECT_DEATH(store_twice(), "race: iterations");
}

TEST_F(sanitizer_settings, a_file_may_be_written_as_people_and_editors_do) {
  suppress("\xef\xbb\xbf# Known\r\n\r\n\tUninitialized:x\r  Wrong_Side : \"pressure\"  \r\n");
  EXPECT_OUTPUT(read_on_the_host(), "^read 1\n$");
}

TEST_F(sanitizer_settings, a_malformed_file_is_refused_by_line) {
  const std::pair<std::string, const char*> faults[] = {{"race:a\n\nrace b", "line 3: 'race b' is not of the form"},
                                                        {"# c\r\nrase:b\r\n", "line 2: 'rase' is not a kind.*race, "},
                                                        {"race:a\rrace:", "line 2: there is no pattern"},
                                                        {std::string("\xff\xfer\0a\0", 6), "line 1: .*UTF-8"}};
  for (const auto& [rules, complaint] : faults) {
    suppress(rules);
    EXPECT_DEATH(fence(), std::string("suppression file '.*supp', ") + complaint);
  }
}

TEST_F(sanitizer_settings, a_file_that_cannot_be_read_is_refused) {
  for (const char* const path : {"no such file", "."}) {
    setenv("GRANUM_SANITIZER_SUPPRESSIONS", path, 1);
    EXPECT_DEATH(fence(),
                 std::string("cannot read the sanitizer's suppression file '") + path + "': (No such|Is a dir)");
  }
}

}  // namespace planted
