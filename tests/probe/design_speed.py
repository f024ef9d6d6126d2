"""The speed of design seas: whole runs of the program, once its kernels are compiled.

Usage: design_speed.py PROGRAM [OPTION...]. Fails if a target of docs/results.md is missed.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STORM = ["--hs", "12", "--tp", "14", "--depth", "200"]
THREE_HOURS = ["--time", "0:10800:0.25"]
WAVES = 3000


def probe(folder, *words):
    """The seconds that a run takes, and its summary."""
    command = [Path(sys.argv[1]).resolve(), "probe", *sys.argv[2:], *words, "--json", "-"]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, json.loads(result.stdout)


def best(folder, *words):
    """Of three runs, unless the first is long."""
    first = probe(folder, *words)[0]
    return first if first > 5 else min(first, *(probe(folder, *words)[0] for _ in range(2)))


def write_input(folder):
    """A directional sea of WAVES waves, and ten piles of ten levels each."""
    words = ["--theory", "linear", "--at", "0,0", "--write-components", "sea.Comp"]
    _, summary = probe(folder, *STORM, *THREE_HOURS, *words)
    lines = (folder / "sea.Comp").read_text().splitlines(keepends=True)
    (folder / "sea.Comp").write_text("".join(lines[: 1 + WAVES]))
    points = (f"{i // 10 * 9},{i // 10 * 4},{10 - i % 10 * 8}\n" for i in range(100))
    (folder / "points.csv").write_text("".join(points))
    return summary["device"]


def main(folder):
    device = write_input(folder)
    print(device["name"])
    second = ["--theory", "second-order", "--components", "sea.Comp", "--pair-cutoff", "none"]
    second += ["--depth", "200", *THREE_HOURS, "-o", "out.h5"]
    assert probe(folder, *second, "--at", "0,0,-5")[1]["paired_waves"] == WAVES
    linear = [*STORM, "--theory", "linear", "--at", "0,0,-5", "--time"]
    short, long = (best(folder, *linear, f"0:{end}:0.1") for end in [10800, 108000])
    print(f"linear, one point: {short:.2f} s for 3 hours, {long:.2f} s for 30")
    many_limit = 2 if device["type"] == "gpu" else float("inf")
    figures = [
        ("linear, 30 hours over 3", long / short, 15),
        ("second order, one point, s", best(folder, *second, "--at", "0,0,-5"), 10),
        (
            "second order, 100 points, s",
            best(folder, *second, "--points", "points.csv"),
            many_limit,
        ),
    ]
    for name, value, limit in figures:
        print(f"{name}: {value:.2f} (limit {limit})")
    return any(value > limit for _, value, limit in figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
