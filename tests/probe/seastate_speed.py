"""Times seastate_driver and the program on one second-order record, and compares their series.

Usage: seastate_speed.py [SECONDS]

The record lasts an hour by default. SeaState's time grows as the square of that.

Both pair every wave of the same .Comp, and sample it every 0.25 s. SeaState computes the 18 nodes
of its smallest grid and writes one of them; the program computes and writes all 18.
"""

import itertools
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
import seastate
from design_seas import ALL_PAIRS, at, rms
from dumps import SKIP
from runner import PROGRAM

DEPTH, STEP, LEAST_RATIO = 30, 0.25, 5
WAVES_A_SECOND = 3000 / 10800
ACROSS = (0, -seastate.SPACING, seastate.SPACING)
NODES = list(itertools.product(ACROSS, ACROSS, (-DEPTH, 0)))


def timed(command, folder):
    """The seconds by the clock and on the processors."""
    start, used = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return time.monotonic() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def write_sea(comp, probe, period):
    storm = ["--spectrum", "jonswap", "--hs", 12, "--tp", 14, "--theory", "linear", "--at", "0,0"]
    timed([*probe, *storm, "--write-components", comp], comp.parent)
    title, *waves = comp.read_text().splitlines(keepends=True)
    waves = waves[: round(WAVES_A_SECOND * period)]
    comp.write_text(title + "".join(waves))
    return len(waves)


def main(folder, period=3600):
    period = int(period)
    probe = [PROGRAM, "probe", "--device", "cpu", "--depth", DEPTH, "--record-length", period]
    comp = folder / "sea.Comp"
    waves = write_sea(comp, probe, period)
    job = [*probe, "--components", comp, *ALL_PAIRS, *at(NODES), "-o", "ours.h5"]
    job += ["--time", f"0:{period - STEP}:{STEP}"]
    timed(job, folder)  # compiles the kernels
    ours = timed(job, folder)
    theirs = timed(seastate.prepare(comp, DEPTH, STEP, NODES[:1], True), folder)
    print(f"{waves} waves, {period} s, {len(NODES)} points")
    for name, (clock, used) in ("ocean-bench", ours), ("seastate_driver", theirs):
        print(f"{name}: {clock:.1f} s by the clock, {used:.1f} s of processor time")

    expected = seastate.read(folder)["height_second"][:, 0]
    with h5py.File(folder / "ours.h5") as file:
        error = rms(file["height_second"][:, 0] - expected) / rms(expected)
    # By processor time, which gives no credit for using the second core.
    ratio = theirs[1] / ours[1]
    print(f"{ratio:.0f} times the processor time; the second orders differ by {error:.1e}")
    return 0 if ratio >= LEAST_RATIO and error < 1e-2 else 1


if __name__ == "__main__":
    if not seastate.DRIVER:
        print(seastate.MISSING)
        sys.exit(SKIP)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch), *sys.argv[1:]))
