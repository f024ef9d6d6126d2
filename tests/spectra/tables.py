"""The spectrum that the program took from a file, read back from a dump."""

import json
from typing import NamedTuple

import h5py
import numpy as np
from runner import ProgramTest

DUMP = ["dump", "--source", "reference", "--n", 16, "--cascades", 1, "--fields", "height"]


class Taken(NamedTuple):
    hs: float
    coming_from: float | None
    scenario: dict
    warnings: list[str]


def between_knots(values, knots):
    return (values[1:] + values[:-1]).T @ np.diff(knots) / 2


class TableTest(ProgramTest):
    def take(self, path, *words):
        result = self.run_program(*DUMP, "--spectrum-file", path, *words, "-o", "a.h5", "--json=-")
        report = json.loads(result.stdout)
        with h5py.File(self.folder / "a.h5") as file:
            variance = between_knots(file["system0_density"][...], file["system0_frequency"][...])
            direction = None
            if variance.ndim:
                knots = np.append(file["system0_direction"], file["system0_direction"][0] + 360)
                around = np.append(variance, variance[0])
                variance = between_knots(around, knots)
                moment = between_knots(around * np.exp(1j * np.radians(knots)), knots)
                direction = np.angle(moment, deg=True) % 360
        warnings = [text for text in report["warnings"] if str(path) in text]
        return Taken(4 * np.sqrt(variance), direction, report["scenario"], warnings)

    def refusal(self, path, *words):
        words = [*DUMP, "--spectrum-file", path, *words, "-o", "a.h5"]
        return self.run_program(*words, code=2).stderr

    def assert_sea(self, taken, hs, coming_from, share=1e-5, degrees=1e-3):
        self.assertAlmostEqual(taken.hs / hs, 1, delta=share)
        if coming_from is None:
            self.assertIsNone(taken.coming_from)
        else:
            turn = (taken.coming_from - coming_from + 180) % 360 - 180
            self.assertAlmostEqual(turn, 0, delta=degrees)
