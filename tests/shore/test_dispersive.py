"""`shore --dispersive` from a bed and waves alone, against linear theory."""

import unittest

import numpy as np
from coasts import GRAVITY, CoastTest

PERIODS, DEPTH = np.array([2.4, 1.7]), 1.0


def two_waves(times, distance=0):
    """Airy waves of kd = 1 and 1.5, so far from the side where they enter."""
    omega = 2 * np.pi / PERIODS
    k = omega**2 / GRAVITY
    for _ in range(50):
        k = (k + omega**2 / (GRAVITY * np.tanh(k * DEPTH))) / 2
    return np.cos(k * distance - omega * times[:, None] + [1, 2]) @ [0.002, 0.001]


class DispersiveTest(CoastTest):
    def flume(self, shape=(41,), cell="0.2"):
        times = np.arange(0, 18.01, 0.05)
        waves = self.series(times, two_waves(times) * np.minimum(times / 3, 1))
        return ["shore", "--dispersive", *self.coast(-DEPTH * np.ones(shape), cell), *waves]

    def test_a_series_enters_by_any_side_and_leaves_by_the_far_one(self):
        for side, far, shape, cell, gauges in [
            ("west", "east", (1, 41), "0.2,50", ["0,0", "6,0"]),
            ("north", "south", (41, 1), "50,0.2", ["0,8", "0,2"]),
        ]:
            with self.subTest(side):
                words = [*self.flume(shape, cell), "--incident-side", side, f"--{far}", "open"]
                result = self.run_json(*words, "--gauge", *gauges, "--every", "0.2", "--csv", "g")
                self.assertEqual(result["warnings"], [])
                rows = self.read_csv("g")[55:80]
                for name, distance in [("gauge_0", 0), ("gauge_1", 6)]:
                    expected = two_waves(rows["time"], distance)
                    np.testing.assert_allclose(rows[name], expected, atol=1.5e-4)
                ledger = result["grids"][0]["ledger"]
                self.assertLess(abs(ledger["residual"]), 1e-6 * ledger["initial"])

    def test_a_sea_keeps_its_direction_and_its_heights(self):
        sea = "hs = 0.02\ntp = 2.6\ndepth = 1\nchoppiness = 0\nspreading = cos2s\nspread = 100\n"
        self.write("sea.ini", sea + "from = 240\nn = 32\ntiles = 60\n")
        words = ["shore", "--dispersive", *self.coast(-np.ones((12, 12)), 0.3), "--until", "14"]
        words += ["--incident-sea", "sea.ini", "--east", "open", "--north", "open"]
        words += ["--south", "open", "--gauge", "1.875,1.875", "--incident-every", "0.5"]
        self.assertIn("--incident-every: has no", self.run_program(*words, "--csv", "g").stderr)
        hydrostatic = [word for word in words if word != "--dispersive"]
        self.assertIn("between samples", self.run_program(*hydrostatic, "--until", "0").stderr)
        self.run_program("dump", "sea.ini", "--time", "10:14:0.1", "-o", "sea.h5")
        expected, rows = self.read("sea.h5")["height"][:, 0, 1, 1], self.read_csv("g")
        found = np.interp(np.linspace(10, 14, len(expected)), rows["time"], rows["gauge_0"])
        self.assertLess((found - expected).std(), 0.08 * 0.02 / 4)

    def test_a_breaking_run_resumes_as_if_unbroken(self):
        times = np.arange(0, 12, 0.1)
        words = ["shore", "--dispersive", *self.coast(np.linspace(-1, 0.3, 60), "0.2,50")]
        words += [*self.series(times, 0.2 * np.sin(2 * times)), "--snapshot-every", "1"]
        self.run_program(*words, "--until", "10", "-o", "whole.h5")
        self.run_program(*words, "--until", "7", "-o", "run.h5")
        self.assertGreater(self.read("run.h5")["breaking"][-1].max(), 0.1)
        self.run_program(*words, "--until", "10", "-o", "run.h5", "--resume")
        self.run_program("compare", "whole.h5", "run.h5", "--exact", "--strict")
        run = self.read("run.h5")
        np.testing.assert_allclose(run["bed"][0, run["x"] > -0.1], np.linspace(-1, 0.3, 60), 1e-6)

    def test_a_run_is_not_resumed_with_waves_from_another_side(self):
        words = [*self.flume((3, 3)), "--west", "open", "--south", "open", "--until", "0"]
        self.run_program(*words, "-o", "run.h5")
        words += ["-o", "run.h5", "--resume"]
        self.assert_refused([*words, "--incident-side", "south"], "dispersive")
        self.assertIsNone(self.run_json(*words)["dispersive"]["pressure_error"])

    def test_the_surf_finds_breakers_on_it(self):
        times = np.arange(0, 12, 0.1)
        words = [*self.coast(np.tile(np.linspace(-1, 0.3, 60), (4, 1)), "0.2,2"), "--surf"]
        words += [*self.series(times, 0.25 * np.sin(2 * times)), "--dispersive", "--until", "9"]
        self.assertGreater(self.run_json("shore", *words)["surf"]["fresh_area"], 0)

    def test_too_few_sweeps_are_noticed(self):
        words = [*self.flume((60,), "0.025,50"), "--until", "1"]
        self.assertLess(self.run_json(*words)["dispersive"]["pressure_error"], 0.03)
        self.assert_refused([*words, "--sweeps", "2"], "from converged", "--sweeps 20")

    def test_what_cannot_be_right_is_warned_of_or_refused(self):
        (warning,) = self.run_json(*self.flume(cell="0.5,50"), "--until", "0.1")["warnings"]
        self.assertRegex(warning, r"have 1[34]\.\d cells a wavelength")
        self.assert_refused(self.flume(cell="2"), "use smaller cells")
        np.save(self.folder / "child.npy", -np.ones((5, 5)))
        child = ["--child-bed", "child.npy", "--child-cell", "0.1", "--child-origin", "0.1,0.1"]
        for words, fragment in [
            (child, "child grid stays hydrostatic"),
            (["--order", "1"], "second order"),
            (["--gauge", "-1,0"], "outside the grid"),
        ]:
            self.assert_refused([*self.flume((5, 41)), *words], fragment)
        self.assert_refused([*self.flume(), "--north", "free"], "make that side a wall")
        self.assert_refused(["shore", "lake", "--sweeps", "5"], "needs --dispersive")

    def test_small_work_groups_solve_for_the_same_pressure(self):
        level = np.random.default_rng(1).normal(0, 0.05, (20, 40))
        words = [*self.coast(-np.ones_like(level), 0.3), *self.level(level), "--dispersive"]
        words += ["--kernel-shape", "gpu", "--max-work-group", "32", "--time", "0.001"]
        self.run_program("dump", "--model", "shore", *words, "--source", "both", "-o", "run.h5")
        run = self.read("run.h5")
        np.testing.assert_allclose(run["pressure"], run["ref_pressure"], atol=1e-4)

    def test_still_water_stays_still_around_land(self):
        bed = np.random.default_rng(1).uniform(-3, 0.5, (9, 11))
        self.run_program("shore", *self.coast(bed), "--dispersive", "--until", "1", "-o", "run.h5")
        self.assertEqual(self.read("run.h5")["max_speed"].max(), 0)


if __name__ == "__main__":
    unittest.main()
