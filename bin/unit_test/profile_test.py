"""granum-profile, on summaries in format version 1. Later releases must go on reading these."""
import json
import sys
import unittest

from scratch import ROOT, ScratchTest

COMMAND = [sys.executable, ROOT / "bin/granum_profile.py"]


class Summaries(ScratchTest):
    def summary(self, name, kernels, rank=None, space="Serial", version=1):
        rows = [{"label": label, "region": ["step"], "space": space, "calls": 2, "seconds": seconds, "iterations": 10}
                for label, seconds in kernels.items()]
        return self.write(name, json.dumps({
            "format": "granum-profile", "version": version, "program": "app", "rank": rank,
            "seconds": sum(kernels.values()), "regions": [], "kernels": rows, "copies": [], "fences": [], "spaces": [],
            "allocations": [], "hints": []}))

    def rows(self, *arguments):
        return [" ".join(line.split()) for line in self.succeed(*COMMAND, *arguments).splitlines()[1:]]

    def test_a_comparison_leads_with_the_run_and_then_the_largest_change(self):
        self.assertEqual(self.rows("compare", self.summary("a.json", {"push": 4, "solve": 3}),
                                   self.summary("b.json", {"push": 5, "solve": 1})),
                         ["7.00 s 6.00 s -1.00 s 1.17x 1 1 run (initialize to finalize)",
                          "3.00 s 1.00 s -2.00 s 3.00x 2 2 kernel step / solve",
                          "4.00 s 5.00 s +1.00 s 0.80x 2 2 kernel step / push"])

    def test_a_comparison_marks_what_only_one_run_has(self):
        rows = self.rows("compare", self.summary("a.json", {"old": 2}), self.summary("b.json", {"fused": 1}))
        self.assertRegex("\n".join(rows), "gone 2 0 kernel step / old\n.* new 0 2 kernel step / fused")

    def test_a_cpu_run_compares_with_a_gpu_run(self):
        rows = self.rows("compare", self.summary("a.json", {"push": 8}), self.summary("b.json", {"push": 1}, space="Cuda"))
        self.assertIn("8.00x 2 2 kernel step / push", rows[1])

    def test_a_merge_shows_the_spread_and_the_slowest_rank(self):
        files = [self.summary(f"run.{rank}.json", {"push": seconds}, rank) for rank, seconds in enumerate((1, 4, 1))]
        self.assertEqual(self.rows("merge", *files)[1], "1.00 s 2.00 s 4.00 s 50.0% rank 1 6 kernel step / push")

    def test_a_rank_that_lacks_a_row_counts_as_zero(self):
        rows = self.rows("merge", self.summary("0.json", {"output": 2}, 0), self.summary("1.json", {}, 1))
        self.assertEqual(rows[1], "0.00 us 1.00 s 2.00 s 50.0% rank 0 2 kernel step / output")

    def test_rows_beyond_the_limit_are_counted(self):
        rows = self.rows("merge", "--rows=1", self.summary("a.json", {"a": 3, "b": 2, "c": 1}))
        self.assertEqual(rows[2:], ["and 2 smaller ones"])

    def test_a_label_cannot_steer_the_terminal(self):
        rows = self.rows("merge", self.summary("a.json", {"\x1b[2J\n温度": 1}))
        self.assertTrue(rows[1].endswith("\\u001b[2J\\u000a温度"), rows)

    def test_a_file_that_is_no_summary_is_named_with_the_cause(self):
        whole = self.summary("whole.json", {"push": 1}).read_text()
        for content, cause in ((whole[:-9], "not whole JSON"), ("", "Did the run reach finalize"),
                               ('[{"ph":"M"}]', "a timeline"), ('{"cells":3}', "no member 'format'")):
            self.refuse(f"cannot read .*bad.json as a summary: .*{cause}", *COMMAND, "merge", self.write("bad.json", content))
        self.refuse("absent.json as a summary: No such file", *COMMAND, "merge", "absent.json")

    def test_a_later_version_is_refused(self):
        self.refuse("has version 2", *COMMAND, "merge", self.summary("a.json", {}, version=2))


if __name__ == "__main__":
    unittest.main()
