#!/usr/bin/env python3
"""Compares or merges the summaries that --granum-profile-summary=FILE.json writes."""
from __future__ import annotations

import argparse
import json
import signal
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

NEWEST_VERSION = 1
KINDS = {"regions": "region", "kernels": "kernel", "copies": "copy", "fences": "fence"}

# A row's kind, and the labels of its regions and itself. The space is left out, so that a CPU compares with a GPU.
Key = tuple[str, tuple[str, ...]]
WHOLE_RUN: Key = ("run", ("(initialize to finalize)",))


@dataclass
class Summary:
    name: str
    seconds: defaultdict[Key, float]
    calls: Counter[Key]


def read_summary(path: Path) -> Summary:
    """Ends the program with a message if the file is no summary."""
    try:
        data = json.loads(path.read_bytes())
        if isinstance(data, list):
            raise ValueError("it looks like a timeline, which --granum-profile writes")
        if data["format"] != "granum-profile":
            raise ValueError("it has another format")
        if data["version"] > NEWEST_VERSION:
            raise ValueError(f"it has version {data['version']}, and this release reads up to {NEWEST_VERSION}")
        name = printable(path.name) if data["rank"] is None else f"rank {data['rank']}"
        summary = Summary(name, defaultdict(float, {WHOLE_RUN: float(data["seconds"])}), Counter([WHOLE_RUN]))
        for section, kind in KINDS.items():
            for row in data[section]:
                key = (kind, tuple(map(str, [*row["region"], row["label"]])))
                summary.seconds[key] += row["seconds"]
                summary.calls[key] += row["calls"]
        return summary
    except OSError as error:
        cause = str(error.strerror)
    except json.JSONDecodeError as error:
        cause = f"it is not whole JSON ({error}). Did the run reach finalize?"
    except KeyError as error:
        cause = f"it has no member {error}"
    except (TypeError, ValueError) as error:
        cause = str(error)
    sys.exit(f"granum-profile: cannot read {path} as a summary: {cause}")


def printable(label: str) -> str:
    return "".join(letter if letter.isprintable() else f"\\u{ord(letter):04x}" for letter in label)


def seconds_text(seconds: float, sign: str = "") -> str:
    scale, unit = (1, "s") if abs(seconds) >= 1 else (1e3, "ms") if abs(seconds) >= 1e-3 else (1e6, "us")
    return f"{seconds * scale:{sign}.2f} {unit}"


def print_table(headings: list[str], rows: dict[Key, list[str]], most: int) -> None:
    """Labels come last, so that no script upsets the columns."""
    print(*(heading.rjust(11) for heading in [*headings, "Kind"]), " Label")
    for (kind, labels), cells in list(rows.items())[:most + 1]:
        label = " / ".join(printable(part) or "(unlabelled)" for part in labels)
        print(*(cell.rjust(11) for cell in [*cells, kind]), "", label)
    if len(rows) > most + 1:
        print(f"  and {len(rows) - most - 1} smaller ones")


def ranked(weights: dict[Key, float]) -> list[Key]:
    return sorted(weights, key=lambda key: (key != WHOLE_RUN, -weights[key], key))


def compare(before: Summary, after: Summary, most: int) -> None:
    changes = {key: after.seconds[key] - before.seconds[key] for key in {*before.seconds, *after.seconds}}
    rows = {}
    for key in ranked({key: abs(change) for key, change in changes.items()}):
        old, new = before.seconds[key], after.seconds[key]
        ratio = "new" if not before.calls[key] else "gone" if not after.calls[key] else f"{old / new:.2f}x" if new else ""
        rows[key] = [seconds_text(old), seconds_text(new), seconds_text(changes[key], "+"), ratio,
                     str(before.calls[key]), str(after.calls[key])]
    print_table(["Before", "After", "Change", "Speed-up", "Old calls", "New calls"], rows, most)


def merge(summaries: list[Summary], most: int) -> None:
    """A rank that lacks a row counts as zero there."""
    keys = {key for summary in summaries for key in summary.seconds}
    times = {key: [summary.seconds[key] for summary in summaries] for key in keys}
    rows = {}
    for key in ranked({key: max(each) for key, each in times.items()}):
        least, mean, longest = min(times[key]), fmean(times[key]), max(times[key])
        rows[key] = [*map(seconds_text, (least, mean, longest)), f"{1 - mean / longest:.1%}" if longest else "",
                     summaries[times[key].index(longest)].name, str(sum(summary.calls[key] for summary in summaries))]
    print_table(["Least", "Mean", "Most", "Imbalance", "Slowest", "Calls"], rows, most)


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Ends quietly under `head`.
    parser = argparse.ArgumentParser(prog="granum-profile", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    comparing = commands.add_parser("compare", help="show what changed between two runs, the largest change first")
    comparing.add_argument("files", nargs=2, type=Path, metavar="FILE", help="before, then after")
    merging = commands.add_parser("merge", help="show the ranks of one run in one table, with their spread")
    merging.add_argument("files", nargs="+", type=Path, metavar="FILE")
    for command in (comparing, merging):
        command.add_argument("--rows", type=int, default=40, help="the most rows to show (default: 40)")
    arguments = parser.parse_args()
    if arguments.rows < 0:
        parser.error(f"--rows is {arguments.rows}, but must not be negative")

    summaries = [read_summary(path) for path in arguments.files]
    if arguments.command == "compare":
        compare(summaries[0], summaries[1], arguments.rows)
    else:
        merge(summaries, arguments.rows)


if __name__ == "__main__":
    main()
