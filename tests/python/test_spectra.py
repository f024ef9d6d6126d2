"""Sea.from_spectrum, on spectra as wavespectra and its users hold them."""

import csv
import os
import pickle
from pathlib import Path
from unittest import mock

import numpy as np
import oceanbench as ob
import xarray as xr
from package import N, PackageTest

DATA = Path(os.environ.get("OCEAN_TEST_DATA", Path(__file__).parents[3] / "shared/data"))
FREQUENCY, DIRECTION = np.geomspace(0.05, 0.4, 24), np.arange(0, 360, 15)


def swell():
    """Hm0 3 m from 60 degrees."""
    shape = np.exp(-(((FREQUENCY - 0.09) / 0.02) ** 2))
    spreading = np.cos(np.radians(DIRECTION - 60) / 2) ** 20
    density = np.outer(shape / (shape @ np.gradient(FREQUENCY)), spreading / spreading.sum() / 15)
    return xr.DataArray(density * (3 / 4) ** 2, {"freq": FREQUENCY, "dir": DIRECTION}, name="efth")


def sea_of(*arguments, **keys):
    return ob.Sea.from_spectrum(*arguments, n=N, **keys)


class Spectra(PackageTest):
    def test_every_arrangement_gives_the_same_sea(self):
        efth, order = swell(), np.random.default_rng(1).permutation(24)
        sea = sea_of(efth)
        self.assertAlmostEqual(sea.hs, 3, delta=0.015)
        self.assertAlmostEqual(sea.mean_from, 60, delta=0.5)
        closed = xr.concat([efth, efth.isel(dir=[0]).assign_coords(dir=[360])], "dir")
        # As read_ww3 leaves it: the density's attributes are new, and the directions' are stale.
        read = efth.assign_attrs(standard_name="sea_surface_wave_directional_variance")
        read["dir"] = read.dir.assign_attrs(standard_name="sea_surface_wave_to_direction")
        for other in [
            sea_of(read),
            sea_of(efth.T.isel(dir=order, freq=order).expand_dims(time=1, site=1).to_dataset()),
            sea_of(closed.isel(dir=slice(None, None, -1))),
            sea_of(efth.values, FREQUENCY.tolist(), (DIRECTION + 180) % 360 - 180),
            sea_of(efth.T, efth.freq, efth.dir),
            sea_of(efth.T.assign_attrs(units="m²/°/Hz"), FREQUENCY, DIRECTION),
            pickle.loads(pickle.dumps(sea)),
        ]:
            xr.testing.assert_equal(other.frame(1), sea.frame(1))
        sea.update(hs=1, tail="f5")
        self.assertAlmostEqual(sea.hs, 1, delta=0.005)
        self.assertAlmostEqual(sea.mean_from, 60, delta=0.5)

    def test_a_spectrum_without_directions_takes_the_keys(self):
        density = swell().sum("dir") * 15
        sea = sea_of(density.expand_dims(dir=[0.0]), from_=300)
        self.assertAlmostEqual(sea.hs, 3, delta=0.015)
        self.assertAlmostEqual(sea.mean_from, 300, delta=0.5)
        self.assertEqual(sea_of(density, from_=300).scenario, sea.scenario)

    def test_a_sector_draws_no_warning_and_short_tiles_do(self):
        sector = swell().roll(dir=3, roll_coords=True).isel(dir=slice(0, 8))
        hm0 = 4 * np.sqrt(15 * sector.sum("dir").values @ np.gradient(FREQUENCY))
        self.assertAlmostEqual(sea_of(sector).hs / hm0, 1, delta=0.005)
        with self.assertWarnsRegex(ob.OceanWarning, "and the sea has 3 m"):
            sea_of(swell(), tiles=[64, 12, 3]).frame()

    def test_what_could_be_misread_is_refused(self):
        efth = swell()
        to = efth.dir.assign_attrs(standard_name="sea_surface_wave_to_direction")
        for pattern, arguments in [
            (r"\.isel\(time=0\)", [efth.expand_dims(time=2)]),
            ("all NaN", [efth * np.nan]),
            (r"24 of 576 .* NaN.*fillna", [efth.where(efth.dir != 90)]),
            ("NaN", [np.ma.masked_greater(efth.values, 0.1), FREQUENCY, DIRECTION]),
            ("negative", [efth - 0.01]),
            ("'m2'", [efth.assign_attrs(units="m2")]),
            ("rad-1", [efth.assign_attrs(units="m2 s rad-1")]),
            ("rad-1", [efth.assign_attrs(units="m2 s rad-1"), efth.freq, efth.dir]),
            ("cm2", [efth.assign_attrs(units="cm2/Hz/deg")]),
            ("rad/s", [efth.values, efth.freq.assign_attrs(units="rad/s"), DIRECTION]),
            ("go to it", [efth.assign_coords(dir=to)]),
            ("go to it", [efth.values, FREQUENCY, to]),
            ("packed", [efth.assign_attrs(scale_factor=1e-5)]),
            ("reader of wavespectra", [efth.rename(freq="frequency", dir="direction")]),
            ("reader of wavespectra", [efth.drop_vars("dir")]),
            ("one direction's part", [efth.isel(dir=4)]),
            ("one direction's part", [efth.isel(dir=[4])]),
            ("needs frequency=", [efth.values]),
            (r"shape \(24, 24\)", [efth.values, FREQUENCY]),
            ("radians", [efth.values, FREQUENCY, np.radians(DIRECTION)]),
            ("radians", [efth.values[:, ::3], FREQUENCY, np.radians(DIRECTION[::3])]),
            ("spectrum.csv.*beyond any sea", [efth.where(efth.dir != 90, 9.97e36)]),
        ]:
            with self.subTest(pattern):
                self.assert_refused(pattern, sea_of, *arguments)
        with self.assertWarnsRegex(ob.OceanWarning, "negative densities"):
            sea_of(efth - 2e-4)

    def test_a_dumps_spectrum_takes_a_tail(self):
        efth, path = swell().sel(freq=slice(0.11)), self.folder / "sea.h5"
        ob.dump(sea_of(efth), source="reference", fields="height", output=path)
        self.assertAlmostEqual(ob.Sea(path, tail="f5").hs, sea_of(efth, tail="f5").hs, 6)

    def test_a_file_is_long_crested_where_the_programs_is_and_may_not_change(self):
        path, times = self.folder / "swell.csv", np.arange(200)
        path.write_text("f,S,dir,spread\n0.08,1,180,0\n0.1,4,180,0\n0.12,1,180,0\n")
        sea = ob.Sea(spectrum_file=path, n=N)
        heights = sea.probe([(0, 0), (300, 0)], times, theory="linear").height
        np.testing.assert_allclose(heights[:, 0], heights[:, 1], atol=1e-5)
        with self.assertWarnsRegex(ob.OceanWarning, "widened"):
            self.assertAlmostEqual(sea.mean_from, 180, delta=1)
        path.write_text("f,S\n0.08,1\n0.1,9\n")
        self.assert_refused("has changed", sea.probe, (0, 0), times)

    def test_a_file_draws_its_warning_once(self):
        path = self.folder / "swell.csv"
        path.write_text("f,S,note\n0.08,1,a\n0.1,4,b\n0.12,1,c\n")
        with self.assertWarnsRegex(ob.OceanWarning, "note"):
            sea = ob.Sea(spectrum_file=os.path.relpath(path), n=N, from_=0)
        sea.frame()

    def test_the_scratch_folder_may_have_quotes(self):
        (folder := self.folder / 'a "b"').mkdir()
        with mock.patch("tempfile.tempdir", str(folder)):
            self.assertAlmostEqual(sea_of(swell()).hs, 3, delta=0.015)

    def test_wavespectras_own_file(self):
        if not (DATA / "netcdf/expected.csv").exists():
            self.skipTest("OCEAN_TEST_DATA has no netcdf/; see docs/guide/testing.md")
        rows = csv.DictReader((DATA / "netcdf/expected.csv").read_text().splitlines())
        rows = [row for row in rows if row["file"] == "wavespectra.nc"]
        self.assertTrue(rows)
        efth = xr.load_dataset(DATA / "netcdf/wavespectra.nc").efth
        for row in rows:
            sea = sea_of(efth.isel(time=int(row["record"]), site=int(row["location"])))
            self.assertAlmostEqual(sea.hs / float(row["hm0"]), 1, delta=0.01)
            self.assertAlmostEqual(sea.mean_from, float(row["mean_from"]), delta=2)
