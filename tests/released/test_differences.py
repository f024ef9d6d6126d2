"""Each kind of break in a released file is seen, and additions and other timings are let pass."""

import unittest

import h5py
from differences import differences
from releases import RELEASES
from runner import ProgramTest

# A run, its file's suffix, the text to replace, its replacement, and the kind of difference.
EDITS = [
    ("sea_device_verify", "json", '"max_ulp"', '"ulp"', "missing"),
    ("sea_device_verify", "json", '"slope_x"', '"slope_east"', "missing"),
    ("sea_device_verify", "json", '"rerun": "pass"', '"again": "pass"', "missing"),
    ("sea_device_verify", "json", '"seed": "1"', '"seed": 1', "type"),
    ("sea_device_verify", "json", '"gravity": 9.81', '"gravity": 9.80', "value"),
    ("sea_device_verify", "json", '"cases": [', '"cases": [{"n": 8}, ', "missing"),
    ("sea_device_verify", "json", '"fields": [', '"new": 1, "fields": [{"name": "new"}, ', None),
    ("sea_device_sweep", "json", '"frame_us": ', '"frame_us": 1', None),
    ("sea_device_sweep", "json", '"frame_us": ', '"frame_us": null, "old": ', "type"),
    ("sea_device_sweep", "json", '"us": ', '"time": ', "missing"),
    ("sea_device_stats", "json", '"hs_realised": ', '"hs_realised": -', "value"),
    ("sea_device_probe", "csv", "disp_x,disp_y", "disp_y,disp_x", "columns"),
    ("sea_device_probe", "csv", ",-0.349", ",-0.348", "value"),
    ("sea_device_probe", "csv", "\n", ",1\n", None),
    ("shore_device_verify", "csv", ",flux,", ",fluxes,", "missing"),
    ("sea_host_check_fault", "xml", " message=", " text=", "missing"),
    ("sea_host_check_fault", "xml", 'classname="', 'classname="new.', None),
]


class Differences(ProgramTest):
    def kinds(self, run, name, edit):
        old = RELEASES[0].written_by(run)[name]
        edit(self.write(name, old.read_bytes()))
        return {each[0] for each in differences(old, self.folder / name, f"{run}/{name}")}

    def test_text(self):
        for run, suffix, old, new, kind in EDITS:

            def edit(path, old=old, new=new):
                self.assertIn(old, path.read_text())
                path.write_text(path.read_text().replace(old, new))

            with self.subTest(new):
                self.assertEqual(self.kinds(run, f"{run}.{suffix}", edit), {kind} - {None})

    def test_hdf5(self):
        for change, kind in [
            (lambda file: file.move("slope_x", "slope"), "missing"),
            (lambda file: file.attrs.pop("seed"), "missing"),
            (lambda file: file.attrs.create("n", "16"), "type"),
            (lambda file: file["height"].attrs.create("units", "cm"), "value"),
            (lambda file: file["height"].dims[3].detach_scale(file["x"]), "value"),
            (lambda file: file["height"].write_direct(file["height"][...] * 1.0001), "value"),
            (lambda file: file.create_dataset("new", data=[1]), None),
        ]:

            def edit(path, change=change):
                with h5py.File(path, "r+") as file:
                    change(file)

            self.assertEqual(self.kinds("sea_host_dump", "sea.h5", edit), {kind} - {None})


if __name__ == "__main__":
    unittest.main()
