"""`shore` on a user's own coast, against what long waves are known to do."""

import unittest

import numpy as np
from coasts import GRAVITY, SMALL_BEACH, CoastTest, slope

SPEED = np.sqrt(GRAVITY)  # of long waves in 1 m of water


def pulse(time):
    return 0.002 * np.exp(-((time - 3) ** 2))


class RunTest(CoastTest):
    def test_a_pulse_enters_by_any_side_and_leaves_when_the_series_has_ended(self):
        times = np.arange(0, 6, 0.05)
        wave = self.series(times, pulse(times))
        for side, shape, gauge in [
            ("west", (1, 81), "5,0"),
            ("east", (1, 81), "15,0"),
            ("south", (81, 1), "0,5"),
            ("north", (81, 1), "0,15"),
        ]:
            with self.subTest(side):
                words = [*self.coast(-np.ones(shape), 0.25), *wave, "--incident-side", side]
                words += ["--until", "22", "--every", "0.2", "--gauge", gauge, "--csv", "g.csv"]
                ledger = self.run_json("shore", *words)["grids"][0]["ledger"]
                rows = self.read_csv("g.csv")
                np.testing.assert_array_equal(rows["time"], np.arange(111) / 5)
                direct, echo = (pulse(rows["time"] - way / SPEED) for way in [5.125, 35.375])
                np.testing.assert_allclose(rows["gauge_0"], direct + echo, atol=1.2e-4)
                volume = 0.002 * np.sqrt(np.pi) * SPEED * 0.25
                np.testing.assert_allclose([ledger["in"], ledger["out"]], volume, rtol=0.02)

    def test_a_slow_rise_gives_its_run_up_and_the_ledger_closes(self):
        words = [*self.coast(slope()), *self.series([0, 40, 60], [0, 0.1, 0.1])]
        words += ["--manning", "0.03", "--infiltration", "0.002"]
        result = self.run_json("shore", *words, "--gauge", "11.5,1")
        self.assertEqual(result["time"], 60)
        runup, ledger = (result["grids"][0][key] for key in ["runup", "ledger"])
        # The wave and its reflection add up.
        self.assertAlmostEqual(runup["height"], 0.2, delta=0.03)
        self.assertGreater(ledger["infiltrated"], 1e-3)
        self.assertLess(abs(ledger["residual"]), 1e-5 * ledger["initial"])
        self.assertAlmostEqual(result["gauges"][0]["highest"], 0.3, delta=1e-6)

    def test_an_open_sea_keeps_its_height_and_direction(self):
        sea = "n = 32\ntiles = 2048\nhs = 0.05\ntp = 20\ndepth = 5\nchoppiness = 0\n"
        sea += "spreading = cos2s\nspread = 200\nfrom = "
        places = [(500000, 6000100), (500040, 6000050)]
        gauges = [f"{x},{y}" for x, y in places]
        words = [*self.coast(np.full((32, 16), -5), 4), "--origin", "500000,6000000"]
        words += ["--incident-sea", "sea.ini", "--until", "80", "--every", "1", "--csv", "g.csv"]
        words += ["--gauge", *gauges, "--south", "open", "--north", "open"]
        for entry, far, coming_from in [("west", "east", 225), ("east", "west", 120)]:
            self.write("sea.ini", sea + str(coming_from))
            self.run_program("shore", *words, "--incident-side", entry, f"--{far}", "open")
            self.run_program("probe", "sea.ini", "--at", *gauges, "--time", "40:80:1", "-o", "p.h5")
            rows, heights = self.read_csv("g.csv")[40:], self.read("p.h5")["height"]
            for i, expected in enumerate(heights.T):
                level = rows[f"gauge_{i}"]
                self.assertLess(np.std(level - expected), 0.15 * np.std(expected))
                self.assertAlmostEqual(np.std(level) / np.std(expected), 1, delta=0.05)
                u, v = (
                    rows[f"gauge_{i}_velocity_{axis}"] @ level / (level @ level) for axis in "xy"
                )
                self.assertAlmostEqual(np.degrees(np.arctan2(-u, -v)) % 360, coming_from, delta=8)
                self.assertAlmostEqual(np.hypot(u, v) / np.sqrt(GRAVITY / 5), 1, delta=0.05)
        self.assertIn("only 0 % of the incident sea", self.run_program("shore", *words).stderr)
        self.assertLess(abs(self.read_csv("g.csv")["gauge_0"]).max(), 1e-4)

    def test_a_gauge_reads_the_child_where_there_is_one(self):
        np.save(self.folder / "child.npy", np.full((9, 9), 0.5))
        np.save(self.folder / "level.npy", np.full((9, 9), 0.25))
        words = [*self.coast(-np.ones((9, 9)), 1), "--initial-level", "level.npy"]
        words += ["--child-bed", "child.npy", "--child-cell", "0.25", "--child-origin", "3,3"]
        result = self.run_json("shore", *words, "--until", "1", "--gauge", "4,4", "--gauge", "1,1")
        found = [(gauge["grid"], gauge["lowest"], gauge["highest"]) for gauge in result["gauges"]]
        self.assertEqual(found, [("child", 0.5, 0.5), ("parent", 0.25, 0.25)])

    def test_one_option_takes_several_gauges(self):
        words = ["--gauge", "1,2", "-3.5,4e0", *SMALL_BEACH, "--gauge", "5,6", "--until", "0"]
        found = [(gauge["x"], gauge["y"]) for gauge in self.run_json("shore", *words)["gauges"]]
        self.assertEqual(found, [(1, 2), (-3.5, 4), (5, 6)])

    def test_waves_too_small_for_fp32_get_a_warning(self):
        ocean = ["shore", *self.coast(-4000.1 * np.ones((1, 4)), 1000), "--until", "0"]
        np.save(self.folder / "hump.npy", [[0, 0.01, 0, 0]])
        for words, is_warned in [
            (self.series([-1, 1], [0, 0.01], "small.txt"), True),
            (["--initial-level", "hump.npy"], True),
            (self.series([-1, 1], [0, 1]), False),
            ([], False),
        ]:
            with self.subTest(words):
                warnings = self.run_program(*ocean, *words).stderr
                self.assertEqual("--precision fp64" in warnings, is_warned)

    def test_mistakes_are_refused_before_the_run(self):
        for words, fragment in [
            (["--gauge", "60,10"], "outside the grid"),
            (["--gauge", "1"], "--gauge"),
            (["--csv", "g.csv"], "add --gauge"),
            (["--resume"], "-o"),
            (["--gauge", "0,0", "--until", "1e8", "--every", "0.001"], "--every"),
        ]:
            self.assert_refused(["shore", *SMALL_BEACH, *words], fragment)
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
