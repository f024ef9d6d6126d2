"""The files that `check` reads and writes, and the input that it refuses."""

import os
import resource
import struct
import unittest
from xml.etree import ElementTree

import h5py
import numpy as np
from checking import CheckTest, ids
from exr_files import ZIP, exr
from ports import RGBA

HAS_EXR = os.environ["HAS_EXR"] == "true"
NAMES = ("--channels", ",".join(RGBA))
GOLDEN = ("--golden", "golden.h5")


def npy_claiming(shape):
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}}}".ljust(117) + "\n"
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header.encode() + bytes(64)


class Files(CheckTest):
    def setUp(self):
        super().setUp()
        self.texture = self.make_golden("--n", 16, "--tiles", 200).texture(RGBA, 0).astype("<f4")
        np.save(self.folder / "a.npy", self.texture)

    def test_formats(self):
        half = self.texture.astype("<f2")
        np.save(self.folder / "left.npy", np.asfortranarray(half[..., :3]))
        np.save(self.folder / "right.npy", self.texture[..., 3].astype(">f8"))
        self.write("padded.bin", np.pad(half, ((0, 0), (0, 16), (0, 0))).tobytes())
        with h5py.File(self.folder / "port.h5", "w") as file:
            file["out/rgba"] = self.texture
        self.write("a.exr", exr(dict(zip("RGBA", half.transpose(2, 0, 1), strict=True)), ZIP))
        sources = [["left.npy+right.npy"], ["port.h5:out/rgba"]] + [["a.exr"]] * HAS_EXR
        for words in [*sources, ["padded.bin", "--raw", "fp16", "--n", 16, "--row-pitch", 256]]:
            with self.subTest(words):
                self.run_program("check", *words, *NAMES, *GOLDEN)

    def test_a_dump_names_its_own_fields(self):
        self.run_program(
            "dump",
            "--source",
            "reference",
            "--n",
            16,
            "--tiles",
            200,
            "--time",
            "0,2",
            "-o",
            "d.h5",
        )
        result = self.run_json("check", "d.h5", "--time", "0,2", *GOLDEN)
        self.assertEqual([row["verdict"] for row in result["channels"]], ["pass"] * 9)

    def test_golden_files_pass_in_the_goldens_conventions(self):
        conventions = ["--up", "y", "--time-sign", "+", "--scale", 3, "--flip-y", "--dc", "corner"]
        self.run_program(
            "golden", "--n", 16, "--time", 2, "--formats", "raw", "-o", "g", *conventions
        )
        for file, words in [
            ("h0", ["--stage", "h0"]),
            ("t2/rows", ["--stage", "rows"]),
            ("t2/displacement", ["--channels", "disp_x,height,disp_z,jacobian"]),
        ]:
            words += ["--golden", "g", "--cascade-index", 1, "--time", 2, "--raw", "fp32"]
            self.run_program("check", f"g/cascade1/{file}.f32", *words)

    def test_outputs(self):
        np.save(self.folder / "a.npy", self.texture[::-1])
        outputs = ["--png", "a.png", "--junit", "a.xml"]
        result = self.run_json(
            "check", "a.npy", "--channels=-,-,height,-", *GOLDEN, *outputs, code=1
        )
        self.assertEqual(
            (result["schema"], result["command"], result["scenario"]["n"]), (1, "check", 16)
        )
        self.assertEqual(ids(result), {"flip-y"})
        self.assertAlmostEqual(result["hs"], 4 * self.texture[..., 2].std(), places=5)
        self.assertEqual(len(list(ElementTree.parse(self.folder / "a.xml").iter("failure"))), 1)
        picture = (self.folder / "a.png").read_bytes()
        self.assertEqual(picture[:4], b"\x89PNG")
        np.save(self.folder / "a.npy", self.texture)
        self.run_program("check", "a.npy", "--channels=-,-,height,-", *GOLDEN, "--png", "b.png")
        self.assertNotEqual((self.folder / "b.png").read_bytes(), picture)

    def test_no_output_replaces_a_file_that_is_read(self):
        (self.folder / "vectors").mkdir()
        for copy, original in ("golden.xml", "golden.h5"), ("a.png", "a.npy"):
            (self.folder / copy).write_bytes((self.folder / original).read_bytes())
        self.write("g.json", (self.folder / "golden.h5").read_bytes())
        (self.folder / "vectors/golden.h5").symlink_to("../g.json")
        for words in [
            ["a.npy", *NAMES, "--golden", "vectors", "--json", "g.json"],
            [
                "golden.xml:height",
                "--channels",
                "height",
                "--tile-size",
                9,
                "--junit",
                "golden.xml",
            ],
            ["a.npy+a.png", "--channels=height" + 7 * ",-", *GOLDEN, "--png", "./a.png"],
        ]:
            with self.subTest(words):
                before = (self.folder / words[-1]).read_bytes()
                self.assert_refused(["check", *words], words[-2], "would replace the input")
                self.assertEqual((self.folder / words[-1]).read_bytes(), before)

    def test_bad_files_are_refused_in_bounded_memory(self):
        self.write("cut.npy", (self.folder / "a.npy").read_bytes()[:-9])
        self.write("vast.npy", npy_claiming((10**9, 10**9, 4)))
        self.write("hollow.npy", npy_claiming((8192, 8192, 4)))
        self.write("a.bin", self.texture.tobytes())
        np.save(self.folder / "wide.npy", np.zeros((32, 32, 4), "f4"))
        raw = ["a.bin", "--raw", "fp32"]
        for words, fragment in [
            (["cut.npy"], "truncated"),
            (["vast.npy"], "vast.npy"),
            (["hollow.npy"], "truncated"),
            (["wide.npy"], "the golden has 16"),
            (["a.bin"], "--raw"),
            ([*raw, "--n", 8192], "bytes"),
            ([*raw, "--row-pitch", 512], "bytes"),
            ([*raw, "--row-pitch", 8], "--row-pitch"),
        ]:
            with self.subTest(words):
                self.assert_refused(["check", *words, *NAMES, *GOLDEN], fragment)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 300 * 1024)

    def test_bad_usage(self):
        for words, fragment in [
            ([*NAMES], "one of --golden"),
            ([*NAMES, *GOLDEN, "--tile-size", 1], "one of --golden"),
            ([*GOLDEN], "--channels is needed"),
            ([*GOLDEN, "--channels", "height"], "it has 4 channel"),
            ([*GOLDEN, "--channels", "height,height,-,-"], "twice"),
            ([*GOLDEN, "--channels", "disp_x,height,disp_z,-"], "--up y"),
            ([*NAMES, *GOLDEN, "--time", "0,1"], "one time a file"),
            ([*NAMES, *GOLDEN, "--cascade-index", 1], "cascades 0 to 0"),
            ([*NAMES, *GOLDEN, "--hs", 1], "--tile-size"),
            ([*NAMES, "--tile-size", 1, "--stage", "rows"], "needs --golden"),
            ([*NAMES, *GOLDEN, "--wind", 5], "--tile-size"),
            ([*NAMES, *GOLDEN, "--allow", "wobble"], "choose from"),
            ([*NAMES, "--tile-size", "9,x"], "--tile-size"),
            ([*NAMES, "--tile-size", "9,3"], "1 layer(s) for 2 cascades"),
            ([*NAMES, *GOLDEN, "--value-scale", "1,2"], "2 values for 4 channels"),
            ([*NAMES, "--golden", "none"], "ocean-bench golden"),
        ]:
            with self.subTest(words):
                self.assert_refused(["check", "a.npy", *words], fragment)


if __name__ == "__main__":
    unittest.main()
