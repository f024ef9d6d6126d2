"""The shore's dumps from the reference: other readers, and compare."""

import shutil
import subprocess
import unittest

import h5py
import numpy as np
import xarray as xr
from coasts import SMALL_BEACH, CoastTest


class DumpTest(CoastTest):
    def dump(self, name, *words):
        words = ["--source", "reference", "--time", "0,3", *words, "-o", name]
        self.run_program("dump", "--model", "shore", *SMALL_BEACH, *words)

    def edit(self, change):
        shutil.copy(self.folder / "old.h5", self.folder / "new.h5")
        with h5py.File(self.folder / "new.h5", "r+") as file:
            change(file)

    def test_other_programs_read_it_and_it_repeats(self):
        self.dump("old.h5")
        self.dump("new.h5")
        path = self.folder / "old.h5"
        self.assertEqual(path.read_bytes(), (self.folder / "new.h5").read_bytes())
        for engine in ["netcdf4", "h5netcdf"]:
            data = xr.load_dataset(path, engine=engine)
            self.assertEqual(data.depth.dims, ("time", "y", "x"))
            self.assertEqual(data.child_level.dims, ("time", "child_y", "child_x"))
            np.testing.assert_allclose(data.level, data.depth + data.bed, atol=1e-12)
            for name in data.variables:
                self.assertLessEqual({"units", "long_name"}, set(data[name].attrs), name)
        if shutil.which("ncdump"):
            header = subprocess.check_output(["ncdump", "-h", path], text=True)
            self.assertIn("double depth(time, y, x)", header)

    def test_compare_finds_each_kind_of_change(self):
        self.dump("old.h5")
        self.assertTrue(self.run_json("compare", "old.h5", "old.h5", "--exact")["pass"])
        for name, index, amount in [
            ("depth", (1, 5, 20), 0.05),
            ("child_discharge_x", (1, 9, 4), np.nan),
            ("volume_in", 1, 20),
            ("bed", (2, 2), 0.001),
            ("x", 3, 1e-9),
        ]:
            with self.subTest(name):
                self.edit(lambda f, n=name, i=index, a=amount: f[n].__setitem__(i, f[n][i] + a))
                result = self.run_json("compare", "old.h5", "new.h5", code=1)
                self.assertEqual(
                    [row["name"] for row in result["fields"] if not row["pass"]], [name]
                )
        self.edit(lambda file: file.pop("wetness"))
        self.assertEqual(
            self.run_json("compare", "old.h5", "new.h5", code=1)["missing"], ["wetness"]
        )

    def test_the_new_file_cannot_widen_its_own_tolerance(self):
        self.dump("old.h5")

        def cheat(file):
            file["depth"][1] *= 1.01
            file["depth"].attrs["tolerance"] = [1.0, 1.0, 1.0]

        self.edit(cheat)
        self.run_program("compare", "old.h5", "new.h5", code=1)

    def test_compare_catches_the_naive_slope_and_refuses_another_run(self):
        self.dump("old.h5")
        self.dump("new.h5", "--fault", "naive-slope")
        self.run_program("compare", "old.h5", "new.h5", code=1)
        self.dump("new.h5", "--manning", "0.05")
        self.assert_refused(["compare", "old.h5", "new.h5"], "manning is 0.019 against 0.05")
        self.dump("new.h5", "--time", "0,2")
        self.assert_refused(["compare", "old.h5", "new.h5"], "3 s against 2 s")
        self.run_program("dump", "--n", "16", "--source", "reference", "-o", "sea.h5")
        self.assert_refused(["compare", "old.h5", "sea.h5"], "open sea")
        self.assert_refused(["compare", "sea.h5", "old.h5"], "open sea")


if __name__ == "__main__":
    unittest.main()
