"""What `render` does before it opens a device, and its maps, which need none."""

import unittest

from pictures import pixels, read_png
from runner import ProgramTest

REFUSALS = [
    ("--camera 0,0,nan", "--camera"),
    ("--camera inf,0,5", "--camera"),
    ("--camera 0,5", "three numbers"),
    ("--camera 0,0,1e5", "out of range"),
    ("--pitch nan", "--pitch"),
    ("--heading 1e999", "--heading"),
    ("--fov 180", "--fov"),
    ("--sun 90,-5", "--sun: the elevation"),
    ("--sun 90", "two numbers"),
    ("--size 8193x100", "1 to 8192"),
    ("--size 100x8193", "1 to 8192"),
    ("--size 0x100", "1 to 8192"),
    ("--size 640", "WIDTHxHEIGHT"),
    ("--size 640x360x2", "WIDTHxHEIGHT"),
    ("--size 640.5x360", "whole number"),
    ("beach --size 9000x10", "1 to 8192"),
    ("beach --time 5,4", "rising"),
    ("beach --time -1", "rising"),
    ("beach --view sea", "render beach"),
    ("storm --view beach", "render beach"),
]


class RefusalTest(ProgramTest):
    def test_bad_pictures_are_refused_and_nothing_is_written(self):
        for words, fragment in REFUSALS:
            with self.subTest(words):
                self.assert_refused(["render", *words.split(), "-o", "out.png"], fragment)
        self.assertEqual(self.files(), [])

    def test_the_optics_have_no_fp64(self):
        self.assert_refused(["verify", "--model", "optics", "--precision", "fp64"], "fp32")

    def test_a_dump_holds_one_picture(self):
        for cases in ("functions", "sea,beach"):
            words = ["--model", "optics", "--source", "reference", "--cases", cases, "-o", "a.h5"]
            self.assert_refused(["dump", *words], "one picture")


class MapTest(ProgramTest):
    def setUp(self):
        super().setUp()
        sea = "--n 16 --tiles 200,60 --band-edge 2 --time 0,0.1,7 --from 225"
        self.run_program("dump", "--source", "reference", *sea.split(), "-o", "sea.h5")

    def draw(self, *words):
        result = self.run_json("render", "sea.h5", *words, "--size", "320x160", "-o", "map.png")
        return result, [read_png(self.folder / frame["file"]) for frame in result["frames"]]

    def test_a_signed_field_has_a_symmetric_scale_and_shows_the_last_time(self):
        result, (rows,) = self.draw("--map", "height")
        self.assertEqual(result["range"][0], -result["range"][1])
        self.assertEqual((result["units"], result["frames"][0]["time"]), ("m", 7))
        shown = set(pixels(row[12:68] for row in rows[28:84]))
        self.assertTrue(shown & {(20, 55, 120), (125, 20, 30)})

    def test_the_map_has_north_up_and_east_to_the_right(self):
        # The waves run north-east, so that quarter has the most variance and the opposite none.
        _, (rows,) = self.draw("--map", "variance")
        self.assertIn((252, 240, 150), pixels(row[40:68] for row in rows[28:56]))
        self.assertEqual(set(pixels(row[12:40] for row in rows[56:84])), {(15, 15, 50)})

    def test_a_sequence_shares_one_scale(self):
        ends = [self.draw("--map", "height", "--time", t)[0]["range"][1] for t in (0, 0.1)]
        result, frames = self.draw("--map", "height", "--time", "0,0.1")
        self.assertEqual(result["range"][1], max(ends))
        self.assertNotEqual(*frames)

    def test_the_cascade_and_the_range_are_chosen(self):
        first, _ = self.draw("--map", "height")
        second, _ = self.draw("--map", "height", "--cascade-index", 1)
        self.assertNotEqual(first["range"], second["range"])
        self.assertEqual(self.draw("--map", "jacobian", "--range", "0,2")[0]["range"], [0, 2])

    def test_what_the_file_lacks_is_named(self):
        self.write("text.h5", "no dump")
        for words, fragment in (
            ("sea.h5 --map hieght", "disp_x, disp_xx"),
            ("sea.h5 --map time", "no map 'time'"),
            ("sea.h5 --map height --time 0,3", "no frame at 3 s"),
            ("sea.h5 --map h0_re --time 0", "no time axis"),
            ("sea.h5 --map height --cascade-index 2", "the last is 1"),
            ("sea.h5 --map height --range 1,1", "rising"),
            ("sea.h5 --map height --size 100x100", "320x160"),
            ("text.h5 --map height", "text.h5"),
            ("--map height", "FILE"),
        ):
            with self.subTest(words):
                self.assert_refused(["render", *words.split(), "-o", "map.png"], fragment)
        self.assert_refused(["render", "sea.h5", "--map", "height", "-o", "sea.h5"], "input")
        sequence = ["render", "sea.h5", "--map", "height", "--time", "0,7", "-o", "film"]
        self.assert_refused(sequence, "ends in .png")
        self.assertEqual(self.files(), ["sea.h5", "text.h5"])


if __name__ == "__main__":
    unittest.main()
