"""`shore` on uneven ground: the energy ledger, free sides, tides, friction and the maps."""

import json
import unittest

import h5py
import numpy as np
from coasts import GRAVITY, CoastTest, slope


class GroundTest(CoastTest):
    def stairs(self):
        bed = 7.5 - np.arange(16) // 2 - 0.3 * (np.arange(16) % 2)
        return [*self.coast(bed, 2), *self.level(np.where(bed > 7, 8.5, -1))]

    def test_water_drains_down_stairs(self):
        words = [*self.stairs(), "--until", "60", "--snapshot-every", "2", "-o", "run.h5"]
        result = self.run_json("shore", *words)
        run = self.read("run.h5")
        self.assertEqual(result["warnings"], [])
        self.assertLess(run["max_speed"].max(), 20)
        self.assertLess(run["depth"][-1, 0, :10].sum(), 0.01 * run["depth"][0].sum())
        self.assertTrue((np.diff(run["energy"]) < 0).all())
        self.assertAlmostEqual(run["energy"][0], GRAVITY * 4 * (8 + 1.3 * 7.85), places=3)

    def test_a_free_side_beside_a_step_lets_out_the_wave_alone(self):
        bed, hump = np.r_[-3.5, [-3] * 23], 0.05 * np.exp(-(((np.arange(24) - 12) / 3) ** 2))
        words = [*self.coast(bed, 2), *self.level(hump), "--until", "120", "--west", "free"]
        ledger = self.run_json("shore", *words)["grids"][0]["ledger"]
        self.assertAlmostEqual(ledger["out"] - ledger["in"], 4 * hump.sum(), delta=0.02)

    def test_the_energy_of_a_passing_wave_is_booked(self):
        times = np.arange(0, 16.01, 0.05)
        wave = self.series(times, 0.01 * np.sin(np.pi * times / 4))
        words = [*self.coast(-np.ones(60), 0.25), *wave, "--east", "open", "--until", "30"]
        energy = self.run_json("shore", *words)["grids"][0]["energy"]
        supplied = GRAVITY * 0.01**2 / 2 * np.sqrt(GRAVITY) * 16 * 0.25
        np.testing.assert_allclose([energy["in"], energy["out"]], supplied, rtol=0.03)

    def test_energy_that_no_side_supplied_is_named(self):
        words = ["shore", *self.coast(-np.ones((3, 9)), 1), *self.level(0.1 * np.eye(3, 9))]
        words += ["--snapshot-every", "0.001", "-o", "run.h5"]
        for discharge, code in [(0.15, 0), (1, 2)]:
            self.run_program(*words, "--until", "0.001")
            with h5py.File(self.folder / "run.h5", "r+") as file:
                file["discharge_x"][1, 1, 6] = discharge
            result = self.run_program(*words, "--until", "0.002", "--resume", code=code)
            self.assertRegex(result.stderr, r"no side supplied.* row 1, column 6 \(x = 6 m")

    def test_a_resumed_run_remembers_its_gain(self):
        words = ["shore", *self.coast(-np.ones((3, 9)), 1), *self.level(0.1 * np.eye(3, 9))]
        words += ["--snapshot-every", "0.001", "-o", "run.h5", "--until", "0.003"]
        self.run_program(*words)
        with h5py.File(self.folder / "run.h5", "r+") as file:
            file["energy"][1] = file["energy"][2] - 0.01
        result = self.run_json(*words, "--resume")
        self.assertAlmostEqual(result["grids"][0]["energy"]["gained"], 0.01, delta=1e-6)
        self.assertIn("by t = 0.002 s, before the run was resumed", result["warnings"][0])

    def test_a_dry_child_below_still_water_starts_dry_and_keeps_its_maps(self):
        bed, child = np.tile([-3.0] + [-1] * 7, (8, 1)), np.full((8, 8), -1.0)
        child[4, 4] = -1.5
        np.save(self.folder / "child.npy", child)
        words = [*self.coast(bed, 1), *self.level(np.full_like(bed, -2)), "--until", "1"]
        words += ["--child-bed", "child.npy", "--child-cell", "0.5", "--child-origin", "3,2"]
        (warning,) = self.run_json("shore", *words, "-o", "run.h5")["warnings"]
        self.assertIn("rim is or falls dry", warning)
        run = self.read("run.h5")
        self.assertEqual(run["child_depth"].max(), 0)
        np.testing.assert_array_equal(run["child_mean_elevation"][-1], child)

        with h5py.File(self.folder / "run.h5", "r+") as file:  # as if release 0.1.0 had filled it
            scenario = json.loads(file.attrs["scenario"])
            scenario["child"]["depth-digest"] = "0" * 16
            file.attrs["scenario"] = json.dumps(scenario)
        self.run_program("shore", *words, "-o", "run.h5", "--resume", "--until", "2")
        self.assertEqual(self.read("run.h5")["time"][-1], 2)

    def test_water_that_starts_in_one_cell_of_a_steep_shore_is_no_alarm(self):
        words = [*self.coast(0.45 - 0.16 * np.arange(24), 1), *self.level(0.045 * np.eye(24)[3])]
        result = self.run_json("shore", *words, "--until", "2")
        self.assertGreater(result["grids"][0]["energy"]["gained"], 0)
        self.assertEqual(result["warnings"], [])

    def test_a_tide_sets_the_level_that_an_incident_series_would_double(self):
        self.series([0, 60, 70], [2, 2.1, 2.1])
        words = [*self.coast(slope()[:, ::-1] + 2), "--still-level", "2", "--manning", "0.1"]
        words += ["--tide", "wave.txt", "--gauge", "11,1"]
        result = self.run_json("shore", *words, "--tide-side", "east")
        self.assertEqual((result["time"], result["warnings"]), (70, []))
        self.assertAlmostEqual(result["gauges"][0]["highest"], 0.1, delta=0.002)
        self.assert_refused(["shore", *words], "above the highest tide")
        self.assert_refused(["shore", *words, "--incident", "wave.txt"], "--still-level")
        words = [*self.coast(slope()), "--tide", "wave.txt", "--until", "0"]
        self.assertIn("add --still-level 2", self.run_json("shore", *words)["warnings"][0])

    def test_each_cell_has_its_own_friction(self):
        """Two channels with a wall of land between them flow as each would alone."""
        bed = np.array([[-1.0], [9], [-1]]) * np.ones(20)
        words = [*self.coast(bed), *self.level(np.ones((3, 1)) * np.linspace(0.5, -0.5, 20))]
        words += ["--until", "3", "--max-step", "0.01"]
        np.save(self.folder / "n.npy", np.array([[0.25], [0], [0]]) * np.ones(20))
        self.run_program("shore", *words, "--manning-map", "n.npy", "-o", "map.h5")
        for row, manning in [(0, "0.25"), (2, "0")]:
            self.run_program("shore", *words, "--manning", manning, "-o", "one.h5")
            depths = [self.read(name)["depth"][-1, row] for name in ["map.h5", "one.h5"]]
            np.testing.assert_allclose(*depths, atol=1e-6)
        np.save(self.folder / "n.npy", np.where(bed > 0, np.nan, 0))
        self.assert_refused(["shore", *words, "--manning-map", "n.npy"], "row 1, column 0")

    def test_the_maps_of_a_regular_wave(self):
        times = np.arange(0, 32.01, 0.05)
        wave = self.series(times, 0.01 * np.sin(np.pi * times / 4))
        words = [*self.coast(-np.ones(60), 0.25), *wave, "--east", "open", "--hs-from", "8"]
        self.run_program("shore", *words, "-o", "run.h5")
        run = self.read("run.h5")
        np.testing.assert_allclose(run["hs"][-1], 4 * 0.01 / np.sqrt(2), rtol=0.02)
        np.testing.assert_allclose(run["max_speed"][-1], 0.01 * np.sqrt(GRAVITY), rtol=0.03)
        np.testing.assert_allclose(run["max_depth"][-1], 1.01, atol=3e-4)


if __name__ == "__main__":
    unittest.main()
