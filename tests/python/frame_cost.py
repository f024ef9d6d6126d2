"""1,000 small frames from Python, against the C program that the argument names.

Each figure is the least of several rounds, since other work only ever adds to a time.
"""

import subprocess
import sys
import time

import oceanbench as ob

COUNT, ROUNDS, MOST = 1000, 7, 2
# Below this the dataset can take as long to build as the frame, so those figures are only shown.
LEAST_JUDGED_N = 64


def from_python(sea):
    for step in range(COUNT // 10):
        sea.frame(-0.1 * step)
    start = time.perf_counter()
    for step in range(COUNT):
        sea.frame(0.1 * step)
    return time.perf_counter() - start


def from_c(n):
    return float(subprocess.check_output([sys.argv[1], str(n), str(COUNT)]))


ratios = []
for n in [16, 32, 64, 128]:
    sea = ob.Sea(n=n)
    rounds = [(from_c(n), from_python(sea)) for _ in range(ROUNDS)]
    c, python = (1e3 * min(times) for times in zip(*rounds, strict=True))
    ratios.append(python / c if n >= LEAST_JUDGED_N else 0)
    print(f"N = {n}: C {c:.0f} ms, Python {python:.0f} ms, {python / c:.2f} times, on {sea.device}")
sys.exit(max(ratios) > MOST)
