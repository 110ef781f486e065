"""The pipeline's scripts, on a stand-in project that compiles nothing and with a stand-in dashboard."""
import hashlib
import os
import shutil
import socket
import unittest
from xml.etree import ElementTree

from scratch import ROOT, ScratchTest
from stand_in_cdash import BUILD_ID, StandInCDash

TOKEN = "secret-3f9a1c77e2"
# Each step prints its environment, and fails if BREAK names it.
PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(stand_in NONE)
set(script "env; test '${BREAK}' != $0")
execute_process(COMMAND sh -c "${script}" configure COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${PROJECT_BINARY_DIR}/step.sh "env; test '${BREAK}' != $1 || { echo 'a.cpp:1: error: broken'; exit 1; }")
add_custom_target(work ALL sh step.sh build)
enable_testing()
add_test(NAME the_test COMMAND sh step.sh test)
add_test(NAME timed COMMAND printf
         "[       OK ] serial.quick (9 ms)\\n[  FAILED  ] cuda.slow (120 ms)\\n[       OK ] openmp.middling (30 ms)\\n")
"""
# In the form that sites' jobs build it up: it starts empty, and each entry has a space after -D.
OPTIONS = (";-D CMAKE_BUILD_TYPE=Debug;-D CMAKE_CXX_COMPILER=/a path/nvcc_wrapper"
           ";-D CMAKE_CXX_FLAGS='-Werror=all-warnings -Werror';-D GPUS='80;90';-DQUOTED=say \"it's\"")


class Pipeline(ScratchTest):
    def setUp(self):
        super().setUp()
        self.scratch /= "a checkout"
        shutil.copytree(ROOT / "scripts", self.scratch / "scripts")
        self.write("CMakeLists.txt", PROJECT)
        self.dashboard = StandInCDash(TOKEN)
        self.addCleanup(self.dashboard.stop)
        self.environment = {"PATH": f"{os.environ['CMAKE_FOLDER']}:{os.environ['PATH']}", "CDASH_TOKEN": TOKEN,
                            "CDASH_URL": self.dashboard.url}

    def run_as_a_site_does(self, model="Nightly", change="", more_options="", notes="build/CMakeCache.txt"):
        result = self.attempt(
            "ctest", "-VV", "-D", f"CDASH_MODEL={model}", "-D", f"GITHUB_PR_ID={change}",
            "-D", f"CMAKE_OPTIONS={OPTIONS}{more_options}", "-D", "OUTPUT_JUNIT_FILE=result.xml",
            "-S", "scripts/CTestRun.cmake", "-D", "CTEST_SITE=the-site", "-D", "CTEST_BUILD_NAME=NVIDIA-GH200",
            "-D", f"CTEST_NOTES_FILES={self.scratch}/{notes}", "-D", "CDASH_RETRY_DELAY=0", **self.environment)
        self.assertNotIn(TOKEN, result.stdout)
        for file in (self.scratch / "build").rglob("*"):
            self.assertFalse(file.is_file() and TOKEN.encode() in file.read_bytes(), file)
        return result

    def junit(self, file="build/result.xml"):
        """Whether each test passed."""
        cases = ElementTree.parse(self.scratch / file).iter("testcase")
        return {case.get("name"): case.find("failure") is None for case in cases}

    def check_results_are_kept(self, result, message):
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertIn(message, result.stdout)
        self.assertEqual(self.junit(), {"the_test": True, "timed": True})
        self.assertLessEqual({"Configure.xml", "Build.xml", "Test.xml"},
                             {file.name for file in self.scratch.glob("build/Testing/*/*.xml")})
        self.assertEqual(self.dashboard.parts, {})

    def test_every_part_arrives_whole_and_says_whose_it_is(self):
        result = self.run_as_a_site_does("Experimental", change="1234")
        self.assertEqual(result.returncode, 0, result.stdout)
        parts = self.dashboard.parts
        self.assertEqual(set(parts), {"Configure", "Build", "Test", "Notes", "Done"})
        for name, query in self.dashboard.queries.items():
            (kept,) = self.scratch.glob(f"build/Testing/*/{name}.xml")
            self.assertEqual(query["MD5"], hashlib.md5(kept.read_bytes()).hexdigest())
            self.assertEqual(self.dashboard.bodies[name], kept.read_bytes())
            self.assertEqual(query["project"], "Granum")
            if name != "Done":
                self.assertEqual((parts[name].get("Name"), parts[name].get("BuildName")), ("the-site", "NVIDIA-GH200"))
                self.assertRegex(parts[name].get("BuildStamp"), "-Experimental$")
        for name in ("Configure", "Build", "Test"):
            self.assertEqual(parts[name].get("ChangeId"), "1234")
        self.assertEqual(parts["Done"].findtext("buildId"), BUILD_ID)
        for line in ("CMAKE_BUILD_TYPE:.*=Debug", "CMAKE_CXX_COMPILER:.*=/a path/nvcc_wrapper", "GPUS:.*=80;90",
                     "CMAKE_CXX_FLAGS:.*=-Werror=all-warnings -Werror", "QUOTED:.*=say \"it's\""):
            self.assertRegex(parts["Notes"].findtext(".//Text"), f"(?m)^{line}$")
        self.assertEqual(self.junit(), {"the_test": True, "timed": True})

    def test_a_failed_step_is_submitted_without_an_earlier_run_s_results(self):
        cases = [("test", {"Build", "Test"}, {"the_test": False, "timed": True}, ".//Test[@Status='failed']"),
                 ("build", {"Build"}, {"build": False}, ".//Error"),
                 ("configure", set(), {"configure": False}, ".//ConfigureStatus[.='1']")]
        for step, later_parts, junit, evidence in cases:
            with self.subTest(step):
                self.dashboard.parts.clear()
                result = self.run_as_a_site_does(more_options=f";-D BREAK={step}")
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(f"The {step} step failed", result.stdout)
                self.assertEqual(set(self.dashboard.parts), {"Configure", "Notes", "Done"} | later_parts)
                self.assertIsNotNone(self.dashboard.parts[step.title()].find(evidence))
                self.assertEqual(self.junit(), junit)
        self.assertEqual(self.run_as_a_site_does().returncode, 0, "the last run's options must not linger")

    def test_a_project_without_tests_fails(self):
        self.write("CMakeLists.txt", PROJECT[:PROJECT.index("add_test")])
        self.assertIn("The test step failed", self.run_as_a_site_does().stdout)

    def test_without_an_address_nothing_is_submitted(self):
        del self.environment["CDASH_URL"]
        self.check_results_are_kept(self.run_as_a_site_does(), "CDASH_URL is not set, so nothing is submitted")

    def test_a_refusal_is_reported_whatever_its_status(self):
        self.dashboard.token = "another"
        for self.dashboard.refusal in (401, 200):
            self.check_results_are_kept(self.run_as_a_site_does(), "refused the results")

    def test_an_unreachable_dashboard_is_reported(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))  # Ours, and not listening.
            self.environment["CDASH_URL"] = f"http://127.0.0.1:{closed.getsockname()[1]}/submit.php?project=Granum"
            self.check_results_are_kept(self.run_as_a_site_does(), "could not be reached")

    def test_the_token_stays_out_of_notes_and_options(self):
        self.write("note.txt", f"before {TOKEN} after")
        result = self.run_as_a_site_does(notes="note.txt;absent.txt")
        self.assertEqual(self.dashboard.parts["Notes"].findtext(".//Text").strip(), "before [token] after")
        self.assertIn("absent.txt does not exist", result.stdout)
        self.assertIn("holds the dashboard's token", self.run_as_a_site_does(more_options=f";-D X={TOKEN}").stdout)

    def test_an_unknown_model_is_named(self):
        self.assertIn("CDASH_MODEL is 'nightly'", self.run_as_a_site_does("nightly").stdout)

    def test_our_jobs_choose_their_model_and_list_the_slowest_tests(self):
        on_main = {"CI_COMMIT_BRANCH": "main", "CI_DEFAULT_BRANCH": "main"}
        for gitlab, model, build_type, change in [(on_main | {"CI_PIPELINE_SOURCE": "schedule"}, "Nightly", "Debug", None),
                                                  (on_main, "Continuous", "Release", None),
                                                  ({"CI_MERGE_REQUEST_IID": "7"}, "Experimental", "RelWithDebInfo", "7")]:
            self.succeed("scripts/run_job.sh", "gh200", **self.environment, **gitlab)
            test = self.dashboard.parts["Test"]
            self.assertRegex(test.get("BuildStamp"), f"-{model}$")
            self.assertEqual((test.get("BuildName"), test.get("ChangeId")), (f"gh200-{build_type}", change))
            self.assertRegex(self.dashboard.parts["Notes"].findtext(".//Text"), f"CMAKE_BUILD_TYPE:.*={build_type}\n")
        self.assertTrue(self.junit("build/gh200/results.xml")["timed"])
        self.assertEqual(self.succeed("scripts/slowest_tests.sh", "build/gh200/log.txt", 2).split(),
                         ["120", "ms", "cuda.slow", "30", "ms", "openmp.middling"])
        self.refuse("The build step failed", "scripts/run_job.sh", "gcc", "-DBREAK=build", **self.environment)
        self.refuse("Usage", "scripts/run_job.sh", "gh2000")


if __name__ == "__main__":
    unittest.main()
