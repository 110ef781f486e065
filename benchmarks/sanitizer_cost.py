#!/usr/bin/env python3
"""Runs the particle-in-cell code on Serial and under the sanitizer, and prints what the checks cost in time and memory.

Exits with 1 if the two disagree on the result, or if a cost is above its limit.
"""
import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from client_build import Cost, build, wait_for

# The second has ten times the cells and particles of the first.
SIZES = (["small"], ["small", "52"])


def built_against(prefix: Path, folder: Path) -> Path:
    build(Path(__file__).parent / "pic", prefix, folder)
    return folder / "pic"


def measure(program: Path, arguments: list[str]) -> tuple[Cost, str]:
    """The run's cost, and its checksum."""
    with subprocess.Popen([program, *arguments], cwd=program.parent, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        checksums = [line for line in process.stdout if line.startswith("checksum")]
        return wait_for(process, f"{program} failed"), checksums[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("serial", type=Path, help="an installation with Serial alone")
    parser.add_argument("sanitizer", type=Path, help="an installation with Granum_ENABLE_SANITIZER")
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    parser.add_argument("--most-time", type=float, default=50, help="in multiples of Serial's")
    parser.add_argument("--most-memory", type=float, default=10, help="likewise")
    options = parser.parse_args()

    holds = True
    with tempfile.TemporaryDirectory() as folder:
        programs = [built_against(getattr(options, name), Path(folder) / name) for name in ("serial", "sanitizer")]
        for size in SIZES:
            runs = [[measure(program, size) for program in programs] for _ in range(options.runs)]
            (plain, expected), (checked, found) = (min(run[k] for run in runs) for k in (0, 1))
            time, memory = checked.seconds / plain.seconds, checked.mebibytes / plain.mebibytes
            agree = found == expected
            print(f"pic {' '.join(size):9} {plain.seconds:6.2f} s -> {checked.seconds:6.2f} s ({time:.1f}x)   "
                  f"{plain.mebibytes:4.0f} MiB -> {checked.mebibytes:4.0f} MiB ({memory:.1f}x)"
                  f"{'' if agree else '   THE RESULTS DIFFER'}", flush=True)
            holds = holds and agree and time <= options.most_time and memory <= options.most_memory
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
