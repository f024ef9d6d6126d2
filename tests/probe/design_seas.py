"""What the tests of design seas against outside programs share."""

import h5py
import numpy as np
from runner import ProgramTest

KINEMATICS = [f"{name}_{axis}" for name in ("velocity", "acceleration") for axis in "xyz"]
ALL_PAIRS = ["--theory", "second-order", "--pair-cutoff", "none", "--stretching", "none"]
UNSTRETCHED = ["--theory", "linear", "--stretching", "none"]


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def at(points):
    return [word for point in points for word in ("--at", ",".join(map(repr, point)))]


class DesignTest(ProgramTest):
    def probe(self, *words):
        """Each field along time and point."""
        self.run_program("probe", *words, "-o", "probe.h5")
        with h5py.File(self.folder / "probe.h5") as file:
            return {name: values[()].astype("f8") for name, values in file.items()}

    def assert_within(self, limit, what, ours, theirs, size=None):
        """The rms difference, over the rms of `size` or else of `theirs`."""
        error = rms(ours - theirs) / rms(theirs if size is None else size)
        print(f"{what}: {error:.1e}")
        self.assertLess(error, limit, what)
