"""A real gdb, on debugged_program.cpp. It finds the script inside the program."""
import os
import unittest

from scratch import ROOT, ScratchTest

GDB, PROGRAM, SPACE = (os.environ[name] for name in ("GDB", "PROGRAM", "SPACE"))
SOURCE = (ROOT / "core/unit_test/debugged_program.cpp").read_text().splitlines()


class Gdb(ScratchTest):
    def answers(self, *commands, mark="all made"):
        """What each command prints, without its number in the value history."""
        line = next(number for number, text in enumerate(SOURCE, 1) if text.endswith(f"// {mark}"))
        words = [GDB, "-nx", "-batch", "-iex", f"add-auto-load-safe-path {os.environ['BUILD']}", "-iex", "set debuginfod enabled off",
                 "-ex", f"break debugged_program.cpp:{line}", "-ex", "run"]
        for command in commands:
            words += ["-ex", r"echo <answer>", "-ex", command]
        answers = self.attempt(*words, PROGRAM).stdout.split("<answer>")[1:]
        return [(answer.partition(" = ")[2] if answer.startswith("$") else answer).strip() for answer in answers]

    def test_a_view_shows_its_label_extents_layout_space_and_values(self):
        self.assertEqual(self.answers("print right"), [
            "View 'right' [2 x 3, LayoutRight, HostSpace] = "
            "{(0, 0) = 0, (0, 1) = 100, (0, 2) = 200, (1, 0) = 1000, (1, 1) = 1100, (1, 2) = 1200}"])

    def test_a_view_of_the_default_space_names_its_memory(self):
        self.assertRegex(self.answers("print on_default")[0], rf"^View 'on default' \[2, Layout\w+, {SPACE}")

    def test_a_view_inside_an_object_is_printed(self):
        self.assertEqual(self.answers("print mesh"), ["{cells = View 'cells' [3, LayoutRight, HostSpace] = {0, 1000, 2000}}"])

    def test_an_unmanaged_view_says_so(self):
        self.assertEqual(self.answers("print unmanaged"), ["View (unmanaged) [2, LayoutRight, HostSpace] = {0, 100}"])

    def test_an_unallocated_view_says_so(self):
        self.assertEqual(self.answers("print unallocated"),
                         ["View (unmanaged) [0 x 0, LayoutRight, HostSpace, not allocated]"])

    def test_a_label_cannot_steer_the_terminal(self):
        self.assertEqual(self.answers("print scalar"), [r"View '\x1b[2J' [rank 0, LayoutRight, HostSpace] = {0}"])

    def test_a_huge_view_stops_at_the_limit_of_elements(self):
        self.assertRegex(self.answers("print -elements 2 -- huge")[0], r"\[1073741824, .* = \{[^,]*, [^,]*\.\.\.\}$")

    def test_indexing_agrees_with_the_program_in_every_layout(self):
        self.assertEqual(self.answers("print right(i, 2)", "print left(1, 2, 3)", "print fixed_right(1, 2, 3, 4)",
                                      "print fixed_left(1, 2, 3, 4)", "print padded(1, 0)", "print strided(1, 3)",
                                      "print mesh.cells[2]", "print scalar()"),
                         ["1200", "1230", "1234", "1234", "1100", "1130", "2000", "0"])

    def test_an_element_can_be_part_of_an_expression(self):
        self.assertEqual(self.answers("p/x mesh.cells(1) + 2 * right(0, right(0, 1) / 100)"), ["0x4b0"])

    def test_an_element_can_be_assigned(self):
        self.assertEqual(self.answers("print right(0, 1) = 7", "print padded(0, 0)"), ["7", "7"])

    def test_an_index_out_of_bounds_is_refused(self):
        self.assertIn("[2, 0] are outside the extents [2, 3]", self.answers("print right(2, 0)")[0])

    def test_a_views_queries_can_be_called(self):
        self.assertEqual(self.answers("print left.extent(2)", "print left.stride(2)", "print left.size()",
                                      "print *strided.data()", "print left.label()"), ["4", "6", "24", "100", '"left"'])

    def test_other_expressions_print_as_ever(self):
        self.assertEqual(self.answers('print "right(0)"', "print sizeof(i)", "print", "print absent(1)"),
                         ['"right(0)"', "4", "4", 'No symbol "absent" in current context.'])

    def test_a_reference_to_a_view_can_be_indexed(self):
        self.assertEqual(self.answers("print row(1)", mark="in first_of"), ["1200"])

    def test_a_view_that_a_kernel_captured_keeps_its_label(self):
        self.assertRegex("\n".join(self.answers("print right", "print right(1, n)", mark="in kernel")),
                         r"^View 'right' .*\n1000$")

    def first_step_off_the_line(self, *settings):
        """Inlined calls may make gdb stop more than once on one line."""
        return next(stop for stop in self.answers("delete", *settings, *["step"] * 5) if stop and "all made" not in stop)

    def test_step_goes_past_the_library_into_the_programs_function(self):
        self.assertRegex(self.first_step_off_the_line(), r"^first_of ")

    def test_step_enters_the_library_once_the_skip_is_off(self):
        self.assertRegex(self.first_step_off_the_line("skip disable"), r"include/granum/")


if __name__ == "__main__":
    unittest.main()
