"""Against golden vectors: every fault alone, seeded pairs and triples, and no false alarm."""

import copy
import unittest

import numpy as np
from checking import CheckTest, ids, seeds
from mistakes import PLANTERS, pick, plant
from ports import ALL_FIELDS, RGBA, toward_zero

GOLDEN = ("--golden", "golden.h5")
LAYOUTS = [RGBA, ["height", "disp_x", "disp_y"], ALL_FIELDS[:5], ["height", "slope_x", "slope_y"]]
SPECTRA = ["jonswap", "pm", "phillips"]


def times_for(faults, rng):
    """An fp32 phase shows late. A wrong omega is then lost too, unless there is an early frame."""
    if "phase-precision" in faults:
        return [1.5, pick(rng, [3600, 86400])]
    return pick(rng, [[1.5], [0, 1.5], [0, 1.5, 100]])


class Matrix(CheckTest):
    def assert_named(self, clean, faults, rng):
        names = pick(rng, LAYOUTS[:3] if "chop-sign" in faults else LAYOUTS)
        port, times = plant(copy.deepcopy(clean), faults, rng, names), times_for(faults, rng)
        is_coarse = "phase-precision" not in faults and 0.1 < port.gain < 10 and rng.random() < 0.4
        storage = np.float16 if is_coarse else np.float32
        with self.subTest(faults=faults, names=names, times=times, storage=storage.__name__):
            result = self.check_port(port, names, times, *GOLDEN, storage=storage)
            # With x and y swapped too, a transposed sea is one fault: a missing last transpose.
            if any("two horizontal axes" in fault["detail"] for fault in result["faults"]):
                self.assertIn("channels-swapped", faults)
                faults = set(faults) - {"channels-swapped"}
            self.assert_faults(result, *faults)

    def sea(self, seed):
        rng = np.random.default_rng(seed)
        options = ["--n", 32, "--tiles", pick(rng, [200, 512]), "--seed", seed]
        options += ["--from", rng.integers(360), "--spectrum", pick(rng, SPECTRA)]
        return self.make_golden(*options)

    def sample(self, size, usual):
        for seed in seeds(usual):
            if seed % 10 == 0 or seed == seeds(usual)[0]:
                clean = self.sea(seed // 10)
            rng = np.random.default_rng([size, seed])
            faults = list(rng.choice(list(PLANTERS), size, replace=False))
            with self.subTest(seed=seed):
                self.assert_named(clean, faults, rng)

    def test_every_fault_alone(self):
        for seed in seeds(10)[::10]:
            clean = self.sea(seed)
            for fault in PLANTERS:
                with self.subTest(seed=seed):
                    self.assert_named(clean, [fault], np.random.default_rng([seed, len(fault)]))

    def test_pairs(self):
        self.sample(2, 8)

    def test_triples(self):
        self.sample(3, 8)

    def test_earlier_stages(self):
        anywhere = ["gain", "mirror-index", "transposed", "flip-x", "flip-y", "non-finite"]
        for seed in seeds(8):
            if seed % 10 == 0 or seed == seeds(8)[0]:
                clean = self.sea(seed // 10)
            rng = np.random.default_rng(seed)
            stage = ["h0", "evolved", "rows", "columns"][seed % 4]
            later = ["time-reversed", "dispersion"] + ["shifted"] * (stage == "columns")
            faults = list(rng.choice(anywhere[1:] if stage == "h0" else anywhere + later, 2, False))
            port = plant(copy.deepcopy(clean), faults, rng, range(4 if stage == "h0" else 2))
            with self.subTest(seed=seed, stage=stage, faults=faults):
                words = ["--stage", stage, "--time", 1.5]
                result = self.check([port.stage(stage, 1.5)], *GOLDEN, *words)
                # H(-k) is conj H(k), so both flips are a shift and a negated imaginary part.
                is_conjugate = stage == "evolved" and set(faults) == {"flip-x", "flip-y"}
                self.assert_faults(result, *(["shifted", "gain"] if is_conjugate else faults))

    def test_no_false_alarm(self):
        for seed in seeds(4):
            rng = np.random.default_rng(seed)
            depth, chop = pick(rng, [np.inf, 8, 40]), pick(rng, [0.5, 1, 2])
            cascade = rng.integers(3)
            port = self.make_golden(
                *("--n", pick(rng, [16, 32, 64]), "--seed", seed, "--from", rng.integers(360)),
                *("--wind", rng.integers(2, 25), "--spectrum", pick(rng, SPECTRA)),
                *("--depth", "deep" if depth == np.inf else depth, "--choppiness", chop),
                *("--bands", pick(rng, ["split", "overlap"])),
                cascade=cascade,
                depth=depth,
                choppiness=chop,
                phase_type=np.float32,
            )
            port.h0 = port.h0.astype(np.complex64)
            for storage in np.float32, np.float16, toward_zero:
                with self.subTest(seed=seed, storage=storage.__name__):
                    words = [*GOLDEN, "--cascade-index", cascade]
                    result = self.check_port(
                        port, ALL_FIELDS, [0, 1.5, 100], *words, storage=storage
                    )
                    self.assertEqual(result["faults"], [])
                    self.assertTrue(result["pass"] or np.abs(port.h0).max() < 1e-6)

    def test_unknown_corruptions_are_unexplained(self):
        for seed in seeds(10)[::10]:
            port, rng = self.sea(seed), np.random.default_rng(seed)
            for name, texture in corruptions(port, rng).items():
                with self.subTest(seed=seed, corruption=name):
                    words = ["--channels", ",".join(RGBA), "--time", 1.5]
                    result = self.check([texture], *GOLDEN, *words)
                    self.assertEqual(ids(result), {"unexplained"}, result["faults"])
                    self.assertGreater(max(row["error"] for row in result["octaves"]), 0)


def corruptions(port, rng):
    right, n = port.texture(RGBA, 1.5), len(port.h0)
    size = right.std((0, 1))

    def with_h0(factor):
        changed = copy.deepcopy(port)
        changed.h0 = port.h0 * factor
        return changed.texture(RGBA, 1.5)

    def with_value(place, value):
        changed = right.copy()
        changed[place] = value
        return changed

    k = port.wavenumbers()[2]
    strongest = np.abs(port.h0) == np.abs(port.h0).max()
    return {
        "noise": right + 0.05 * size * rng.standard_normal(right.shape),
        "faint noise": right + 2e-4 * size * rng.standard_normal(right.shape),
        "one sample": with_value((3, 5, 2), right[3, 5, 2] + 0.01 * size[2]),
        "a lost row": with_value(7, right[6]),
        "a lost block": with_value(np.s_[:8, :8], 0),
        "zeros": 0 * right,
        "blurred": (right + np.roll(right, 1, 1)) / 2,
        "rows out of order": right[rng.permutation(n)],
        "another sea": with_h0(np.exp(2j * np.pi * rng.random((n, n)))),
        "a lost wave": with_h0(~strongest),
        "no short waves": with_h0(k < 0.5 * k[0, n // 2]),
        "a tilted spectrum": with_h0((k / k.mean()) ** 0.1),
    }


if __name__ == "__main__":
    unittest.main()
