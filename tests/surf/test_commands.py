"""The surf through the program: verify, sweep, shore --surf, dump and compare."""

import unittest

import h5py
import numpy as np
from runner import ProgramTest

# A mound collapses, and its low bores break on the sand within two seconds.
BASIN = "basin --coarsen 4 --sea-side west --front-reach 0.6 --least-drop 0.01 --breaking-ratio 0.1"
SMALL = BASIN.split()
STAGES = "section inverse pattern flow track link arrive phase carry foam maps sand bubbles"


class CommandsTest(ProgramTest):
    def read(self, name):
        with h5py.File(self.folder / name) as file:
            return {key: value[()] for key, value in file.items()}

    def test_the_covering_cases_pass_every_stage(self):
        for case in self.run_json("verify", "--all", "--model", "surf")["cases"]:
            stages = [*STAGES.split(), "initial", "late-time", "end-to-end", "ledger", "rerun"]
            self.assertEqual(case["stages"], dict.fromkeys(stages, "pass"))

    def test_wrong_water_fails_the_free_run_of_a_stand_in(self):
        words = ["--model", "surf", "--coarsen", 6, "--until", 0.1, "--fault", "naive-slope"]
        (case,) = self.run_json("verify", *words, code=1)["cases"]
        self.assertIn("at 20 s", case["stand_in"])
        self.assertEqual((case["stages"]["end-to-end"], case["stages"]["flow"]), ("fail", "pass"))

    def test_sweep_counts_a_step(self):
        result = self.run_json("sweep", "--model", "surf", *SMALL, "--until", 1, "--no-timing")
        (case,) = result["cases"]
        self.assertEqual((case["verified"], case["dispatches"]), (True, 8))

    def test_a_resumed_run_repeats_an_unbroken_one(self):
        run = ["shore", "--surf", *SMALL, "--snapshot-every", 0.55]
        summary = self.run_json(*run, "--until", 2.5, "-o", "whole.h5")["surf"]
        self.assertTrue(all(value > 0 for value in summary.values()), summary)
        self.run_program(*run, "--until", 2.3, "-o", "parts.h5")
        resume = ["--until", 2.5, "-o", "parts.h5", "--resume"]
        self.assert_refused([*run, *resume, "--lanes", 9], "lanes")
        self.assert_refused(["shore", "basin", "--coarsen", 4, *resume], "model")
        self.assertAlmostEqual(self.run_json(*run, *resume)["resumed_at"], 2.2)
        whole, parts = self.read("whole.h5"), self.read("parts.h5")
        self.assertEqual(whole["bubble_radius"].shape, (6, 18, 3, 8))
        np.testing.assert_allclose(whole["lane"], (np.arange(18) + 0.5) * 10 / 18)
        for name, values in whole.items():
            np.testing.assert_array_equal(parts[name], values, name)

    def test_compare_passes_the_reference_and_finds_changed_surf(self):
        dump = ["dump", "--model", "surf", *SMALL, "--time", "1.5,2.5"]
        for source in ("device", "reference", "both"):
            self.run_program(*dump, "--source", source, "-o", f"{source}.h5")
        self.run_program("compare", "reference.h5", "device.h5")
        both = self.read("both.h5")
        self.assertGreater(both["ref_foam_fresh"].max(), 0.1)
        np.testing.assert_allclose(both["foam_fresh"], both["ref_foam_fresh"], atol=1e-3)

        changed = ("foam_film", "front_elapsed", "front_height", "bubble_radius", "sand_moisture")
        with h5py.File(self.folder / "device.h5", "r+") as file:
            for name in changed:
                values = file[name][()]
                file[name][...] = np.where(values > 0, 1.05 * values, values)
        failed = self.run_program("compare", "reference.h5", "device.h5", code=1).stdout
        rows = [line.split() for line in failed.splitlines()]
        self.assertEqual({row[0] for row in rows if row[-1:] == ["FAIL"]}, set(changed))

    def test_bad_options_are_refused(self):
        for option, value in (("--lanes", 0), ("--surf-rate", 5), ("--front-reach", "nan")):
            self.assert_refused(["shore", "--surf", "--until", 0, option, value], option)
        self.assert_refused(["shore", "--surf", "stoker", "--front-reach", 999], "--front-reach")
        self.assert_refused(["shore", "--surf", "--until", 0, "--model", "shore"], "--model")


if __name__ == "__main__":
    unittest.main()
