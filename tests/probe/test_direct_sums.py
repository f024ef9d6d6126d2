"""Gerstner waves and sines in every command."""

import unittest

import h5py
import numpy as np
from runner import ProgramTest


class DirectSums(ProgramTest):
    def test_frames_and_what_builds_on_them_agree_with_the_reference(self):
        for words in [
            ["--with", "all", "--time", 1.5],
            ["--wave-count", "1,5000", "--kernel-shape", "gpu", "--time=-7,2592000"],
            ["shallow", "--precision", "fp64", "--from", 0, "--loop-period", 20],
            ["--storage", "fp16", "--wind", 0],
        ]:
            result = self.run_json("verify", *words, "--n", 32, "--waves", "gerstner,sines")
            self.assertEqual({case["waves"] for case in result["cases"]}, {"gerstner", "sines"})

    def test_a_dump_holds_the_waves_as_modes_and_repeats(self):
        self.write("sea.ini", "n = 32\nwaves = gerstner\nwave-count = 1\nsteepness = 0.1\n")
        self.run_program("dump", "sea.ini", "--source", "both", "-o", "a.h5")
        with h5py.File(self.folder / "a.h5") as file:
            for prefix in ["", "ref_"]:
                [(cascade, m, n)] = np.argwhere(file[prefix + "variance"][:])
                k = np.hypot(file["kx"][cascade, n], file["ky"][cascade, m])
                h0 = np.hypot(file[prefix + "h0_re"][:], file[prefix + "h0_im"][:])
                self.assertAlmostEqual(2 * h0[cascade, m, n] * k, 0.1)
                self.assertAlmostEqual(file[prefix + "variance"][:].sum() * k**2, 0.005)
                self.assertAlmostEqual(file[prefix + "jacobian"][:].min(), 0.9, delta=0.005)
            height = file["height"][0, :, 0, 0].sum()
        self.run_program("dump", "a.h5", "--source", "both", "-o", "b.h5")
        self.assertEqual((self.folder / "a.h5").read_bytes(), (self.folder / "b.h5").read_bytes())
        [buoy] = self.run_json("probe", "sea.ini", "--at", "0,0", "--follow")["points"]
        self.assertAlmostEqual(buoy["mean"], height, delta=1e-6)

    def test_a_sum_that_may_fold_draws_a_warning(self):
        for command in [["probe", "--at", "0,0"], ["dump", "--source", "reference", "-o", "a.h5"]]:
            words = [*command, "--n", 64, "--waves", "gerstner", "--steepness"]
            self.assertIn("add up to 1.6", self.run_program(*words, 0.2).stderr)
            self.assertNotIn("may fold", self.run_program(*words, 0.12).stderr)

    def test_sweep_sets_the_sums_against_the_fft(self):
        sweep = ["sweep", "--n", 16, "--plan", "staged,local", "--seconds", 0, "--time", 0]
        result = self.run_json(*sweep, "--waves", "fft,sines", "--wave-count", "3..12")
        cases = result["cases"]
        self.assertEqual([case.get("wave_count") for case in cases], [None, None, 3, 6, 12])
        fft = min(case["frame_us"] for case in cases[:2])
        faster = [case["wave_count"] for case in cases[2:] if case["frame_us"] <= fft]
        [crossover] = result["crossovers"]
        self.assertEqual(crossover["sum_wins_up_to"], max(faster, default=None))
        following = {None: 3, 3: 6, 6: 12, 12: None}
        self.assertEqual(crossover["fft_wins_from"], following[crossover["sum_wins_up_to"]])
        table = [*sweep, "--no-timing", "--csv", "-"]
        self.assertIn("bands,plan", self.run_program(*table).stdout)
        self.assertIn("split,sines,48,direct", self.run_program(*table, "--waves", "sines").stdout)

    def test_misplaced_keys_are_named(self):
        probe = ["probe", "--n", 16, "--at", "0,0"]
        self.assert_refused([*probe, "--waves", "fft,sines"], "--waves", "one value")
        self.assert_refused([*probe, "--wave-count", 65537], "--wave-count", "65536")
        self.assertIn("no effect", self.run_program(*probe, "--wave-count", 5).stderr)


if __name__ == "__main__":
    unittest.main()
