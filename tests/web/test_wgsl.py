"""The WGSL shaders and their module in Chromium, against the reference."""

import json
import unittest

import h5py
import numpy as np
from exports import ExportTest

LATE = 2591999.3217
Z_NAMES = {"disp_z": "disp_y", "slope_z": "slope_y", "disp_zz": "disp_yy", "disp_xz": "disp_xy"}

# Each changes one line of an export.
FAULTS = {
    "one texel 1 % off": (
        "rows.wgsl",
        "    return points;\n}\n\n@compute",
        "points[1].x *= select(1.0, 1.01, pair == 0u && own.line == 1u && own.item == 2u);"
        "return points;}@compute",
    ),
    "a row never written": ("pipeline.json", '"N/GROUP_LINES"', '"N/GROUP_LINES - 1"'),
    "the ticks' high word lost": ("columns.wgsl", "u32(i32(ticks.y) >> 8u)", "0u"),
    "the seed's high word lost": ("h0.wgsl", "sea.seed)", "vec2(sea.seed.x, 0u))"),
    "the device's own sine": (
        "twiddles.wgsl",
        "= phasor(turn)",
        "= vec2(cos(f32(turn) * 1.4629181e-9), sin(f32(turn) * 1.4629181e-9))",
    ),
    "a frequency of 32 bits": (
        "rates.wgsl",
        "wide_scaled(hertz, 52))",
        "wide_scaled(hertz, 52)) & vec2(0xfff00000u, ~0u)",
    ),
    "a spreading's constant": ("spectrum.wgsl", "9.77", "9.76"),
}


class WgslTest(ExportTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser.open("page/sea.json")

    def call(self, function, *values):
        body = f"return (await import('/in_browser.js')).{function}(...values)"
        return self.browser.evaluate(body, *values)

    def failures(self, name, *edits, last_only=False):
        verdicts = self.call("verifyEdited", name, edits, last_only)
        self.assertIsInstance(verdicts, list)
        rows = [row for verdict in verdicts for row in verdict["rows"]]
        self.assertGreaterEqual(len(rows), 8)
        return [row for row in rows if not row["pass"]]

    def reference(self, name, *words):
        self.run_program(
            "dump", f"{name}/scenario.ini", "--source", "reference", "-o", "a.h5", *words
        )
        return self.enterContext(h5py.File(self.root / "a.h5"))

    def test_every_texel_of_every_kind_of_sea_after_30_days(self):
        for name, cascades in [("systems", 2), ("loop", 3)]:
            expected = self.reference(name, "--time", LATE)
            outputs = self.call("fieldsAt", name, LATE)
            self.assertEqual(len(outputs), 2 * cascades)
            for output in outputs:
                planes = np.array(output["pixels"], float).reshape(64, 64, 4).transpose(2, 0, 1)
                for field, plane in zip(output["channels"], planes, strict=True):
                    wanted = expected[Z_NAMES.get(field, field)][0, output["cascade"]]
                    errors = abs(plane - wanted) / np.sqrt(np.mean(wanted**2))
                    self.assertLess(np.sqrt(np.mean(errors**2)), 2e-6, (name, field))
                    self.assertLess(errors.max(), 2e-5, (name, field))
            self.assertEqual(self.failures(name), [])

    def test_every_size_is_valid_and_the_largest_fits_the_default_limits(self):
        for n in [128, 256, 512, 1024]:
            self.export(f"n{n}", "--n", n, "--cascades", 1)
            self.call("validate", f"n{n}", n == 1024)

    def test_planted_faults_fail(self):
        self.assertEqual(self.failures("plain", last_only=True), [])
        for fault, edit in FAULTS.items():
            with self.subTest(fault):
                self.assertEqual((self.root / "plain" / edit[0]).read_text().count(edit[1]), 1)
                self.assertNotEqual(self.failures("plain", edit, last_only=True), [])

    def test_sampling_and_foam_as_an_engine_gets_them(self):
        corner, side, time = -3, 32, 50
        foam = {"threshold": 0.9, "lifetime": 0.25, "rate": 3}
        # The foam's window moves, and keeps the grid within it.
        updates = [[time - 1 + step / 4, [9 * step, -5 * step]] for step in range(5)]
        for name, order in [("systems", [0, 1, 2]), ("loop", [0, 2, 1])]:
            sea = json.loads((self.root / name / "sea.json").read_text())
            changes = {key: sea[key] for key in ["seed", "choppiness"]}
            changes |= {f"foam_{key}": value for key, value in foam.items()}
            found = np.array(self.call("surfaceAfter", name, changes, updates, corner, side), float)
            found = found.reshape(side, side, 8).transpose(2, 0, 1)
            words = [
                "--surface",
                "--time",
                time,
                "--interpolation",
                "bilinear",
                "--foam-step-hz",
                4,
            ]
            words += [f"--foam-{key}={value}" for key, value in foam.items()]
            words += [f"--window-{edge}={corner}" for edge in ["east", "north"]]
            file = self.reference(
                name, *words, "--window-width", side / 4, "--window-columns", side
            )
            at = {key[8:]: file[key][0] for key in file if key.startswith("surface_")}
            x, y = np.meshgrid(*[corner + np.arange(side) / 4] * 2)
            position = np.array([x + at["disp_x"], y + at["disp_y"], at["height"]])
            normal = np.array([at[f"normal_{axis}"] for axis in "xyz"])
            self.assertGreater(at["foam"].max(), 0.1)
            wanted = [*position[order], at["foam"], *normal[order], at["jacobian"]]
            np.testing.assert_allclose(found, wanted, atol=2e-5, rtol=0, err_msg=name)

    def test_the_module_fills_the_block_as_the_program_does(self):
        for name, wind in [("systems", None), ("loop", None), ("page", 7)]:
            ours = np.array(self.call("blockOf", name, wind), "u4")
            theirs = np.fromfile(self.root / name / "sea.bin", "u4")
            # The doubles and the floats may differ in their last bits.
            np.testing.assert_allclose(ours.view("f8")[8:56:6], theirs.view("f8")[8:56:6], 1e-15)
            ours[16:112:12] = theirs[16:112:12]
            np.testing.assert_array_equal(ours[:112], theirs[:112])
            differ = ours != theirs
            np.testing.assert_allclose(
                ours.view("f4")[differ], theirs.view("f4")[differ], 1e-6, 1e-10
            )

    def test_bad_descriptions_and_shaders_are_named(self):
        line = (self.root / "plain/h0.wgsl").read_text().split("let chance")[0].count("\n") + 1
        for edit, message in [
            (("h0.wgsl", "let chance", "lot chance"), f"h0.wgsl:{line}: "),
            (("pipeline.json", '"format": 1,', '"format": 1,,'), "pipeline.json: "),
            (("pipeline.json", '"setup"', '"set-up"'), '"set-up" is not a key'),
            (("pipeline.json", '"8*N"', '"8*M"'), 'twiddles: in "8*M": M is not known'),
            (("pipeline.json", '"N/64"', '"N/48"'), "must be a whole number"),
            (
                ("pipeline.json", '"0": "twiddles"', '"0": "twaddles"'),
                "binding 0: there is no buffer",
            ),
            (("pipeline.json", '"0": "twiddles"', '"4": "twiddles"'), "0.4: the shader does not"),
            (
                ("pipeline.json", '"0": "twiddles"', '"0": "foam"'),
                "is a buffer, and is given a texture",
            ),
            (("pipeline.json", '"h0.wgsl"', '"lost.wgsl"'), "cannot read lost.wgsl"),
            (("pipeline.json", '"h0.wgsl"', '"h0.comp"'), "h0.comp is not WGSL"),
            (("pipeline.json", '"disp_xx"', '"disp_zz"'), 'no field "disp_zz"'),
            (("pipeline.json", '"n": 64', '"n": 128'), "--n 128"),
            (("pipeline.json", '"n": 64', '"accuracy": {"rel_l2": 2}'), "at most 0.05"),
            (("gains.wgsl", "size(FIELD_COUNT)", "size(512)"), "pass gains"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.call("verifyEdited", "plain", [edit], True))


if __name__ == "__main__":
    unittest.main()
