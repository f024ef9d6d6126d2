"""`probe` as users run it."""

import io
import unittest

import h5py
import numpy as np
from runner import ProgramTest

PROBE = ["probe", "--n", 16]


class ProbeTest(ProgramTest):
    def series(self, *words):
        text = self.run_program(*PROBE, *words, "--csv", "-").stdout
        return np.genfromtxt(io.StringIO(text), delimiter=",", names=True, ndmin=1)


class Series(ProbeTest):
    def test_csv_hdf5_and_summary_agree_across_blocks(self):
        words = ["--at", "3,4,-2", "--at=-50,7", "--time", "0:4500:1", "-o", "a.h5"]
        result = self.run_json(*PROBE, *words, "--csv", "a.csv")
        rows = np.genfromtxt(self.folder / "a.csv", delimiter=",", names=True)
        with h5py.File(self.folder / "a.h5") as file:
            for name in rows.dtype.names[5:]:
                np.testing.assert_array_equal(file[name][:].ravel(), rows[name].astype("f4"))
            np.testing.assert_array_equal(file["time"], np.arange(4501))
            self.assertEqual([file[f"point_{axis}"][0] for axis in "xyz"], [3, 4, -2])
            self.assertEqual(file["time"].attrs["units"], "s")
            height = file["height"][:, 1].astype("f8")
        point = result["points"][1]
        self.assertAlmostEqual(point["hs"], 4 * height.std())
        self.assertEqual(point["max"], height.max())
        crossings = np.flatnonzero((height[:-1] < 0) & (height[1:] >= 0))
        self.assertAlmostEqual(point["tz"], np.diff(crossings).mean(), delta=0.005)
        self.assertEqual(
            self.series("--at=-50,7", "--time", 4400)["height"].astype("f4"), height[4400]
        )

    def test_ten_thousand_joint_periods_change_nothing(self):
        for kind in [[], ["--hull", "8,3"]]:
            near, far = self.series("--at", "0,0", "--at", "46080000,-46080000", "--time", 7, *kind)
            self.assertEqual(near.tolist()[5:], far.tolist()[5:])
            self.assertNotEqual(near[5], 0)

    def test_a_buoy_reads_the_frame_and_a_gauge_finds_it(self):
        self.run_program("dump", "--n", 16, "--time", 3, "-o", "a.h5")
        [buoy] = self.series("--at", "0,0", "--time", 3, "--follow")
        with h5py.File(self.folder / "a.h5") as file:
            self.assertAlmostEqual(buoy["height"], file["height"][0, :, 0, 0].sum(), delta=1e-6)
        [gauge] = self.series(f"--at={buoy['disp_x']},{buoy['disp_y']}", "--time", 3)
        self.assertAlmostEqual(gauge["height"], buoy["height"], delta=1e-6)

    def test_many_points_equal_one_at_a_time(self):
        self.write("p.csv", "".join(f"{i},{-i}\n" for i in range(1100)))
        last = self.series("--points", "p.csv", "--time", "1,2")[-1]
        [alone] = self.series("--at", "1099,-1099", "--time", 2)
        self.assertEqual(last.tolist()[2:], alone.tolist()[2:])

    def test_folds_are_flagged_and_counted(self):
        words = ["--at", "0,0", "--time", "0:200:1", "--choppiness", 8]
        folded = int(self.series(*words)["folded"].sum())
        self.assertGreater(folded, 0)
        self.assertIn(f"at {folded} of 201 samples", self.run_program(*PROBE, *words).stderr)

    def test_a_cheap_model_misses_what_it_leaves_out(self):
        words = ["--at", "0,0", "--time", "0:600:0.25", "--synthesis", "record", "--follow"]
        models = self.run_json(*PROBE, *words, "--cheap-models")["cheap_models"]
        self.assertEqual(models[0]["waves"], 40)
        self.assertAlmostEqual(models[1]["variance_share"], 0.951, delta=0.001)
        for model in models:
            self.assertAlmostEqual(model["error_rms"], model["left_out_rms"], delta=0.001)

    def test_the_written_waves_sum_to_the_cheap_models(self):
        words = ["--at", "31,-7", "--time", "0:60:1.5", "--follow", "--depth", 12]
        words += ["--strongest", "5,100000", "--coarse-cascades", 1, "--cheap-waves", "w.csv"]
        models = self.run_json(*PROBE, *words, "--csv", "a.csv")["cheap_models"]
        exact = np.genfromtxt(self.folder / "a.csv", delimiter=",", names=True)
        rows = np.genfromtxt(
            self.folder / "w.csv", delimiter=",", names=True, dtype=None, encoding="utf-8"
        )
        self.assertEqual(len(rows), sum(model["waves"] for model in models))
        for model in models:
            w = rows[(rows["model"] == model["model"]) & (rows["limit"] == model["limit"])]
            f = 31 * w["kx"] - 7 * w["ky"] - np.outer(exact["time"], w["omega"]) + w["phase"]
            miss = np.cos(f) @ w["amplitude"] - exact["height"]
            self.assertAlmostEqual(np.sqrt(np.mean(miss**2)), model["error_rms"], delta=1e-6)
            self.assertAlmostEqual(abs(miss).max(), model["error_max"], delta=1e-6)
            if model["limit"] == 100000:
                reach = w["steepness"] * w["amplitude"] * w["kx"] / np.hypot(w["kx"], w["ky"])
                np.testing.assert_allclose(-np.sin(f) @ reach, exact["disp_x"], atol=1e-6)
        self.assertGreater(models[0]["error_rms"], 0.1)
        self.assert_refused([*PROBE, "--at", "0,0", "--cheap-waves", "x.csv"], "--strongest")
        self.assertNotIn("x.csv", self.files())

    def test_the_kernels_agree_with_the_reference(self):
        for words in [
            ["--time=-5000,0,0,0.25,2592000", "--kernel-shape", "gpu"],
            ["shallow", "--precision", "fp64", "--loop-period", 30],
            ["--choppiness", 5],
            ["--wind", 40, "--depth", 0.1, "--choppiness", 0],
            ["--wind", 0],
        ]:
            self.run_program("verify", *words, "--n", 16, "--plan", "staged", "--with", "probe")

    def test_gauges_that_all_lie_in_folds_prove_nothing(self):
        words = ["--wind", 40, "--depth", 0.1, "--n", 16, "--plan", "staged", "--with", "probe"]
        self.assertIn("excused as folds (limit", self.run_program("verify", *words, code=1).stdout)

    def test_a_grid_that_cannot_hold_the_sea_is_warned_of(self):
        words = ["probe", "--n", 16, "--at", "0,0", "--wind", 20]
        self.assertIn("the grid holds", self.run_program(*words, "--tiles", 30).stderr)
        self.assertNotIn(
            "the grid holds", self.run_program(*words, "--n", 64, "--tiles", "3000,400").stderr
        )


class Input(ProbeTest):
    def test_points_as_people_save_them(self):
        for text in [
            "1.5,-2,-3\n4,5,0",
            "\ufeffname,Y (m),X (m),z_m\r\nA,-2,1.5,-3\r\n\r\nB,5,4,0\r\n",
            "Site plan\nx;y;z\n1,5;-2;-3\n4;5;0\n",
            "name,x,y,z\nleg; north,1.5,-2,-3\nB,4,5,0\n",
            "Gauges east and north of the pier\nx,y,z\n(m),m,[m]\n# y x\n1.5,-2,-3\n4,5,0\n",
            "# y x z\n-2\t1.5\t-3\n5\t4\t0\n",
        ]:
            with self.subTest(text):
                rows = self.series("--points", self.write("p.csv", text))
                self.assertEqual(rows[["x", "y", "z"]].tolist(), [(1.5, -2, -3), (4, 5, 0)])

    def test_doubtful_points_are_refused(self):
        for text, cause in [
            ("lat,lon\n50,3\n", "p.csv:1"),
            ("x (km),y (km)\n1,2\n", "km"),
            ("x,y\nkm,km\n1,2\n", "km"),
            ("name,x,y\nA,n/a,n/a\nB,1,2\n", "p.csv:2"),
            ("name,x,y\nLeg #1,3,4\nB,1,2\n", "p.csv:2"),
            ("name,x,y\n#1,3,4\nB,1,2\n", "p.csv:2: #"),
            ("name,x,y\nB,1,2\n#2,3,4\n", "p.csv:3: #"),
            ("# east and north\n1 2 -3\n", "title or a header"),
            ("x,y,depth\n1,2,3\n", "depth"),
            ("x,y\n1,5,2,5\n", "decimal commas"),
            ("1,2,3\n4,5\n", "z is missing"),
            ("name,x,y\nA,1,2\nTotal,1,2\n", "totals"),
            ("x,y\n", "no points"),
            ("1,2\n" * 100001, "100000"),
        ]:
            self.assert_refused([*PROBE, "--points", self.write("p.csv", text)], cause)

    def test_times_that_cannot_hold_the_sea_draw_a_warning(self):
        def warnings(times, *words):
            record = ["--at", "0,0", "--tp", 8, "--synthesis", "record", "--time", times]
            return self.run_program(*PROBE, *record, *words).stderr

        self.assertEqual(warnings("0:81:1"), "")
        self.assertRegex(warnings("0:20:1"), "lengthen --time to 8[01] s")
        self.assertRegex(warnings("0:400:8"), r"step under 1\.[45] s")  # Tm02 is about 6.2 s
        self.assertIn("--storage: has no effect", warnings("0:81:1", "--storage", "fp16"))

    def test_bad_options_are_refused(self):
        at = ["--at", "0,0"]
        for words, cause in [
            ([], "--at"),
            (["--at", "1"], "X,Y"),
            (["--at", "1,2,3,4"], "X,Y"),
            (["--at", "1e10,0"], "too far"),
            ([*at, "--hull", "8"], "LENGTH,BEAM"),
            ([*at, "--hull", "8,3", "--follow"], "not both"),
            ([*at, "--heading", "90"], "need --hull"),
            ([*at, "--synthesis", "record"], "duration"),
            ([*at, "--synthesis", "record", "--time", "0,1e8"], "shorten --time"),
        ]:
            self.assert_refused([*PROBE, *words, "-o", "a.h5", "--csv", "a.csv"], cause)
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
