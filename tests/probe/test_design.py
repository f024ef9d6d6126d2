"""Design seas as users ask for them, held to closed forms and to the laws of the flow."""

import re
import unittest

import h5py
import numpy as np
from runner import ProgramTest

G, DENSITY = 9.81, 1025
STORM = ["--hs", 12, "--tp", 14, "--depth", 60]
RECORD = [*STORM, "--record-length", 600]


def at(*points):
    return [f"--at={x},{y},{z}" for x, y, z in points]


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


class DesignTest(ProgramTest):
    def probe(self, theory, *words):
        """Each field as [time][point]; the JSON stays in `self.summary`."""
        self.summary = self.run_json("probe", "--theory", theory, *words, "-o", "a.h5")
        with h5py.File(self.folder / "a.h5") as file:
            return {name: file[name][:].astype("f8") for name in file if file[name].ndim == 2}

    def warnings(self, *words):
        return self.run_program("probe", *words).stderr


class Records(DesignTest):
    def test_a_window_is_that_part_of_the_whole(self):
        points = at((0, 0, -5), (40, 9, 2))
        for theory in ["linear", "second-order"]:
            whole = self.probe(theory, *STORM, *points, "--time", "0:600:0.25")
            self.assertAlmostEqual(whole["height"][:-1].mean(), 0, delta=1e-6)
            window = self.probe(theory, *RECORD, *points, "--time", "300:500:0.25")
            self.assertTrue(self.summary["transformed"])
            for name, values in window.items():
                np.testing.assert_array_equal(values, whole[name][1200:2001], name)
            for name, values in self.probe(theory, *RECORD, *points, "--time", 300).items():
                np.testing.assert_array_equal(values[0], whole[name][1200], name)

    def test_a_written_list_reads_as_the_same_sea(self):
        words = ["--depth", 60, *at((10, -20, -3)), "--time", "0:600:0.5"]
        drawn = self.probe("second-order", *STORM, *words, "--write-components", "sea.csv")
        read = self.probe("second-order", *words, "--components", "sea.csv")
        self.assertEqual((self.summary["record_length"], self.summary["transformed"]), (600, True))
        np.testing.assert_allclose(read["velocity_x"], drawn["velocity_x"], rtol=0, atol=1e-5)
        refused = ["probe", *words, "--components", "sea.csv", "--record-length", 601]
        self.assert_refused(refused, "does not repeat")
        longer = self.warnings("--components", "sea.csv", "--at", "0,0", "--time", "0,900")
        self.assertIn("repeats after 600 s", longer)

    def test_a_written_focus_names_the_cut_off_that_gives_it_again(self):
        words = ["--depth", 60, *at((0, 0, 8))]
        focus = [*STORM, "--record-length", 2400, "--focus", "10,0"]
        drawn = self.probe("second-order", *focus, *words, "--write-components", "sea.csv")
        cutoff = re.search(r"--pair-cutoff \S+", self.summary["warnings"][0])[0].split()
        read = self.probe("second-order", *words, "--components", "sea.csv", *cutoff)
        np.testing.assert_allclose(read["velocity_x"], drawn["velocity_x"], rtol=1e-6)
        self.probe("second-order", *words, "--components", "sea.csv")
        self.assertIn("for a focused group", self.summary["warnings"][0])

    def test_long_crests_are_level_along_their_length(self):
        words = ["--spreading", "none", "--from", 180, "--time", "0:300:1"]
        sea = self.probe("second-order", *STORM, *words, *at((0, 5, -9), (700, 5, -9)))
        np.testing.assert_allclose(sea["height"][:, 0], sea["height"][:, 1], atol=1e-5)
        self.assertLess(rms(sea["velocity_x"]), 1e-6 * rms(sea["velocity_y"]))
        self.assert_refused(["dump", "--spreading", "none", "-o", "b.h5"], "probe")

    def test_a_file_without_spread_is_long_crested_where_it_can_be(self):
        self.write("in.csv", "f,S,dir,spread\n0.1,1,100,0\n0.2,4,100,0\n")
        words = ["probe", "--spectrum-file", "in.csv", "--n", 32, "--at", "0,0"]
        sea = self.run_json(*words, "--time", "0:300:1")["scenario"]
        self.assertEqual((sea["spreading"], sea["from"]), ("none", 100))
        for more in [[], ["--time", "0:9:1", "--synthesis", "tiles"]]:
            self.assertIn("widened", self.run_json(*words, *more)["warnings"][0])

    def test_a_focus_crests_there_and_then(self):
        words = [*RECORD, *at((50, -20, 0)), "--time", "0:600:0.125", "--focus", "14,200,50,-20"]
        group = self.probe("linear", *words)["height"][:, 0]
        self.assertEqual(self.summary["points"][0]["max_time"], 200)
        np.testing.assert_allclose(group[1200:1600], group[2000:1600:-1], atol=1e-5)
        random = self.probe("linear", *words, "--constrained")["height"][:, 0]
        np.testing.assert_allclose([group[1600], random[1600]], 14, atol=1e-5)
        self.assertAlmostEqual(random[1599], random[1601], delta=0.002)
        self.assertGreater(random[3000:].std(), 20 * group[3000:].std())


class Flow(DesignTest):
    def test_it_has_no_divergence_and_its_acceleration_is_its_rate(self):
        step = 0.25
        centre = np.array([5, 3, -16])
        points = at(
            centre, *(centre + sign * step * axis for axis in np.eye(3) for sign in [1, -1])
        )
        words = [*RECORD, *points, "--current", "1.5,50", "--time", "0:60:0.03125"]
        sea = self.probe("second-order", *words)
        stretches = []
        for index, axis in enumerate("xyz"):
            velocity, acceleration = sea[f"velocity_{axis}"], sea[f"acceleration_{axis}"][1:-1, 0]
            rate = (velocity[2:, 0] - velocity[:-2, 0]) * 16
            self.assertLess(rms(rate - acceleration), 2e-4 * rms(acceleration))
            stretches.append(velocity[:, 1 + 2 * index] - velocity[:, 2 + 2 * index])
        self.assertLess(rms(sum(stretches)), 2e-4 * rms(stretches[2]))

    def surface_misses(self, theory, hs):
        """Of the pressure at the surface and the flow through it, over the height."""
        words = ["--hs", hs, "--tp", 10, "--depth", 25, "--record-length", 100, "--current", "1,60"]
        words += ["--stretching", "extrapolated"]
        words += ["--pair-cutoff", "none"] if theory == "second-order" else []
        places = [(37 * i, -23 * i) for i in range(24)]
        level = self.probe(theory, *words, *at(*((x, y, 0) for x, y in places)), "--time", 0)
        height = level["height"][0]
        points = at(*((x, y, z - 1e-6 * hs) for (x, y), z in zip(places, height, strict=True)))
        sea = self.probe(theory, *words, *points, "--time=-0.015625,0,0.015625")
        rate = (sea["height"][2] - sea["height"][0]) * 32
        through = sum(sea[f"velocity_{axis}"][1] * sea[f"normal_{axis}"][1] for axis in "xyz")
        pressure = sea["pressure"][1] / (DENSITY * G) - height
        return np.array([rms(pressure), rms(through / sea["normal_z"][1] - rate)]) / rms(height)

    def test_the_surface_conditions_hold_to_the_next_order(self):
        for theory, power in [("linear", 1), ("second-order", 2)]:
            powers = np.log2(self.surface_misses(theory, 0.8) / self.surface_misses(theory, 0.4))
            np.testing.assert_allclose(powers, power, atol=0.25)

    def test_each_stretching_gives_its_own_crest_velocity(self):
        a, omega = 2, np.pi / 4
        k = omega**2 / G
        for stretching, factor in [
            ("none", 0),
            ("vertical", 1),
            ("extrapolated", 1 + k),
            ("wheeler", np.exp(k * (1 - a))),
        ]:
            words = ["--regular", "4,8", "--stretching", stretching, *at((0, 0, 1))]
            sea = self.probe("linear", *words, "--time", "0,4")
            np.testing.assert_allclose(sea["velocity_x"][:, 0], [a * omega * factor, 0], atol=1e-6)
            self.assertEqual((sea["wet"][:, 0].tolist(), sea["pressure"][1, 0]), ([1, 0], 0))

    def test_a_current_keeps_the_period_and_changes_the_length(self):
        for speed, towards in [(2, 90), (-2, 270)]:
            words = ["--regular", "1,10", "--current", f"2,{towards}", *at((0, 0, -500))]
            sea = self.probe("linear", *words, "--time", "0,10")
            k = 2 * np.pi / self.summary["regular"]["wavelength"]
            self.assertAlmostEqual(np.sqrt(G * k) + k * speed, 2 * np.pi / 10, delta=1e-12)
            np.testing.assert_allclose(
                [sea["height"], sea["velocity_x"] / 4 / speed * 2], 0.5, 1e-5
            )
        against = ["--theory", "linear", "--current", "2,270", "--at", "0,0"]
        self.assert_refused(["probe", *against, "--regular", "0.1,5"], "against it")
        self.assertIn("blocks", self.warnings(*against, *RECORD))


class Stream(DesignTest):
    def test_a_steep_wave_in_thirty_metres(self):
        """The figures are those of raschii 2.0.0."""
        sea = self.probe("stream", "--regular", "15,14", "--depth", 30, *at((0, 0, 10.4254)))
        self.assertAlmostEqual(self.summary["regular"]["wavelength"], 234.33, delta=0.005)
        self.assertAlmostEqual(sea["height"][0, 0], 10.42551, delta=1e-5)
        self.assertAlmostEqual(sea["velocity_x"][0, 0], 7.811, delta=5e-4)
        self.assertAlmostEqual(sea["pressure"][0, 0] / (DENSITY * G), 10.4255, delta=2e-4)

    def test_a_gentle_wave_is_stokess_fifth_order(self):
        """Fenton (1985), in deep water with g = k = 1. What is left is of the sixth order."""
        for e in [0.05, 0.1]:
            period = 2 * np.pi / (1 + e**2 / 2 + e**4 / 8)
            sea = self.probe("stream", "--gravity", 1, "--regular", f"{2 * e},{period}", "--at=0,0")
            self.assertAlmostEqual(self.summary["regular"]["wavelength"], 2 * np.pi, delta=5 * e**6)
            self.assertAlmostEqual(sea["height"][0, 0], e + e**2 / 2 + 2 * e**4 / 3, delta=4 * e**6)

    def test_a_breaking_wave_is_refused_with_the_limit(self):
        words = ["probe", "--theory", "stream", "--depth", 30, "--at", "0,0", "--regular", "25,14"]
        self.assert_refused(words, "breaking limit", "20.4 m")

    def test_the_steepest_waves_are_right_or_refused(self):
        """The speed, at 95 % of the limit, is from a conformal mapping with 500 modes."""
        words = ["--gravity", 1, "--regular", "0.84084007,5.76589314"]
        sea = self.probe("stream", *words, *at((0, 0, 0.546978)))
        self.assertAlmostEqual(sea["velocity_x"][0, 0], 0.783903, delta=1e-5)
        words = ["probe", "--theory", "stream", "--at", "0,0", "--regular", "2.3364,3"]
        self.assert_refused([*words, "--depth", 1000], "too steep")


class Hulls(DesignTest):
    def test_a_ship_does_not_heave_to_a_short_wave(self):
        period = np.sqrt(2 * np.pi * 50 / G)
        words = ["--regular", f"2,{period}", "--hull", "300,40", "--hull-damping", 0, "--at", "0,0"]
        self.assertAlmostEqual(self.probe("linear", *words)["heave"][0, 0], 1, delta=1e-5)
        self.assertIn("--hull-model waterplane", self.warnings(*words))
        ship = self.probe("choppy", *words, "--hull-model", "waterplane")
        self.assertAlmostEqual(ship["heave"][0, 0], 0, delta=1e-6)
        self.assertEqual(self.summary["warnings"], [])


class Advice(DesignTest):
    def test_the_default_theory_names_a_better_one(self):
        record = [*STORM, "--synthesis", "record", "--time", "0:600:0.5"]
        self.assertIn("use --theory linear", self.warnings(*record, "--at", "0,0,-5"))
        self.assertRegex(self.warnings(*record, "--at", "0,0"), "mean level is -0.*second-order")
        self.assertEqual(self.warnings(*record, "--at", "0,0,-5", "--theory", "choppy"), "")

    def test_a_sea_outside_the_theory_is_warned_of(self):
        words = ["--theory", "second-order", *RECORD, "--at", "0,0"]
        self.assertEqual(self.warnings(*words), "")
        self.assertIn("Ursell", self.warnings(*words, "--depth", 15))
        self.assertIn("repeats", self.warnings(*words, "--time", "0,700"))
        self.assertRegex(
            self.warnings(*words, "--regular", "20,6"), "(?s)--hs: has no effect.*would break"
        )
        self.assertRegex(
            self.warnings(*words, "--focus", "50,0", "--depth", 30, "--hs", 3),
            "(?s)Ursell.*crest of 50 m would break",
        )
        trough = ["--theory", "linear", "--regular", "8,20", "--at", "0,0", "--time", 10]
        self.assertIn("below the bed", self.warnings(*trough, "--depth", 3))
        late = [*words, "--focus", "5,700", "--time"]
        self.assertIn("also comes at 100 s", self.warnings(*late, "99:101:1"))
        self.assertEqual(self.warnings(*late, "699:701:1"), "")
        self.assertIn("stay linear", self.warnings(*words, "--pair-cutoff", 0.2))

    def test_options_without_effect_are_named(self):
        words = ["--theory", "linear", "--at", "0,0", "--seed", 2, "--choppiness", 1]
        for source, idle in [(RECORD, []), (["--regular", "1,8", "--from", 9], ["seed"])]:
            named = re.findall("--(.*): has no effect", self.warnings(*words, *source))
            self.assertEqual(named, [*idle, "choppiness"])

    def test_what_cannot_be_done_is_refused(self):
        rows = "".join(f"{0.3 + i**1.5 / 3e5},0.01,0,{i}\n" for i in range(2100))
        self.write("many.Comp", "Uneven\n" + rows)
        rows = "".join(f"{0.3 + i * i % 99991 / 1e5:.5f},0.01,0,{i}\n" for i in range(2100))
        self.write("sparse.Comp", rows)
        written = ["--write-components", "a.csv"]
        second, linear = ["--theory", "second-order"], ["--theory", "linear"]
        for words, cause in [
            ([*second, "--record-length", 3e6], "the limit is 32768"),
            ([*second, "--components", "many.Comp"], "the limit is 2048"),
            (["--loop-period", 100, *written], "--loop-period none"),
            ([*linear, "--hull", "8,3", "--stretching", "none"], "leave out --stretching"),
            ([*linear, "--record-length", 3e8], "--record-length"),
            (linear, "duration"),
            ([*second, "--stretching", "wheeler"], "twice"),
            ([*second, "--surface-tension", 0.074], "gravity waves"),
            ([*second, "--hull", "8,3"], "first order"),
            ([*linear, "--pair-cutoff", 1], "needs --theory second-order"),
            ([*linear, "--current", 1], "SPEED,TOWARDS"),
            ([*linear, "--regular", "1,5", "--follow"], "choppy"),
            (["--stretching", "none"], "needs --theory"),
            (["--current", "1,0"], "needs --theory"),
            (["--spreading", "none", "--synthesis", "tiles"], "long-crested"),
            (["--theory", "stream"], "--regular"),
            (["--theory", "stream", "--regular", "1,5", *written], "free"),
            (["--regular", 3], "H,T"),
            (["--regular", "1,5", "--components", "many.Comp"], "not both"),
            (["--constrained"], "--focus"),
            (["--focus", "1,2,3"], "CREST,TIME"),
            (["--focus", "1,2", "--wind", 0, "--record-length", 60], "flat"),
        ]:
            self.assert_refused(["probe", "--at", "0,0", *words, "-o", "a.h5"], cause)
        late = [*second, "--components", "sparse.Comp", "--record-length", 2e5 * np.pi, *written]
        self.assert_refused(["probe", "--at", "0,0", *late], "evenly")
        self.assertEqual(self.files(), ["many.Comp", "sparse.Comp"])


if __name__ == "__main__":
    unittest.main()
