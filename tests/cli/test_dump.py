"""The format, as other programs read it, and a dump as a scenario."""

import os
import subprocess
import time
import unittest

import h5py
import numpy as np
import xarray
from dumps import FIELDS, MODES, SPECTRUM, DumpTest
from runner import PROGRAM

SYSTEMS = """tiles = 300,40
[system swell]
spectrum-file = swell.csv
tail = f5
[system wind sea é]
wind = 6
"""
DIRECTIONAL = "frequency,direction,density\n" + "".join(
    f"{frequency},{direction},{level * share}\n"
    for frequency, level in [(0.08, 0.02), (0.1, 0.05), (0.2, 0.002)]
    for direction, share in [(0, 0), (90, 0.5), (180, 1), (270, 0)]
)


class Format(DumpTest):
    def test_every_variable_has_units_and_a_scale_on_each_axis(self):
        with h5py.File(self.dump("a.h5", "--time", "0,0.1")) as file:
            for name, variable in file.items():
                self.assertTrue(variable.attrs["units"] and variable.attrs["long_name"], name)
                is_scale = h5py.h5ds.is_scale(variable.id)
                self.assertTrue(is_scale or all(len(d) == 1 for d in variable.dims), name)
            for name in FIELDS:
                self.assertEqual((file[name].shape, file[name].dtype), ((2, 3, 16, 16), "f8"))
            self.assertEqual(list(file["time"]), [0, 104858 / 2**20])
            self.assertEqual(list(file["mode_x"]), list(range(-8, 8)))
            self.assertEqual(list(file["y"]), [i / 16 for i in range(16)])
            self.assertEqual(list(file["tile_size"]), [512, 96, 18])
            self.assertEqual(list(file["x_m"][1]), list(range(0, 96, 6)))
            np.testing.assert_allclose(file["ky"][2], np.arange(-8, 8) * 2 * np.pi / 18)
            edges = np.array([0, 7.5 / 512, 7.5 / 96, 7.5 / 18]) * 2 * np.pi
            np.testing.assert_allclose([file["k_min"], file["k_max"]], [edges[:-1], edges[1:]])

    def test_xarray_sees_dimensions_and_coordinates(self):
        self.write("swell.csv", DIRECTIONAL)
        path = self.dump("a.h5", self.write("sea.ini", SYSTEMS), "--time", "0:2:1")
        for engine in ["netcdf4", "h5netcdf"]:
            with self.subTest(engine), xarray.open_dataset(path, engine=engine) as sea:
                self.assertEqual(sea.height.dims, ("time", "cascade", "y", "x"))
                self.assertEqual(sea.variance.dims, ("cascade", "mode_y", "mode_x"))
                self.assertLessEqual({"x_m", "y_m"}, set(sea.height.coords))
                self.assertLessEqual({"kx", "ky"}, set(sea.h0_re.coords))
                self.assertEqual(sea.height.sel(time=2.0, cascade=1).x_m[1], 2.5)
                tile = sea.height.sel(time=2.0, cascade=1).swap_dims(x="x_m", y="y_m")
                self.assertEqual(tile.sel(x_m=10.4, y_m=5, method="nearest"), tile[2, 4])
                self.assertEqual(sea.system0_density.units, "m2/Hz/degree")
                self.assertEqual(sea.attrs["system1_name"], "wind sea é")

    def test_what_paraview_looks_for_has_a_fixed_length(self):
        with h5py.File(self.dump("a.h5")) as file:
            self.assertEqual(file.attrs["Conventions"], b"CF-1.8")
            marked = {
                name: each.attrs["axis"] for name, each in file.items() if "axis" in each.attrs
            }
            self.assertEqual(marked, {"time": b"T"})

    def test_ncdump_names_the_dimensions(self):
        text = subprocess.check_output(["ncdump", self.dump("a.h5")], text=True)
        self.assertIn("double jacobian(time, cascade, y, x)", text)
        self.assertIn("double kx(cascade, mode_x)", text)
        self.assertNotIn("phony", text)

    def test_numpy_gets_the_height_from_h0(self):
        with h5py.File(self.dump("a.h5", "--time", "0,7.25", "--from", "200")) as file:
            h0 = file["h0_re"][1] + 1j * file["h0_im"][1]
            k = np.hypot(*np.meshgrid(file["kx"][1], file["ky"][1]))
            waves = np.fft.ifftshift(h0 * np.exp(-1j * np.sqrt(9.81 * k) * file["time"][1]))
            height = 2 * np.fft.ifft2(waves).real * 16**2
            self.assertGreater(height.std(), 0.1)
            np.testing.assert_allclose(file["height"][1, 1], height, rtol=0, atol=1e-13)

    def test_attributes_and_summary(self):
        words = self.dump_words("a.h5", "--seed", 2**64 - 1, "--time", "0:1:0.5", "--depth", 30)
        result = self.run_json(*words, "--fields", "jacobian,height")
        with h5py.File(self.folder / "a.h5") as file:
            self.assertLessEqual(set(result["scenario"]), set(file.attrs))
            expected = {"format_version": 1, "seed": str(2**64 - 1), "time": "0:1:0.5", "n": 16}
            expected |= {"depth": 30, "hs": "auto", "source": "reference", "precision": "fp64"}
            self.assertEqual({key: file.attrs[key] for key in expected}, expected)
            self.assertEqual([name for name in FIELDS if name in file], ["height", "jacobian"])
            self.assertLessEqual(set(MODES), set(file))
            self.assertAlmostEqual(result["hs_represented"], 4 * file["variance"][:].sum() ** 0.5)
        self.assertEqual((result["frames"], result["fields"]), (3, ["height", "jacobian"]))
        self.assertEqual(result["bytes"], (self.folder / "a.h5").stat().st_size)

    def test_the_same_command_writes_the_same_bytes(self):
        first = self.dump("a.h5", env={"MALLOC_PERTURB_": "17"})
        time.sleep(1)  # HDF5's time stamps are in seconds
        second = self.dump("other name.h5", env={"MALLOC_PERTURB_": "201", "OMP_NUM_THREADS": "1"})
        self.assertEqual(first.read_bytes(), second.read_bytes())

    def test_the_reference_needs_no_device(self):
        without = {"OCL_ICD_VENDORS": str(self.folder), "OCL_ICD_FILENAMES": ""}
        self.assert_refused(["dump", "-o", "a.h5"], "OpenCL", code=3, env=without)
        self.assertEqual(self.files(), [])
        self.assertNotIn("device", self.run_json(*self.dump_words("a.h5"), env=without))

    def peak_kib(self, frames):
        words = self.dump_words("a.h5", "--cascades=1", "--fields=height", f"--time=1:{frames}:1")
        env = {**os.environ, "ASAN_OPTIONS": "quarantine_size_mb=0", "OMP_THREAD_LIMIT": "1"}
        # A child's peak starts at its parent's size, so a small shell is put in between.
        script = '"$@" >/dev/null & while grep -s VmHWM /proc/$!/status; do :; done; wait $!'
        lines = subprocess.check_output(
            ["sh", "-c", script, "sh", PROGRAM, *words], cwd=self.folder, env=env, text=True
        )
        return int(lines.split()[-2])

    def test_memory_does_not_grow_with_the_frames(self):
        self.assertLess(self.peak_kib(20000) - self.peak_kib(4000), 4096)


class AsScenario(DumpTest):
    def test_a_dump_repeats_itself_after_its_spectrum_file_has_gone(self):
        for content in [SPECTRUM, DIRECTIONAL]:
            spectrum = self.write("swell.csv", content)
            first = self.dump("a.h5", self.write("sea.ini", SYSTEMS), "--time", "0.1,5")
            spectrum.unlink()
            self.assertEqual(self.dump("b.h5", "a.h5").read_bytes(), first.read_bytes())

    def test_options_override_a_dump(self):
        self.write("one.csv", SPECTRUM)
        self.write("two.csv", DIRECTIONAL)
        self.dump("a.h5", "--spectrum-file", "one.csv", "--seed", 5)
        changes = ["--spectrum-file", "two.csv", "--n", 32]
        fresh = self.dump("fresh.h5", "--seed", 5, *changes)
        self.run_program("compare", fresh, self.dump("b.h5", "a.h5", *changes), "--exact")
        self.assert_refused(self.dump_words("c.h5", "a.h5", "--record", 3), "one.csv")

    def test_a_preset_goes_before_a_dump_of_its_name(self):
        self.dump("storm", "--seed", 5)
        self.assertEqual(self.run_json(*self.dump_words("a.h5", "storm"))["scenario"]["seed"], "1")

    def test_a_damaged_table_is_refused(self):
        self.dump("a.h5", "--spectrum-file", self.write("one.csv", SPECTRUM))
        for name, value in [("density", np.nan), ("density", -1), ("frequency", 0)]:
            with self.edited("a.h5", "bad.h5") as file:
                file[f"system0_{name}"][2] = value
            self.assert_refused(self.dump_words("b.h5", "bad.h5"), "bad.h5", f"system0_{name}")

    def test_golden_dumps_hold(self):
        self.assert_golden_dumps_hold("--source", "reference")


if __name__ == "__main__":
    unittest.main()
