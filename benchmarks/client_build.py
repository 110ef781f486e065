"""Configures a CMake project against an installed Kokkos, and builds it as its user would."""
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(order=True)
class Cost:
    """In CPU time, which other work on the machine disturbs least, and in the largest process's memory."""

    seconds: float
    mebibytes: float


def wait_for(process: subprocess.Popen[str], failure: str) -> Cost:
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(failure)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def build(source: Path, prefix: Path, folder: Path, *options: str, jobs: int = os.cpu_count() or 1) -> Cost:
    """The cost leaves out configuring. What CMake prints goes to stderr, so that stdout has only the figures."""
    if not any(prefix.glob("lib*/**/KokkosConfig.cmake")):
        sys.exit(f"{prefix} is not an installation of Kokkos")

    def cmake(step: str, *arguments: str) -> Cost:
        with subprocess.Popen(["cmake", *arguments], stdout=sys.stderr, text=True) as process:
            return wait_for(process, f"Cannot {step} {source} against {prefix}")

    cmake("configure", "--fresh", f"-S{source}", f"-B{folder}", "-DCMAKE_BUILD_TYPE=Release",
          f"-DKokkos_ROOT={prefix.resolve()}", *options)
    return cmake("build", "--build", str(folder), "--parallel", str(jobs))
