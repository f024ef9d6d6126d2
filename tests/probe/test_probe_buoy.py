"""Three-hour records drawn from NDBC station 41010 give back its spectrum."""

import sys
import unittest

import h5py
import numpy as np
from dumps import SKIP
from runner import ProgramTest
from test_dump_buoy import DATA

FILE = DATA / "ndbc" / "41010w2019part.txt"
RECORD = ["probe", "--spectrum-file", FILE, "--synthesis", "record", "--at", "0,0", "--follow"]
HOURS = ["--time", "0:10800:0.9"]
HM0 = 1.902


class Buoy(ProgramTest):
    def test_the_periodogram_is_the_measured_spectrum(self):
        self.run_program(*RECORD, *HOURS, "--amplitudes", "fixed", "-o", "a.h5")
        with h5py.File(self.folder / "a.h5") as file:
            self.assertEqual(file["time"].attrs["units"], "seconds since 2019-02-06 00:40:00")
            height = file["height"][:-1, 0].astype("f8")
        density = 2 * np.abs(np.fft.rfft(height) / height.size) ** 2 * 10800
        frequency, measured = (
            np.array(line.split()[5:], float) for line in FILE.read_text().splitlines()[:2]
        )
        at_bins = density[np.rint(frequency * 10800).astype(int)]
        np.testing.assert_allclose(at_bins, measured, rtol=1e-3, atol=1e-5)

    def test_hs_scatters_by_under_three_percent(self):
        results = [self.run_json(*RECORD, *HOURS, "--seed", seed) for seed in range(1, 11)]
        hs = np.array([result["points"][0]["hs"] for result in results])
        self.assertAlmostEqual(hs.mean(), HM0, delta=0.02 * HM0)
        self.assertLess(hs.std(ddof=1) / HM0, 0.03)
        self.assertAlmostEqual(results[0]["hs_scatter"], hs.std(ddof=1) / HM0, delta=0.007)


if __name__ == "__main__":
    if not FILE.is_file():
        print("skipped: no public data; set OCEAN_TEST_DATA to its folder")
        sys.exit(SKIP)
    unittest.main()
