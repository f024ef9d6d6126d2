"""Which pairs of files compare takes, and what it says of the rest."""

import subprocess
import unittest

import h5py
from dumps import SPECTRUM, DumpTest


class Input(DumpTest):
    def setUp(self):
        super().setUp()
        self.old = self.dump("old.h5")

    def assert_new_refused(self, *fragments):
        for pair in [("old.h5", "new.h5"), ("new.h5", "old.h5")]:
            message = self.run_program("compare", *pair, code=2).stderr
            self.assertEqual(message.count("\n"), 1, message)
            for fragment in ["new.h5", *fragments]:
                self.assertIn(fragment, message)

    def test_differing_keys_are_named(self):
        self.dump("new.h5", "--seed", 2, "--hs", 3, "--time", "0,1")
        self.assert_refused(
            ["compare", "old.h5", "new.h5"],
            "in seed (1 against 2), time (0 against 0,1), hs (auto against 3);",
        )
        self.dump("new.h5", self.write("two.ini", "[system a]\n[system b]\n"))
        self.assert_new_refused("wave systems")

    def test_spelling_is_no_difference(self):
        self.dump("old.h5", "--time", "0:0.3:0.1", "--tiles", "512,96,18,1", "--cascades", 3)
        self.dump("new.h5", self.write("one.ini", "time = 0,.1,.2,.3\n[system a]\nwind = 9.0\n"))
        self.run_program("compare", "old.h5", "new.h5", "--exact", "--strict")

    def test_a_spectrum_counts_by_its_content(self):
        self.dump("new.h5", "--spectrum-file", self.write("one.csv", SPECTRUM))
        self.assert_new_refused("spectrum-file")
        self.dump("old.h5", "--spectrum-file", self.write("elsewhere/two.csv", SPECTRUM))
        self.run_program("compare", "old.h5", "new.h5", "--exact", "--strict")
        self.dump("old.h5", "--spectrum-file", self.write("one.csv", SPECTRUM.replace("4", "4.1")))
        self.assert_new_refused("spectrum-file")

    def test_a_dump_compressed_by_netcdf_is_the_same_dump(self):
        subprocess.run(["nccopy", "-d1", "old.h5", "new.h5"], cwd=self.folder, check=True)
        self.run_program("compare", "old.h5", "new.h5", "--exact", "--strict")

    def test_a_series_of_probes_is_no_dump(self):
        with h5py.File(self.dump("new.h5"), "r+") as file:
            file.attrs["probe"] = "gauge"
        self.assert_new_refused("series from probe")

    def test_a_threshold_is_not_taken_for_a_tolerance(self):
        self.assert_refused(["compare", "old.h5", "old.h5", "--threshold", 5], "--tolerance")

    def test_truncated_files(self):
        whole = self.old.read_bytes()
        for size in [0, 5, 8, 40]:
            self.write("new.h5", whole[:size])
            self.assert_new_refused()
        for size in [2000, len(whole) // 2, len(whole) - 1]:
            self.write("new.h5", whole[:size])
            self.assert_new_refused("truncated")

    def test_files_of_other_kinds(self):
        self.assert_new_refused("No such file")
        self.write("new.h5", '{"schema": 1, "command": "sweep"}')
        self.assert_new_refused("one kind")
        with h5py.File(self.folder / "new.h5", "w") as file:
            file["height"] = [1.0]
        self.assert_new_refused("no dump")
        self.assert_refused(["compare", "old.h5", "."], "folder")

    def test_bad_attributes(self):
        for name, value, cause in [
            ("format_version", 2, "newer"),
            ("format_version", [1, 1], "format_version"),
            ("format_version", "1", "format_version"),
            ("scenario", 5, "scenario"),
            ("scenario", "n = 100", "power of two"),
            ("scenario", "n = 16\nspectrum-file = gone.csv", "system0_frequency"),
        ]:
            with self.edited("old.h5", "new.h5") as file:
                file.attrs[name] = value
            self.assert_new_refused(cause)

    def test_absurd_variables(self):
        for options in [
            {"shape": (1 << 20,) * 3, "dtype": "f8", "chunks": (1, 1, 16)},
            {"shape": (1, 3, 16, 16), "dtype": "f8"},
            {"shape": (0, 3, 16, 16), "dtype": "f8"},
            {"shape": (3, 1, 16, 16), "data": [0.0] * 768},
            {"shape": (1, 3, 16, 16), "data": [0j] * 768},
            {"shape": (1, 3, 16, 16, 1), "data": [0.0] * 768},
            {"data": 1.0},
        ]:
            with self.edited("old.h5", "new.h5") as file:
                del file["height"]
                file.create_dataset("height", **options)
            self.assert_new_refused("height")

    def test_bad_usage(self):
        pair = ["compare", "old.h5", "old.h5"]
        self.assert_refused([*pair, "--exact", "--tolerance", "1e-3"], "--exact")
        self.assert_refused([*pair, "--tolerance", "nan"], "--tolerance")
        self.assert_refused([*pair, "--json", "old.h5"], "replace the input")


if __name__ == "__main__":
    unittest.main()
