"""`stats --theory` against the series that `probe` gives for the same seeds."""

import csv
import math
import unittest

import h5py
import numpy as np
from runner import ProgramTest

SEA = ["--spectrum", "jonswap", "--hs", 8, "--tp", 12, "--depth", 40, "--record-length", 900]


class Records(ProgramTest):
    def crests_of(self, theory, seed):
        times = ["--time", "0:899.875:0.125", "--at", "0,0", "--seed", seed]
        self.run_program("probe", *SEA, "--theory", theory, *times, "-o", "a.h5")
        with h5py.File(self.folder / "a.h5") as file:
            height = file["height"][:, 0]
        height = np.roll(height, -height.argmin())
        return np.maximum.reduceat(height, np.flatnonzero((height[:-1] <= 0) & (height[1:] > 0)))

    def test_the_crests_are_those_of_the_probe(self):
        highest = {}
        for theory in "linear", "second-order":
            words = [*SEA, "--theory", theory, "--seed", 5, "--ensemble", 2, "--csv", "a.csv"]
            result = self.run_json("stats", *words)
            records = [self.crests_of(theory, seed) for seed in (5, 6)]
            crests = np.concatenate(records)
            highest[theory] = np.mean([record.max() for record in records])
            self.assertAlmostEqual(result["crest_count"], crests.size, delta=2)
            self.assertAlmostEqual(result["highest_crest_mean"], highest[theory], delta=0.02)
            self.assertAlmostEqual(result["mean_level"], 0, delta=1e-5)
            for row in result["crests"][:2]:
                above = np.mean(crests > row["measured"])
                self.assertAlmostEqual(above, row["share"], delta=0.015)
                self.assertAlmostEqual(row["rayleigh"], math.sqrt(-8 * math.log(row["share"])))
            self.assertIsNone(result["crests"][2]["measured"])
            table = list(csv.DictReader(self.text_of("a.csv").splitlines()))
            self.assertEqual(float(table[1]["measured"]), result["crests"][1]["measured"])
        self.assertGreater(highest["second-order"], 1.05 * highest["linear"])

    def test_long_crests_have_their_own_fit(self):
        words = ["stats", *SEA, "--theory=linear", "--ensemble", 1]
        self.assertEqual(self.run_json(*words)["forristall_fit"], "short-crested")
        long = self.run_json(*words, "--spreading", "none")
        self.assertEqual(long["forristall_fit"], "long-crested")

    def test_what_has_no_statistics_is_refused(self):
        self.assert_refused(["stats", "--theory", "stream"], "one regular wave")
        self.assert_refused(["stats", "--theory", "linear", "--wind", 0], "flat sea")
        self.assert_refused(["stats", "--theory", "linear", "--loop-period", 200], "same crests")
        self.assert_refused(["stats", "--theory", "linear", "--record-length", 3e8], "the limit")


if __name__ == "__main__":
    unittest.main()
