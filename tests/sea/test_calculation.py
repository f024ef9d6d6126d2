"""Both sides against a calculation in NumPy. `verify` cannot see what the two have in common: a
default, a constant, what a name stands for, or a rule that both read in the same wrong way."""

import re
import unittest

import h5py
import numpy as np
from calculation import Sea, philox
from dumps import FIELDS
from runner import ProgramTest

SIDES = {"": 2e-5, "ref_": 1e-7}
TILES = (150, 150 * 3 / 16)
GRID = ["--n", 16, "--tiles", 150, "--cascades", 2]
LATE = 100000.3  # between two ticks
COAST = {"n": 16, "depth": 9, "bearing": 217, "seed": 2**40 + 7, "choppiness": 0.8}
COAST_WORDS = ["--n", 16, "--depth", 9, "--from", 217, "--seed", 2**40 + 7, "--choppiness", 0.8]


class Calculation(ProgramTest):
    def output(self, *words):
        self.run_program(*words, "-o", "out.h5")
        with h5py.File(self.folder / "out.h5") as file:
            return {name: file[name][:] for name in file}

    def choices(self, option):
        """From the help, so that a new name fails until the calculation has it."""
        listed = re.search(rf"--{option} (\S+)", self.run_program("dump", "--help").stdout)
        return listed[1].split("|")

    def assert_close(self, actual, expected, tolerance, name):
        limit = tolerance * abs(expected).max()
        np.testing.assert_allclose(actual, expected, rtol=0, atol=limit, err_msg=name)

    def assert_h0(self, expected, *words):
        dump = self.output("dump", "--source", "both", *words)
        self.assertGreater(np.count_nonzero(expected), 2)
        for side, tolerance in SIDES.items():
            h0 = dump[side + "h0_re"] + 1j * dump[side + "h0_im"]
            self.assert_close(h0, expected, tolerance, f"{side}h0 of {words}")

    def test_the_generator_gives_the_known_answer_of_random123(self):
        words = philox([0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344], 0x299F31D0A4093822)
        self.assertEqual(words, [0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1])

    def test_each_name_stands_for_its_formula(self):
        for option in ["spectrum", "spreading", "amplitudes", "bands", "normalise"]:
            for name in self.choices(option):
                if (option, name) == ("spreading", "none"):  # which only a record can hold
                    continue
                sea = Sea(**COAST, tiles=TILES, **{option: name})
                words = [*COAST_WORDS, *GRID[2:], f"--{option}", name]
                self.assert_h0(np.array([sea.h0(0), sea.h0(1)]), *words)

    def test_the_default_sea(self):
        self.assert_h0(np.array([Sea(n=16).h0(i) for i in range(3)]), "--n", 16)

    def test_surface_tension_is_divided_by_the_density_of_sea_water(self):
        sea = Sea(n=16, tiles=(0.2,), wind=0.3, surface_tension=0.074, normalise="none")
        words = ["--wind", 0.3, "--surface-tension", 0.074, "--normalise", "none"]
        self.assert_h0(sea.h0(0)[None], "--n", 16, "--tiles", 0.2, *words)

    def test_gerstner_waves_and_sines(self):
        self.assertEqual(self.choices("waves"), ["fft", "gerstner", "sines"])
        plain, coast = Sea(n=16, tiles=TILES), Sea(**COAST, tiles=TILES, spreading="donelan")
        for kind in ["gerstner", "sines"]:
            self.assert_h0(getattr(plain, kind)(), *GRID, "--waves", kind)
            for count in [5, 100]:
                words = [*COAST_WORDS, *GRID[2:], "--spreading", "donelan", "--wave-count", count]
                self.assert_h0(getattr(coast, kind)(count), *words, "--waves", kind)

    def test_a_buoy_in_a_record_and_on_tiles(self):
        words = [
            "probe",
            *COAST_WORDS,
            *GRID[2:],
            "--at",
            "3,-5,-2",
            "--follow",
            "--time",
            "0:40:1",
        ]
        for spreading in self.choices("spreading"):
            sea = Sea(**COAST, tiles=TILES, spreading=spreading)
            record = [*words, "--synthesis", "record", "--spreading", spreading]
            self.assert_buoy(sea, sea.record(40), *record)
        sea = Sea(**COAST, tiles=TILES)
        self.assert_buoy(sea, np.hstack([sea.waves(0), sea.waves(1)]), *words)

    def assert_buoy(self, sea, waves, *words):
        series = self.output(*words)
        expected = sea.fields(waves, 3 - 5j, np.arange(41), level=-2)
        names = [name for name, values in series.items() if values.ndim == 2]
        self.assertEqual(len(names), 15)
        for name in names:
            self.assert_close(series[name][:, 0], expected[name], SIDES[""], f"{name} of {words}")

    def test_a_hull_heaves_pitches_and_rolls_by_those_names(self):
        sea = Sea(n=16, tiles=TILES, bearing=217, choppiness=0)
        words = ["--from", 217, "--choppiness", 0, "--hull", "8,3", "--hull-damping", 0]
        series = self.output("probe", *GRID, *words, "--at", "0,0", "--time", "0:9:1")
        waves = np.hstack([sea.waves(0), sea.waves(1)])
        # The bow points west, and so the port side south.
        places = np.array([0, -4, 4, -1.5j, 1.5j])[:, None]
        heights = sea.fields(waves, places, np.arange(10))["height"]
        for name, expected in {
            "heave": heights.mean(0),
            "pitch": np.degrees(np.arctan((heights[1] - heights[2]) / 8)),
            "roll": np.degrees(np.arctan((heights[3] - heights[4]) / 3)),
        }.items():
            self.assert_close(series[name][:, 0], expected, SIDES[""], name)

    def test_each_field_of_a_frame_and_of_the_surface_is_what_its_name_says(self):
        words = ["--tiles", 60, "--time", LATE, "--surface", "--source", "both"]
        dump = self.output("dump", *COAST_WORDS, *words, "--foam-threshold", 1)
        sea, axis = Sea(**COAST, tiles=(60,)), np.arange(16) * 60 / 16
        expected = sea.fields(sea.waves(0), axis + 1j * axis[:, None], LATE)

        def difference(name, along):
            return (np.roll(expected[name], -1, along) - np.roll(expected[name], 1, along)) / 7.5

        expected["jacobian_fd"] = (1 + difference("disp_x", 1)) * (1 + difference("disp_y", 0))
        expected["jacobian_fd"] -= difference("disp_x", 0) * difference("disp_y", 1)
        on_surface = [name for name in dump if name.startswith("surface_") and "foam" not in name]
        self.assertEqual(len(on_surface), 10)
        for side, tolerance in SIDES.items():
            for name in FIELDS + on_surface:
                meant = expected[name.removeprefix("surface_")]
                self.assert_close(dump[side + name].squeeze(), meant, tolerance, side + name)
            self.assertGreater(dump[side + "surface_foam"].max(), 0)


if __name__ == "__main__":
    unittest.main()
