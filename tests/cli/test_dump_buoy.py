"""A record of NDBC station 41010 keeps its wave height on the way through the kernels."""

import os
import sys
import unittest
from pathlib import Path

import h5py
from dumps import ROOT, SKIP, DumpTest

DATA = Path(os.environ.get("OCEAN_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()


class Buoy(DumpTest):
    source = "both"

    def test_variance_holds_hm0(self):
        record = ["--spectrum-file", DATA / "ndbc" / "41010w2019part.txt", "--record", 0]
        with h5py.File(self.dump("a.h5", *record, "--n", 256, "--fields", "height")) as file:
            for name in ["variance", "ref_variance"]:
                self.assertAlmostEqual(4 * file[name][:].sum() ** 0.5, 1.902, delta=0.019)
            self.assertTrue(file.attrs["record-time"].startswith("2019-"))


if __name__ == "__main__":
    if not (DATA / "ndbc").is_dir():
        print("skipped: no public data; set OCEAN_TEST_DATA to its folder")
        sys.exit(SKIP)
    unittest.main()
