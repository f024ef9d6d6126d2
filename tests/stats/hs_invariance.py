"""Represented Hs must change by under 1 % with N, the cascade count and the spreading.

Usage: hs_invariance.py OCEAN-BENCH [LARGEST-N]
"""

import itertools
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

WINDS = [4, 6, 9, 12, 16, 20, 25]
SIZES = [128, 256, 512, 1024, 2048]
SPREADINGS = ["cos2", "cos2s", "mitsuyasu", "hasselmann", "donelan", "isotropic"]


def stats(program, n, cascades, spreading):
    words = f"stats --n {n} --cascades {cascades} --spreading {spreading} --json -".split()
    command = [program, *words, "--wind", ",".join(map(str, WINDS))]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"{' '.join(command)}\n{run.stderr}")
    return json.loads(run.stdout)


def main(program, largest=SIZES[-1]):
    ratios = {wind: [] for wind in WINDS}
    sizes = [n for n in SIZES if n <= int(largest)]
    grids = itertools.product(sizes, [2, 3, 4], SPREADINGS)
    with ThreadPoolExecutor(min(os.cpu_count(), 6)) as pool:
        results = list(pool.map(lambda grid: stats(program, *grid), grids))
    for result in results:
        for case in result["cases"]:
            ratios[case["wind"]].append(case["hs_represented"] / case["hs_target"])
    print(f"{result['device']['name']}, N = {sizes[0]} to {sizes[-1]}")
    print("wind m/s  least Hs/target  greatest  change %")
    changes = {wind: max(values) / min(values) - 1 for wind, values in ratios.items()}
    for wind, values in ratios.items():
        print(f"{wind:8}  {min(values):15.5f}  {max(values):8.5f}  {100 * changes[wind]:8.3f}")
    return 0 if max(changes.values()) < 0.01 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
