"""The golden folder, held against a port that knows only its README."""

import resource
import signal
import subprocess
import time
import unittest

import h5py
import numpy as np
import port
from runner import PROGRAM
from textures import HAS_EXR, TextureTest

SEA = ["--n", 16, "--tiles", "200,40", "--from", 200]
SMALL = ["golden", *SEA, "--formats", "npy"]


class Vectors(TextureTest):
    def follow(self, folder, tile, up="z", sign=1, scale=1, flip=False, centred=True):
        def load(name):
            return np.load(self.folder / folder / f"{name}.npy")[:: -1 if flip else 1].copy()

        h0, partner = load("h0").view(np.complex64).transpose(2, 0, 1)
        np.testing.assert_array_equal(partner, port.mirrored(h0).conj())
        kx, ky = port.wavenumbers(16, tile, centred)
        spectrum = scale * port.evolve(h0, partner, kx, ky, sign * 1.5)
        rows = np.fft.ifft(spectrum, axis=1, norm="forward")
        columns = np.fft.ifft(rows, axis=0, norm="forward")
        for name, expected in [("evolved", spectrum), ("rows", rows), ("columns", columns)]:
            port.assert_close(load(f"t1.5/{name}").view(np.complex64)[..., 0], expected, 3e-7, name)
        fields = port.fields(spectrum, kx, ky, centred)
        middle = ["height", "disp_y"] if up == "y" else ["disp_y", "height"]
        for name, channels in [
            ("displacement", ["disp_x", *middle, "jacobian"]),
            ("slopes", ["slope_x", "slope_y"]),
            ("derivatives", ["disp_xx", "disp_yy", "disp_xy"]),
        ]:
            for actual, field in zip(load(f"t1.5/{name}").T, channels, strict=True):
                port.assert_close(actual.T, fields[field], 3e-7, (folder, field))

    def test_a_port_reproduces_every_stage(self):
        declared = ["--up", "y", "--time-sign", "+", "--scale", 2.5, "--flip-y", "--dc", "corner"]
        for words, conventions in [
            ([], {}),
            (["--flip-y"], {"flip": True}),
            (declared, {"up": "y", "sign": -1, "scale": 2.5, "flip": True, "centred": False}),
        ]:
            self.run_program(*SMALL, "--time", 1.5, *words, "-o", "g")
            self.follow("g/cascade1", 40, **conventions)
            for sea in ["", "cases/mode/", "cases/dc/", "cases/nyquist/"]:
                self.follow(f"g/{sea}cascade0", 200, **conventions)
        readme = (self.folder / "g/README.md").read_text()
        for fact in ["disp_x,height,disp_z,jacobian", "--scale 2.5", "--flip-y", "--dc corner"]:
            self.assertIn(fact, readme)

    def test_a_direct_sum_is_its_waves_on_the_lattice(self):
        for waves in ["gerstner", "sines"]:
            sea = [*SEA, "--waves", waves, "--wave-count", 3, "--time", 1.5]
            self.run_program("golden", *sea, "--formats", "npy", "-o", "g")
            self.run_program("dump", *sea, "--source", "reference", "-o", "a.h5")
            self.run_program("compare", "a.h5", "g/golden.h5", "--exact")
            self.follow("g/cascade1", 40)
            h0 = [np.load(self.folder / f"g/cascade{i}/h0.npy")[..., 0] for i in range(2)]
            self.assertEqual(np.count_nonzero(h0), 3)
            self.assertEqual(list(self.folder.rglob("noise*")), [])

    def test_the_readme_states_the_dispersion(self):
        self.run_program(*SMALL, "--surface-tension", 0.074, "--loop-period", 20, "-o", "g")
        readme = (self.folder / "g/README.md").read_text()
        self.assertIn("sigma = 0.074/1025", readme)
        self.assertIn("2 pi/(20 s)", readme)

    def test_the_dump_is_the_reference_whatever_the_conventions(self):
        self.run_program(*SMALL, "--flip-y", "--scale", 3, "--time-sign", "+", "-o", "g")
        self.run_program("dump", *SEA, "--time", "0,1.5,100", "--source", "reference", "-o", "a.h5")
        self.run_program("compare", "a.h5", "g/golden.h5", "--exact")
        with h5py.File(self.folder / "g/golden.h5") as file:
            h0, variance = file["h0_re"][1] + 1j * file["h0_im"][1], file["variance"][1]
            self.assertEqual(file.attrs["port_scale"], "3")
        xi = np.load(self.folder / "g/cascade1/noise.npy").view(np.complex64)[::-1, :, 0]
        port.assert_close(xi * np.sqrt(variance) / 2, h0, 1e-7)

    def test_the_cases_are_dumps_of_their_own_modes(self):
        self.run_program(*SMALL, "--time", 1.5, "-o", "g")
        y, x = np.indices((16, 16)) * 2 * np.pi / 16
        omega = np.sqrt(port.GRAVITY * 2 * np.pi / 200 * np.sqrt(10))
        wave = 200 / 512 * np.cos(3 * x + y - omega * 1.5 + np.arctan2(3, 4))
        for case, level in [("mode", 0), ("dc", 100 / 512)]:
            height = self.read(f"g/cases/{case}/golden.h5:height", time=1.5)[0][..., 0]
            port.assert_close(height, wave + level, 1e-14)
        with h5py.File(self.folder / "g/cases/nyquist/golden.h5") as file:
            self.assertEqual(np.argwhere(file["h0_re"][0]).tolist(), [[0, 8], [9, 11], [10, 0]])

    def test_the_formats_hold_the_same_numbers(self):
        result = self.run_json("golden", *SEA, "--time", 1, "-o", "g")
        files = [path for path in (self.folder / "g").rglob("*") if path.is_file()]
        self.assertEqual(result["files"], len(files))
        for name in ["noise", "h0", "t1/derivatives"]:
            stem = self.folder / "g/cascade0" / name
            array = np.load(f"{stem}.npy")
            np.testing.assert_array_equal(np.fromfile(f"{stem}.f32", "<f4"), array.ravel())
            if HAS_EXR:
                self.assert_reads(f"{stem}.exr", array)


class Folder(TextureTest):
    def snapshot(self):
        return {p: p.is_file() and p.read_bytes() for p in self.folder.rglob("*")}

    def test_a_rerun_removes_its_own_stale_files_alone(self):
        self.run_program(*SMALL, "--time", "1,2,2", "-o", "g")
        kept = [self.write(name, "mine") for name in ["g/notes", "g/cascade1/t2/port.npy", "x"]]
        with open(self.folder / "g/ocean-bench-files.txt", "a") as listed:
            listed.write("../x\n")
        self.run_program(*SMALL, "--time", 1, "--cascades", 1, "-o", "g/")
        self.assertEqual([path.read_text() for path in kept], ["mine"] * 3)
        self.assertEqual(list((self.folder / "g/cascade1").rglob("*.npy")), [kept[1]])
        self.assertFalse((self.folder / "g/cascade0/t2").exists())

    def test_a_users_file_is_not_replaced(self):
        for name in ["a/README.md", "b/cases/dc/cascade0/h0.npy"]:
            self.write(name, "mine")
            before = self.snapshot()
            self.assert_refused([*SMALL, "--time", 0, "-o", name[0]], name, "earlier run")
            self.assertEqual(self.snapshot(), before)

    def test_a_failed_write_changes_nothing(self):
        self.run_program(*SMALL, "--time", 0, "-o", "g")
        before = self.snapshot()
        for folder in ["g", "new"]:
            self.assert_refused(
                [*SMALL, "--seed", 2, "-o", folder],
                "too large",
                code=3,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000)),
            )
        self.assert_refused([*SMALL, "-o", "g/README.md"], "Not a directory", code=3)
        self.assert_refused([*SMALL, "-o", "no/such"], "folder above", code=3)
        self.assert_refused([*SMALL, "--time", "0:1e4:1", "-o", "g"], "at most 1024")
        self.assertEqual(self.snapshot(), before)

    def test_an_interrupt_changes_nothing(self):
        self.run_program(*SMALL, "--time", 0, "-o", "g")
        before = self.snapshot()
        words = [PROGRAM, *map(str, SMALL), "--time", "0:1000:1", "-o", "g"]
        with subprocess.Popen(words, cwd=self.folder, stderr=subprocess.PIPE) as process:
            while process.poll() is None and not list(self.folder.glob("g/.ocean-bench-*/9")):
                time.sleep(0.01)
            process.send_signal(signal.SIGTERM)
            self.assertIn(b"interrupted", process.stderr.read())
        self.assertEqual((process.returncode, self.snapshot()), (3, before))


if __name__ == "__main__":
    unittest.main()
