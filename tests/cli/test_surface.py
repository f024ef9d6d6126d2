"""The combined surface and point queries in dump, compare, verify and sweep."""

import csv
import json
import unittest

import h5py
import numpy as np
import xarray
from dumps import DumpTest

SMALL_DEVICE = {"POCL_MEMORY_LIMIT": "1"}
NAMES = "height disp_x disp_y normal_x normal_y normal_z jacobian min_stretch velocity_z"
SURFACE = [f"surface_{name}" for name in [*NAMES.split(), "jacobian_fd", "foam"]]
WINDOW = "--window-east -1e7 --window-north 33.3 --window-width 700 --window-height 90"
SAMPLES = "--window-columns 37 --window-rows 21"
FOAM = "--foam-threshold 0.98 --foam-lifetime 0.2 --foam-step-hz 20"
OPTIONS = f"--surface --time 0,0.3,50 {WINDOW} {SAMPLES} {FOAM}".split()


class Dump(DumpTest):
    source = "device"

    def test_both_sources_lie_on_the_window_and_agree(self):
        result = self.run_json(*self.dump_words("a.h5", *OPTIONS, "--source", "both"))
        with xarray.open_dataset(self.folder / "a.h5", engine="h5netcdf") as sea:
            np.testing.assert_allclose(sea.east + 1e7, np.arange(37) * 700 / 37, atol=1e-8)
            np.testing.assert_allclose(sea.north, 33.3 + np.arange(21) * 90 / 21)
            for name in SURFACE:
                self.assertEqual(sea[name].dims, ("time", "north", "east"))
                self.assertEqual((sea[name].dtype, sea["ref_" + name].dtype), ("f4", "f8"))
                self.assertGreater(sea[name].std(), 1e-3)
                np.testing.assert_allclose(sea[name], sea["ref_" + name], atol=3e-6)
            self.assertEqual(sea.attrs["foam-threshold"], 0.98)
            self.assertEqual(sea.attrs["interpolation"], "catmull-rom")
            spectral, differenced = sea.surface_jacobian, sea.surface_jacobian_fd
            error = np.linalg.norm(differenced - spectral) / np.linalg.norm(spectral - 1)
        self.assertAlmostEqual(result["jacobian_fd_error"], error, places=5)

    def test_one_cascade_on_its_own_grid_is_its_maps(self):
        words = ["--cascades", 1, "--surface", "--surface-fields", "height,jacobian"]
        with h5py.File(self.dump("a.h5", *words)) as file:
            self.assertNotIn("surface_foam", file)
            np.testing.assert_array_equal(file["surface_height"], file["height"][:, 0])
            np.testing.assert_allclose(file["surface_jacobian"], file["jacobian"][:, 0], atol=2e-7)

    def test_the_attribute_repeats_the_surface(self):
        with h5py.File(self.dump("a.h5", *OPTIONS)) as file:
            words = file.attrs["surface"]
        words = words.decode() if isinstance(words, bytes) else words
        self.run_program("dump", "a.h5", "-o", "b.h5", "--surface", *words.split())
        self.run_program("compare", "a.h5", "b.h5", "--exact", "--strict")

    def test_a_dump_as_the_scenario_brings_its_surface(self):
        fields = ["--fields", "slope_y,height", "--surface-fields", "foam,height"]
        first = self.dump("a.h5", *OPTIONS, *fields, "--source", "both")
        self.run_program("dump", "a.h5", "-o", "b.h5", "--source", "both")
        self.assertEqual((self.folder / "b.h5").read_bytes(), first.read_bytes())
        changes = ["--foam-rate", 9, "--fields", "disp_x", "--source", "reference"]
        fresh = self.dump("fresh.h5", *OPTIONS, *fields, *changes)
        self.run_program("dump", "a.h5", "-o", "b.h5", *changes)
        self.assertEqual((self.folder / "b.h5").read_bytes(), fresh.read_bytes())
        self.assertNotIn(
            "surface_fields", self.run_json("dump", "a.h5", "-o", "b.h5", "--no-surface")
        )
        # A baseline is there for the device to be held to.
        result = self.run_json("dump", "fresh.h5", "-o", "b.h5")
        self.assertEqual((result["source"], result["precision"]), ("device", "fp32"))

    def test_bad_options_are_refused(self):
        minimal = ["--plan", "staged", "--layout", "minimal", "--surface"]
        for words, fragment in [
            (["--foam-rate", 3], "add --surface"),
            (["--surface-fields", "foam"], "add --surface"),
            (["--surface", "--surface-fields", "froth"], "--surface-fields"),
            (["--surface", "--window-columns", 0], "--window-columns"),
            (["--surface", "--foam-lifetime", 0], "--foam-lifetime"),
            ([*minimal, "--surface-fields", "foam"], "--layout full"),
        ]:
            self.assert_refused(self.dump_words("a.h5", *words), fragment)
        self.assertEqual(self.files(), [])


class Compare(DumpTest):
    def test_the_reference_is_a_baseline_for_the_device(self):
        self.dump("old.h5", *OPTIONS)
        self.dump("new.h5", *OPTIONS, "--source", "device")
        result = self.run_json("compare", "old.h5", "new.h5", "--strict")
        self.assertLessEqual(set(SURFACE), {row["name"] for row in result["fields"]})

    def test_normals_at_folds_do_not_fail_a_right_device(self):
        words = [*OPTIONS, "--choppiness", 9, "--window-columns", 300, "--window-rows", 100]
        with h5py.File(self.dump("old.h5", *words)) as file:
            self.assertLess(np.min(file["surface_jacobian"]), 0)
        self.dump("new.h5", *words, "--source", "device")
        self.run_program("compare", "old.h5", "new.h5")

    def test_one_wrong_sample_fails_in_any_field(self):
        self.dump("old.h5", *OPTIONS)
        with self.edited("old.h5", "new.h5") as file:
            for name in SURFACE:
                file[name][2, 20, 36] += 1e-9
        rows = self.run_json("compare", "old.h5", "new.h5", code=1)["fields"]
        failed = [row for row in rows if not row["pass"]]
        self.assertEqual([row["name"] for row in failed], SURFACE)
        for row in failed:
            self.assertEqual((row["worst"]["row"], row["worst"]["column"]), (20, 36))
            self.assertEqual((row["time"], row["cascade"]), (50, None))

    def test_a_window_of_several_blocks_is_read_to_its_end(self):
        self.dump("old.h5", "--surface", "--surface-fields", "height", "--window-columns", 411)
        with self.edited("old.h5", "new.h5") as file:
            file["surface_height"][0, 410, 410] += 1e-6
        report = self.run_program("compare", "old.h5", "new.h5", code=1).stdout
        self.assertIn("column=410 row=410", report)

    def test_another_surface_or_none_does_not_pass(self):
        self.dump("old.h5", *OPTIONS)
        self.dump("moved.h5", *OPTIONS, "--window-north", 34)
        self.dump("plain.h5", "--time", "0,0.3,50")
        self.assert_refused(["compare", "old.h5", "moved.h5"], "--window-north")
        missing = self.run_json("compare", "old.h5", "plain.h5", code=1)["missing"]
        self.assertLessEqual(set(SURFACE), set(missing))


class Verify(DumpTest):
    def test_every_field_has_a_row_in_each_storage(self):
        for storage in ["native", "fp16"]:
            # The covering cases have this N, and so the same programs.
            words = ["--n", 32, "--storage", storage, "--with", "surface,points"]
            for case in self.run_json("verify", *words)["cases"]:
                stages = [row["stage"] for row in case["fields"]]
                self.assertEqual((stages.count("surface"), stages.count("points")), (22, 16))

    def test_sweep_verifies_times_and_states_the_error_of_queries(self):
        words = ["--n", 16, "--cascades", 1, "--points", 5000, "--seconds", 0.01]
        self.run_program("sweep", *words, "--json", "s.json", "--csv", "s.csv")
        rows = json.loads((self.folder / "s.json").read_text())["cases"][0]["points"]
        frame, *lines = csv.DictReader((self.folder / "s.csv").read_text().splitlines())
        self.assertEqual((frame["points"], lines[0]["points"]), ("", "5000"))
        for key in ["queries_us", "height_error", "dispatches", "rel_l2"]:
            self.assertEqual([float(line[key]) for line in lines], [row[key] for row in rows])
        self.assertEqual(len(self.run_json("compare", "s.json", "s.json")["cases"]), 5)
        errors = {(row["positions"], row["interpolation"]): row["height_error"] for row in rows}
        self.assertEqual(len(errors), 4)
        self.assertTrue(all(row["verified"] and row["queries_us"] > 0 for row in rows))
        for order in ["ordered", "random"]:
            self.assertTrue(0 < errors[order, "catmull-rom"] < errors[order, "bilinear"])
        self.assert_refused(["sweep", "--plan", "staged", "--points", 10], "fused")

    def test_queries_that_do_not_fit_leave_the_frames_and_no_pass(self):
        words = ["sweep", "--n", 16, "--cascades", 1, "--no-timing"]
        if "Portable" not in self.run_json(*words)["device"]["platform"]:
            self.skipTest("only PoCL's memory can be limited")
        result = self.run_json(*words, "--points", 17000000, code=1, env=SMALL_DEVICE)
        (case,) = result["cases"]
        self.assertTrue(case["verified"])
        self.assertEqual([row["skipped"] for row in case["points"]], [True] * 4)
        self.assertRegex(case["points"][0]["reason"], r"needs \d+ MiB.*--points")


if __name__ == "__main__":
    unittest.main()
