"""What the tests of scripts and CMake files share: a folder outside the checkout, and a way to run commands in it."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A surrounding pipeline's settings, which must not steer the commands under test or give them anywhere to connect to.
FOREIGN = ("CDASH_", "CI_", "CTEST_", "GTEST_", "KOKKOS_", "MAKEFLAGS", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY",
           "FLUX_TASK_RANK", "PMI", "SLURM_PROCID")


class ScratchTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="granum-")
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def write(self, name, text):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def attempt(self, *command, **variables):
        environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(FOREIGN)}
        return subprocess.run([str(word) for word in command], cwd=self.scratch, text=True, check=False,
                              env=environment | {name: str(value) for name, value in variables.items()},
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    def succeed(self, *command, **variables):
        """Returns what the command printed."""
        result = self.attempt(*command, **variables)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}")
        return result.stdout

    def refuse(self, pattern, *command, **variables):
        """The command fails and says why. CMake wraps its messages, so line breaks count as spaces."""
        result = self.attempt(*command, **variables)
        self.assertNotEqual(result.returncode, 0, f"{command}\n{result.stdout}")
        self.assertRegex(" ".join(result.stdout.split()), pattern)
