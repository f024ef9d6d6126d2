"""A user's bed and series as the reference gets them, and what is refused. No device is needed."""

import unittest

import numpy as np
from coasts import SMALL_BEACH, CoastTest, slope

DUMP = ["dump", "--model", "shore", "--source", "reference", "-o", "out.h5"]
CLEAN = "0 0\n0.25 0.05\n0.5 -0.025\n"


class InputTest(CoastTest):
    def depth_with(self, text):
        self.write("wave.txt", text)
        self.run_program(*DUMP, *self.coast(slope(8, 1)), "--incident", "wave.txt")
        return self.read("out.h5")["depth"]

    def test_a_series_reads_the_same_however_it_was_saved(self):
        clean = self.depth_with(CLEAN)
        self.assertGreater(abs(clean[0, 0, 0] - 1), 1e-3)
        for text in [
            "\ufefftime (s),level (m)\r\n0,0\r\n\r\n0.25,0.05\r\n0.5,-0.025\r\n",
            "eta time\n0 0\n0.05 0.25\n-0.025 0.5\n",
            "level (in m),sec\n0,0\n0.05,0.25\n-0.025,0.5\n",
            "time,level (in metres),rain\ns,m,mm\n0,0,1\n0.25,0.05,1\n0.5,-0.025,1\n",
            "Flume, day 3\nt,h\n0,0\n0.25,0.05\n0.5,-0.025\n",
            "row,level,time,note\n1,0,0,calm\n2,0.05,0.25\n3,-0.025,0.5,end\n",
            "Flume, run 3\n\nt;eta\n0;0\n0,25;0,05\n0,5;-0,025\n;\n",
            '# time level\n"0"\t"0"\n"2.5e-1"\t"5E-2"\n"0.5"\t"-.025"',
            "Still water, cm = 45\n\ntime level\n" + CLEAN,
            "# converted from cm in 2020\ntime,level\n# day one, calm, clear\n" + CLEAN,
            "Day 3, paddle 5 cm\n" + CLEAN,
            "2023-12-31T23:59:59.75Z,0\n2024-01-01T01:00+01:00,0.05\n2024-01-01T00:00:00.25Z,-0.025",
            "2024-02-29 12:00:00 0\n2024-02-29 12:00:00.25 0.05\n2024-02-29 12:00:00.5 -0.025\n",
        ]:
            with self.subTest(text):
                np.testing.assert_array_equal(self.depth_with(text), clean)

    def test_a_doubtful_series_is_refused_with_its_line(self):
        for text, fragments in {
            "0 0\n2 0.1\n1 0\n": ["wave.txt", "3", "backwards from 2 s to 1 s"],
            "0 0\n1 0.1\n1 0\n": ["3", "stands still"],
            "0 0\n1 nan\n": ["2", "level"],
            "0 0\n1 -999\n2 0\n": ["wave.txt:2", "-999 m", "gap"],
            "1700000000 0\n1700000001 0.1\n": ["wave.txt:1", "from the start of the run"],
            "0 0\n1\n": ["2", "level is missing"],
            "0 0 0\n1 0 0\n": ["1", "two columns"],
            "time (s),level (cm)\n0,0\n1,2\n": ["unit cm"],
            "time (h) level (m)\n0 0\n1 0.1\n": ["unit h"],
            "Time_days,level_m\n0,0\n1,0.1\n": ["unit days"],
            "time,level\nhour,m\n0,0\n1,0.1\n": ["wave.txt:2", "unit hour"],
            "time,level,flag\ns,cm,-\n0,0,1\n1,2,1\n": ["wave.txt:2", "unit cm"],
            "time level\nh m\n0 0\n1 0.1\n": ["wave.txt:2", "unit h"],
            "Date,Time (GMT),Predicted (ft)\n2024/01/01,00:00,1\n2024/01/01,01:00,2\n": ["unit ft"],
            "Heights in feet\n0 0\n1 2\n": ["wave.txt:1", "unit feet"],
            "t [s];eta [in]\n0;0\n1;0.1\n": ["unit in"],
            "time,level 1,level 2\n0,0,0\n1,0,0\n": ["2", "two columns"],
            "00:00:00,0\n00:00:01,0.1\n": ["1", "time"],
            "01/02/2024 00:00,0\n01/02/2024 00:01,0.1\n": ["2024-03-31T12:00:00"],
            "2023-02-28,0\n2023-02-29,0.1\n": ["wave.txt:2", "2023-02-29"],
            "2024-01-01T00:00Z,0\n2024-01-01T00:01,0.1\n": ["wave.txt:2", "time zone"],
            "t,eta\n2024-01-01,n/a\n2024-01-02,0\n2024-01-03,0\n": ["wave.txt:2", "no level"],
            "0 0\n": ["at least two"],
            "time level\n": ["no numbers"],
        }.items():
            with self.subTest(text):
                self.write("wave.txt", text)
                words = [*DUMP, *self.coast(slope()), "--incident", "wave.txt"]
                self.assert_refused(words, *fragments)

    def test_a_bed_keeps_its_axes_in_any_layout(self):
        bed = (np.arange(12).reshape(3, 4) - 8) / 8
        for saved in [bed, np.asfortranarray(bed), bed.astype(">f4"), bed.astype("f2")]:
            self.run_program(*DUMP, *self.coast(saved, "2,3"), "--until", "0")
            file = self.read("out.h5")
            np.testing.assert_array_equal(file["bed"], bed)
            np.testing.assert_array_equal(file["x"], [0, 2, 4, 6])
            np.testing.assert_array_equal(file["y"], [0, 3, 6])
            np.testing.assert_array_equal(file["depth"][0], np.maximum(-bed, 0))

    def test_a_gap_in_the_bed_is_refused_with_its_place(self):
        for value, shown in [
            (np.nan, "NaN"),
            (-np.inf, "infinity"),
            (-9999, "-9999"),
            (-999, "-999"),
        ]:
            bed = slope()
            bed[3, 7] = bed[4, 2] = value
            words = [*DUMP, *self.coast(bed), "--until", "1"]
            self.assert_refused(words, "bed.npy", shown, "row 3, column 7 (x = 3.5 m, y = 1.5 m)")
        self.assertNotIn("out.h5", self.files())

    def test_a_depth_that_others_use_as_a_marker_may_be_true(self):
        trench, shaft = np.arange(-10002, -9996), np.array([-4, -999, -3])
        for bed, words in [(trench, []), (shaft, ["--nodata", "none"])]:
            self.run_program(*DUMP, *self.coast(bed.astype("i2"), 2000), "--until", "0", *words)
            np.testing.assert_array_equal(self.read("out.h5")["depth"][0], [-bed])
        words = [*DUMP, *self.coast(trench), "--until", "0", "--nodata", "-10000"]
        self.assert_refused(words, "column 2", "--nodata-fill")

    def test_the_datum_is_taken_off_before_rounding(self):
        bed = 3810 + slope(8, 1)
        words = [*self.coast(bed), "--still-level", "3810", "--origin", "-5,7e6", "--until", "0"]
        self.run_program(*DUMP, *words)
        file = self.read("out.h5")
        np.testing.assert_allclose(file["bed"], slope(8, 1), atol=1e-7)
        self.assertEqual((file["x"][1], file["y"][0]), (-4.5, 7e6))

    def test_what_cannot_be_placed_far_from_the_origin_is_refused(self):
        words = [*self.coast(slope()), "--origin", "500000,6000000", "--until", "1"]
        self.assert_refused([*DUMP, *words, "--incident", "groups"], "--origin 0,0")
        self.assert_refused([*DUMP[:2], "surf", *DUMP[3:], *words], "--precision fp64")

    def test_waves_too_short_for_the_equations_get_a_warning_in_the_json(self):
        times = np.arange(0, 120, 0.05)
        noise = np.random.default_rng(1).normal(0, 0.003, len(times))
        for period, count in [(8, 1), (20, 0)]:
            wave = self.series(times, 0.1 * np.sin(2 * np.pi * times / period) + noise)
            result = self.run_json(*DUMP, *self.coast(np.full(4, -10)), *wave, "--until", "0.1")
            self.assertEqual(sum("--dispersive" in text for text in result["warnings"]), count)

    def test_what_is_no_bed_is_refused(self):
        for bed, fragment in [
            (np.zeros((2, 2, 2)), "shape (y, x)"),
            (np.zeros((2, 2), complex), "complex"),
            (np.zeros((0, 2)), "each axis"),
            (-np.ones((1, 16385)), "16384"),
            (np.ones((2, 2)), "not depths"),
        ]:
            self.assert_refused([*DUMP, *self.coast(bed), "--until", "1"], "bed.npy", fragment)
        self.write("bed.npy", "1,2\n3,4\n")
        self.assert_refused([*DUMP, "--bed", "bed.npy", "--cell", "1"], "numpy.save")

    def test_options_that_do_not_fit_together_are_refused(self):
        own, wave = self.coast(slope()), self.series([0, 1], [0, 0.1])
        for words, fragment in [
            (own, "--until"),
            (own[:2], "--cell"),
            (["beach", *own], "replaces the preset"),
            (["beech"], "beach"),
            ([*own, *wave, "--coarsen", "2"], "--coarsen"),
            ([*own, *wave, "--incident-side", "east"], "all land"),
            ([*own, *wave, "--west", "wall"], "--west"),
            ([*own, *wave, "--child-bed", "bed.npy", "--child-cell", "1"], "--child-origin"),
            (["stoker", "--time", "0.2,0.1"], "increasing"),
        ]:
            with self.subTest(words):
                self.assert_refused([*DUMP, *words], fragment)

    def test_a_series_that_cannot_matter_or_cannot_fit_gets_a_warning(self):
        own = [*DUMP, *self.coast(slope(8, 1)), "--until", "0.1"]
        late = self.run_program(*own, *self.series([5, 6], [0, 0.1]))
        self.assertIn("no wave comes in", late.stderr)
        high = self.run_program(*own, *self.series([0, 1], [0, 12]))
        self.assertIn("are both in m", high.stderr)

    def test_dates_as_numbers_are_not_taken_for_seconds(self):
        own = [*DUMP, *self.coast(slope(8, 1)), "--until", "0"]
        for times in [[45000.25, 45030], [20240301, 20240302], [2024.1, 2024.2]]:
            wave = self.series(times, [0, 0.1])
            self.assert_refused([*own, "--tide", "wave.txt"], "wave.txt", "dates as numbers")
        self.assertIn("dates as numbers", self.run_program(*own, *wave).stderr)
        self.series([3600, 7200], [0, 0.1])
        self.run_program(*own, "--tide", "wave.txt")

    def test_missing_benchmark_data_is_refused_before_any_benchmark(self):
        self.assert_refused(["shore", "--benchmarks", "--data", "nowhere"], "--data", "Lab_runup")

    def test_a_damaged_row_of_benchmark_data_is_named_by_its_line(self):
        words = ["shore", "--benchmarks", "--only", "breaker", "--data", "."]
        top = "Test 031041\nx H setup\n"
        for rows, place in [
            ("1 2 3 # a note\n# 4 5 6\nl.5 2 3\n", ":5: 'l.5'"),
            ("l.5 2 3\n1 2 3\n", ":3: 'l.5'"),
            ("1.5x2 3\n1 2 3\n", ":3: '1.5x2'"),
            ("1 2 3\n#N/A #N/A #N/A\n", ":4: '#N/A'"),
            ("1 2 3\n2 NaN 3\n", ":4: 'NaN'"),
            ("1 2 3 x4\n", ":3: 'x4'"),
        ]:
            self.write("ht_setup_031041.txt", top + rows)
            self.assert_refused(words, place)

    def test_an_option_without_effect_gets_a_warning(self):
        idle = {"--seed": 2, "--incident-every": 1, "--child-steps": 2, "--limiter": "minmod"}
        words = [word for pair in idle.items() for word in pair]
        own = [*DUMP, *self.coast(slope(8, 1)), "--until", "0", "--order", "1"]
        warnings = self.run_program(*own, *words).stderr
        for option in idle:
            self.assertIn(f"{option}: has no effect", warnings)
        beach = [*DUMP, *SMALL_BEACH, "--until", "0", *words[:2], *words[4:]]
        self.assertEqual(self.run_program(*beach).stderr, "")

    def test_a_wall_that_would_leak_gets_a_warning(self):
        for rows, leaks in [(1, True), (2, False)]:
            words = [*DUMP, *self.coast(slope(8, rows)), "--until", "0", "--north", "open"]
            self.assertEqual("leaks through" in self.run_program(*words).stderr, leaks)

    def test_a_tide_that_bares_a_childs_rim_gets_a_warning(self):
        np.save(self.folder / "child.npy", -np.ones((5, 5)))
        words = [*DUMP, *self.coast(slope()), "--tide", "wave.txt", "--until", "0"]
        words += ["--child-bed", "child.npy", "--child-cell", "0.25", "--child-origin", "2,0"]
        for ebb, falls_dry in [(-0.9, True), (-0.5, False)]:
            self.series([0, 60], [0, ebb])
            self.assertEqual("falls dry" in self.run_program(*words).stderr, falls_dry)

    def test_a_surf_that_faces_the_land_gets_a_warning(self):
        words = ["dump", "--model", "surf", *DUMP[3:], *self.coast(slope()), "--until", "0"]
        for more in [[], ["--dispersive", "--west", "open"]]:
            self.assertIn("east side, which is all land", self.run_program(*words, *more).stderr)
        self.assertEqual(self.run_program(*words, "--sea-side", "west").stderr, "")


if __name__ == "__main__":
    unittest.main()
