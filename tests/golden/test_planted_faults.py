"""dump --fault, held against the same mistakes made in NumPy."""

import unittest

import h5py
import numpy as np
import port
from runner import ProgramTest

TILE, TIME = 60, 3600.5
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
    def setUp(self):
        super().setUp()
        self.run_program(*DUMP, "--time", TIME, "-o", "clean.h5")
        with h5py.File(self.folder / "clean.h5") as file:
            self.h0 = file["h0_re"][0] + 1j * file["h0_im"][0]
        self.clean = sea(self.h0)

    def plant(self, fault):
        """The file must name the fault, and fail against the clean one."""
        result = self.run_program(*DUMP, "--time", TIME, "--fault", fault, "-o", "faulty.h5")
        self.assertNotIn("--fault", result.stderr)
        self.run_program("compare", "clean.h5", "faulty.h5", code=1)
        with h5py.File(self.folder / "faulty.h5") as file:
            self.assertEqual(file.attrs["fault"], fault)
            return {name: file[name][0, 0] for name in self.clean}

    def test_faults_with_a_closed_form(self):
        for fault, expected in expected_faults(self.h0).items():
            for name, field in self.plant(fault).items():
                port.assert_close(field, expected[name], 1e-10, (fault, name))

    def test_the_leak_lies_on_the_nyquist_lines_and_crosses_over(self):
        fields = self.plant("nyquist-leak")
        leak = np.fft.fftshift(np.fft.fft2(fields["slope_y"] - self.clean["slope_y"]))
        self.assertLess(abs(leak[1:, 1:]).max(), 1e-9)
        self.assertGreater(abs(leak[8, 0]), 1e-4)  # ky = 0, so this is slope_x's

    def test_the_sizes_of_the_other_faults(self):
        for fault, low, high in [("phase-precision", 1e-5, 1e-3), ("unexplained", 0.02, 0.1)]:
            change = self.plant(fault)["height"] - self.clean["height"]
            self.assertTrue(low < change.std() / self.clean["height"].std() < high, fault)
        self.assertEqual(np.isnan(self.plant("non-finite")["height"]).sum(), 1)

    def test_check_names_each_fault(self):
        times = dict.fromkeys([*expected_faults(self.h0), "non-finite", "unexplained"], 1.5)
        times |= {"nyquist-leak": 1.5, "phase-precision": TIME}
        offered = self.run_program(*DUMP, "--fault", "?", "-o", "a.h5", code=2).stderr
        self.assertCountEqual(offered.split("choose from ")[1].strip().split(", "), times)
        self.run_program("golden", *SEA, "--time", f"1.5,{TIME}", "--formats", "npy", "-o", "g")
        self.run_program("check", "clean.h5", "--golden", "g", "--time", TIME)
        for fault, time in times.items():
            with self.subTest(fault):
                self.run_program(*DUMP, "--time", time, "--fault", fault, "-o", "a.h5")
                result = self.run_json("check", "a.h5", "--golden", "g", "--time", time, code=1)
                named = {found["id"] for found in result["faults"]}
                if fault in ["checkerboard", "nyquist-leak"]:
                    named.discard("unexplained")  # the Jacobian is a product of faulty fields
                self.assertEqual(named, {fault})

    def test_a_fault_that_does_not_show_gives_a_warning(self):
        result = self.run_program(*DUMP, "--fault", "time-reversed", "-o", "a.h5")
        self.assertIn("a gate may pass", result.stderr)

    def test_refusals(self):
        self.assert_refused([*DUMP, "--fault", "wobble", "-o", "a.h5"], "--fault", "chop-sign")
        self.assert_refused([*DUMP, "--fault", "gain,flip-x", "-o", "a.h5"], "one fault")
        self.assert_refused([*DUMP, "--fault", "gain", "--surface", "-o", "a.h5"], "--surface")
        self.assertEqual(self.files(), ["clean.h5"])


if __name__ == "__main__":
    unittest.main()
