"""`sweep` and `tune` as users run them. Nothing here depends on how long anything took."""

import csv
import json
import statistics
import unittest
from pathlib import Path

from runner import ProgramTest

BASELINES = Path(__file__).parents[2] / "data/baselines"
QUICK = ("--n", 32, "--time", 1, "--seconds", 0)


class SweepTest(ProgramTest):
    def test_a_timed_sweep_is_consistent(self):
        result = self.run_json("sweep", *QUICK, "--plan", "staged,fused", "--csv", "s.csv")
        self.assertEqual([case["dispatches"] for case in result["cases"]], [150, 2])
        for case in result["cases"]:
            self.assertTrue(case["verified"])
            self.assertAlmostEqual(case["frame_us"], statistics.median(case["samples_us"]))
            self.assertAlmostEqual(case["floor_us"] * result["copy_gb_per_s"], 44 * 3 * 1024 / 1e3)
            self.assertEqual(len(case["long_control_us"]), len(case["samples_us"]))
            self.assertIn(case["bound_by"], ("dispatch", "work"))
        rows = list(csv.DictReader((self.folder / "s.csv").read_text().splitlines()))
        self.assertEqual(
            [float(row["frame_us"]) for row in rows], [c["frame_us"] for c in result["cases"]]
        )

    def test_chosen_fields_have_their_own_floor_memory_and_limit(self):
        # The covering case of these words has compiled their kernels.
        some = "--kernel-shape gpu --intermediate fp16 --storage fp16 --fields height,disp_x,disp_y"
        self.run_program("sweep", *QUICK, "--kernel-shape", "gpu", "--json", "all.json")
        self.run_program("sweep", *QUICK, *some.split(), "--json", "some.json", "--csv", "s.csv")
        whole, part = (json.loads(self.text_of(f"{n}.json"))["cases"][0] for n in ("all", "some"))
        self.assertEqual(whole["fields_floor_us"], whole["floor_us"])
        self.assertAlmostEqual(part["fields_floor_us"] / part["floor_us"], (8 + 3 * 2) / 44)
        (row,) = csv.DictReader(self.text_of("s.csv").splitlines())
        self.assertAlmostEqual(float(row["gb_per_s"]) * part["frame_us"], 14 * 3 * 1024 / 1e3)
        self.assertEqual(whole["device_bytes"] - part["device_bytes"], 3 * 1024 * (56 - 6 - 8))
        self.assertEqual((part["chosen_fields"], part["rel_l2_limit"]), (some.split()[-1], 6e-4))
        self.assertIn(
            "chosen_fields=", self.run_program("compare", "all.json", "some.json", code=1).stdout
        )

    def test_a_direct_sum_claims_no_halves(self):
        result = self.run_json("sweep", *QUICK, "--waves", "gerstner", "--intermediate", "fp16")
        self.assertIn("--intermediate: has no effect without --waves fft", result["warnings"])
        self.assertNotIn("intermediate", result["cases"][0])

    def test_what_needs_other_fields_is_refused(self):
        verify = ["verify", "--n", 32, "--plan", "staged", "--fields"]
        self.assert_refused([*verify, "jacobian", "--layout", "minimal"], "no jacobian")
        self.assert_refused([*verify, "depth"], "height")
        self.assert_refused(
            [*verify, "all", "--intermediate", "fp16", "--with", "points"], "--with"
        )

    def test_the_dispatch_baselines_hold(self):
        for layout in ("full", "minimal"):
            words = f"--n 32,256 --cascades 1,3 --plan all --layout {layout} --time 1".split()
            self.run_program("sweep", *words, "--no-timing", "--json", "now.json")
            self.run_program("compare", BASELINES / f"{layout}.json", "now.json", "--strict")

    def test_a_case_too_large_is_skipped_and_the_rest_go_on(self):
        words = [
            "sweep",
            "--cascades",
            "8",
            "--precision",
            "fp64",
            "--plan",
            "staged",
            "--no-timing",
            "--time",
            "0",
        ]
        skipped, done = self.run_json(*words, "--n", "8192,32")["cases"]
        self.assertEqual(
            (skipped["skipped"], skipped["verified"], done["verified"]), (True, False, True)
        )
        self.assertRegex(skipped["reason"], r"needs \d+ MiB")
        self.assertIsNone(done["frame_us"])
        self.run_program(*words, "--n", 8192, code=1)


class TuneTest(ProgramTest):
    def test_the_winner_is_what_later_runs_use(self):
        result = self.run_json("tune", *QUICK, "--kernel-shape", "cpu", "-o", "t.json")
        self.assertGreater(len(result["candidates"]), 4)
        self.assertNotIn("flat", str(result["warnings"]))
        self.assertTrue(all(tried["verified"] for tried in result["candidates"]))
        saved = json.loads((self.folder / "t.json").read_text())
        saved["tunings"][0]["rows"]["points"] = 4
        self.write("t.json", "\ufeff" + json.dumps(saved))
        (case,) = self.run_json("sweep", *QUICK, "--no-timing", "--tuning", "t.json")["cases"]
        self.assertEqual(case["tuning"], saved["tunings"][0])

        other = self.run_program("verify", "--n", 16, "--time", 0, "--tuning", "t.json")
        self.assertIn("no tuning for N = 16", other.stderr)
        saved["tunings"][0]["rows"]["points"] = 3
        self.write("t.json", json.dumps(saved))
        self.assert_refused(["verify", "--tuning", "t.json"], "t.json", "points is 3")

    def test_a_flat_sea_vouches_for_no_candidate(self):
        words = ["tune", *QUICK, "--kernel-shape", "cpu", "--hs", 0, "-o", "t.json"]
        self.assertIn("every field is flat", self.run_program(*words).stderr)

    def test_a_file_that_is_no_tuning_is_refused(self):
        for text, cause in (('{"tunings": [', "not valid JSON"), ("{}", "tuning_format")):
            self.write("t.json", text)
            self.assert_refused(["verify", "--tuning", "t.json"], "t.json", cause)


if __name__ == "__main__":
    unittest.main()
