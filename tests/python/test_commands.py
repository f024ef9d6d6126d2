"""What runs the bundled program: check, verify, sweep and shore."""

import numpy as np
import oceanbench as ob
import pandas as pd
import xarray as xr
from oceanbench._errors import name_package
from package import N, PackageTest

CHANNELS = ["disp_x", "disp_y", "height"]


class Reports(PackageTest):
    @classmethod
    def setUpClass(cls):
        cls.frames = ob.dump(n=N, depth=8, source="reference", time=[0, 1], fields=CHANNELS)

    def test_each_form_of_data_passes_and_shows_its_fault(self):
        for sign, faults in [(1, []), (-1, ["chop-sign"])]:
            data = self.frames.assign(disp_x=sign * self.frames.disp_x)
            data = data.assign(disp_y=sign * data.disp_y)
            tile = data.isel(cascade=0)
            array = np.stack([tile[name] for name in CHANNELS], -1)
            plain = {"channels": CHANNELS, "tile_size": 512, "depth": 8}
            planar = data[CHANNELS].to_array().transpose("time", "cascade", "variable", ...)
            for report in [
                ob.check(data.transpose("x", "cascade", "time", ...)),
                ob.check(data.ocean.tile(0).sortby("y", ascending=False)),
                ob.check(planar, channels=np.array(CHANNELS[::-1])),
                ob.check(planar.values[0], **plain | {"tile_size": [512, 96, 18]}),
                ob.check({name: tile[name][0].T for name in CHANNELS}, depth=8),
                ob.check(array, time=[0, 1], **plain),
                ob.check(list(array), time=[0, 1], **plain),
                ob.check(np.moveaxis(array[0], 2, 0), **plain),
                ob.check({name: tile[name][0].values for name in CHANNELS}, tile_size=512, depth=8),
            ]:
                self.assertEqual((bool(report), report.faults), (not faults, faults), report)
        self.assertRegex(repr(report), "^<oceanbench.Report: check did not pass: chop-sign>\n")
        self.assertEqual(report.table()["remedy"][0], report.findings[0]["remedy"])

    def test_the_times_and_the_sea_are_judged(self):
        heights = self.frames.height
        self.assertIn("dispersion", ob.check(heights, time=[0, 1.2], depth=8).faults)
        self.assertTrue(ob.check(heights, scenario=ob.Sea(n=N, depth=8)))
        self.assertTrue(ob.check(heights.isel(cascade=1), scenario=ob.Sea(n=N, depth=8)))
        ob.run("golden", n=N, depth=8, time=0, formats="npy", output=self.folder / "golden")
        self.assertTrue(ob.check(heights.isel(cascade=1), golden=self.folder / "golden"))
        self.assertTrue(ob.check(heights.values[0], tile_size=[512, 96, 18]))
        self.assertTrue(ob.check(heights.values[0, 0].tolist(), tile_size=512))
        self.assertFalse(ob.check(heights, scenario=ob.Sea(n=N, depth=8, hs=3)))
        in_cm = (100 * heights).astype("f4").assign_attrs(units="cm")
        for data in [in_cm, self.frames.astype("f4").assign(height=in_cm)]:
            self.assertTrue(ob.check(data, scenario=ob.Sea(n=N, depth=8)))
        in_ms = heights.assign_coords(time=("time", [0, 1000], {"units": "ms"}))
        self.assert_refused("'ms'", ob.check, in_ms)
        masked = np.ma.masked_greater(heights.values[0, 0], heights[0, 0].max().item() - 1e-9)
        self.assertEqual(ob.check(masked, tile_size=512).faults, ["non-finite"])
        self.assert_refused("give time=", ob.check, heights.drop_vars("time"))
        self.assert_refused("concat", ob.check, list(heights), time=[0, 1])
        self.assert_refused("first axis", ob.check, heights.values[0], time=[0, 1])
        self.assert_refused("--tile-size", ob.check, heights.values[0, 0])

    def test_verify_and_sweep_take_a_sea(self):
        with self.assertWarnsRegex(ob.OceanWarning, "flat"):
            report = ob.verify(ob.Sea(n=N, wind=0))
        self.assertTrue(report)
        self.assertEqual(report.table()["time"].tolist(), [0, 1.5, 100])
        self.assertEqual(report["scenario"]["wind"], 0)
        self.assert_refused("did you mean --seconds", ob.sweep, secnds=1)
        with self.assertRaisesRegex(ob.DeviceError, "abacus"):
            ob.sweep(ob.Sea(n=N, device="abacus"), device=None)

    def test_a_missing_library_is_named_by_its_package(self):
        said = "libjansson.so.4: cannot open shared object file: No such file or directory"
        self.assertIn("apt install libjansson4", name_package(said))


def survey():
    """As rioxarray opens one: a band, with its rows from the north."""
    x, y = 431000 + 4.0 * np.arange(24), 6700000 + 5.0 * np.arange(10)[::-1]
    values = -3 + (x - x[0]) / 24 + (y[:, None] - y[-1]) / 100
    return xr.DataArray(values[None], {"band": [1], "y": y, "x": x})


class Shore(PackageTest):
    def test_a_labelled_bed_is_placed_by_its_labels(self):
        bed, seconds = survey(), np.arange(0, 20.5, 0.5)
        levels = 0.2 * np.sin(seconds / 5)
        options = {"gauges": [(431020, 6700010)], "every": 1}
        run = ob.shore(bed=bed, incident=(seconds, levels), **options)
        np.testing.assert_allclose(run.bed.sel(x=bed.x, y=bed.y), bed[0], atol=1e-6)
        self.assertGreater(run.gauge_level.max(), 0.1)
        self.assertEqual(run.ocean.report["time"], 20)

        depth = (-100 * bed).assign_attrs(units="cm", positive="down").rename(x="Easting").T
        dates = pd.Timestamp("2024-03-31", tz="Europe/Oslo") + pd.to_timedelta(seconds, "s")
        in_cm = xr.DataArray(-100 * levels, attrs={"units": "cm", "positive": "down"})
        for series in [pd.Series(levels, dates), (dates, in_cm)]:
            other = ob.shore(bed=depth, incident=series, **options)
            xr.testing.assert_allclose(other.gauge_level, run.gauge_level, atol=1e-5)

    def test_what_could_be_misread_is_refused(self):
        bed = survey()
        degrees = bed.assign_coords(x=bed.x / 1e5, y=bed.y / 1e6)

        def mapped(wkt):
            return bed.assign_coords(spatial_ref=((), 0, {"crs_wkt": f'PROJCS["a",{wkt}]'}))

        with self.assertRaisesRegex(ob.OceanWarning, "Mercator"):
            ob.shore(bed=mapped('PROJECTION["Mercator_1SP"]'))
        hours = xr.DataArray([0, 1], attrs={"units": "hours"})
        serials = pd.RangeIndex(45000, 45002, name="time")  # as pandas reads whole numbers
        for pattern, options in [
            ("in feet", {"bed": mapped('UNIT["US survey foot",0.3048006]')}),
            ("another order", {"bed": bed, "manning_map": np.where(bed[0] > 0, 0.05, 0.02)}),
            ("with its times", {"bed": bed, "tide": pd.Series([0, 0.1])}),
            ("with its times", {"bed": bed, "tide": pd.Series([0, 0.1, None, 0]).dropna()}),
            ("starts at 45000 s", {"bed": bed, "tide": pd.Series([0, 0.1], serials)}),
            ("hours", {"bed": bed, "tide": (hours, [0, 0.1])}),
            ("longitude", {"bed": bed.rename(x="lon", y="lat")}),
            ("may be degrees", {"bed": degrees}),
            ("evenly", {"bed": bed.drop_isel(x=3)}),
            ("coordinates y and x", {"bed": bed.drop_vars("y")}),
            ("positive='down'", {"bed": bed.rename("depth")}),
            ("fathoms", {"bed": bed.assign_attrs(units="fathoms")}),
            ("has its own", {"bed": bed, "cell": 2}),
            ("interp_like", {"bed": bed, "initial_level": 0 * bed.assign_coords(x=bed.x + 4)}),
            ("431008.*--nodata-fill", {"bed": bed.where(bed.x != 431008)}),
            ("--nodata-fill", {"bed": bed.where(bed > -2.9, 0).assign_attrs(_FillValue=0)}),
            ("one series", {"bed": bed, "incident": np.zeros(5)}),
        ]:
            with self.subTest(pattern):
                self.assert_refused(pattern, ob.shore, until=1, **options)
