"""Sea: frames, surfaces, queries and probes, and its life among threads and processes."""

import os
import pickle
import signal
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import numpy as np
import oceanbench as ob
import pandas as pd
import xarray as xr
from package import N, PackageTest, rel_l2

KEYS = {"n": N, "hs": 2, "tp": 8, "from_": 200, "depth": 30, "seed": 2**64 - 1}
TIMES = [0, 1.5]


class OneSea(PackageTest):
    @classmethod
    def setUpClass(cls):
        cls.sea = ob.Sea(**KEYS)
        cls.window = {"east": 1000, "north": -30, "width": 60, "columns": 12, "rows": 8}
        options = {f"window_{name}": value for name, value in cls.window.items()}
        cls.reference = ob.dump(source="reference", time=[0, timedelta(seconds=1.5)], **KEYS)
        cls.surface = ob.dump(
            cls.sea, source="reference", time=1.5, surface=True, foam_lifetime=0.1, **options
        ).isel(time=0)

    def test_a_frame_is_the_references(self):
        frame, expected = self.sea.frame(1.5), self.reference.sel(time=1.5)
        self.assertEqual(len(frame), 9)
        for name, field in frame.items():
            self.assertEqual((field.dims, field.units), (expected[name].dims, expected[name].units))
            self.assertLess(rel_l2(field, expected[name]), 2e-6, name)
        xr.testing.assert_equal(frame.x_m, expected.x_m.drop_vars(["k_min", "k_max"]))
        modes = self.sea.modes()
        self.assertLess(rel_l2(modes.h0, expected.h0_re + 1j * expected.h0_im), 2e-6)
        np.testing.assert_allclose(modes.kx, expected.kx)
        self.assertAlmostEqual(self.sea.hs, 2, delta=0.01)
        self.assertAlmostEqual(self.sea.mean_from, 200, delta=0.5)

    def test_the_quick_way_builds_a_whole_dataset_of_its_own(self):
        frame = self.sea.frame(1.5)
        frame.x_m.values[:] = frame.height.values[:] = 0
        frame.height.attrs["units"] = frame.x_m.attrs["units"] = frame.attrs["device"] = "spoiled"
        for time in [np.array(TIMES), np.array([0, 1500], "timedelta64[ms]")]:
            usual = self.sea.frame(time).isel(time=1)
            xr.testing.assert_identical(self.sea.frame(1.5), usual)
        self.assertEqual((usual.height.units, usual.x_m.units), ("m", "m"))
        joined = xr.concat([self.sea.frame(time) for time in TIMES], "time", data_vars="all")
        xr.testing.assert_equal(joined, self.sea.frame(TIMES))
        self.assert_refused("subtract the first", self.sea.frame, np.datetime64("2024-01-01"))
        self.assert_refused("hours", self.sea.frame, xr.DataArray([1], attrs={"units": "hours"}))
        self.assert_refused("10 years", self.sea.frame, np.nan)

    def test_frames_are_copied_once(self):
        self.sea.frame(0)
        tracemalloc.start()
        frames = self.sea.frame(np.arange(50))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        self.assertLess(peak, 1.1 * frames.nbytes)

    def test_metres_select_alike_in_frames_and_dumps(self):
        self.sea.frame(1.5).to_netcdf(self.folder / "frame.nc", engine="h5netcdf")
        with ob.open_dump(self.folder / "frame.nc") as saved:
            xr.testing.assert_equal(saved, self.sea.frame(1.5))
        for data in [self.sea.frame(1.5), self.reference.sel(time=1.5)]:
            heights = data.height.values
            near = data.ocean.sel(x=-511.9 + 96, y=[7, 9])
            np.testing.assert_array_equal(near.height[0], heights[0, [0, 1], 6])
            np.testing.assert_array_equal(near.height[1], heights[1, [2, 3], 21])
            points = xr.DataArray([0, 510], dims="buoy")
            self.assertEqual(data.height.ocean.sel(points, points)[0, 1], heights[0, 0, 0])
            in_km = xr.DataArray(0.096).assign_attrs(units="km")
            self.assertEqual(data.height.ocean.sel(in_km, 0)[0], heights[0, 0, 6])
            part = data.ocean.tile(1).height.sel(x=slice(3, 9), y=6)
            np.testing.assert_array_equal(part, heights[1, 2, 1:4])
            self.assert_refused("choose a cascade", data.ocean.tile)
            with self.assertRaises(ValueError):  # no fraction of a tile is taken for metres
                data.sel(x=100, method="nearest")

    def test_the_surface_is_the_references(self):
        found = self.sea.surface(1.5, fields="all", foam_lifetime=0.1, **self.window)
        self.assertEqual(len(found), 11)
        for name, field in found.items():
            np.testing.assert_allclose(field, self.surface[f"surface_{name}"], atol=2e-5)
        np.testing.assert_array_equal(found.east, self.surface.east)
        np.testing.assert_array_equal(found.north, self.surface.north)
        self.assert_refused("did you mean window-width", self.sea.surface, window_widht=5)

    def test_a_query_finds_the_water_that_moved_there(self):
        rest = self.surface.stack(point=["north", "east"])
        at = np.transpose([rest.east + rest.surface_disp_x, rest.north + rest.surface_disp_y])
        found = self.sea.query(at, TIMES, velocity=True).sel(time=1.5)
        for name in ["height", "normal_x", "velocity_z"]:
            self.assertLess(rel_l2(found[name], rest[f"surface_{name}"]), 0.01, name)

    def test_probes_are_the_programs(self):
        at, options = [(0, 0, -5), (20, -3, -1)], {"follow": True, "theory": "choppy"}
        found = self.sea.probe(at, np.arange(0, 3, 0.5), **options)
        path = self.folder / "probes.h5"
        ob.run("probe", self.sea, at=at, time="0:2.5:0.5", output=path, **options)
        with ob.open_dump(path) as expected:
            for name in [*found, "point_x", "point_z", "time"]:
                np.testing.assert_allclose(found[name], expected[name], 1e-5, 1e-6, err_msg=name)
        self.assert_refused(r"\(x, y, z\)", self.sea.probe, [1, 2, 3, 4])
        self.assert_refused("theory", self.sea.probe, (0, 0), theory="third-order")

    def test_points_go_by_their_names_and_units(self):
        in_km = xr.DataArray([2, 1], attrs={"units": "km"})
        for at in [pd.DataFrame({"Northing": [1000], "Easting": [2000]}), in_km]:
            found = self.sea.query(at)
            self.assertEqual((found.point_x.item(), found.point_y.item()), (2000, 1000))
        self.assert_refused("columns x, y", self.sea.probe, pd.DataFrame({"x": [0], "z": [-5]}))

    def test_threads_get_their_own_frames(self):
        times = np.arange(40) / 4
        expected, fresh = self.sea.frame(times).height, ob.Sea(**KEYS)
        with ThreadPoolExecutor(4) as pool:
            heights = list(pool.map(lambda time: fresh.frame(time).height, times))
        np.testing.assert_array_equal(heights, expected)

    def test_a_forked_child_is_refused_and_does_not_hang(self):
        self.sea.frame(0)
        if (child := os.fork()) == 0:
            try:
                signal.alarm(60)
                self.sea.frame(0)
            except ob.DeviceError as error:
                self.sea.close()
                os._exit(0 if "spawn" in str(error) else 1)
            finally:
                os._exit(1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_ctrl_c_ends_long_work_and_leaves_the_sea_good(self):
        def interrupt(label, share):
            if share > 0:
                shown.append(label)
                os.kill(os.getpid(), signal.SIGINT)

        before, shown = self.sea.frame(1), []
        slow = {"foam_lifetime": 100, "foam_step_hz": 1000, **self.window}
        with self.assertRaises(KeyboardInterrupt):
            self.sea.surface(np.arange(1000) * 1000, fields="all", progress=interrupt, **slow)
        xr.testing.assert_identical(self.sea.frame(1), before)
        with self.assertRaises(KeyboardInterrupt):
            options = {"source": "reference", "fields": "height", "time": "0:2000:0.1"}
            ob.dump(n=16, output=self.folder / "sea.h5", progress=interrupt, **options)
        self.assertEqual((len(shown), list(self.folder.iterdir())), (2, []))


class States(PackageTest):
    def assert_same(self, sea, other):
        xr.testing.assert_equal(sea.frame(2), other.frame(2))

    def test_an_update_keeps_the_other_keys(self):
        sea = ob.Sea("shallow", n=N, seed=4)
        sea.frame(0)
        sea.update(peak_wavelength=40, tiles=[256, 48, 9])
        self.assert_refused("--depth", sea.update, depth=-1, seed=5)
        whole = ob.Sea("shallow", n=N, seed=4, peak_wavelength=40, tiles="256,48,9")
        self.assert_same(sea, whole)
        sea.update(n=16, depth=np.inf)
        self.assertRegex(repr(sea), "n=16 tiles=256,48,9 depth=deep seed=4 .*peak-wavelength=40")

    def test_your_own_h0_outlasts_updates_and_pickling(self):
        sea, h0 = ob.Sea(n=N), np.zeros((3, N, N), complex)
        h0[0, N // 2, N // 2 + 2] = 0.25j
        sea.set_h0(sea.modes().h0.copy(data=h0).T.sortby("mode_x", ascending=False))
        sea.update(depth=10)
        self.assert_refused("your own h0", sea.update, wind=3)
        self.assert_refused("own h0", ob.verify, sea)
        self.assert_refused("Nyquist", sea.set_h0, np.fft.ifftshift(h0, (1, 2)))
        self.assert_refused("shape", sea.set_h0, h0.T)
        k = 4 * np.pi / 512
        for each in [sea, pickle.loads(pickle.dumps(sea))]:
            tile = each.frame(3).ocean.tile(0)
            wave = -0.5 * np.sin(k * tile.x - 3 * np.sqrt(9.81 * k * np.tanh(10 * k)))
            self.assertLess(abs(tile.height - wave).max(), 1e-6)
            buoy = each.probe((tile.x[5], 0), 3, follow=True)
            self.assertLess(abs(buoy.height - wave[5]), 1e-6)

    def test_a_file_systems_and_a_dump_outlive_their_files(self):
        table = self.folder / "swell.csv"
        table.write_text("f,density\n0,0.001\n0.06,0.01\n0.1,2\n0.2,0.5\n0.3,0.1\n")
        ini = self.folder / "sea.ini"
        ini.write_text(
            "[system a]\nwind = 7\n[system b]\nspectrum-file = swell.csv\ntail = f5\nfrom = 9\n"
        )
        sea = ob.Sea(ini, n=N)
        ini.unlink()
        systems = {"a": {"wind": 7}, "b": {"spectrum_file": table, "tail": "f5", "from_": 9}}
        self.assert_same(pickle.loads(pickle.dumps(sea)), ob.Sea(systems=systems, n=N))
        ob.dump(sea, source="reference", output=self.folder / "sea.h5")
        sea.frame(0)
        table.unlink()
        self.assertLess(rel_l2(ob.Sea(self.folder / "sea.h5").modes().h0, sea.modes().h0), 1e-6)

    def test_chosen_fields_and_fp16(self):
        chosen = {
            "fields": np.array(["jacobian", "disp_x"]),
            "storage": "fp16",
            "intermediate": "fp16",
        }
        frame, whole = ob.Sea(n=N, **chosen).frame(1), ob.Sea(n=N).frame(1)
        self.assertEqual(list(frame), ["disp_x", "jacobian"])
        self.assertTrue(1e-5 < rel_l2(frame.disp_x, whole.disp_x) < 6e-4)
        self.assert_refused("no 'hieght'; use height", ob.Sea, fields="hieght")

    def test_errors_and_warnings_are_pythons(self):
        self.assert_refused("did you mean hs", ob.Sea, hz=2)
        self.assert_refused("--hs: 'nan'", ob.Sea, hs=np.ma.masked)
        self.assert_refused("'ft'", ob.Sea, depth=xr.DataArray(100, attrs={"units": "ft"}))
        self.assert_refused("--choppiness: 'False'", ob.Sea, choppiness=False)
        self.assert_refused("NUL", ob.Sea, hs="2\0 5")
        self.assert_refused("from_spectrum", ob.Sea, np.ones(3))
        with self.assertRaisesRegex(ob.DeviceError, "abacus"):
            ob.Sea(n=N, device="abacus").frame()
        with self.assertWarnsRegex(ob.OceanWarning, "gamma: has no effect") as caught:
            ob.Sea(spectrum="pm", gamma=2)
        self.assertEqual(caught.filename, __file__)
        with self.assertWarnsRegex(ob.OceanWarning, r"holds an Hs of 0\.3"):
            ob.Sea(n=N, hs=2, tp=25, tiles=[100, 20, 4]).frame()
        sea = ob.Sea(n=N)
        sea.frame()
        with self.assertWarnsRegex(ob.OceanWarning, "and the sea has 34"):
            sea.update(wind=40)
        with self.assertWarnsRegex(ob.OceanWarning, "and the sea has 34"):
            sea.probe((0, 0))
        with self.assertWarnsRegex(ob.OceanWarning, "record of 9 s has too few"):
            ob.Sea().probe((0, 0), np.arange(10), synthesis="record")
        with self.assertWarnsRegex(ob.OceanWarning, "for loads"):
            ob.Sea(n=N).probe((0, 0, -5))
