"""The profiler's advice and its summary, on advised_program.cpp. Each class needs something of the build."""
import json
import os
import re
import sys
import unittest

from scratch import ROOT, ScratchTest

PROGRAM = os.environ["PROGRAM"]


class ProfiledTest(ScratchTest):
    def profile(self):
        self.report = self.succeed(PROGRAM, "--granum-profile", "--granum-profile-summary=run.json", OMP_NUM_THREADS=2,
                                   PMI_RANK=5)
        self.summary = json.loads((self.scratch / "run.5.json").read_text())

    def row(self, section, region, label):
        (found,) = (row for row in self.summary[section] if (row["region"], row["label"]) == (region, label))
        return found

    def findings(self, kind):
        return [hint["finding"] for hint in self.summary["hints"] if hint["kind"] == kind]


class Anywhere(ProfiledTest):
    def test_a_label_is_counted_apart_in_each_region(self):
        self.profile()
        self.assertEqual([self.row("kernels", [region], "residual")["calls"] for region in ("solve", "shapes")], [150, 1])

    def test_kernels_stand_under_their_region(self):
        self.profile()
        self.assertRegex(self.report, r"  solve  \(its work: .*\n(.*\]\n)*.* 150 .* 8 .*    residual  \[")

    def test_iterations_are_points_or_teams(self):
        self.profile()
        counts = [self.row("kernels", ["shapes"], label)["iterations"] for label in ("box", "league", "residual")]
        self.assertEqual(counts, [15, 9, 20])

    def test_small_copies_in_a_row_get_a_hint(self):
        self.profile()
        self.assertEqual(self.findings("small_copies"),
                         ["300 small copies, one after another, in solve: deep_copy(field, field)"])

    def test_the_report_gives_the_hints_by_falling_saving_with_their_cures(self):
        self.profile()
        hints = sorted(self.summary["hints"], key=lambda hint: -hint["saved_seconds"])
        places = [re.search(rf"{re.escape(hint['finding'])}.\n +{re.escape(hint['cure'])}", self.report).start()
                  for hint in hints[:6]]
        self.assertTrue(places and places == sorted(places), self.report)

    def test_a_copy_that_does_nothing_has_no_bandwidth(self):
        self.profile()
        self.assertRegex(self.report, r" 1 +0 B +deep_copy\(field, field\)  \[nothing to copy\]")

    def test_the_summary_alone_prints_no_report(self):
        self.assertNotIn("Granum profile", self.succeed(PROGRAM, GRANUM_PROFILE_SUMMARY="run.json"))
        self.assertEqual(json.loads((self.scratch / "run.json").read_text())["version"], 1)

    def test_the_command_reads_what_the_profiler_writes(self):
        self.profile()
        table = self.succeed(sys.executable, ROOT / "bin/granum_profile.py", "merge", "run.5.json")
        self.assertRegex(table, r"rank 5 +150 +kernel  solve / residual")

    def test_a_summary_replaces_an_earlier_one(self):
        self.profile()
        earlier = self.summary
        self.profile()
        self.assertNotEqual(self.summary["seconds"], earlier["seconds"])

    def test_a_summary_never_replaces_another_file(self):
        deck = self.write("deck.json", '{"cells": 3}')
        self.refuse("'deck.json': it holds something other", PROGRAM, "--granum-profile-summary", "deck.json")
        self.assertEqual(deck.read_text(), '{"cells": 3}')

    def test_a_summary_that_cannot_be_written_stops_the_program_at_once(self):
        self.refuse("'absent/run.json': No such file", PROGRAM, "--granum-profile-summary=absent/run.json")
        self.refuse("ends in .json", PROGRAM, "--granum-profile-summary=on")
        self.refuse("need a file each", PROGRAM, "--granum-profile-summary=a.json", "--granum-profile=a.json")


class WithThreads(ProfiledTest):
    def test_one_busy_thread_of_two_is_an_imbalance_of_a_half(self):
        self.profile()
        self.assertAlmostEqual(self.row("kernels", ["shapes"], "uneven")["imbalance"], 0.5, delta=0.2)

    def test_an_imbalance_gets_a_hint(self):
        self.profile()
        self.assertRegex("\n".join(self.findings("imbalance")), "in shapes: uneven")


class WithoutDevice(ProfiledTest):
    def test_nothing_is_said_of_waiting(self):
        self.profile()
        self.assertEqual(self.findings("blocking_reductions") + self.findings("frequent_fences"), [])


class WithDevice(ProfiledTest):
    def test_only_reductions_that_wait_get_a_hint(self):
        self.profile()
        self.assertEqual(self.findings("blocking_reductions"),
                         ["150 reductions or scans waited for their results, in solve: residual"])

    def test_only_fences_with_work_to_wait_for_get_a_hint(self):
        self.profile()
        self.assertEqual(self.findings("frequent_fences"), ["150 fences let the device run dry: needless"])


class WithGpu(ProfiledTest):
    def test_a_small_kernel_has_few_registers_no_spills_and_full_occupancy(self):
        self.profile()
        box = self.row("kernels", ["shapes"], "box")
        self.assertTrue(0 < box["registers"] <= 32 and box["local_bytes"] == 0 and box["occupancy"] == 1, box)

    def test_an_array_in_local_memory_shows_as_spills(self):
        self.profile()
        self.assertGreaterEqual(self.row("kernels", ["shapes"], "local array")["local_bytes"], 256 * 8)


if __name__ == "__main__":
    unittest.main()
