"""Each line of Python that a refusal offers is run, and its file gives the right sea."""

import bz2
import contextlib
import gzip
import json
import lzma
import shutil
import sys
import unittest

import numpy as np
from dumps import SKIP
from tables import TableTest

try:
    import eccodes
    import pandas as pd
    import scipy.io
    import wavespectra  # noqa: F401
    import xarray as xr
except ImportError:
    sys.exit(SKIP)

# A sea from 240 degrees, whose spread is 25 degrees.
HERTZ = np.round(np.arange(0.05, 0.245, 0.01), 2)
DENSITY = 5 * np.exp(-(((HERTZ - 0.12) / 0.025) ** 2))
HS = 4 * np.sqrt(DENSITY.sum() * 0.01)
DEGREES = np.arange(0.0, 360, 10)
R1 = 1 - np.radians(25) ** 2 / 2
TIME = np.datetime64("2024-09-09T01:00", "ns")


def spread_over(degrees):
    shares = np.abs(np.cos(np.radians(degrees - 240) / 2)) ** (2 * R1 / (1 - R1))
    return shares / shares.sum() / (360 / len(degrees))


SEA = np.outer(DENSITY, spread_over(DEGREES))
PER_RADIAN = SEA * 180 / np.pi


def dataset():
    return xr.Dataset(
        {
            "efth": (["time", "site", "freq", "dir"], [[SEA]], {"units": "m2 s degree-1"}),
            **{name: (["time", "site"], [[10.0]]) for name in ["wspd", "wdir", "dpt"]},
            **{name: ("site", [5.0]) for name in ["lon", "lat"]},
        },
        {"time": [TIME], "site": [1], "freq": HERTZ, "dir": DEGREES},
    )


def lines(rows, separator=","):
    return "".join(separator.join(map(str, np.ravel(row))) + "\n" for row in rows)


def spotter_columns():
    columns = {"varianceDensity": DENSITY, "direction": 240, "directionalSpread": 25}
    columns |= dict.fromkeys(["a1", "b1", "a2", "b2"], 0)
    return {name: (values + 0 * HERTZ).tolist() for name, values in columns.items()}


class Conversions(TableTest):
    def convert(self, name, kind, ending=".nc"):
        cause, line = self.refusal(name).split(" this line of Python writes:\n")
        self.assertIn(kind, cause)
        with contextlib.chdir(self.folder):
            exec(line.strip(), {})
        return name + ending

    def check(self, name, kind, ending=".nc", coming_from=240):
        taken = self.take(self.convert(name, kind, ending))
        self.assert_sea(taken, HS, coming_from, share=0.01, degrees=2)
        self.assertEqual(len(taken.warnings), int(coming_from is None), taken.warnings)

    def test_what_wavespectra_writes(self):
        sea = dataset()
        sea.spec.to_json(self.folder / "it's é.json")
        self.check("it's é.json", "wavespectra's JSON")
        sea.spec.to_octopus(str(self.folder / "a.oct"))
        self.check("a.oct", "Octopus")
        sea.squeeze(drop=True).spec.to_funwave(str(self.folder / "a.txt"), clip=False)
        self.check("a.txt", "FUNWAVE spectrum")
        sea.squeeze(drop=True).spec.to_funwave_new(str(self.folder / "b.txt"), clip=False)
        self.check("b.txt", "FUNWAVE list")
        sea.to_zarr(self.folder / "a.zarr", consolidated=True, zarr_format=2)
        self.check("a.zarr", "Zarr")
        sea.spec.to_netcdf(self.folder / "own.nc")
        sea.spec.to_ww3(str(self.folder / "ww3.nc"))
        for name in ["own.nc", "ww3.nc"]:
            self.assert_sea(self.take(name), HS, 240, share=1e-3, degrees=0.1)

    def test_archives(self):
        dataset().to_netcdf(self.folder / "a.nc")
        whole = (self.folder / "a.nc").read_bytes()
        for kind, module in {"gzip": gzip, "bzip2": bz2, "xz": lzma}.items():
            self.write("a\\b", module.compress(whole))
            self.check("a\\b", kind, ".out")
        for kind in ["zip", "tar"]:
            shutil.make_archive(self.folder / "a", kind, self.folder, "a.nc")
            self.check(f"a.{kind}", kind, ".files/a.nc")
        table = pd.DataFrame({"frequency (Hz)": HERTZ, "density": DENSITY})
        table.to_excel(self.folder / "a.xlsx", index=False)
        self.check("a.xlsx", "Excel", ".csv", None)

    def test_one_of_several(self):
        xr.concat([dataset()] * 2, "part").to_netcdf(self.folder / "a.nc")
        self.check("a.nc", "2 spectra along part")

    def test_spotter(self):
        columns = spotter_columns()
        cells = {"Battery Voltage (V) ": 4, "Epoch Time ": 1630901521}
        for name, values in {"f": HERTZ, **columns}.items():
            cells |= {f"{name}_{i} ": value for i, value in enumerate(values)}
        self.write("a.txt", lines([list(cells), list(cells.values())]))
        self.check("a.txt", "Spotter buoy's CSV")
        waves = [{"significantWaveHeight": HS, "timestamp": "2024-09-09T01:00:00.000Z"}]
        spectra = [{"frequency": HERTZ.tolist(), **columns}]
        data = {"spotterId": "SPOT-1", "waves": waves, "frequencyData": spectra}
        self.write("a.json", json.dumps({"data": data}))
        self.check("a.json", "Spotter buoy's JSON")

    def test_datawell(self):
        head = [10, 100 * HS, 7.5, 5.0, 25.0, 19.6, 7, 0.1, 0.3, 0.2, 213.8, 68.2]
        rows = [[f, s / 5, 240, 25, 0, 2] for f, s in zip(HERTZ, DENSITY, strict=True)]
        self.write("buoy}2024-09-09T01h15Z.spt", lines(head) + lines(rows))
        self.check("buoy}2024-09-09T01h15Z.spt", "Datawell")

    def test_triaxys(self):
        head = (
            "TRIAXYS BUOY DATA REPORT\nTYPE = DIRECTIONAL SPECTRUM\nDATE = 2018-01-31 21:00(UTC)\n"
        )
        head += "NUMBER OF FREQUENCIES = 20\nINITIAL FREQUENCY (Hz) = 0.050\n"
        head += "FREQUENCY SPACING (Hz) = 0.010\nDIRECTION SPACING (DEG) = 10\n"
        head += "COLUMNS = 0.00 TO 360.00 DEG\nROWS = 0.05 TO 0.24 Hz\n"
        self.write("a[1].DIRSPEC", head + lines(np.hstack([SEA, SEA[:, :1]]), " "))
        self.check("a[1].DIRSPEC", "Triaxys")

    def test_obscape(self):
        head = "# Timestamp = 1700000000\n# Columns [deg] = 0,10,20, ... 350\n# Rows [Hz] = "
        self.write("a.csv", head + lines([HERTZ]) + lines(PER_RADIAN))
        self.check("a.csv", "Obscape")

    def test_awac(self):
        def sentence(start, values):
            return f"{start},050120,000101,3,0.05,0.01,20,{lines([values]).strip()}*00\n"

        angle = np.radians(240)
        moments = {"A1": 0.8 * np.cos(angle), "B1": 0.8 * np.sin(angle)}
        moments |= {"A2": 0.5 * np.cos(2 * angle), "B2": 0.5 * np.sin(2 * angle)}
        text = f"$PNORW,050120,000101,3,4,{HS}" + ",1" * 16 + "*00\n" + sentence("$PNORE", DENSITY)
        text += "".join(sentence(f"$PNORF,{key}", [each] * 20) for key, each in moments.items())
        self.write("a.nmea", text)
        self.check("a.nmea", "AWAC")

    def test_xwaves(self):
        parts = {"td": [[2024, 9, 9, 1, 0, 0]], "fd": HERTZ, "thetad": DEGREES}
        scipy.io.savemat(self.folder / "a.mat", {**parts, "spec2d": [PER_RADIAN]})
        self.check("a.mat", "XWaves")

    def test_ww3_text(self):
        head = "'WAVEWATCH III SPECTRA'     20    36     1 'spectral resolution for points'\n"
        axes = lines([HERTZ, np.radians((DEGREES + 180) % 360)], " ")
        record = "20240909 010000\n'44097     '  40.98 -71.12 46.6 1.45 225.6 0.00 270.0\n"
        self.write("a.spec", head + axes + record + lines(PER_RADIAN.T, " "))
        self.check("a.spec", "WAVEWATCH III")

    def test_other_netcdf(self):
        def check(kind, variables, coordinates, coming_from=240):
            xr.Dataset(variables, coordinates).to_netcdf(self.folder / kind)
            self.check(kind, kind, coming_from=coming_from)

        axes = {"time": [TIME], "frequency": HERTZ}
        swan = {"density": (["time", "points", "frequency", "direction"], [[PER_RADIAN]])}
        check(
            "SWAN",
            swan,
            axes | {"direction": ("direction", np.radians(DEGREES), {"units": "radians"})},
        )
        omega = 2 * np.pi * HERTZ
        action = PER_RADIAN / (2 * np.pi * omega[:, None])
        wwm = {"AC": (["ocean_time", "nbstation", "nfreq", "ndir"], [[action]])}
        wwm |= {"SPSIG": ("nfreq", omega, {"units": "rad s-1"})}
        wwm |= {"SPDIR": ("ndir", np.radians(DEGREES), {"units": "rad"})}
        wwm |= {name: ("nbstation", [5.0]) for name in ["lon", "lat", "DEP"]}
        check("WWM", wwm, {"ocean_time": [TIME]})
        columns = {"spectral_wave_density": DENSITY, "wave_spectrum_r1": 0.4, "wave_spectrum_r2": 0}
        columns |= {"mean_wave_dir": 240, "principal_wave_dir": 240}
        check(
            "NDBC", {key: (list(axes), [each + 0 * HERTZ]) for key, each in columns.items()}, axes
        )
        axes = {"waveTime": [TIME], "waveFrequency": HERTZ}
        check("CDIP", {"waveEnergyDensity": (list(axes), [DENSITY])}, axes, None)

    def test_grib(self):
        hertz = 0.03453 * 1.1 ** np.arange(30)
        density = 5 * np.exp(-(((hertz - 0.12) / 0.025) ** 2))
        sea = np.outer(density, spread_over(187.5 + 15 * np.arange(24))) * 180 / np.pi
        message = eccodes.codes_grib_new_from_samples("regular_ll_sfc_grib1")
        keys = {"centre": 98, "setLocalDefinition": 1, "localDefinitionNumber": 13}
        for key, value in {**keys, "paramId": 140251}.items():
            eccodes.codes_set(message, key, value)
        points = eccodes.codes_get(message, "numberOfPoints")
        with open(self.folder / "a.grib", "wb") as file:
            for (row, column), value in np.ndenumerate(np.log10(sea + 1e-9)):
                eccodes.codes_set(message, "frequencyNumber", row + 1)
                eccodes.codes_set(message, "directionNumber", column + 1)
                eccodes.codes_set_values(message, np.full(points, value))
                eccodes.codes_write(message, file)
        self.check("a.grib", "GRIB")


if __name__ == "__main__":
    unittest.main()
