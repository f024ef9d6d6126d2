"""A few steps of a nested coast under Oclgrind, with tiles small enough for some to be skipped."""

import shutil
import subprocess
import sys
import unittest

import numpy as np
from coasts import CoastTest, slope
from runner import PROGRAM

NEST = "--child-bed child.npy --child-cell 0.2 --child-origin 4,1 --child-steps 1"
RUN = "--until 0.04 --every 0.04 --gauge 4.6,1.6 --manning 0.02 --infiltration 0.01 --south open"
FEW_STOPS = "--snapshot-every 1 -o out.h5"
SHAPES = [
    "--kernel-shape gpu --max-local-bytes 3400 --max-work-group 16 --incident groups",
    "--kernel-shape cpu --max-local-bytes 4000 --incident wave.txt --order 1",
]


class OclgrindTest(CoastTest):
    def test_the_kernels_run_clean(self):
        np.save(self.folder / "child.npy", slope(7, 6))
        coast = self.coast(np.hstack([slope(12, 8), np.ones((8, 24))]))
        self.series([0, 1], [0.1, 0])
        for shape in SHAPES:
            with self.subTest(shape):
                words = [
                    *map(str, coast),
                    *f"{NEST} {RUN} {FEW_STOPS} {shape} --device oclgrind".split(),
                ]
                words = ["oclgrind", "--data-races", "--log", "log", PROGRAM, "shore", *words]
                subprocess.run(words, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
                # It exits 0 after a report, so its log is the verdict.
                self.assertEqual((self.folder / "log").read_text()[:2000], "")


if __name__ == "__main__":
    if not shutil.which("oclgrind"):
        print("skipped: Oclgrind is not installed")
        sys.exit(77)
    unittest.main()
