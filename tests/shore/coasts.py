"""Small coasts for the tests of the shore's commands."""

import h5py
import numpy as np
from runner import ProgramTest

GRAVITY = 9.81
SMALL_BEACH = ["beach", "--coarsen", "32"]


class CoastTest(ProgramTest):
    def coast(self, bed, cell=0.5, name="bed.npy"):
        """Saves the bed, and returns the options that choose it."""
        np.save(self.folder / name, bed)
        return ["--bed", name, "--cell", cell]

    def level(self, values):
        np.save(self.folder / "level.npy", values)
        return ["--initial-level", "level.npy"]

    def series(self, times, levels, name="wave.txt"):
        np.savetxt(self.folder / name, np.column_stack([times, levels]))
        return ["--incident", name]

    def read(self, name):
        """Every variable of an HDF5 file."""
        with h5py.File(self.folder / name) as file:
            return {key: file[key][...] for key in file}

    def read_csv(self, name):
        return np.genfromtxt(self.folder / name, delimiter=",", names=True)


def slope(columns=24, rows=5):
    """From 1 m deep in the west to 0.3 m high in the east."""
    return np.tile(np.linspace(-1, 0.3, columns), (rows, 1))
