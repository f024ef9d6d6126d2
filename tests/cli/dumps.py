"""What the tests of dump and compare share."""

import contextlib
import shutil
from pathlib import Path

import h5py
from runner import ProgramTest

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = sorted((ROOT / "data" / "golden").glob("*.h5"))
SKIP = 77
MINIMAL_FIELDS = ["height", "disp_x", "disp_y", "slope_x", "slope_y"]
FIELDS = [*MINIMAL_FIELDS, "disp_xx", "disp_yy", "disp_xy", "jacobian"]
MODES = ["h0_re", "h0_im", "variance"]
SPECTRUM = "frequency,density\n0.05,0\n0.1,4\n0.15,1.5\n0.2,0.5\n0.3,0.1\n"


class DumpTest(ProgramTest):
    source = "reference"

    def dump(self, name, *words, **options):
        """A small dump; later words override the earlier ones."""
        self.run_program(*self.dump_words(name, *words), **options)
        return self.folder / name

    def dump_words(self, name, *words):
        return ["dump", "--n", "16", "--source", self.source, "-o", name, *map(str, words)]

    @contextlib.contextmanager
    def edited(self, original, name):
        """A copy, open for changes."""
        shutil.copy(self.folder / original, self.folder / name)
        with h5py.File(self.folder / name, "r+") as file:
            yield file

    def assert_golden_dumps_hold(self, *words):
        self.assertGreaterEqual(len(GOLDEN), 3)
        for golden in GOLDEN:
            with self.subTest(golden.name):
                self.run_program("dump", golden, "-o", "fresh.h5", *words)
                self.run_program("compare", golden, "fresh.h5", "--strict")
