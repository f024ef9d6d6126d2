"""`bake`'s files, read without our code, against the reference."""

import json
import os
import resource
import signal
import struct
import subprocess
import time
import unittest

import h5py
import numpy as np
import png
from runner import PROGRAM, ProgramTest

N, FRAMES, PERIOD, START = 16, 7, 3.5, 1000
SEA = ["--n", N, "--tiles", 24, "--wind", 4, "--choppiness", 2.5, "--loop-period", PERIOD]
FOAM = ["--foam-lifetime", 3, "--foam-step-hz", 8, "--foam-threshold", 0.8, "--foam-rate", 0.3]
BAKE = ["bake", *SEA, *FOAM, "--frames", FRAMES, "--time", START, "-o", "book"]
PNG = [*BAKE, "--format", "png"]
Z_UP = {
    "displacement": ["disp_x", "disp_y", "height"],
    "normal": ["normal_x", "normal_y", "normal_z"],
    "foam": ["foam"],
}
Y_UP = {name: fields[::2] + fields[1:2] for name, fields in Z_UP.items()}


def read_png(path):
    width, height, rows, info = png.Reader(bytes=path.read_bytes()).read()
    assert info["bitdepth"] == 16 and "gamma" not in info
    return np.array(list(rows)).reshape(height, width, -1) / 65535


def read_exr(path):
    """Uncompressed half scanlines, from the format's description."""
    data, header = path.read_bytes()[8:], {}
    while data[0]:
        name, _, data = data.split(b"\0", 2)
        [size] = struct.unpack_from("<i", data)
        header[name], data = data[4 : 4 + size], data[4 + size :]
    width, height = np.frombuffer(header[b"dataWindow"], "<i4")[2:] + 1
    listed = list(struct.iter_unpack("<cxi12x", header[b"channels"][:-1]))
    assert listed in ([(b"R", 1)], [(b"B", 1), (b"G", 1), (b"R", 1)])
    line = [("y", "<i4"), ("size", "<i4"), ("samples", "<f2", (len(listed), width))]
    return np.frombuffer(data[1 + 8 * height :], line)["samples"].transpose(0, 2, 1)[..., ::-1]


class BakeTest(ProgramTest):
    def reference(self):
        """The last of 20 loops, by when the foam has forgotten its start: [frame][y][x]."""
        times = f"{START - 19 * PERIOD}:{START + PERIOD - 0.5}:0.5"
        words = ["--source", "reference", "--surface", "--time", times, "-o", "reference.h5"]
        self.run_program("dump", *SEA, *FOAM, *words)
        with h5py.File(self.folder / "reference.h5") as file:
            return {f: file["surface_" + f][-FRAMES:] for fields in Z_UP.values() for f in fields}

    def decoded(self, name):
        """[file][y][x][channel], and each channel's scale."""
        described = json.loads((self.folder / "book/flipbook.json").read_text())
        read = {"png": read_png, "exr": read_exr}[described["format"]]
        entry = described["maps"][name]
        scale, bias = (np.array([c[key] for c in entry["channels"]]) for key in ["scale", "bias"])
        images = np.array([read(self.folder / "book" / file) for file in entry["files"]])
        return images * scale + bias, scale

    def contents(self):
        return {path.name: path.read_bytes() for path in (self.folder / "book").iterdir()}

    def test_png_frames_are_the_reference_with_settled_foam(self):
        self.run_program(*PNG)
        expected = self.reference()
        self.assertGreater(expected["foam"][0].max(), 0.1)
        for name, fields in Z_UP.items():
            values, scale = self.decoded(name)
            wanted = np.stack([expected[field] for field in fields], -1)
            self.assertLess((abs(values - wanted) / scale).max(), 0.6 / 65535, name)
        values, scale = self.decoded("displacement")
        np.testing.assert_allclose(abs(values).max((0, 1, 2)), scale / 2)

    @unittest.skipUnless(os.environ["HAS_EXR"] == "true", "no OpenEXR")
    def test_an_exr_atlas_with_y_up(self):
        self.run_program(*BAKE, "--atlas", "--atlas-columns", 4, "--atlas-gutter", 2, "--up", "y")
        expected = self.reference()
        for name, fields in Y_UP.items():
            frames = np.stack([expected[field] for field in fields], -1)
            cells = np.pad(frames[np.arange(8) % FRAMES], [(0, 0), (2, 2), (2, 2), (0, 0)], "wrap")
            wanted = np.vstack([np.hstack(cells[:4]), np.hstack(cells[4:])])
            [[atlas], _] = self.decoded(name)
            np.testing.assert_allclose(atlas, wanted, rtol=2**-11, atol=2e-6, err_msg=name)

    def test_foam_closes_a_loop_whose_frames_fall_between_ticks(self):
        self.run_program(*PNG, "--maps", "foam", "--frames", 11, "--atlas", "--atlas-gutter", 0)
        [[atlas], _] = self.decoded("foam")
        first, again = atlas[:N, :N], atlas[-N:, -N:]
        self.assertLess(abs(first - again).max(), 1.01 / 65535)
        self.assertGreater(abs(first - atlas[:N, N : 2 * N]).max(), 0.01)

    def test_a_flat_sea_has_a_usable_scale(self):
        self.run_program(*PNG, "--choppiness", 0, "--maps", "displacement")
        self.assertLess(abs(self.decoded("displacement")[0][..., :2]).max(), 2e-5)

    def test_warnings(self):
        words = [*PNG, "--maps", "normal"]
        self.assertIn("raise --frames", self.run_program(*words, "--frames", 2).stderr)
        self.assertNotIn("raise --frames", self.run_program(*words).stderr)
        alone = self.contents()
        self.assertIn("only that of 24 m", self.run_program(*words, "--tiles", "24,5").stderr)
        self.assertEqual(self.contents(), alone)

    def test_bad_requests_are_refused(self):
        for words, cause in [
            (["--loop-period", "none"], "--loop-period"),
            (["--time", "0,1"], "--time"),
            (["--frames", 5000], "lower --frames"),
            (["--atlas-gutter", 0], "need --atlas"),
            (["--atlas", "--n", 8192], "16384"),
        ]:
            self.assert_refused([*PNG, *words], cause)
        self.assertEqual(self.files(), [])

    def test_a_failure_leaves_the_earlier_flipbook(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21))

        self.run_program(*PNG)
        earlier = self.contents()
        large = [*BAKE, "--atlas", "--frames", 2500, "--maps", "normal", "--atlas-gutter", 16]
        for kind in ["png", "exr"] if os.environ["HAS_EXR"] == "true" else ["png"]:
            self.assert_refused(
                [*large, "--format", kind], "cannot write", code=3, preexec_fn=limit_files
            )
            self.assertEqual(self.contents(), earlier)

        slow = [PROGRAM, *map(str, [*PNG, "--foam-lifetime", 100, "--foam-step-hz", 1000])]
        with subprocess.Popen(slow, cwd=self.folder, stderr=subprocess.PIPE) as run:
            while run.poll() is None and not list(self.folder.glob("book/.ocean-bench-*/13")):
                time.sleep(0.02)
            run.send_signal(signal.SIGINT)
            self.assertIn(b"SIGINT", run.stderr.read())
        self.assertEqual((run.returncode, self.contents()), (3, earlier))


if __name__ == "__main__":
    unittest.main()
