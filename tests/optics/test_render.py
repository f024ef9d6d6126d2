"""`render`, and `verify` and `sweep` of the optics, on a device."""

import unittest

from pictures import pixels, read_png
from runner import ProgramTest

QUICK_FOAM = ["--foam-step-hz", 1, "--foam-samples", 64, "--foam-lifetime", 1]
# It has the covering cases' N and number of cascades, and so their programs.
GRID = ["--n", 32, "--tiles", "400,60", "--band-edge", 2]
QUICK_SEA = GRID + QUICK_FOAM
SMALL = ["--size", "64x36", "--samples", 1]
NOT_FINITE = (255, 0, 255)


class RenderTest(ProgramTest):
    def draw(self, *words):
        self.run_program("render", *words, *SMALL, *QUICK_SEA, "-o", "out.png")
        rows = read_png(self.folder / "out.png")
        self.assertEqual((len(rows[0]), len(rows)), (64, 36))
        self.assertNotIn(NOT_FINITE, pixels(rows))
        return rows

    def test_the_sea_lies_under_a_lighter_sky_and_nothing_is_white(self):
        rows = self.draw()
        self.assertGreater(sum(rows[2][2]), sum(rows[-1][2]) + 200)
        self.assertLess(rows[-1][2][0], rows[-1][2][2])
        self.assertNotIn((255, 255, 255), pixels(rows))

    def test_a_port_is_drawn_beside_our_sea(self):
        words = ["--source", "reference", *GRID, "--time", 1]
        for fault, is_alike in ([], True), (["--fault", "gain"], False):
            self.run_program("dump", *words, *fault, "-o", "port.h5")
            port = ["--port", "port.h5", "--channels", "disp_x,disp_y,height"]
            self.run_program(
                "render", "port.h5", *port, "--size", "64x36", *QUICK_FOAM, "-o", "out.png"
            )
            rows = read_png(self.folder / "out.png")[24:]  # below the labels
            apart = [
                abs(a - b)
                for row in rows
                for x in range(64)
                for a, b in zip(row[x], row[x + 64], strict=True)
            ]
            self.assertEqual(max(apart) <= 1, is_alike)
        self.assert_refused(["render", "--raw", "fp16", "-o", "out.png"], "give --port")

    def test_snells_window_is_as_wide_as_the_critical_angle(self):
        flat = ["--hs", 0.0001, "--roughness", 0.02, "--sun", "0,10", "--heading", 90]
        rows = self.draw(*flat, "--camera", "0,0,-2", "--pitch", 90, "--fov", 120)
        # Along the middle row a pixel is 0.0962 in the tangent, and tan(48.6 degrees) is 1.134.
        drops = [sum(rows[18][31 + i]) - sum(rows[18][32 + i]) for i in range(30)]
        self.assertEqual(drops.index(max(drops)), 12)

    def test_extreme_views_stay_finite(self):
        self.draw("--camera", "-10000,10000,10000", "--pitch", -90, "--sun", "0,90", "--fov", 1)
        self.draw("--camera", "0,0,0", "--fov", 150, "--sun", "250,0", "--turbidity", 0)

    def test_a_sequence_is_numbered_and_starts_like_a_single_frame(self):
        single = self.draw("--time", 1)
        result = self.run_json("render", *SMALL, *QUICK_SEA, "--time", "1:2:0.5", "-o", "a.b.PNG")
        names = [f"a.b-000{i}.PNG" for i in range(3)]
        self.assertEqual([frame["file"] for frame in result["frames"]], names)
        self.assertEqual([frame["time"] for frame in result["frames"]], [1, 1.5, 2])
        self.assertEqual(read_png(self.folder / names[0]), single)
        self.assertNotEqual(read_png(self.folder / names[1]), single)

    def test_a_views_camera_keeps_clear_of_the_waves_and_the_bed(self):
        for words, height in (
            (["--hs", 8, "--amplitudes", "fixed"], 14),
            (["--view", "underwater", "--depth", 2], -1.2),
        ):
            result = self.run_json("render", *words, *SMALL, *QUICK_SEA, "-o", "out.png")
            self.assertAlmostEqual(result["picture"]["camera"][2], height, delta=abs(height) / 8)

    def test_the_beach_has_sand_on_the_right_and_sea_on_the_left(self):
        self.run_program("render", "beach", *SMALL, "--coarsen", 8, "--time", 1, "-o", "out.png")
        rows = read_png(self.folder / "out.png")
        self.assertGreater(rows[13][-1][0], rows[13][-1][2])
        self.assertLess(rows[15][0][0], rows[15][0][2])
        self.assertGreater(min(sum(pixel) for pixel in pixels(rows)), 120)

    def test_a_camera_in_the_ground_is_refused(self):
        for words in (
            ["--depth", 5, "--camera", "0,0,-5"],
            ["beach", "--coarsen", 8, "--camera", "-40,500,2"],
            ["--view", "beach", "--coarsen", 8, "--camera", "20,50,-3"],
        ):
            self.assert_refused(
                ["render", *words, "-o", "out.png"], "--camera", "inside the ground"
            )
        self.assertEqual(self.files(), [])


class ModelTest(ProgramTest):
    def test_every_case_agrees_with_the_reference(self):
        result = self.run_json(
            "verify", "--model", "optics", "--size", "24x14", *QUICK_SEA, "--foam-threshold", 0.9
        )
        self.assertEqual(
            [case["case"].split()[0] for case in result["cases"]],
            ["functions", "sea", "underwater", "shallows", "beach"],
        )
        self.assertEqual(len(result["cases"][0]["fields"]), 25)

    def test_the_covering_cases_reach_every_feature(self):
        self.assertEqual(self.run_json("verify", "--all", "--model", "optics")["not_exercised"], [])

    def test_dumps_of_the_two_sides_agree_and_another_picture_does_not(self):
        words = ["dump", "--model", "optics", "--size", "16x9", *QUICK_SEA]
        self.run_program(*words, "-o", "device.h5")
        self.run_program(*words, "--source", "reference", "-o", "reference.h5")
        self.run_program("compare", "device.h5", "reference.h5")
        self.run_program(*words, "--foam-rate", 3, "-o", "other.h5")
        self.assert_refused(["compare", "device.h5", "other.h5"], "foam-rate")

    def test_a_sweep_times_a_verified_picture(self):
        result = self.run_json("sweep", "--model", "optics", *SMALL, *QUICK_SEA, "--seconds", 0.05)
        (case,) = result["cases"]
        self.assertTrue(case["verified"])
        self.assertAlmostEqual(case["updates_per_s"] * case["frame_us"] / 1e6, 64 * 36)


if __name__ == "__main__":
    unittest.main()
