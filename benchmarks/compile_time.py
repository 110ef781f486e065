#!/usr/bin/env python3
"""Builds the benchmarks from clean against Granum and against another Kokkos, and prints what each build costs.

Exits with 1 if a share of the peer's CPU time is above its limit.
"""
import argparse
import os
import sys
import tempfile
from pathlib import Path

from client_build import Cost, build


def cost_from_clean(source: Path, prefix: Path, options: list[str], jobs: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return build(source, prefix, Path(folder), *options, jobs=jobs)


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
    os.environ["CCACHE_DISABLE"] = "1"

    builds: dict[str, tuple[Path, list[str]]] = {"peer": (options.peer, []), "ours": (options.ours, [])}
    if options.precompiled:
        builds["ours, precompiled"] = (options.ours, ["-DGranum_PRECOMPILE_HEADERS=ON"])
    runs = [{name: cost_from_clean(options.source, *setup, options.jobs) for name, setup in builds.items()}
            for _ in range(options.runs)]
    costs = {name: min(run[name] for run in runs) for name in builds}

    shares = {name: cost.seconds / costs["peer"].seconds for name, cost in costs.items()}
    print(f"{'build':20}{'CPU s':>8}{'share':>8}{'peak MiB':>10}")
    for name, cost in costs.items():
        print(f"{name:20}{cost.seconds:8.1f}{shares[name]:8.0%}{cost.mebibytes:10.0f}")
    return int(any(share > options.most for name, share in shares.items() if name != "peer"))


if __name__ == "__main__":
    sys.exit(main())
