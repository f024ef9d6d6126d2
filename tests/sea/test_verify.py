"""`verify` and `devices` as users run them."""

import json
import unittest
from xml.etree import ElementTree

from runner import ProgramTest

NO_DRIVERS = {"OCL_ICD_VENDORS": "/nonexistent", "OCL_ICD_FILENAMES": ""}
FIELDS = [
    "height",
    "disp_x",
    "disp_y",
    "slope_x",
    "slope_y",
    "disp_xx",
    "disp_yy",
    "disp_xy",
    "jacobian",
]


class VerifyTest(ProgramTest):
    def test_every_field_of_every_cascade_is_compared_at_each_time(self):
        result = self.run_json("verify", "--n", 32, "--plan", "staged,fused", "--junit", "v.xml")
        self.assertTrue(result["pass"])
        self.assertIn(result["device"]["type"], ("gpu", "cpu"))
        self.assertEqual(
            [(case["plan"], case["time"]) for case in result["cases"]],
            [(plan, time) for plan in ("staged", "fused") for time in (0, 1.5, 100)],
        )
        for case in result["cases"]:
            for stage, limit in (("fields", 5e-7), ("end-to-end", 2e-6)):
                rows = [row for row in case["fields"] if row["stage"] == stage]
                self.assertCountEqual(
                    [(row["name"], row["cascade"]) for row in rows],
                    [(name, cascade) for name in FIELDS for cascade in range(3)],
                )
                self.assertTrue(1e-8 < max(row["rel_l2"] for row in rows) < limit)
        self.assertEqual(len(ElementTree.parse(self.folder / "v.xml").findall(".//testcase")), 6)

    def test_a_stage_that_is_fused_away_is_not_passed(self):
        (case,) = self.run_json("verify", "--n", 32, "--time", 1)["cases"]
        self.assertEqual(case["stages"]["evolved"], "fused")
        self.assertNotIn("evolved", {row["stage"] for row in case["fields"]})

    def test_the_presets_and_a_flat_sea_verify(self):
        for words in ("two-tiles", "three-tiles", "calm", "storm", "shallow", "--wind=0"):
            self.assertTrue(self.run_json("verify", words, "--n", 32)["pass"])

    def test_a_device_is_chosen_by_index_type_or_name(self):
        first = self.run_json("devices")["devices"][0]
        for choice in ("0", first["type"].upper(), first["name"][:7]):
            used = self.run_json("verify", "--n", 32, "--time", 0, env={"OCEAN_DEVICE": choice})
            self.assertEqual(used["device"]["name"], first["name"])

    def test_a_missing_device_is_never_replaced(self):
        self.assert_refused(["verify", "--device", "abacus"], "abacus", "lists 0:", code=3)
        self.assert_refused(["verify", "--device", 63], "no device matches", code=3)
        for command in ("devices", "verify", "sweep"):
            self.assert_refused([command], "no OpenCL device", code=3, env=NO_DRIVERS)

    def test_bad_requests_are_refused(self):
        self.assert_refused(["verify", "--n", 100], "--n", "power of two")
        self.assert_refused(["verify", "--time", "0:5000:1"], "at most 1000")
        self.assert_refused(["verify", "--precision", "fp64", "--storage", "fp16"], "--storage")
        self.assert_refused(
            ["verify", "--tiles", 0.001, "--surface-tension", 0.074], "Hz", "--tiles"
        )

    def test_a_pass_says_what_it_left_out_and_when_it_saw_only_zeros(self):
        words = ["verify", "--n", 32, "--plan", "staged", "--json", "out.json"]
        for more, has_depth, is_flat in [
            (["--depth", 9], True, False),
            (["--wind", 0], False, True),
            # Every Jacobian of so calm a sea rounds to 1.
            (["--hs", 1e-4, "--fields", "jacobian", "--storage", "fp16"], False, True),
        ]:
            lines = self.run_program(*words, *more).stdout.splitlines()
            result = json.loads((self.folder / "out.json").read_text())
            self.assertEqual("finite depth" not in lines[-2], has_depth)
            self.assertEqual("finite depth" not in result["not_exercised"], has_depth)
            self.assertIn("several wave systems", lines[-2])
            self.assertEqual("nothing but zeros" in lines[-1], is_flat)
            self.assertEqual(result["only_zeros"], is_flat)

    def test_the_covering_cases_pass_and_leave_nothing_out(self):
        result = self.run_json("verify", "--all", "--model", "sea")
        self.assertEqual(result["not_exercised"], [])
        self.assertFalse(any(case["only_zeros"] for case in result["cases"]))
        for words in (["--only", "sea-staged,nothing"], ["--model", "lake"], ["--n", "32"]):
            self.assertIn(words[0], self.run_program("verify", "--all", *words, code=2).stderr)

    def test_a_pass_on_a_flat_sea_comes_with_a_warning(self):
        words = ["verify", "--n", 32, "--time", 1]
        self.assertIn("flat", self.run_program(*words, "--wind", 0.01).stderr)
        self.assertNotIn("flat", self.run_program(*words).stderr)

    def test_a_case_too_large_is_refused_before_any_other_runs(self):
        words = [
            "verify",
            "--n",
            "32,8192",
            "--cascades",
            "8",
            "--precision",
            "fp64",
            "--plan",
            "staged",
        ]
        result = self.run_program(*words, code=3)
        self.assertRegex(result.stderr, r"needs \d+ MiB")
        self.assertNotIn("pass", result.stdout)


if __name__ == "__main__":
    unittest.main()
