"""`stats` as users run it."""

import csv
import math
import re
import unittest

from runner import ProgramTest

STATS = ["stats", "--n", 64]


class Budget(ProgramTest):
    def test_a_list_of_winds_gives_a_row_each(self):
        result = self.run_json(*STATS, "--wind", "4,9,25", "--csv", "winds.csv")
        with open(self.folder / "winds.csv", newline="") as file:
            rows = list(csv.DictReader(file))
        for wind, case, row in zip([4, 9, 25], result["cases"], rows, strict=True):
            self.assertAlmostEqual(case["hs_target"], 0.21 * wind**2 / 9.81)
            self.assertEqual(float(row["wind"]), wind)
            self.assertEqual(float(row["hs_realised"]), case["hs_realised"])
            self.assertEqual(float(row["cascade2_mss"]), case["cascades"][2]["mss"])
            variance = sum(cascade["variance"] for cascade in case["cascades"])
            self.assertAlmostEqual(4 * math.sqrt(variance), case["hs_represented"])
        self.assertEqual(result["hs_target"], result["cases"][0]["hs_target"])
        self.assertEqual(self.run_json(*STATS, "--wind", 25)["cases"], result["cases"][2:])

    def test_bad_input_is_refused(self):
        self.assert_refused([*STATS, "--wind", "4,200"], "--wind", "150")
        self.assert_refused([*STATS, "--wind", "9,0", "--hs", 2], "wind")
        self.assert_refused(["dump", "-o", "a.h5", "--wind", "4,9"], "--wind")

    def test_a_flat_sea_gives_zeros(self):
        text = self.run_program(*STATS, "--wind", 0)
        self.assertNotIn("nan", text.stdout)
        self.assertEqual(text.stderr, "")
        result = self.run_json(*STATS, "--wind", 0)
        for key in ["hs_target", "hs_represented", "hs_realised", "hs_high", "tp", "tm02"]:
            self.assertEqual(result[key], 0, key)
        self.assertIsNone(result["from_mean"])
        for row in [*result["cascades"], result["total"]]:
            for key in ["variance", "mss", "mss_lost_above", "jacobian_sd", "foam_coverage"]:
                self.assertEqual(row[key], 0, key)

    def test_joint_periods(self):
        for tiles, period in [("600,90,0.7", 12600), (f"100,{10 * math.pi},1", None)]:
            self.assertEqual(self.run_json(*STATS, "--tiles", tiles)["joint_period"], period)


class Ensemble(ProgramTest):
    def test_a_swell_follows_gauss_and_rayleigh(self):
        swell = ["--hs", 1, "--tp", 9, "--gamma", 20]
        result = self.run_json(*STATS, *swell, "--ensemble", 400)
        ensemble = result["ensemble"]
        self.assertEqual(sum(ensemble["elevation"]["histogram"]["counts"]), 400 * 64 * 64)
        self.assertEqual(sum(ensemble["crest"]["histogram"]["counts"]), ensemble["crest"]["count"])
        error = result["variance_scatter"] / math.sqrt(400)
        self.assertAlmostEqual((ensemble["hs"] / result["hs_represented"]) ** 2, 1, delta=4 * error)
        self.assertAlmostEqual(
            ensemble["variance_scatter"] / result["variance_scatter"], 1, delta=0.2
        )
        for row in ensemble["elevation"]["exceedance"][:4]:
            self.assertAlmostEqual(row["measured"], row["predicted"], delta=0.006)
        # Rayleigh's law is the narrow-band limit, and bounds the high crests from above.
        for row in ensemble["crest"]["exceedance"][:4]:
            self.assertAlmostEqual(row["measured"] / row["predicted"], 0.95, delta=0.15)

    def test_a_flat_sea_has_no_crests(self):
        ensemble = self.run_json(*STATS, "--wind", 0, "--ensemble", 1)["ensemble"]
        self.assertEqual((ensemble["hs"], ensemble["crest"]["count"]), (0, 0))

    def test_verify_has_a_stage_for_it(self):
        for sea in [[], ["--from", 0], ["--wind", 0]]:
            words = ["verify", "--n", 64, "--time", 0, "--with", "ensemble", *sea]
            fields = self.run_json(*words)["cases"][0]["fields"]
            self.assertEqual([f["pass"] for f in fields if f["stage"] == "ensemble"], [True] * 5)


class Warnings(ProgramTest):
    def warnings(self, *words):
        return "\n".join(self.run_json(*STATS, *words)["warnings"])

    def test_a_sea_that_fits_has_none(self):
        self.assertEqual(self.warnings(), "")

    def test_overlap(self):
        self.assertRegex(self.warnings("--bands", "overlap"), "twice: use --bands split")

    def test_a_longer_tile_cures_long_waves(self):
        message = self.warnings("--wind", 40)
        self.assertIn("too long", message)
        self.assertIn("peak wavelengths", message)
        tile = re.search(r"of (\d+) m or more", message)[1]
        self.assertEqual(self.warnings("--wind", 40, "--tiles", f"{tile},512,96"), "")

    def test_a_shorter_tile_cures_short_waves(self):
        message = self.warnings("--wind", 1)
        self.assertRegex(message, "too short.*--cascades 5.*--n 512")
        tile = re.search(r"of ([\d.]+) m or less", message)[1]
        self.assertEqual(self.warnings("--wind", 1, "--tiles", f"96,18,{tile}"), "")

    def test_a_gap_between_tiles(self):
        self.assertIn("between two tiles", self.warnings("--tiles", "8192,18,3"))

    def test_a_lower_sea_is_not_too_steep(self):
        height = re.search(r"lower --hs to ([\d.]+)", self.warnings("--hs", 5, "--tp", 5))[1]
        self.assertEqual(self.warnings("--hs", height, "--tp", 5), "")

    def test_a_longer_loop_lets_the_waves_run(self):
        self.assertIn("--loop-period to 20 s", self.warnings("--tp", 7.9, "--loop-period", 3))
        self.assertEqual(self.warnings("--tp", 7.9, "--loop-period", 20), "")

    def test_dump_warns_too(self):
        words = ["dump", "--n", 16, "--source", "reference", "--wind", 40, "-o", "a.h5"]
        self.assertIn("longer tile", self.run_program(*words).stderr)


if __name__ == "__main__":
    unittest.main()
