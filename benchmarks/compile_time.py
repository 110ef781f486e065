#!/usr/bin/env python3
"""Builds the benchmarks from clean against Granum and against another Kokkos, and prints what each build costs.

Exits with 1 if a share of the peer's CPU time is above its limit.
"""
import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass(order=True)
class Cost:
    seconds: float
    mebibytes: float


def cost_of_building(source: Path, prefix: Path, options: list[str], jobs: int) -> Cost:
    """In CPU time, which other work on the machine disturbs least, and in the largest process's memory."""
    if not any(prefix.glob("lib*/**/KokkosConfig.cmake")):
        sys.exit(f"compile_time.py: {prefix} is not an installation of Kokkos")
    environment = {**os.environ, "CCACHE_DISABLE": "1"}
    with tempfile.TemporaryDirectory() as folder:
        configure = ["cmake", f"-S{source}", f"-B{folder}", "-DCMAKE_BUILD_TYPE=Release", f"-DKokkos_ROOT={prefix.resolve()}"]
        if subprocess.run([*configure, *options], check=False, stdout=sys.stderr, env=environment).returncode != 0:
            sys.exit(f"compile_time.py: cannot configure {source} against {prefix}")
        build = ["cmake", "--build", folder, "--parallel", str(jobs)]
        with subprocess.Popen(build, stdout=sys.stderr, env=environment) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"compile_time.py: cannot build {source} against {prefix}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="Granum's installation")
    parser.add_argument("peer", type=Path, help="the baseline's, with the same back ends")
    parser.add_argument("--source", type=Path, default=Path(__file__).parent, help="another CMake project to build")
    parser.add_argument("--runs", type=int, default=3, help="the quickest counts")
    parser.add_argument("--jobs", type=int, default=1, help="compilers at once; more of them slow each other down")
    parser.add_argument("--precompiled", action="store_true", help="also build with Granum_PRECOMPILE_HEADERS")
    parser.add_argument("--most", type=float, default=1, help="the largest acceptable share of the peer's CPU time")
    options = parser.parse_args()

    builds: dict[str, tuple[Path, list[str]]] = {"peer": (options.peer, []), "ours": (options.ours, [])}
    if options.precompiled:
        builds["ours, precompiled"] = (options.ours, ["-DGranum_PRECOMPILE_HEADERS=ON"])
    runs = [{name: cost_of_building(options.source, *build, options.jobs) for name, build in builds.items()}
            for _ in range(options.runs)]
    costs = {name: min(run[name] for run in runs) for name in builds}

    shares = {name: cost.seconds / costs["peer"].seconds for name, cost in costs.items()}
    print(f"{'build':20}{'CPU s':>8}{'share':>8}{'peak MiB':>10}")
    for name, cost in costs.items():
        print(f"{name:20}{cost.seconds:8.1f}{shares[name]:8.0%}{cost.mebibytes:10.0f}")
    return int(any(share > options.most for name, share in shares.items() if name != "peer"))


if __name__ == "__main__":
    sys.exit(main())
