"""--golden: stages, conventions, telling cases, and what a finding says."""

import unittest

import numpy as np
from checking import CheckTest, finding, ids
from mistakes import PLANTERS, plant
from ports import ALL_FIELDS, RGBA, Port

GOLDEN = ("--golden", "golden.h5")
STAGES = ["h0", "evolved", "rows", "columns"]


class GoldenMode(CheckTest):
    def setUp(self):
        super().setUp()
        self.port = self.make_golden("--n", 32, "--tiles", 300, "--from", 235)

    def check_stage(self, port, stage, *options, centred=True):
        words = ["--stage", stage, "--time", 1.5, *options]
        return self.check([port.stage(stage, 1.5, centred)], *GOLDEN, *words)

    def test_dc_in_the_corner_is_offered_and_accepted(self):
        for stage in STAGES:
            with self.subTest(stage):
                self.assert_faults(self.check_stage(self.port, stage))
                result = self.check_stage(self.port, stage, centred=False)
                self.assertEqual({f.get("option") for f in result["faults"]}, {"--dc corner"})
                self.assert_faults(
                    self.check_stage(self.port, stage, "--dc", "corner", centred=False)
                )

    def test_the_offered_options_make_a_port_pass(self):
        self.port.gain, self.port.time_sign = 8**0.5, -1
        self.port.edits.append(np.flipud)
        result = self.check_port(self.port, RGBA, [1.5], *GOLDEN)
        self.assert_faults(result, "gain", "time-reversed", "flip-y")
        self.assertIn("2 sqrt 2", finding(result, "gain")["detail"])
        self.assertLess(result["residual"], 1e-6)
        options = " ".join(fault["option"] for fault in result["faults"]).split()
        self.assert_faults(self.check_port(self.port, RGBA, [1.5], *GOLDEN, *options))

    def test_y_up_renames_the_channels(self):
        texture = self.port.texture(["disp_x", "height", "disp_y", "slope_y"], 0)
        words = ["--up", "y", "--channels", "disp_x,height,disp_z,slope_z"]
        self.assert_faults(self.check([texture], *GOLDEN, *words))

    def test_gains_have_names_and_values(self):
        for gain, name in (1 / 32**2, "1/N^2"), (32**2, "N^2"), (-1, "-1"), (1.002, "1.002"):
            with self.subTest(name):
                self.port.gain = gain
                result = self.check_port(self.port, ALL_FIELDS[:5], [1.5], *GOLDEN)
                self.assert_faults(result, "gain")
                self.assertAlmostEqual(finding(result, "gain")["value"] / gain, 1, places=5)
                self.assertIn(f"are {name} times", finding(result, "gain")["detail"])

    def test_faults_are_found_per_channel(self):
        texture = self.port.texture(RGBA, 1.5)
        texture[..., 0] = texture[::-1, :, 0] * 1.5
        texture[..., 2] += 0.25
        result = self.check([texture], *GOLDEN, "--channels", ",".join(RGBA), "--time", 1.5)
        places = {fault["id"]: fault["channels"] for fault in result["faults"]}
        self.assertEqual(
            places, {"flip-y": ["disp_x"], "gain": ["disp_x"], "dc-offset": ["height"]}
        )
        self.assertAlmostEqual(finding(result, "dc-offset")["value"], 0.25, places=6)

    def test_chop_sign_beside_a_sound_jacobian(self):
        texture = self.port.texture(RGBA, 0) * [-1, -1, 1, 1]
        self.assert_faults(
            self.check([texture], *GOLDEN, "--channels", ",".join(RGBA)), "chop-sign"
        )

    def test_phases_that_are_lost_imply_no_gain(self):
        self.port.phase_type = np.float32
        self.assert_faults(self.check_port(self.port, RGBA, [1e7], *GOLDEN), "phase-precision")

    def test_fields_of_another_sea_are_inconsistent(self):
        turns = np.exp(2j * np.pi * np.random.default_rng(1).random((32, 32)))
        texture = Port(self.port.h0 * turns, 300).texture(RGBA, 0)
        texture[..., 2] = self.port.field("height", 0)
        result = self.check([texture], *GOLDEN, "--channels", ",".join(RGBA))
        self.assert_faults(result, "inconsistent-fields")

    def test_a_fault_stands_beside_a_small_residual(self):
        texture = self.port.texture(["height"], 0)[::-1]
        noise = texture.std() * np.random.default_rng(1).standard_normal(texture.shape)
        words = [*GOLDEN, "--channels", "height"]
        result = self.check([texture + 2e-3 * noise], *words)
        self.assert_faults(result, "flip-y")
        self.assertAlmostEqual(result["residual"], 2e-3, delta=2e-4)
        self.assert_noted(result, "residual of 2.0e-03")
        self.assert_faults(self.check([texture + 0.05 * noise], *words), "flip-y", "unexplained")
        # What is minor beside a fault must not vanish with it.
        result = self.check([texture + 2e-3 * noise], *words, "--allow", "flip-y")
        self.assert_faults(result, "unexplained")

    def test_a_remainder_that_does_not_matter_passes_with_its_size(self):
        for epsilon, faults in (4e-6, []), (4e-4, ["unexplained"]):
            port = Port(self.port.h0, 300)
            kx, _, k = port.wavenumbers()
            port.factor = lambda _, factor=1j * kx / (k + epsilon): factor
            result = self.check_port(port, ["disp_x"], [0], *GOLDEN)
            self.assertEqual(result["pass"], not faults)
            self.assertGreater(result["residual"], 2e-5)

    def test_time_faults_are_undecidable_at_zero(self):
        self.port.time_sign = -1
        result = self.check_port(self.port, RGBA, [0], *GOLDEN)
        self.assert_faults(result)
        self.assert_undecidable(result, "time-reversed")

    def test_tolerance_follows_the_storage(self):
        self.port.gain = 1 + 1e-4
        words = [self.port, ["height"], [0], *GOLDEN]
        self.assert_faults(self.check_port(*words, storage=np.float16))
        self.assert_faults(self.check_port(*words, storage=np.float32), "gain")

    def test_a_jacobian_lost_in_fp16_is_no_pass(self):
        calm = self.make_golden("--n", 32, "--tiles", 300, "--hs", 1e-3)
        result = self.check_port(calm, ["jacobian"], [0], *GOLDEN, storage=np.float16)
        self.assertEqual((result["pass"], result["faults"]), (False, []))
        self.assert_undecidable(result, "rounding of fp16")

    def test_names_what_dump_plants(self):
        faults = [*PLANTERS, "unexplained"]
        for fault in faults:
            time = 86400 if fault == "phase-precision" else 1.5
            words = ["--source", "reference", "--n", 32, "--tiles", 300, "--from", 235]
            self.run_program("dump", *words, "--time", time, "--fault", fault, "-o", "bad.h5")
            with self.subTest(fault):
                self.assert_faults(
                    self.run_json("check", "bad.h5", "--time", time, *GOLDEN, code=1), fault
                )

    def test_telling_cases(self):
        self.run_program(
            "golden", "--n", 16, "--tiles", 100, "--time", 0, "--formats", "npy", "-o", "g"
        )
        for case, change, expected in [
            ("mode", {}, set()),
            ("mode", {"choppiness": -1}, {"chop-sign"}),
            ("dc", {}, set()),
            ("nyquist", {}, set()),
            ("nyquist", {"packs": True}, {"nyquist-leak"}),
        ]:
            with self.subTest(case=case, change=change):
                port = self.load_port(f"g/cases/{case}/golden.h5", **change)
                result = self.check_port(port, ALL_FIELDS, [0, 1.5], "--golden", f"g/cases/{case}")
                self.assertEqual(ids(result), expected, result["faults"])
        for fault in "gain", "chop-sign", "time-reversed", "transposed", "dc-offset", "non-finite":
            with self.subTest(leak_with=fault):
                port = self.load_port("g/cases/nyquist/golden.h5", packs=True)
                plant(port, [fault], np.random.default_rng(1), RGBA)
                result = self.check_port(port, RGBA, [0, 1.5], "--golden", "g/cases/nyquist")
                self.assert_faults(result, "nyquist-leak", fault)


if __name__ == "__main__":
    unittest.main()
