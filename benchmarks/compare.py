#!/usr/bin/env python3
"""Builds the benchmarks against two installations of Kokkos, runs them in turn, and prints the speed-ups.

Exits with 1 if the two disagree on a result, or if a speed-up is below --least.
"""
import argparse
import json
import math
import os
import subprocess
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean, median

from client_build import build

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


@dataclass
class Result:
    seconds: float
    checksum: float


def program_for(given: Path, folder: Path) -> Path:
    if given.is_file():
        return given.resolve()
    build(Path(__file__).parent, given, folder)
    return folder / "benchmarks"


def run(program: Path, pattern: str, threads: int | None, best: dict[str, Result]) -> None:
    """Keeps the best time of each benchmark in `best`."""
    environment = {"OMP_PROC_BIND": "spread", "OMP_PLACES": "threads", **os.environ}
    if threads:
        environment["OMP_NUM_THREADS"] = str(threads)
    command = [str(program), f"--benchmark_filter={pattern}", "--benchmark_format=json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, env=environment).stdout
    for entry in json.loads(output)["benchmarks"]:
        name = entry["name"].removesuffix("/iterations:1/manual_time") + (f"/threads:{threads}" if threads else "")
        result = Result(entry["real_time"] * SECONDS[entry["time_unit"]], entry.get("checksum", 0.0))
        if name not in best or result.seconds < best[name].seconds:
            best[name] = result


def chart(speedups: dict[str, float]) -> str:
    """A line for each family and a dot for each of its points, on a logarithmic axis."""
    families: dict[str, list[float]] = {}
    for name, speedup in speedups.items():
        families.setdefault(name.removeprefix("headline/").split("/")[0].split("<")[0], []).append(speedup)
    height = 18 * len(families) + 40

    def x(speedup: float) -> str:
        return f"{230 + 70 * math.log2(min(max(speedup, 0.5), 64)):.0f}"

    parts = [f'<rect width="680" height="{height}" fill="white"/>']
    for tick in (0.5, 1, 2, 4, 8, 16, 32, 64):
        parts.append(f'<path d="M{x(tick)} 24V{height - 8}" stroke="{"#333" if tick == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x(tick)}" y="16" text-anchor="middle">{tick}x</text>')
    for row, (family, points) in enumerate(sorted(families.items(), key=lambda item: -geometric_mean(item[1]))):
        y = 36 + 18 * row
        dots = "".join(f'<circle cx="{x(point)}" cy="{y}" r="4"/>' for point in points)
        parts.append(f'<text x="150" y="{y + 4}" text-anchor="end">{escape(family)}</text>')
        parts.append(f'<g fill="#1f6fb2" fill-opacity="0.5">{dots}</g>')
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{height}" font-family="sans-serif" font-size="12">'
    return "\n".join([opening, *parts, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", type=Path, help="an installation's prefix, or the benchmarks already built against it")
    parser.add_argument("peer", type=Path, help="the same, for the baseline")
    parser.add_argument("--filter", default=".", help="a regular expression for the benchmarks to run, such as headline")
    parser.add_argument("--runs", type=int, default=3, help="each benchmark's best time among this many counts")
    parser.add_argument("--threads", type=int, nargs="+", default=[None], help="host thread counts to sweep")
    parser.add_argument("--least", type=float, default=0, help="the least acceptable speed-up")
    parser.add_argument("--chart", type=Path, help="where to draw the speed-ups, as SVG")
    parser.add_argument("--build", type=Path, default=Path("build/benchmarks"), help="the folder to build in")
    options = parser.parse_args()

    ours: dict[str, Result] = {}
    peer: dict[str, Result] = {}
    try:
        programs = [program_for(options.ours, options.build / "ours"), program_for(options.peer, options.build / "peer")]
        for threads in options.threads * options.runs:
            run(programs[0], options.filter, threads, ours)
            run(programs[1], options.filter, threads, peer)
    except subprocess.CalledProcessError as error:
        sys.exit(f"compare.py: {error}")

    speedups = {name: peer[name].seconds / ours[name].seconds for name in ours if name in peer}
    if not speedups:
        sys.exit("compare.py: the two programs ran no benchmark in common")
    faults = 0
    print(f"{'benchmark':60}{'ours us':>12}{'peer us':>12}{'speed-up':>10}")
    for name, result in ours.items():
        line = f"{name:60}{result.seconds * 1e6:12.2f}"
        if name in speedups:
            agrees = math.isclose(result.checksum, peer[name].checksum, rel_tol=1e-8)
            verdict = "  results differ" if not agrees else "  short" if speedups[name] < options.least else ""
            faults += bool(verdict)
            line += f"{peer[name].seconds * 1e6:12.2f}{speedups[name]:10.2f}{verdict}"
        print(line)
    ratios = speedups.values()
    print(f"{len(ratios)} points: geometric mean {geometric_mean(ratios):.2f}x, median {median(ratios):.2f}x, "
          f"least {min(ratios):.2f}x")
    if options.chart:
        options.chart.write_text(chart(speedups))
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
