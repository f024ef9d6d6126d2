"""Spectra from WAVEWATCH III, ERA5 and wavespectra."""

import os
import unittest
from pathlib import Path

import netCDF4
import numpy as np
from dumps import ROOT
from tables import TableTest

PUBLIC = Path(os.environ.get("OCEAN_TEST_DATA", ROOT / "../shared/data"), "netcdf")
# File, record, location, Hm0 and mean direction, as wavespectra 4.9.0 gives them with no tail.
AT_STATIONS = [
    (0, 0, 0.7435, 209.56),
    (2, 1, 0.7766, 207.15),
    (5, 1, 0.7192, 206.01),
    (8, 1, 0.7670, 204.94),
]
ON_GRID = [
    (0, 0, 4.6001, 15.42),
    (0, 20, 1.1769, 192.40),
    (0, 29, 1.5875, 90.39),
    (0, 39, 2.5389, 258.83),
]
EXPECTED = {"ww3file.nc": AT_STATIONS, "wavespectra.nc": AT_STATIONS, "era5file.nc": ON_GRID}

# ERA5's bins 9 to 14, and a sea from 52.5 degrees in m2/Hz/degree.
BINS = np.arange(9, 15)
HERTZ = 0.03453 * 1.1 ** (BINS - 1)
FROM = (187.5 + 15 * np.arange(24)) % 360
SEA = np.outer([1, 4, 9, 5, 2, 1], np.maximum(np.cos(np.radians(FROM - 52.5)) - 0.1, 0)) / 1e4
HS = 4 * np.sqrt(np.gradient(HERTZ) @ SEA.sum(axis=1) * 15)
PER_RADIAN = 180 / np.pi
TO = {"standard_name": "sea_surface_wave_to_direction", "units": "degree"}


def many(*shape):
    """Spectrum number i, counted through the shape, is i + 1 times as high."""
    return np.multiply.outer(np.arange(1, np.prod(shape) + 1).reshape(shape) ** 2, SEA)


def ww3(values=None, **attributes):
    """Variables as (dimensions, values, attributes); the first is the density."""
    return {
        "efth": (
            "time station frequency direction",
            (many(3, 2) * PER_RADIAN).astype("f4") if values is None else values,
            {"units": "m2 s rad-1", **attributes},
        ),
        "time": ("time", [9100, 9100 + 1 / 24, 9101], {"units": "days since 1990-01-01T00:00:00Z"}),
        "frequency": ("frequency", HERTZ, {"units": "s-1"}),
        "direction": ("direction", (FROM + 180) % 360, TO),
        "latitude": ("time station", [[1, 2], [3, -4.5], [5, 6]], {}),
        "longitude": ("station", [10, -20.25], {}),
    }


def wavespectra(dimensions, values, units="m2 s degree-1"):
    variables = {"efth": (dimensions, values, {"units": units}), "freq": ("freq", HERTZ, {})}
    return variables | ({"dir": ("dir", FROM, {})} if "dir" in dimensions else {})


def logarithms(values):
    return np.log10(np.where(values > 0, values * PER_RADIAN, np.nan))


def era5(values, outer="time latitude longitude", frequency="frequency", direction="direction"):
    return {
        "d2fd": (f"{outer} {frequency} {direction}", values, {"units": "m**2 s radian**-1"}),
        frequency: (frequency, BINS, {}),
        direction: (direction, np.arange(1, 25), {}),
        "latitude": ("latitude", [60, 50], {}),
        "longitude": ("longitude", [0, 10, 20], {}),
    }


def reordered(variables, order):
    (name, (dimensions, values, attributes)), *_ = variables.items()
    axes = [dimensions.split().index(each) for each in order.split()]
    return variables | {name: (order, values.transpose(axes), attributes)}


class NetcdfTest(TableTest):
    def save(self, variables, kind="NETCDF4", name="in.nc"):
        with netCDF4.Dataset(self.folder / name, "w", format=kind) as file:
            for key, (dimensions, given, attributes) in variables.items():
                values, dimensions = np.asarray(given), dimensions.split()
                values = values.astype("f8") if values.dtype == "i8" else values
                for each, length in zip(dimensions, values.shape, strict=True):
                    if each not in file.dimensions:
                        file.createDimension(each, None if each == "time" else length)
                others = dict(attributes)
                fill = others.pop("_FillValue", None)
                variable = file.createVariable(key, values.dtype, dimensions, fill_value=fill)
                variable.set_auto_maskandscale(False)
                variable.setncatts(others)
                variable[...] = values
        return name


class Layouts(NetcdfTest):
    def test_ww3_in_any_order_of_dimensions(self):
        for order in ["time station frequency direction", "direction station frequency time"]:
            path = self.save(reordered(ww3(), order))
            taken = self.take(path, "--record", "2014-12-01T01:00", "--location", 1)
            self.assert_sea(taken, 4 * HS, 52.5)
            self.assertEqual(taken.warnings, [])
            self.assertEqual(taken.scenario["record"], 1)
            self.assertEqual(taken.scenario["record-place"], "4.5 S, 20.25 W")
        again = self.run_json("dump", "a.h5", "--source", "reference", "-o", "b.h5")
        self.assertEqual(again["scenario"]["record-place"], "4.5 S, 20.25 W")

    def test_ww3_packs_logarithms_outside_its_own_valid_range(self):
        values = many(3, 2) * PER_RADIAN
        values[0, 1] = 0
        packed = np.rint(np.log10(values + 1e-12) / 4e-4).astype("i2")
        units = "log10(m2 s rad-1 +1E-12)"
        path = self.save(ww3(packed, units=units, scale_factor=np.float32(4e-4), valid_min=0))
        self.assert_sea(self.take(path), HS, 52.5, share=2e-4, degrees=0.01)
        self.assertIn("no energy", self.take(path, "--location", 1).warnings[0])

    def test_old_era5_is_packed_and_has_land_and_two_versions(self):
        values = logarithms(many(2, 2, 3))
        values[:, 1, 0] = np.nan
        versions = np.full((2, *values.shape), np.nan)
        versions[0, 0], versions[1, 1] = values
        packed = np.nan_to_num(np.rint((versions + 1) / 2e-4), nan=-32767).astype("i2")
        variables = era5(packed, "expver time latitude longitude")
        variables["d2fd"][2].update(scale_factor=2e-4, add_offset=-1.0, _FillValue=-32767)
        variables["time"] = ("time", [24, 25], {"units": "hours since 1900-01-01 00:00:00.0"})
        order = "time expver frequency direction latitude longitude"
        path = self.save(reordered(variables, order), "NETCDF3_64BIT_OFFSET")
        taken = self.take(path, "--record", "1900-01-02T01:00", "--location", 5)
        self.assert_sea(taken, 12 * HS, 52.5, share=2e-4, degrees=0.01)
        self.assertEqual(taken.warnings, [])
        self.assertRegex(
            self.refusal(path, "--location", 3),
            r"location 3 \(50 N, 0 E\), which is land or ice; location 2 \(60 N, 20 E\) has some",
        )

    def test_new_era5_counts_latitude_first_whatever_its_order(self):
        outer = "valid_time latitude longitude"
        variables = era5(logarithms(many(2, 2, 3)), outer, "frequencyNumber", "directionNumber")
        variables["valid_time"] = ("valid_time", [0, 3600], {"units": "seconds since 1970-01-01"})
        order = "valid_time directionNumber frequencyNumber longitude latitude"
        taken = self.take(self.save(reordered(variables, order)), "--record", 1, "--location", 1)
        self.assert_sea(taken, 8 * HS, 52.5)
        self.assertEqual(taken.scenario["record-time"], "1970-01-01T01:00:00")

    def test_some_of_era5s_directions_keep_their_places(self):
        variables = era5(logarithms(many(1, 2, 3))[..., 9:22])
        variables["direction"] = ("direction", np.arange(10, 23), {})
        taken = self.take(self.save(variables))
        self.assert_sea(taken, HS, 52.5)
        self.assertIn("some of ECMWF's 24", taken.warnings[0])

    def test_wavespectra_with_one_record_or_no_directions(self):
        dated = {"time": ("", 1.5e9, {"units": "nanoseconds since 2020-02-29 23:59:58.5 +01:00"})}
        taken = self.take(self.save(wavespectra("freq dir", SEA, "m^{2}.s.degree^{-1}") | dated))
        self.assert_sea(taken, HS, 52.5)
        self.assertEqual(
            (taken.scenario["record-time"], taken.warnings), ("2020-02-29T23:00:00", [])
        )
        lone = wavespectra("freq dir", SEA.sum(axis=1)[:, None] * 15) | {"dir": ("dir", [0], {})}
        for variables in [lone, wavespectra("freq", SEA.sum(axis=1) * 15)]:
            taken = self.take(self.save(variables))
            self.assert_sea(taken, HS, None)
            self.assertIn("gives no directions", taken.warnings[0])

    def test_units_and_conventions_come_from_the_attributes(self):
        variables = ww3(many(3, 2), units="m²/Hz/deg")
        attributes = {"long_name": "wave from direction", "units": "radians"}
        variables["direction"] = ("direction", np.radians(FROM), attributes)
        self.assert_sea(self.take(self.save(variables)), HS, 52.5)

    def test_wavespectra_keeps_the_name_of_directions_that_it_has_turned(self):
        taken = self.take(self.save(wavespectra("freq dir", SEA) | {"dir": ("dir", FROM, TO)}))
        self.assert_sea(taken, HS, 52.5)
        self.assertIn("against its standard_name", taken.warnings[0])
        renamed = wavespectra("freq dir", SEA * PER_RADIAN, "m2 s rad-1")
        self.assert_sea(self.take(self.save(renamed | {"dir": ("dir", FROM + 180, TO)})), HS, 52.5)

    def test_what_must_be_assumed_draws_a_warning(self):
        variables = ww3(units="")
        variables["direction"] = (*variables["direction"][:2], {})
        variables["time"][2]["calendar"] = "360_day"
        variables["efth"][1][0, 0, 0, 0] = netCDF4.default_fillvals["f4"]
        taken = self.take(self.save(variables))
        self.assert_sea(taken, HS, 52.5)
        causes = ["m2 s rad-1", "where the waves go to", "360_day", "(1 of 144)"]
        for cause, warning in zip(causes, taken.warnings, strict=True):
            self.assertIn(cause, warning)
        variables = wavespectra("freq dir", SEA) | {"dir": ("dir", np.radians(FROM), {})}
        self.assertIn("if they are radians", self.take(self.save(variables)).warnings[0])

    @unittest.skipUnless(PUBLIC.is_dir(), "needs the public data")
    def test_public_files_agree_with_wavespectra(self):
        for name, rows in EXPECTED.items():
            for record, location, hs, coming_from in rows:
                with self.subTest(name, record=record, location=location):
                    taken = self.take(PUBLIC / name, "--record", record, "--location", location)
                    self.assert_sea(taken, hs, coming_from, share=2e-4, degrees=0.5)
                    self.assertEqual(taken.warnings, [])


class Refusals(NetcdfTest):
    def test_a_missing_record_names_a_good_one(self):
        variables = ww3(missing_value=np.float64(1e20))
        variables["efth"][1][:2, 0] = 1e20
        path = self.save(variables)
        self.assertIn("record 2 (2014-12-02T00:00:00) has some", self.refusal(path))
        self.assertIn("they run from 0 to 1", self.refusal(path, "--location", 2))
        self.assertIn("nearest good one is record 2", self.refusal(path, "--record", "2015-01-01"))

    def test_what_cannot_be_understood(self):
        spectra = era5(logarithms(many(1, 2, 3)))
        cases = {
            "is 'J m-2 Hz-1 rad-1'": ww3(units="J m-2 Hz-1 rad-1"),
            "is 'm2 s'": ww3(units="m2 s"),
            "is 'rad s-1'": ww3() | {"frequency": ("frequency", HERTZ, {"units": "rad s-1"})},
            "has no coordinates": {"efth": ww3()["efth"]},
            "has only one": wavespectra("freq", SEA[:, 15]) | {"dir": ("", 52.5, {})},
            "keep them all": wavespectra("freq dir", SEA[:, :1]) | {"dir": ("dir", [52.5], {})},
            "in m2/Hz": wavespectra("freq", SEA[:, 15], "m2 s rad-1"),
            "isel({'part': 0})": wavespectra("part freq dir", many(2)),
            "numbers its bins": spectra | {"frequency": ("frequency", HERTZ, {})},
            "nowhere negative": era5(many(1, 2, 3)),
            "read_ncswan('in.nc')": {"density": ww3()["efth"]},
            "give hs and tp": {"swh": ("time", [1.0], {})},
        }
        for cause, variables in cases.items():
            self.assertIn(cause, self.refusal(self.save(variables)))

    def test_a_file_cut_short(self):
        lone = wavespectra("time freq dir", many(3))
        for kind, variables in [
            ("NETCDF3_CLASSIC", ww3()),
            ("NETCDF3_64BIT_OFFSET", lone),
            ("NETCDF3_64BIT_DATA", wavespectra("freq dir", SEA)),
            ("NETCDF4", ww3()),
        ]:
            self.assert_sea(self.take(self.save(variables, kind)), HS, 52.5)
            whole = (self.folder / "in.nc").read_bytes()
            for size in [40, len(whole) - 1]:
                self.assertIn("cut short", self.refusal(self.write("cut.nc", whole[:size])))

    def test_a_name_is_only_ever_a_local_path(self):
        name = "file://x/in.nc#mode=zarr"
        self.assertIn("only local files", self.refusal(name))
        self.write(name, (self.folder / self.save(ww3())).read_bytes())
        self.assert_sea(self.take(name), HS, 52.5)


if __name__ == "__main__":
    unittest.main()
