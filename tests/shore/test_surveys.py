"""Beds as GDAL's own tools and netCDF4 write them. No device is needed."""

import shutil
import subprocess
import sys
import unittest

import netCDF4
import numpy as np
from coasts import CoastTest

DUMP = ["dump", "--model", "shore", "--source", "reference", "--until", "0", "-o", "out.h5"]

# No two cells are alike, and fp32 cannot tell the rows' northings from their neighbours' halves.
BED = (np.arange(12).reshape(3, 4) - 8) / 4
X, Y = 431000.25 + 0.5 * np.arange(4), 6700000.25 + 0.5 * np.arange(3)
UTM = ["-a_srs", "EPSG:32631"]


def esri(values, corner="xllcorner 431000\nyllcorner 6700000\ncellsize 0.5"):
    rows = "".join(" ".join(map(str, row)) + "\n" for row in values[::-1])
    return f"ncols {values.shape[1]}\nnrows {len(values)}\n{corner}\nNODATA_value -7\n{rows}"


def xyz(values):
    return [f"{x} {y} {values[j, i]}\n" for j, y in enumerate(Y) for i, x in enumerate(X)]


class SurveyTest(CoastTest):
    def setUp(self):
        super().setUp()
        self.write("bed.asc", esri(BED))

    def translate(self, name, *words):
        subprocess.run(
            ["gdal_translate", "-q", *words, "bed.asc", name], cwd=self.folder, check=True
        )
        return name

    def netcdf(self, values, axes, kind="f8", more=(), **attributes):
        """`axes` has a name, coordinates and a unit for each dimension."""
        with netCDF4.Dataset(self.folder / "bed.nc", "w") as file:
            for name, coordinates, unit in axes:
                file.createDimension(name, len(coordinates))
                file.createVariable(name, "f8", [name])[:] = coordinates
                if unit:
                    file[name].units = unit
            for name in [*more, "z"]:
                variable = file.createVariable(name, kind, [a[0] for a in axes], fill_value=-77)
                variable.setncatts(attributes)
                variable[:] = values if name == "z" else 0 * values
        return "bed.nc"

    def assert_bed(self, name, *words, bed=BED):
        self.run_program(*DUMP, "--bed", name, *words)
        file = self.read("out.h5")
        np.testing.assert_allclose(file["bed"], bed, atol=1e-6, err_msg=name)
        np.testing.assert_allclose(file["x"], X, rtol=0, atol=1e-6, err_msg=name)
        np.testing.assert_allclose(file["y"], Y, rtol=0, atol=1e-6, err_msg=name)
        return file

    def test_each_format_gives_the_same_bed_in_the_same_place(self):
        packed = ["-ot", "Int16", "-scale", "0", "1", "-8", "-4", "-a_nodata", "none"]
        for name in [
            "bed.asc",
            self.translate("point.tif", *UTM, "-mo", "AREA_OR_POINT=Point", "-co", "COMPRESS=LZW"),
            self.translate("packed.tif", *packed, "-a_scale", "0.25", "-a_offset", "2"),
            self.translate("gdal.nc", *UTM),
            self.translate("bed.xyz"),
        ]:
            self.assert_bed(name)

    def test_netcdf_is_read_whatever_its_order_packing_and_sign(self):
        axes = [("time", [0], "s"), ("x_utm", X[::-1], ""), ("y_utm", Y, "")]
        packing = {"scale_factor": 0.25, "add_offset": 1.0, "positive": "down"}
        self.assert_bed(self.netcdf(-BED.T[None, ::-1], axes, "i2", **packing))
        name = self.netcdf(BED, [("y", Y, "m"), ("x", X, "m")], more=["error"], units="ft")
        self.assert_refused([*DUMP, "--bed", name], "error, z", "FILE:VARIABLE")
        self.assert_bed(name + ":z", bed=0.3048 * BED)
        for sense, is_doubted in [({}, True), ({"positive": "up"}, False)]:
            name = self.netcdf(BED, [("y", Y, "m"), ("x", X, "m")], more=["Depth"], **sense)
            said = self.run_program(*DUMP, "--bed", name + ":Depth", "--still-level", 1).stderr
            self.assertEqual("called a depth" in said, is_doubted)

    def test_a_column_of_depths_is_doubted(self):
        self.write("bed.xyz", "".join(["x y depth\n", *xyz(BED)]))
        self.assertIn("called a depth", self.run_program(*DUMP, "--bed", "bed.xyz").stderr)

    def test_a_vertical_datum_in_feet_is_converted(self):
        name = self.translate("feet.tif", "-a_srs", "EPSG:32631+6360")
        self.assert_bed(name, bed=BED * 1200 / 3937)

    def test_what_is_not_a_regular_grid_in_metres_is_refused(self):
        self.write("lonlat.asc", esri(20 * BED, "xllcorner 4\nyllcorner 52\ncellsize 0.01"))
        self.write("word.asc", esri(BED).replace("0.25", "O.25"))
        self.write("nowhere.asc", esri(BED).replace("431000", "n/a"))
        self.write("mixed.asc", esri(BED).replace("xllcorner", "xllcenter"))
        self.write("apart.asc", esri(BED).replace("431000", "431 000"))
        self.write("turned.xyz", "".join(["northing easting elevation\n", *xyz(BED)]))
        self.write("id.xyz", "x y id bed\n" + "".join(xyz(BED)).replace("\n", " -1\n"))
        self.write("more.asc", esri(BED) + "1 2 3 4\n")
        self.write("dash.asc", esri(BED).replace("0.25", "\u22120.25"))
        self.write("marks.xyz", "0,5;1;-1,5\n2,5;1;-1.200,5\n0,5;3;0,5\n2,5;3;1,5\n")
        for name, *fragments in [
            (self.translate("wgs.tif", "-a_srs", "EPSG:4326"), "in degrees", "gdalwarp -t_srs"),
            ("lonlat.asc", "look like degrees", "--cell 0.01,0.01"),
            (self.translate("plane.tif", "-a_srs", "EPSG:2227"), "US survey foot"),
            (self.translate("two.tif", "-b", "1", "-b", "1"), "bands 1 to 2"),
            (self.netcdf(BED, [("y", [0, 1, 3], "m"), ("x", X, "m")]), "y is not evenly spaced"),
            ("word.asc", "line 7", "O.25"),
            ("nowhere.asc", "line 3", "xllcorner"),
            ("mixed.asc", "xllcenter and yllcenter"),
            ("apart.asc", "line 3", "xllcorner"),
            ("turned.xyz", "call them x, y and z"),
            ("id.xyz", "call them x, y and z"),
            ("dash.asc", "line 7", "no plain number"),
            ("marks.xyz", "line 2", "-1.200,5"),
            ("more.asc", "16 values"),
        ]:
            self.assert_refused([*DUMP, "--bed", name], name, *fragments)
        self.assert_bed("two.tif:2")
        self.translate(
            "turned.tif", "-co", "PROFILE=BASELINE", "--config", "GDAL_PAM_ENABLED", "NO"
        )
        self.write("turned.tfw", "0.4\n0.3\n0.3\n-0.4\n0\n0\n")
        self.assert_refused([*DUMP, "--bed", "turned.tif"], "rotated by 36.87")

    def test_a_classic_netcdf_file_that_is_cut_short_is_refused(self):
        whole = self.folder / self.translate("whole.nc", *UTM, "-outsize", "64", "64")
        self.write("cut.nc", whole.read_bytes()[:-4000])
        self.assert_refused([*DUMP, "--bed", "cut.nc"], "cut short")

    def test_only_plain_files_of_these_formats_are_opened(self):
        self.translate("bed.vrt", "-of", "VRT")
        shutil.make_archive(self.folder / "bed", "zip", self.folder, "bed.asc")
        for name, fragment in [
            ("bed.vrt", "GDAL cannot open"),
            ("/vsizip/bed.zip/bed.asc", "only local files"),
            (f"file://{self.folder}/bed.asc", "only local files"),
        ]:
            self.assert_refused([*DUMP, "--bed", name], fragment)

    def test_a_gap_is_refused_with_its_place_or_filled(self):
        gappy = np.where(BED == -0.5, -7, BED)
        self.write("bed.asc", esri(gappy))
        self.write("bed.xyz", "".join(np.delete(xyz(BED), 6)))
        masked = np.ma.masked_equal(gappy, -7)
        for name in ["bed.asc", "bed.xyz", self.netcdf(masked, [("y", Y, "m"), ("x", X, "m")])]:
            self.assert_refused([*DUMP, "--bed", name], "x = 431001.25 m, y = 6700000.75 m")
        self.assert_bed("bed.asc", "--nodata-fill", "5", bed=np.where(gappy == -7, 5, BED))

    def test_a_surface_must_lie_on_the_bed_and_may_have_gaps_on_land(self):
        level = np.where(BED > 0, -7, 0.125)
        self.write("level.asc", esri(level))
        words = ["--initial-level", "level.asc"]
        depth = self.assert_bed("bed.asc", *words)["depth"][0]
        np.testing.assert_array_equal(depth, np.maximum(0.125 - BED, 0))
        self.write(
            "level.asc",
            esri(level).replace("xllcorner", "xllcenter").replace("yllcorner", "yllcenter"),
        )
        self.assert_refused([*DUMP, "--bed", "bed.asc", *words], "resample it to the bed's grid")


if __name__ == "__main__":
    if not shutil.which("gdal_translate"):
        sys.exit(77)
    unittest.main()
