"""What real engines do: their spectra, their cascades, their storage and their choices."""

import json
import os
import struct
import unittest
import zlib

import exr_files
import h5py
import numpy as np
from checking import CheckTest, finding, ids, tile_sizes
from mistakes import MISSING, plant
from ports import ALL_FIELDS, RGBA, Port, Sea, checker, own_h0, toward_zero

GOLDEN = ("--golden", "golden.h5")
HAS_EXR = os.environ["HAS_EXR"] == "true"
XYZ = RGBA[:3]


def one_tile(**changes):
    sea = Sea(**({"n": 64, "tiles": (120,)} | changes))
    return sea, sea.ports(np.random.default_rng(2))[0]


def png(values):
    """Of (y, x, channel) unsigned integers."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    rows, columns, channels = values.shape
    head = struct.pack(">IIBBxxx", columns, rows, 8 * values.itemsize, [0, 4, 2, 6][channels - 1])
    data = b"".join(b"\0" + row.astype(values.dtype.newbyteorder(">")).tobytes() for row in values)
    parts = [(b"IHDR", head), (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


class Spectrum(CheckTest):
    def judge(self, sea, port, *words, keys=None, times=(0,)):
        keys = sea.keys() if keys is None else keys
        return self.check_port(port, ["height"], times, "--tile-size", port.tile, *keys, *words)

    def test_each_missing_factor_is_named(self):
        constants = {
            "dk^2 is missing": lambda k, speed, tile: (tile / 2 / np.pi) ** 2,
            "degrees for radians": lambda k, speed, tile: 180 / np.pi,
        }
        for text, factor in (MISSING | constants).items():
            with self.subTest(text):
                result = self.judge(*one_tile(factor=factor))
                self.assert_faults(result, "spectrum-shape")
                self.assertIn(text, finding(result, "spectrum-shape")["detail"])

    def test_cascades_tell_a_missing_cell_area_from_a_gain(self):
        for factor, fault in [
            (lambda k, speed, tile: (tile / 2 / np.pi) ** 2, "spectrum-shape"),
            (lambda k, speed, tile: (41 / 2 / np.pi) ** 2, "gain"),
        ]:
            sea = Sea(n=64, edge=5, factor=factor)
            ports = sea.ports(np.random.default_rng(1))
            result = self.check_cascades(ports, ["height"], [0], *tile_sizes(ports), *sea.keys())
            self.assert_faults(result, fault)
            self.assertEqual({"dk^2" in f["detail"] for f in result["faults"]}, {fault != "gain"})

    def test_the_level_is_that_of_the_short_waves(self):
        """The tile is one peak wavelength long, and its strongest wave is far too high."""
        sea, port = one_tile(tiles=(25,))
        port.h0[np.unravel_index(abs(port.h0).argmax(), port.h0.shape)] *= 1.5
        port.gain = 8**0.5
        result = self.judge(sea, port)
        self.assert_faults(result, "gain")
        self.assertIn("2 sqrt 2, as when h0 = xi sqrt(2 V)", finding(result, "gain")["detail"])
        self.assertAlmostEqual(result["gain"], 8**0.5, delta=0.15)
        self.assert_faults(self.judge(sea, port, *finding(result, "gain")["option"].split()))

    def test_a_wrong_peak_direction_or_spread(self):
        for change, fragment in [
            ({"fetch": 8e3}, "fetch"),
            ({"comes_from": np.degrees(250)}, "degrees for radians"),
            ({"spread": 40}, "another spreading"),
        ]:
            with self.subTest(change):
                result = self.judge(Sea(), one_tile(**change)[1])
                self.assertIn(fragment, finding(result, "spectrum-shape")["detail"])

    def test_a_calmer_sea_is_not_taken_for_a_band(self):
        """Its spectrum starts within a few rings of the origin, as a cascade's might."""
        dump = ["dump", "--source", "reference", "--n", 64, "--fields", "height", "--wind", 9]
        self.run_program(*dump, "-o", "calm.h5")
        words = [
            "calm.h5",
            "--channels",
            "height",
            "--tile-size",
            "512,96,18",
            "--cascade-index",
            "0,1,2",
        ]
        self.run_program("check", *words, "--wind", 9)
        for wind in (13, 24):
            shown = self.run_program("check", *words, "--wind", wind, code=1).stdout
            self.assertIn("spectrum-shape", shown)
        self.assertIn("those waves are missing", shown)

    def test_what_is_not_claimed_is_not_judged(self):
        sea, port = one_tile(spread=40, comes_from=10)
        self.assert_faults(self.judge(sea, port, keys=sea.keys()[:4]))
        self.write(
            "sea.ini", "wind = 7\nfetch = 40000\nspreading = cos2s\nspread = 40\nfrom = 10\n"
        )
        self.assert_faults(self.judge(sea, port, keys=["--scenario", "sea.ini"], times=[0, 1]))
        words = ["--scenario", "sea.ini", "--from", 190]
        self.assert_faults(self.judge(sea, port, keys=words, times=[0, 1]), "time-reversed")

    def test_without_a_scenario_only_the_slope_is_known(self):
        sea, port = one_tile(tiles=(50,), factor=next(iter(MISSING.values())))
        result = self.judge(sea, port, keys=[])
        self.assert_undecidable(result, "shape of the spectrum was not judged")
        self.assertAlmostEqual(result["spectrum_slope"], -2.5, delta=0.25)
        self.assert_faults(self.judge(sea, port, keys=["--hs", result["hs"]]), "spectrum-shape")

    def test_faded_short_waves_are_a_choice(self):
        result = self.judge(*one_tile(tiles=(30,), factor=lambda k, *_: np.exp(-((0.2 * k) ** 2))))
        self.assert_faults(result)
        self.assert_noted(result, "l = 0.2")

    def test_a_ports_own_h0_and_evolved_spectrum(self):
        sea, port = one_tile(n=32)
        for stage in "h0", "evolved":
            words = ["--stage", stage, "--tile-size", port.tile, *sea.keys()]
            for slip, faults in (0, []), (1, ["mirror-index"]):
                port.mirror_slip = slip
                self.assert_faults(self.check([port.stage(stage, 0)], *words), *faults)

    def test_our_noise_with_the_spectrum_at_the_cells_centres(self):
        sea = Sea(tiles=(200,))
        port = self.make_golden("--n", 32, "--tiles", 200, *sea.keys())
        with h5py.File(self.folder / "golden.h5") as file:
            ours = file["variance"][0]
        k, variance = sea.variance(200)
        port.h0 *= np.sqrt(variance * (k < 15.5 * 2 * np.pi / 200) / (ours + 1e-300))
        for port.gain, faults in (1, []), (2, ["gain"]):
            result = self.check([port.gain * port.stage("h0", 0)], *GOLDEN, "--stage", "h0")
            self.assert_faults(result, *faults)
            self.assert_noted(result, "cells' centres")


class Motion(CheckTest):
    def test_omega_that_grows_with_k_in_a_standing_sea(self):
        """Real amplitudes and a misplaced bracket, as in a well-known WebGL ocean."""
        h0 = own_h0(np.random.default_rng(1), 64, 125, peaks=2, two_sided=True)
        port = Port(h0, 125, mirror=np.conj, law=lambda omega, k: omega * np.sqrt(1 + k * k))
        result = self.check_port(port, ["height"], [0, 0.1], "--tile-size", 125)
        self.assert_faults(result, "dispersion", "point-symmetric")
        self.assertIn("sqrt(1 + k^2)", finding(result, "dispersion")["detail"])

    def test_a_loop_may_round_down(self):
        port = one_tile(n=32)[1]
        port.law = lambda omega, k: np.floor(omega * 50 / 2 / np.pi) * 2 * np.pi / 50
        words = [port, ["height"], [0, 1], "--tile-size", 120]
        self.assertIn("rounded down", finding(self.check_port(*words), "dispersion")["detail"])
        self.assert_faults(self.check_port(*words, "--loop-period", 50))

    def test_a_tile_of_few_long_waves_has_a_direction(self):
        sea, port = one_tile(tiles=(25,), spread=1.5)
        result = self.check_port(port, ["height"], [120, 121], "--tile-size", 25)
        kx, ky, _ = port.wavenumbers()
        downwind = kx * np.sin(np.radians(result["from"])) + ky * np.cos(np.radians(result["from"]))
        share = np.average(downwind < 0, weights=abs(port.h0) ** 2)
        self.assertAlmostEqual(result["downwind_share"], share, delta=0.02)
        self.assertAlmostEqual(result["from"], sea.comes_from, delta=30)

    def test_a_wrong_mirror_and_a_seam_of_the_other_sign(self):
        port = one_tile()[1]
        ramp = np.exp(1j * np.pi * np.indices((64, 64)).sum(0) / 64)
        seamed = (np.fft.ifft2(np.fft.ifftshift(port.h0), norm="forward") * ramp).real
        port.mirror_slip = 1
        for height, fault in (port.field("height", 1), "mirror-index"), (seamed, "half-bin"):
            words = ["--channels", "height", "--tile-size", 120]
            self.assert_faults(self.check([height - height.mean()], *words), fault)


class Cascades(CheckTest):
    def test_every_way_to_give_them(self):
        sea = Sea()
        ports = sea.ports(np.random.default_rng(1))
        frames = [np.stack([port.texture(XYZ, t) for port in ports]).astype("<f4") for t in (0, 1)]
        with h5py.File(self.folder / "a.h5", "w") as file:
            file["0"], file["1"] = frames
        os.mkdir(self.folder / "in")
        for t, frame in enumerate(frames):
            self.write(f"{t}.raw", frame.tobytes())
            np.save(self.folder / f"{t}.npy", np.asfortranarray(frame))
            parts = [dict(zip("RGB", layer.transpose(2, 0, 1), strict=True)) for layer in frame]
            self.write(f"{t}.exr", exr_files.multipart(parts))
            for c, layer in enumerate(frame):
                np.save(self.folder / f"in/{t}{c}.npy", layer)
        listed = [{"time": t, "files": [f"{t}{c}.npy" for c in range(3)]} for t in (0, 1)]
        manifest = {"tile-size": sea.tiles, "channels": XYZ, "flip-y": False, "frames": listed}
        self.write("in/all.json", json.dumps(manifest))
        common = [*tile_sizes(ports), "--channels", ",".join(XYZ), "--time", "0,1"]
        ways = [
            ["0.npy", "1.npy"],
            ["a.h5:0", "a.h5:1"],
            ["0.raw", "1.raw", "--raw", "fp32", "--n", 32],
        ]
        ways += [[f"in/{t}{c}.npy" for t in (0, 1) for c in range(3)]] + [
            ["0.exr", "1.exr"]
        ] * HAS_EXR
        for words in [*(way + common for way in ways), ["--manifest", "in/all.json"]]:
            with self.subTest(words[0]):
                result = self.run_json("check", *words)
                sizes = 4 * frames[0][..., 2].std((1, 2))
                np.testing.assert_allclose([c["hs"] for c in result["cascades"]], sizes, 1e-5)
                self.assertAlmostEqual(result["hs"], np.linalg.norm(sizes), places=5)
                self.assertAlmostEqual(
                    result["cascades"][0]["samples_per_shortest_wave"], 32 * 41 / 500, delta=0.1
                )

        words = ["check", "0.raw", "--raw", "fp32", "--n", 32, "--tile-size", 41, *common[2:4]]
        self.assert_refused(words, "3 layers")
        self.assertNotIn("row-pitch", self.run_program(*words, code=2).stderr)
        self.assertAlmostEqual(
            self.run_json(*words, "--cascade-index", 1)["hs"], sizes[1], places=5
        )
        for change, fragment in ({"wobble": 1}, "wobble"), ({"frames": [{"time": 0}]}, "frame 0"):
            self.write("in/all.json", json.dumps(manifest | change))
            self.assert_refused(["check", "--manifest", "in/all.json"], "all.json", fragment)

    def test_an_array_against_golden_vectors(self):
        self.make_golden("--n", 16, "--tiles", "200,70", "--band-edge", 2)
        ports = [self.load_port("golden.h5", c) for c in range(2)]
        self.assert_faults(self.check_cascades(ports, RGBA, [1], *GOLDEN))
        ports[1].gain = 2
        result = self.check_cascades(ports, RGBA, [1], *GOLDEN, "--png", "a.png")
        self.assertEqual([(f["id"], f["cascade"]) for f in result["faults"]], [("gain", 1)])
        self.assertEqual(
            struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24])[0], 6 * 272 + 16
        )

    def test_findings_are_weighed_sorted_and_accepted(self):
        ports = Sea(tiles=(60, 37), lows={1: 0}, edge=99).ports(np.random.default_rng(1))
        for port in ports:
            port.edits.append(lambda texture: texture + 0.02 * texture.std())
        run = [ports, ["height"], [0], *tile_sizes(ports)]
        result = self.check_cascades(*run)
        self.assertEqual(
            [f["id"] for f in result["faults"]], ["cascade-overlap"] + ["dc-offset"] * 2
        )
        self.assertAlmostEqual(result["faults"][0]["share"], 0.4, delta=0.2)
        self.assertAlmostEqual(result["faults"][1]["share"], 4e-4, places=5)
        self.assert_faults(self.check_cascades(*run, "--ignore-below", 1e-3), "cascade-overlap")
        self.assert_faults(self.check_cascades(*run, "--bands", "overlap"), "dc-offset")
        result = self.check_cascades(*run, "--ignore-below", 1e-3, "--allow", "cascade-overlap")
        self.assertEqual((result["pass"], len(result["accepted"])), (True, 3))

    def test_square_bands_and_cross_fades_do_not_overlap(self):
        ports = Sea(n=64, tiles=(120, 60), lows={1: 0}, edge=99).ports(np.random.default_rng(1))
        whole = [port.h0 for port in ports]
        ports[1].h0 = whole[1] * (abs(np.indices((64, 64)) - 32).max(0) >= 16)
        self.assert_faults(
            self.check_cascades(ports, ["height"], [0], *tile_sizes(ports), *Sea().keys())
        )
        for i, port in enumerate(ports):
            fade = np.clip(np.log2(port.wavenumbers()[2] / 0.6), 0, 1)
            port.h0 = whole[i] * np.sqrt(fade if i else 1 - fade)
        result = self.check_cascades(ports, ["height"], [0], *tile_sizes(ports))
        self.assert_faults(result)
        self.assert_undecidable(result, "fades in")


class Storage(CheckTest):
    """Each is judged both ways."""

    def setUp(self):
        super().setUp()
        words = ["--n", 32, "--tiles", 100, "--from", 235, "--depth", 4, "--hs", 1.6]
        self.port = self.make_golden(*words, depth=4)
        self.modes = [GOLDEN, ("--tile-size", 100, "--depth", 4)]

    def judge_both(self, texture, names, *words, faults=(), note=None, **keywords):
        for mode in self.modes:
            with self.subTest(mode=mode[0], names=names, words=words, note=note):
                result = self.check([texture], *mode, "--channels", names, *words, **keywords)
                self.assert_faults(result, *faults)
                if note:
                    self.assert_noted(result, note)
        return result

    def test_slopes_normals_and_foam(self):
        base, names = self.port.texture(XYZ, 0), ",".join(XYZ)
        foam = np.clip(0.9 - self.port.field("jacobian", 0), 0, 1)
        for formula, note in [
            ("plain", "on the crests"),
            ("stretch", "over 1 + disp_xx"),
            ("abs", "over 1 + abs(disp_xx)"),
            ("displaced", "displaced surface"),
        ]:
            x, y, up = self.port.slopes(formula, 0)
            texture = np.dstack([base, x / up, y / up, self.port.normal(formula, 0), foam])
            all_names = names + ",slope_x,slope_y,normal_x,normal_y,normal_z,foam"
            result = self.judge_both(texture, all_names, note=note)
            self.assertEqual(
                [row["verdict"] for row in result["channels"]], ["pass"] * 8 + ["undecided"]
            )
        stale = np.dstack([base, self.port.normal("plain", 0.3)[..., :2]])
        for mode in self.modes:
            result = self.check([stale], *mode, "--channels", names + ",normal_x,normal_y")
            self.assertEqual(
                [row["verdict"] == "pass" for row in result["channels"]], [True] * 3 + [False] * 2
            )

    def test_integers_with_a_scale_and_a_bias(self):
        fields, normal = self.port.texture(XYZ, 0), self.port.normal("plain", 0)
        names, scale = ",".join(XYZ), ["--value-scale", 8, "--value-bias", -4]
        self.write("a.png", png(((fields + 4) / 8 * 65535).astype("u2")))
        self.write("n.png", png(np.round((normal + 1) / 2 * 255).astype("u1")))
        self.write("a.raw", np.round(fields / 4 * 32767).astype("<i2").tobytes())
        for mode in self.modes:
            both = ["a.png+n.png", "--channels", names + ",normal_x,normal_y,normal_z"]
            result = self.run_json("check", *both, *scale, *mode)
            self.assertEqual(
                [row["storage"] for row in result["channels"]], ["uint16"] * 3 + ["uint8"] * 3
            )
            words = ["--raw", "int16", "--n", 32, "--channels", names, "--value-scale", 4]
            self.run_program("check", "a.raw", *words, *mode)
        self.assert_refused(["check", "a.png", "--channels", names, *GOLDEN], "--value-scale")
        self.write("cut.png", (self.folder / "a.png").read_bytes()[:-40])
        self.assert_refused(["check", "cut.png", "--channels", names, *scale, *GOLDEN], "truncated")
        self.judge_both(np.round(fields * 32) / 32, names, faults=["storage-precision"])

    def test_coth_and_transposition_are_choices(self):
        self.port.omits_coth = True
        texture, names = self.port.texture(XYZ, 0), ",".join(XYZ)
        self.judge_both(texture, names, note="coth(kd)")
        self.assertNotIn("coth", "".join(self.judge_both(texture, names, "--no-coth")["notes"]))
        crossed = texture.swapaxes(0, 1)[..., [1, 0, 2]]
        self.modes[1] += ("--from", 235)
        for stored in texture.swapaxes(0, 1), crossed:
            self.judge_both(stored, names, "--transpose")
        result = self.check([crossed], *GOLDEN, "--channels", names)
        self.assertEqual(
            [(f["id"], f["option"]) for f in result["faults"]], [("transposed", "--transpose")]
        )

        words = ["--n", 32, "--tiles", 100, "--from", 235, "--depth", 4, "--hs", 1.6, "--time", 0]
        self.run_program(
            "golden", *words, "--transpose", "--no-coth", "--formats", "npy", "-o", "g"
        )
        written = np.load(self.folder / "g/cascade0/t0/displacement.npy")
        np.testing.assert_allclose(written, self.port.texture(RGBA, 0).swapaxes(0, 1), atol=1e-6)
        self.run_program("check", "g/cascade0/h0.npy", "--stage", "h0", "--golden", "g")

    def test_truncation_to_fp16_is_no_offset(self):
        self.port.phase_type = np.float32
        result = self.check_port(self.port, RGBA, [9000], *GOLDEN, storage=toward_zero)
        self.assert_faults(result, "phase-precision")
        for row in result["channels"]:
            self.assertIn(
                "sample by sample" if row["error"] <= row["tolerance"] else "phase", row["why"]
            )

    def test_a_height_without_its_negative_values(self):
        height = self.port.texture(["height"], 0)
        for stored in np.maximum(height, 0), abs(height):
            self.judge_both(stored, "height", faults=["clipped"])

    def test_nyquist_lines_that_are_not_hermitian_do_not_leak_unless_packed(self):
        rng = np.random.default_rng(1)
        size = 1 / np.maximum(Port(np.zeros((32, 32)), 100).wavenumbers()[2], 0.3) ** 2 / 1e3
        own, other = size * (rng.standard_normal((2, 32, 32, 2)) @ [1, 1j])
        own[16, 16] = other[16, 16] = 0
        port = Port(own, 100, mirror=lambda _: other)
        self.assert_faults(self.check_port(port, XYZ, [1], "--tile-size", 100))
        port.packs = True
        self.assert_faults(self.check_port(port, XYZ, [1], "--tile-size", 100), "not-hermitian")

    def test_differences_that_do_not_wrap(self):
        height = self.port.field("height", 0)
        slope = np.gradient(height, 100 / 32, axis=1)
        result = self.check(
            [np.dstack([height, slope])], *self.modes[1], "--channels", "height,slope_x"
        )
        self.assertIn("outermost", finding(result, "inconsistent-fields")["detail"])


class Shapes(CheckTest):
    def test_rectangles(self):
        sea, port = one_tile(tiles=((120, 70),))
        for rows in 64, 32:
            port.h0 = port.h0[32 - rows // 2 :][:rows].copy()
            port.h0[0] = 0
            words = [port, ALL_FIELDS, [0, 1], *sea.keys(), "--tile-size"]
            self.assert_faults(self.check_port(*words, "120x70"))
            self.assertIn("inconsistent-fields", ids(self.check_port(*words, 120)))

    def test_a_port_that_zeroes_omega_outside_its_band(self):
        port = self.make_golden("--n", 32, "--tiles", "200,40,14", "--band-edge", 2.6, cascade=1)
        kx, ky, k = port.wavenumbers()
        inside = (k >= 2.6 * 2 * np.pi / 40) & (k <= 2.6 * 2 * np.pi / 14)
        port.law = lambda omega, k: omega * inside
        along = {"disp_x": 1j * kx, "disp_y": 1j * ky}
        port.factor = lambda name: along[name] / np.where(inside, k, 1) if name in along else 1
        words = [port, XYZ, [1.5], *GOLDEN, "--cascade-index", 1]
        result = self.check_port(*words, storage=toward_zero)
        self.assert_faults(result)
        self.assert_noted(result, f"fills {np.sum(~inside & (port.h0 != 0))} cells")
        plant(port, ["time-reversed"], None, XYZ)
        self.assert_faults(self.check_port(*words), "time-reversed")

    @unittest.skipUnless(HAS_EXR, "built without OpenEXR")
    def test_names_of_exr_channels_and_newer_files(self):
        planes = (
            self.make_golden("--n", 16, "--tiles", 200)
            .texture(RGBA, 0)
            .astype("f4")
            .transpose(2, 0, 1)
        )
        for names in (
            [f"Vector.{axis}" for axis in "XYZW"],
            "rgba",
            ["red", "green", "blue", "alpha"],
            RGBA,
        ):
            self.write("a.exr", exr_files.exr(dict(zip(names, planes, strict=True))))
            self.run_program(
                "check", "a.exr", *GOLDEN, *["--channels", ",".join(RGBA)] * (names != RGBA)
            )
        self.write("a.exr", exr_files.exr({"R": planes[0]}, 99))
        self.assert_refused(
            ["check", "a.exr", *GOLDEN, "--channels", "height"], "newer than the OpenEXR"
        )

    def test_a_dataset_of_a_newer_hdf5(self):
        with h5py.File(self.folder / "a.h5", "w", libver="earliest") as file:
            file["t"] = checker(16)[..., 0]
            address = struct.pack("<Q", file["t"].id.get_offset())
        whole = (self.folder / "a.h5").read_bytes()
        self.write("a.h5", whole.replace(b"\3\1" + address, b"\x09\1" + address))
        words = ["check", "a.h5:t", "--tile-size", 1, "--channels", "height"]
        self.assert_refused(words, "newer than the HDF5")


if __name__ == "__main__":
    unittest.main()
