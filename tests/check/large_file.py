"""Times `check` on 2048 x 2048 RGBA files, and requires the right diagnosis."""

import copy
import resource
import time
import unittest

import numpy as np
from checking import CheckTest, ids
from mistakes import plant
from ports import RGBA

CASES = [
    [],
    ["gain", "time-reversed", "transposed"],
    ["dispersion", "checkerboard", "non-finite"],
    ["unexplained"],
]


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class LargeFile(CheckTest):
    def test_times(self):
        clean = self.make_golden("--n", 2048, "--tiles", 512)
        for faults in CASES:
            rng = np.random.default_rng(3)
            texture = plant(copy.deepcopy(clean), faults, rng, RGBA).texture(RGBA, 1.5)
            if "unexplained" in faults:
                texture += 0.01 * rng.standard_normal(texture.shape)
            for mode in ["--golden", "golden.h5"], ["--tile-size", 512]:
                wall, cpu = time.monotonic(), cpu_seconds()
                result = self.check([texture], *mode, "--channels", ",".join(RGBA), "--time", 1.5)
                wall, cpu = time.monotonic() - wall, cpu_seconds() - cpu
                print(f"{mode[0]:12}{wall:5.1f} s, {cpu:4.1f} s of CPU:", *sorted(ids(result)))
                if mode[0] == "--golden":
                    self.assert_faults(result, *faults)


if __name__ == "__main__":
    unittest.main()
