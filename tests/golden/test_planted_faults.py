"""dump --fault, held against the same mistakes made in NumPy, and against check."""

import unittest

import h5py
import numpy as np
import port
from runner import ProgramTest

TILE, TIME, LATE = 60, 1.5, 3600.5
SEA = ["--n", 16, "--tiles", TILE, "--from", 200]
DUMP = ["dump", "--source", "reference", *SEA]
KX, KY = port.wavenumbers(16, TILE)
SIGNS = (-1) ** np.indices((16, 16)).sum(0)


def sea(h0, time=TIME, partner=None):
    partner = port.mirrored(h0) if partner is None else partner
    return port.fields(port.evolve(h0, partner.conj(), KX, KY, time), KX, KY)


def expected_faults(h0):
    clean, stale = sea(h0), sea(h0, TIME - 1)

    def each(change):
        return {name: change(field) for name, field in clean.items()}

    def negated(signs, names):
        fields = clean | {name: signs * clean[name] for name in names}
        trace = fields["disp_xx"] + fields["disp_yy"] - clean["disp_xx"] - clean["disp_yy"]
        return fields | {"jacobian": clean["jacobian"] + trace}

    return {
        "transposed": each(np.transpose),
        "flip-x": each(np.fliplr),
        "flip-y": each(np.flipud),
        "shifted": each(np.fft.fftshift),
        "checkerboard": negated(SIGNS, clean),
        "gain": sea(np.sqrt(2) * h0),
        "dc-offset": clean | {"height": clean["height"] + np.linalg.norm(h0) / np.sqrt(2)},
        "time-reversed": sea(h0, -TIME),
        "chop-sign": negated(-1, [name for name in clean if "disp" in name]),
        "mirror-index": sea(h0, partner=h0[::-1, ::-1]),
        "dispersion": sea(h0, 1.1 * TIME),
        "channels-swapped": clean | {"disp_x": clean["disp_y"], "disp_y": clean["disp_x"]},
        "inconsistent-fields": clean | {name: stale[name] for name in ["slope_x", "slope_y"]},
    }


class PlantedFaults(ProgramTest):
    def plant(self, fault, time=TIME, fields="all"):
        """The file must name the fault, and so must check."""
        words = ["--time", time, "--fields", fields, "--fault", fault]
        result = self.run_program(*DUMP, *words, "-o", "faulty.h5")
        self.assertNotIn("--fault", result.stderr)
        verdict = self.run_json("check", "faulty.h5", "--golden", "g", "--time", time, code=1)
        named = {found["id"] for found in verdict["faults"]}
        if fault in ["checkerboard", "nyquist-leak"]:
            named.discard("unexplained")  # the Jacobian is a product of faulty fields
        self.assertEqual(named, {fault})
        self.planted.append(fault)
        with h5py.File(self.folder / "faulty.h5") as file:
            self.assertEqual(file.attrs["fault"], fault)
            return {name: field[0, 0] for name, field in file.items() if field.ndim == 4}

    def test_every_fault(self):
        self.planted = []
        self.run_program("golden", *SEA, "--time", f"{TIME},{LATE}", "--formats", "npy", "-o", "g")
        with h5py.File(self.folder / "g/golden.h5") as file:
            h0 = file["h0_re"][0] + 1j * file["h0_im"][0]
        for fault, expected in expected_faults(h0).items():
            fields = self.plant(fault)
            for name, field in expected.items():
                port.assert_close(fields[name], field, 1e-10, (fault, name))

        change = self.plant("nyquist-leak")["slope_y"] - sea(h0)["slope_y"]
        leak = np.fft.fftshift(np.fft.fft2(change))
        self.assertLess(abs(leak[1:, 1:]).max(), 1e-9)
        self.assertGreater(abs(leak[8, 0]), 1e-4)  # ky = 0, so this is slope_x's

        sizes = {"phase-precision": (LATE, 1e-5, 1e-3), "unexplained": (TIME, 0.02, 0.1)}
        for fault, (time, low, high) in sizes.items():
            clean = sea(h0, time)["height"]
            change = self.plant(fault, time, "height")["height"] - clean
            self.assertTrue(low < change.std() / clean.std() < high, fault)
        self.assertEqual(np.isnan(self.plant("non-finite")["height"]).sum(), 1)

        for fault in "not-hermitian", "point-symmetric", "half-bin", "jacobian-sign", "clipped":
            self.plant(fault)
        self.plant("storage-precision", fields="height")
        for fault in "spectrum-shape", "cascade-overlap", "cascade-gap", "shared-noise":
            words = ["--source", "reference", "--n", 64, "--fields", "height", "--fault", fault]
            self.run_program("dump", *words, "-o", "faulty.h5")
            verdict = self.run_json(
                "check", "faulty.h5", "--tiles", "512,96,18", "--wind", 9, code=1
            )
            self.assertEqual({found["id"] for found in verdict["faults"]}, {fault})
            self.planted.append(fault)
        self.assert_refused([*DUMP, "--fault", "repeated-edge", "-o", "a.h5"], "cannot hold")
        self.planted.append("repeated-edge")

        offered = self.run_program(*DUMP, "--fault", "wobble", "-o", "a.h5", code=2).stderr
        self.assertCountEqual(offered.split("choose from ")[1].strip().split(", "), self.planted)

    def test_a_gate_sees_a_fault_or_a_warning_says_that_it_cannot(self):
        for time, code in [(0, 0), (TIME, 1)]:
            self.run_program(*DUMP, "--time", time, "-o", "clean.h5")
            result = self.run_program(*DUMP, "--time", time, "--fault", "dispersion", "-o", "a.h5")
            self.assertEqual("a gate may pass" in result.stderr, code == 0)
            self.run_program("compare", "clean.h5", "a.h5", code=code)

    def test_refusals(self):
        self.assert_refused([*DUMP, "--fault", "gain,flip-x", "-o", "a.h5"], "one fault")
        self.assert_refused([*DUMP, "--fault", "gain", "--surface", "-o", "a.h5"], "--surface")
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
