"""--tile-size: ports that draw their own noise."""

import unittest

import numpy as np
from checking import CheckTest, finding, ids, seeds
from mistakes import pick, plant
from ports import ALL_FIELDS, RGBA, Port, checker, own_h0

TILE = ("--tile-size", 100)
FIVE = ALL_FIELDS[:5]


def own_port(seed=1, n=48, **sea):
    return Port(own_h0(np.random.default_rng(seed), n, 100, **sea), 100)


class Physics(CheckTest):
    def test_no_false_alarm(self):
        for seed in seeds(4):
            rng = np.random.default_rng(seed)
            n, hs, heading = (
                pick(rng, [16, 25, 32, 49, 64, 100]),
                rng.uniform(0.1, 2),
                rng.integers(360),
            )
            port = own_port(
                seed,
                n,
                hs=hs,
                comes_from=heading,
                peaks=rng.uniform(2.5, n / 5),
                two_sided=rng.random() < 0.3,
            )
            port.depth, port.choppiness = pick(rng, [np.inf, 3, 20]), rng.uniform(0.3, 1.5)
            times = pick(rng, [[0], [0, 0.1], [10, 11], [0, 1.5, 100]])
            words = ["--hs", hs, "--from", heading, "--depth", min(port.depth, 1e5)]
            for storage in np.float32, np.float16:
                with self.subTest(seed=seed, n=n, times=times, storage=storage.__name__):
                    self.assert_faults(
                        self.check_port(port, ALL_FIELDS, times, *TILE, *words, storage=storage)
                    )

    def test_no_false_alarm_on_any_cascade(self):
        """Bands, and peaks at or beyond the end of the grid."""
        for seed in seeds(3):
            rng = np.random.default_rng(seed)
            port = self.make_golden(
                *("--n", pick(rng, [32, 64]), "--seed", seed, "--from", rng.integers(360)),
                *("--wind", rng.integers(4, 20), "--bands", pick(rng, ["split", "overlap"])),
                *("--spreading", pick(rng, ["cos2", "donelan", "isotropic"])),
                cascade=rng.integers(3),
            )
            for storage in np.float32, np.float16:
                with self.subTest(seed=seed, storage=storage.__name__):
                    words = ["--tile-size", port.tile]
                    self.assert_faults(
                        self.check_port(port, RGBA, [0, 1.5], *words, storage=storage)
                    )

    def test_other_dispersion_can_be_declared(self):
        step = 2 * np.pi / 4
        for words, law in [
            (["--loop-period", 4], lambda omega, k: step * np.round(omega / step)),
            (["--surface-tension", 1], lambda omega, k: np.sqrt(omega**2 + k**3 / 1025)),
            (["--gravity", 3.7], lambda omega, k: np.sqrt(3.7 * k)),
        ]:
            port = Port(own_port().h0 / 100, 1, law=law)
            with self.subTest(words):
                run = [port, ["height"], [0, 3], "--tile-size", 1]
                self.assert_faults(self.check_port(*run), "dispersion")
                self.assert_faults(self.check_port(*run, *words))

    def test_measures_the_sea(self):
        port = own_port(n=75, comes_from=200)
        port.choppiness = 1.3
        result = self.check_port(port, FIVE, [2, 3], *TILE)
        self.assertAlmostEqual(result["hs"], 4 * port.field("height", 2).std(), places=5)
        self.assertAlmostEqual(result["choppiness"], 1.3, places=5)
        self.assertAlmostEqual(result["frequency_ratio"], 1, places=4)
        self.assertAlmostEqual(result["from"], 200, delta=10)
        self.assertAlmostEqual(result["peak_wavelength"], 100 / 6, delta=4)
        self.assertLess(result["nyquist_share"], 1e-12)
        spectrum = np.array([row["rms"] for row in result["octaves"]])
        self.assertAlmostEqual(4 * np.linalg.norm(spectrum), result["hs"], places=5)
        self.assertIn("sharpens the crests", "".join(result["notes"]))

    def test_names_each_visible_fault(self):
        visible = ["time-reversed", "chop-sign", "dispersion", "inconsistent-fields", "dc-offset"]
        visible += ["transposed", "flip-x", "flip-y", "checkerboard", "non-finite"]
        for seed in seeds(10)[::10]:
            for fault in visible:
                port = plant(
                    own_port(seed, comes_from=240), [fault], np.random.default_rng(seed), FIVE
                )
                with self.subTest(seed=seed, fault=fault):
                    words = ["--hs", 1.5, "--from", 240]
                    self.assert_faults(self.check_port(port, FIVE, [1, 2], *TILE, *words), fault)

    def test_gain_is_named_beyond_the_scatter(self):
        port = own_port()
        port.gain = 2
        result = self.check_port(port, RGBA, [0], *TILE, "--hs", 1.5)
        self.assert_faults(result, "gain")
        self.assertEqual(finding(result, "gain")["option"], "--scale 2")
        self.assert_faults(self.check_port(port, RGBA, [0], *TILE, "--hs", 1.5, "--scale", 2))

    def test_swapped_channels(self):
        port = own_port()
        for stored in ["disp_x", "height", "disp_y"], ["height", "slope_x", "disp_y"]:
            words = ["--channels", "height,disp_x,disp_y"]
            self.assert_faults(
                self.check([port.texture(stored, 0)], *TILE, *words), "channels-swapped"
            )

    def test_nyquist_lines_are_a_fault_only_if_they_leak(self):
        port = own_port()
        port.h0[:, 0] = port.h0[:, -1]
        clean = self.check_port(port, FIVE[:3], [1], *TILE)
        self.assert_faults(clean)
        self.assertGreater(clean["nyquist_share"], 1e-5)
        port.packs = True
        self.assert_faults(self.check_port(port, FIVE[:3], [1], *TILE), "nyquist-leak")
        stripes = own_port().texture(["height"], 0) + 0.1 * checker(48)[0]
        self.assert_faults(self.check([stripes], *TILE, "--channels", "height"), "nyquist-leak")

    def test_wrong_k_of_negative_modes_is_located(self):
        port = own_port()
        kx, ky, _ = port.wavenumbers()
        ky = ky + 2 * np.pi / 100 * np.sign(kx) * (kx * ky < 0)
        port.factor = lambda name: 1 if name == "height" else 1j * ky / np.hypot(kx, ky + 1e-30)
        result = self.check_port(port, ["height", "disp_y"], [0], *TILE)
        self.assert_faults(result, "inconsistent-fields")
        self.assertIn("kx ky > 0", finding(result, "inconsistent-fields")["detail"])
        self.assertAlmostEqual(result["choppiness"], 1, places=4)

    def test_what_is_no_sea_fails(self):
        rng, right = np.random.default_rng(1), own_port().texture(["height"], 0)
        for name, frames, fault in [
            ("noise", [rng.standard_normal((48, 48))], "unexplained"),
            ("flat", [0 * right], "unexplained"),
            ("frozen", [right, right], "dispersion"),
            ("two seas", [right, own_port(2).texture(["height"], 1)], "dispersion"),
        ]:
            with self.subTest(name):
                words = ["--channels", "height", "--time", f"0:{len(frames) - 1}:1"]
                self.assertIn(fault, ids(self.check(frames, *TILE, *words)))

    def test_lines_out_of_order_and_seams_fail(self):
        right = own_port(n=128, peaks=3).field("height", 0)
        shuffled = right[np.random.default_rng(1).permutation(128)]
        for frame, fragment in [
            (shuffled, "each row is smooth"),
            (shuffled.T, "each column is smooth"),
            (right + np.linspace(-2, 2, 128), "from column 127 to 0"),
            (np.where(np.arange(128)[:, None] == 9, 4, right), "from row"),
        ]:
            with self.subTest(fragment):
                result = self.check([frame - frame.mean()], *TILE, "--channels", "height")
                self.assertIn(fragment, "".join(fault["detail"] for fault in result["faults"]))

    def test_a_flat_or_negated_field_beside_sound_ones(self):
        for names, factors, fault in [
            (FIVE, [1, 1, 0, 1, 1], "inconsistent-fields"),
            (["height", "slope_x"], [1, 0], "inconsistent-fields"),
            (RGBA, [-1, -1, 1, 1], "chop-sign"),
        ]:
            with self.subTest(factors):
                texture = own_port().texture(names, 0) * factors
                self.assert_faults(
                    self.check([texture], *TILE, "--channels", ",".join(names)), fault
                )
        texture = own_port().texture(RGBA, 0)
        texture[..., 3] = 1
        result = self.check([texture], *TILE, "--channels", ",".join(RGBA))
        self.assert_faults(result, "inconsistent-fields")

    def test_a_noise_floor_is_noted(self):
        height = own_port(n=96).texture(["height"], 0)
        for size in 0, 0.1:
            noisy = height + size * np.random.default_rng(1).standard_normal(height.shape)
            notes = self.check([noisy], *TILE, "--channels", "height")["notes"]
            self.assertEqual("noise" in "".join(notes), size > 0)

    def test_says_what_it_cannot_decide(self):
        alone = self.check_port(own_port(), ["height"], [0], *TILE)
        for fragment in "time-reversed and dispersion", "crests or troughs", "--hs", "--golden":
            self.assert_undecidable(alone, fragment)
        standing = self.check_port(own_port(two_sided=True), ["height"], [0, 1], *TILE)
        self.assert_undecidable(standing, "direction of travel")
        self.assertIsNone(standing["from"])
        headless = self.check_port(own_port(), ["disp_x"], [0], *TILE)
        self.assertEqual((headless["pass"], headless["faults"]), (False, []))


if __name__ == "__main__":
    unittest.main()
