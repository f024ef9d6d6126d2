"""The commands that judge the shore's kernels."""

import json
import os
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from coasts import SMALL_BEACH, CoastTest

SHARED = Path(__file__).resolve().parents[3] / "shared" / "data"
DATA = Path(os.environ.get("OCEAN_TEST_DATA", SHARED)) / "solitary-wave"
STAGES = """initial flux minmod mc friction infiltration boundaries late-time tide groups nest
whole-step"""
SHORT = ["--model", "shore", *SMALL_BEACH, "--until", "2"]


class VerifyTest(CoastTest):
    def test_every_stage_is_reported(self):
        (case,) = self.run_json("verify", *SHORT, "--junit", "out.xml")["cases"]
        stages = [*STAGES.split(), "end-to-end", "ledger", "readings", "rerun"]
        self.assertEqual(case["stages"], dict.fromkeys(stages, "pass"))
        test = ElementTree.parse(self.folder / "out.xml").find(".//testcase")
        self.assertEqual(test.get("name").split(" [")[0], case["case"])

    def test_the_covering_cases_pass_and_reach_the_rare_branches(self):
        result = self.run_json("verify", "--all", "--model", "shore")
        rows = [row for case in result["cases"] for row in case["fields"]]
        self.assertIn("instability", {row["stage"] for row in rows})
        if "clamping" in {row["stage"] for row in rows}:  # in fp64
            self.assertEqual(result["not_exercised"], [])

    def test_the_naive_slope_fails_everywhere(self):
        (case,) = self.run_json("verify", *SHORT, "--fault", "naive-slope", code=1)["cases"]
        self.assertIn("stage flux", case["failure"])
        (case,) = self.run_json("sweep", *SHORT, "--fault", "naive-slope", "--no-timing", code=1)[
            "cases"
        ]
        self.assertFalse(case["verified"])
        words = ["--only", "lake", "--lake-coarsen", "32", "--fault", "naive-slope"]
        self.run_program("shore", "--benchmarks", *words, code=1)

    def test_compare_reads_a_sweep(self):
        result = self.run_json("sweep", *SHORT, "--seconds", "0")
        (case,) = result["cases"]
        self.assertEqual(case["dispatches"], 9)
        updates = 24 * 48 + 3 * 8 * 48
        self.assertAlmostEqual(case["updates_per_s"] * case["frame_us"] / 1e6, updates)
        self.assertAlmostEqual(case["floor_us"] * result["copy_gb_per_s"] * 1e3, 28 * updates)
        self.write("old.json", json.dumps(result))
        self.run_program("compare", "old.json", "old.json")
        self.write("new.json", json.dumps({**result, "cases": [{**case, "dispatches": 10}]}))
        self.run_program("compare", "old.json", "new.json", code=1)
        case["scenario"]["courant"] = 0.25
        self.write("new.json", json.dumps(result))
        self.assertIn(
            "other settings", self.run_program("compare", "old.json", "new.json", code=1).stdout
        )

    def test_dumps_of_the_two_sides_agree(self):
        words = ["dump", "--model", "shore", *SMALL_BEACH, "--time", "0,22"]
        for source in ["device", "reference", "both"]:
            self.run_program(*words, "--source", source, "-o", f"{source}.h5")
        self.run_program("compare", "reference.h5", "device.h5", "--strict")
        both = self.read("both.h5")
        np.testing.assert_array_equal(both["depth"], self.read("device.h5")["depth"])
        self.assertTrue(0 < abs(both["depth"] - both["ref_depth"]).max() < 1e-4)

    def test_the_benchmarks_hold_on_the_device(self):
        names = "lake,basin,ritter,stoker,thacker,uniform-flow,smooth-wave,solitary,phase-speed"
        words = ["--source", "device", "--lake-coarsen", "16", "--only", names]
        result = self.run_json("shore", "--benchmarks", *words, *(["--data", DATA] * DATA.exists()))
        judged = {row["benchmark"] for row in result["figures"] if row["pass"]}
        self.assertEqual(judged, set(names.split(",")))

    def test_nothing_to_judge_is_no_pass(self):
        self.run_program("shore", "--benchmarks", "--only", "laboratory", code=1)


if __name__ == "__main__":
    unittest.main()
