"""Defaults, which both sides share, and ranges are those that the manual states."""

import re
import unittest
from pathlib import Path

from runner import ProgramTest

ROOT = Path(__file__).resolve().parents[2]
SEA = {
    "n": "256",
    "tiles": "512,96,18",
    "bands": "split",
    "band-edge": "6",
    "depth": "deep",
    "choppiness": "1",
    "gravity": "9.81",
    "surface-tension": "0",
    "loop-period": "none",
    "seed": "1",
    "amplitudes": "gaussian",
    "waves": "fft",
    "steepness": "0.06",
    "time": "0",
    "spectrum": "jonswap",
    "wind": "9",
    "gamma": "3.3",
    "normalise": "hs",
    "from": "270",
    "spreading": "cos2",
    "sides": "2",
    "damping": "0",
    "location": "0",
    "tail": "none",
}
SURFACE = {
    "interpolation": "catmull-rom",
    "foam-threshold": "0.7",
    "foam-width": "0.3",
    "foam-rate": "4",
    "foam-lifetime": "2",
    "foam-step-hz": "60",
}
RUN = {"plan": "fused", "precision": "fp32", "storage": "native", "layout": "full"}
HULL = {"heading": "270", "hull-damping": "0.3", "hull-step-hz": "10"}
RANGE = r"(-?\d[\d.e]*)(?: to|,) (\d[\d.e]*)"


class Defaults(ProgramTest):
    def help_by_option(self, command):
        entries = re.split(r"\n  (?:-\w, )?--", self.run_program(command, "--help").stdout)[1:]
        return {entry.split()[0]: " ".join(entry.split()) for entry in entries}

    def test_the_defaults_are_the_released_ones(self):
        """The help prints the values that a run starts from."""
        described = self.help_by_option("dump")
        for key, value in (SEA | SURFACE | RUN).items():
            self.assertIn(f"(default {value})", described[key])
        described = self.help_by_option("probe")
        for key, value in HULL.items():
            self.assertIn(f"else {value};", described[key])

    def test_the_table_of_keys_gives_each_default_and_range(self):
        page = (ROOT / "docs/reference/scenarios.md").read_text()
        page = page[page.index("## Keys of the sea") :]
        rows = re.findall(r"^\| `([a-z-]+)` \|([^|]*)\|([^|]*)\|", page, re.MULTILINE)
        cells = {
            key: (default.strip().replace("`", ""), values) for key, default, values in rows[::-1]
        }
        for key, value in SEA.items():
            self.assertEqual(cells[key][0].split(";")[0], value, key)
        ranged = 0
        for key, described in self.help_by_option("dump").items():
            limits = re.search("; " + RANGE, described)
            if key in cells and limits and key != "loop-period":  # which is given in years
                stated = re.search(RANGE, cells[key][1]).groups()
                self.assertEqual([*map(float, stated)], [*map(float, limits.groups())], key)
                ranged += 1
        self.assertGreater(ranged, 18)

    def test_each_row_of_a_table_of_fields_has_the_name_of_its_index(self):
        rows = 0
        for table in ["fields.c", "surface.c", "probe.c"]:
            text = (ROOT / "src/params" / table).read_text()
            for index, name in re.findall(r'\[OB_(\w+)\] = \{"(\w+)"', text):
                self.assertEqual(re.sub("^(SURFACE|QUERY|PROBE|HULL)_", "", index).lower(), name)
                rows += 1
        self.assertGreaterEqual(rows, 39)


if __name__ == "__main__":
    unittest.main()
