"""The kinds of thing that public FFT oceans do, each in a port of our own."""

import unittest

import numpy as np
from checking import CheckTest, finding, ids, tile_sizes
from ports import ALL_FIELDS, NORMAL, RGBA, Port, Sea

XYZ = RGBA[:3]
TILE = ("--tile-size", 120)


def one_port(n=32, tile=120, **changes):
    return Sea(n=n, tiles=(tile,), **changes).ports(np.random.default_rng(2))[0]


def details(result):
    return "\n".join(fault["detail"] for fault in result["faults"])


class ManyCascades(CheckTest):
    def octaves(self):
        """Each tile holds the square ring that the next lacks, and the longest are empty."""
        sea = Sea(n=16, tiles=tuple(2.0**i for i in range(14, -2, -1)), edge=0)
        rng, ring = np.random.default_rng(1), abs(np.indices((16, 16)) - 8).max(0) >= 4
        noise = rng.standard_normal((16, 16, 16, 2)) @ [1, 1j]
        return [
            Port(xi * ring * np.sqrt(sea.variance(tile)[1]) / 2, tile)
            for xi, tile in zip(noise[::-1], sea.tiles[::-1], strict=True)
        ]

    def test_sixteen_layers_that_reach_beyond_the_peak(self):
        ports = self.octaves()
        run = [["height"], [0], *tile_sizes(ports)]
        result = self.check_cascades(ports, *run, storage=np.float16)
        self.assert_faults(result)
        self.assertRegex("\n".join(result["notes"]), r"in cascades .*14, 15, the height is flat")
        ports[6].gain = 0
        result = self.check_cascades(ports, *run, storage=np.float16)
        self.assertEqual([(f["id"], f["cascade"]) for f in result["faults"]], [("unexplained", 6)])

    def test_a_flat_first_cascade_is_a_fault_if_the_next_starts_sharply(self):
        ports = Sea().ports(np.random.default_rng(1))
        ports[0].gain = 0
        result = self.check_cascades(ports, ["height"], [0], *tile_sizes(ports))
        self.assert_faults(result, "unexplained")

    def test_picked_layers_keep_their_numbers_and_share_a_finding(self):
        ports = Sea(lows={2: 0}).ports(np.random.default_rng(1))
        layers = [port.texture(["height"], 0) + 0.5 for port in ports]
        np.save(self.folder / "a.npy", np.stack([layers[0]] * 8 + layers[1:]))
        words = ["--cascade-index", "8,9", "--tile-size", "41,9", "--channels", "height"]
        text = self.run_program("check", "a.npy", *words, code=1).stdout
        self.assertIn("cascades 8 and 9 both hold", text)
        self.assertIn("dc-offset in height of cascades 8, 9:", text)
        self.assertEqual(text.count("the mean is off"), 1)

    def test_a_cascade_in_each_channel(self):
        ports = Sea().ports(np.random.default_rng(1))
        heights = np.dstack([port.field("height", 0) for port in ports])
        words = ["--channels", "height,height,height"]
        result = self.check([heights], *words, *tile_sizes(ports), *Sea().keys())
        self.assert_faults(result)
        sizes = [cascade["hs"] for cascade in result["cascades"]]
        np.testing.assert_allclose(sizes, 4 * heights.std((0, 1)), 1e-5)
        self.assert_refused(["check", "frame0.npy", *words, "--tile-size", "200,41"], "twice")


class Gradients(CheckTest):
    def test_slopes_over_the_stretch_beside_a_height_that_leaks(self):
        for tile, choppiness in (12, 1), (256, 0.6):
            port = one_port(128, tile, keeps_nyquist=True, spread=1)
            port.packs, port.formula, port.choppiness = True, "abs", choppiness
            port.gain = 2.8 if tile == 12 else 1
            result = self.check_port(port, ALL_FIELDS[:5], [1], "--tile-size", tile)
            self.assertLessEqual(ids(result), {"nyquist-leak"})
            self.assert_noted(result, "over 1 + abs(disp_xx)")

    def test_nyquist_lines_do_not_excuse_a_wrong_normal(self):
        port = one_port(64, 300, keeps_nyquist=True)
        stale = np.dstack([port.field("height", 0), port.normal("plain", 0.01)[..., :2]])
        words = ["--channels", "height,normal_x,normal_y", "--tile-size", 300]
        self.assert_faults(self.check([stale], *words), "inconsistent-fields")

    def test_a_normal_of_the_mesh_with_its_neighbours_clamped(self):
        port = one_port(64, keeps_nyquist=True)
        mesh, step = port.texture(XYZ, 0), 2 * port.tile / 64
        for edges, faults in ("wrap", []), ("edge", ["inconsistent-fields"]):
            wide = np.pad(mesh, ((1, 1), (1, 1), (0, 0)), edges)
            normal = np.cross(
                wide[1:-1, 2:] - wide[1:-1, :-2] + [step, 0, 0],
                wide[2:, 1:-1] - wide[:-2, 1:-1] + [0, step, 0],
            )
            texture = np.dstack([mesh, normal / np.linalg.norm(normal, axis=2, keepdims=True)])
            result = self.check([texture], *TILE, "--channels", ",".join(XYZ + NORMAL))
            self.assert_faults(result, *faults)
            self.assertEqual("outermost" in details(result), bool(faults))

    def test_two_faults_of_one_id_in_one_channel(self):
        height = one_port(tile=13).field("height", 0)
        slope = np.pad((height[:, 2:] - height[:, :-2])[1:-1], 1)
        words = ["--tile-size", 13, "--channels", "height,slope_x"]
        result = self.check([np.dstack([height, slope])], *words)
        self.assertIn("outermost", details(result))
        self.assertIn("not divided by the distance", details(result))

    def test_a_map_that_is_read_at_the_texels_corners(self):
        port = one_port()
        slope = port.field("slope_x", 0)
        slope = sum(np.roll(slope, (y, x), (0, 1)) for x in (0, 1) for y in (0, 1)) / 4
        texture = np.dstack([port.field("height", 0), slope])
        result = self.check([texture], *TILE, "--channels", "height,slope_x")
        self.assertIn("(0.5, 0.5) samples off", finding(result, "inconsistent-fields")["detail"])


class Values(CheckTest):
    def test_sectors_follow_the_long_waves_where_the_short_ones_spread_all_round(self):
        words = ["--tile-size", 45, *Sea().keys()[:4], "--spreading", "hasselmann"]
        result = self.check_port(one_port(128, 45, spread=2), ["height"], [0], *words)
        for key in "sectors", "expected_sectors":
            self.assertEqual(np.argmax(result["octaves"][2][key]), 0)

    def test_positions_of_vertices(self):
        port = self.make_golden("--n", 32, "--tiles", 120)
        for extra, faults in (0, []), (1, ["repeated-edge"]):
            mesh = np.pad(port.texture(XYZ, 0), ((0, extra), (0, extra), (0, 0)), "wrap")
            rest = np.arange(32 + extra) * 120 / 32 - 60
            mesh[..., :2] += np.stack(np.meshgrid(rest, rest), -1)
            for mode in TILE, ("--golden", "golden.h5"):
                result = self.check([mesh], *mode, "--channels", ",".join(XYZ))
                self.assert_faults(result, *faults)
                self.assert_noted(result, "disp_y holds the vertices' positions")

    def test_magnitudes_of_either_sign(self):
        texture = abs(one_port().texture(XYZ, 0)) * [-1, -1, 1]
        result = self.check([texture], *TILE, "--channels", ",".join(XYZ))
        self.assertEqual(finding(result, "clipped")["channels"], XYZ)

    def test_a_tile_in_centimetres_and_mode_numbers_for_k(self):
        port = one_port(tile=2000, wind=20, fetch=3e5)
        for ratio in 10, np.sqrt(2000 / 2 / np.pi):
            port.law = lambda omega, k, ratio=ratio: omega * ratio
            result = self.check_port(port, ["height"], [0, 1], "--tile-size", 2000)
            self.assertAlmostEqual(finding(result, "dispersion")["value"], ratio, delta=0.05)

    def test_a_lost_second_term_beside_a_missing_cell_area(self):
        port = one_port(64, factor=lambda k, speed, tile: 2 * (tile / 2 / np.pi) ** 2)
        port.mirror = lambda h0: 0 * h0
        result = self.check_port(port, ["height"], [0], *TILE, *Sea().keys())
        self.assertIn("conj h0(-k) is lost", finding(result, "spectrum-shape")["detail"])


if __name__ == "__main__":
    unittest.main()
