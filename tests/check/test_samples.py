"""Seeded samples of whole oceans: correct ones pass, and the faults of engines are named alone and
in pairs. CHECK_CASES sets their size, and the benchmarks run them in full."""

import collections
import copy
import itertools
import unittest

import numpy as np
from checking import CheckTest, ids, seeds, tile_sizes
from mistakes import ENGINE_PLANTERS, MISSING, pick, plant
from ports import ALL_FIELDS, NORMAL, RGBA, Sea, toward_zero

STORAGES = [np.float32, np.float16, toward_zero]
LAYOUTS = [["height"], RGBA, RGBA[:3], ALL_FIELDS[:5], RGBA[:3] + NORMAL]
OF_THE_SEA = ["gain", "spectrum-shape", "cascade-overlap", "cascade-gap", "shared-noise"]
# A port has one mirror and one k.
ASYMMETRIES = {"not-hermitian", "point-symmetric", "half-bin"}


def pairs_of(faults):
    return [pair for pair in itertools.combinations(faults, 2) if not set(pair) <= ASYMMETRIES]


def sample_of(cases, usual):
    order = np.random.default_rng(1).permutation(len(cases))
    return [(seed, cases[order[seed % len(cases)]]) for seed in seeds(usual)]


class CorrectSeas(CheckTest):
    def engine_sea(self, rng):
        wind, longest, ratio = rng.uniform(4, 16), rng.uniform(60, 600), rng.uniform(2.2, 5)
        sea = Sea(
            n=pick(rng, [32, 64]),
            tiles=tuple(round(longest / ratio**i, 2) for i in range(rng.integers(1, 4))),
            wind=wind,
            fetch=wind**2 / 9.81 * rng.uniform(1e3, 15e3),
            comes_from=rng.integers(360),
            spread=pick(rng, [0.5, 2, 10, 40]),
            depth=pick(rng, [np.inf, 15, 60]),
        )
        sea.edge = min(6, 0.45 * sea.n / ratio) * rng.uniform(0.6, 1)
        sea.keeps_nyquist, omits_coth, differences = rng.random(3) < [0.4, 0.5, 0.3]
        ports, formula = sea.ports(rng), pick(rng, ["plain", "stretch", "abs", "displaced"])
        for port in ports:
            port.omits_coth, port.packs = omits_coth, not sea.keeps_nyquist
            port.formula, port.differences = formula, differences
        return ports, pick(rng, [sea.keys(), sea.keys(), sea.keys()[:4] + sea.keys()[-2:]])

    def our_sea(self, rng, seed):
        depth, count = pick(rng, [np.inf, 10, 50]), rng.integers(1, 4)
        spectrum = pick(rng, ["jonswap", "pm", "tma", "phillips"])
        keys = ["--spectrum", spectrum, "--wind", rng.integers(3, 22), "--from", rng.integers(360)]
        keys += [
            "--depth",
            min(depth, 1e5),
            "--amplitudes",
            pick(rng, ["gaussian"] * 3 + ["fixed"]),
        ]
        spreading = pick(rng, ["cos2", "cos2s", "mitsuyasu", "hasselmann", "donelan", "isotropic"])
        keys += (
            ["--sides", rng.integers(1, 3)]
            if spectrum == "phillips"
            else ["--spreading", spreading]
        )
        keys += ["--bands", pick(rng, ["split"] * 3 + ["overlap"]), "--cascades", count]
        self.make_golden("--n", pick(rng, [32, 64]), "--seed", seed, *keys)
        return [self.load_port("golden.h5", c, depth=depth) for c in range(count)], keys

    def test_no_false_alarm(self):
        # These three have a formula, a coth(kd) and a peak that only just show.
        for seed in {*seeds(6), 71, 279, 299}:
            rng = np.random.default_rng(seed)
            ports, keys = self.engine_sea(rng) if seed % 2 else self.our_sea(rng, seed)
            names, times = pick(rng, LAYOUTS), pick(rng, [[0], [3, 3.1], [0, 1], [100, 101.5]])
            for storage in STORAGES:
                with self.subTest(seed=seed, storage=storage.__name__, keys=keys):
                    words = [*tile_sizes(ports), *keys]
                    result = self.check_cascades(ports, names, times, *words, storage=storage)
                    self.assert_faults(result)


class Faults(CheckTest):
    def setUp(self):
        super().setUp()
        self.tally = collections.Counter()

    def tearDown(self):
        print(self.id(), dict(self.tally))
        super().tearDown()

    def assert_named(self, result, faults):
        """Where one fault hides the other, the report must say that it cannot tell."""
        details = [fault["detail"] for fault in result["faults"]]
        self.assertLessEqual(ids(result), set(faults), details)
        hidden = set(faults) - ids(result)
        if hidden and len(faults) == 2 and hidden != set(faults):
            self.assertRegex(
                "".join(result["undecidable"]), "that mix|fault in H|too few mode numbers|lost in"
            )
        else:
            self.assertFalse(hidden, details)
        self.tally["one undecidable" if hidden else "all named"] += 1

    def by_physics(self, seed, faults):
        rng = np.random.default_rng(seed)
        sea = Sea(n=64, tiles=(150, 33, 7), edge=4, comes_from=rng.integers(360))
        sea.lows = {1: 0} if "cascade-overlap" in faults else {}
        sea.lows |= {2: 2} if "cascade-gap" in faults else {}
        sea.shares_noise = "shared-noise" in faults
        sea.factor = pick(rng, list(MISSING.values())) if "spectrum-shape" in faults else None
        ports, gain = sea.ports(rng), pick(rng, [2**0.5, 2, 8**0.5]) if "gain" in faults else 1
        for port in ports:
            port.gain = gain
            plant(port, set(faults) - {"gain"}, np.random.default_rng(seed), RGBA)
        times = pick(rng, [[2], [0, 1]])
        with self.subTest(seed=seed, faults=faults):
            result = self.check_cascades(ports, RGBA, times, *tile_sizes(ports), *sea.keys())
            self.assert_named(result, faults)

    def against_golden(self, seed, faults):
        rng = np.random.default_rng(seed)
        if not hasattr(self, "clean") or seed % 10 == 0:
            words = ["--n", 32, "--tiles", 200, "--seed", seed, "--from", rng.integers(360)]
            self.clean = self.make_golden(*words)
        port = plant(copy.deepcopy(self.clean), faults, rng, RGBA)
        with self.subTest(seed=seed, faults=faults):
            result = self.check_port(
                port, RGBA, pick(rng, [[1.5], [0, 2]]), "--golden", "golden.h5"
            )
            self.assert_named(result, faults)

    def test_alone_by_physics(self):
        for seed, fault in sample_of([*OF_THE_SEA, *ENGINE_PLANTERS], 12):
            self.by_physics(seed, [fault])

    def test_pairs_by_physics(self):
        for seed, pair in sample_of(pairs_of([*OF_THE_SEA, *ENGINE_PLANTERS]), 5):
            self.by_physics(seed, pair)

    def test_alone_against_golden(self):
        for seed, fault in sample_of(list(ENGINE_PLANTERS), 7):
            self.against_golden(seed, [fault])

    def test_pairs_against_golden(self):
        older = ["gain", "time-reversed", "chop-sign", "flip-y", "transposed"]
        pairs = [pair for pair in pairs_of([*older, *ENGINE_PLANTERS]) if pair[1] not in older]
        for seed, pair in sample_of(pairs, 8):
            self.against_golden(seed, pair)


if __name__ == "__main__":
    unittest.main()
