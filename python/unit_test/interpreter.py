"""Runs a script in an interpreter of its own, for what happens once in a process."""
import os
import subprocess
import sys


def attempt(script, **variables):
    return subprocess.run([sys.executable, "-c", script], env=os.environ | variables, text=True, capture_output=True,
                          timeout=120, check=False)


def output_of(script, **variables):
    result = attempt(script, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()
