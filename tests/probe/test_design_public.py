"""The program against series from OpenFAST's SeaState and a wave from raschii."""

import sys
import unittest

import numpy as np
from design_seas import ALL_PAIRS, UNSTRETCHED, DesignTest, at
from dumps import SKIP
from test_dump_buoy import DATA

COMP = DATA / "openfast" / "sea.Comp"
STREAM = DATA / "stream-function" / "fenton_H15_T14_d30.csv"
TOP, BED, ASIDE, HIGH = range(4)
SEA = ["--components", COMP, "--depth", 30, "--record-length", 600, "--time", "0:599.75:0.25"]
SEA += at([(0, 0, 0), (0, 0, -30), (20, -20, 0), (0, 0, 3)])
CHANNELS = {
    "Wave1Elev": ("height", TOP),
    "Wave2Elev": ("height", ASIDE),
    "FVel1xi": ("velocity_x", TOP),
    "FVel1yi": ("velocity_y", TOP),
    "FVel1zi": ("velocity_z", TOP),
    "FAcc1xi": ("acceleration_x", TOP),
    "FDynP1": ("pressure", TOP),
    "FVel2xi": ("velocity_x", BED),
    "FAcc2xi": ("acceleration_x", BED),
    "FDynP2": ("pressure", BED),
    "FVel4xi": ("velocity_x", HIGH),
    "FVel4zi": ("velocity_z", HIGH),
    "FAcc4xi": ("acceleration_x", HIGH),
    "FDynP4": ("pressure", HIGH),
}


def table(path):
    return np.genfromtxt(path, delimiter=",", names=True)


def compared(field, point, *runs):
    """With no stretching SeaState reports a flow in the air too, so those times are left out."""
    return np.all([run["wet"][:, point] == 1 for run in runs], axis=0) | (field == "height")


class SeaState(DesignTest):
    def test_the_first_order(self):
        ours, theirs = self.probe(*SEA, *UNSTRETCHED), table(COMP.with_name("first_order.csv"))
        for name in theirs.dtype.names[1:]:
            field, point = CHANNELS[name]
            kept = compared(field, point, ours)
            self.assert_within(1e-4, f"first {name}", ours[field][kept, point], theirs[name][kept])

    def test_the_second_order(self):
        first, ours = self.probe(*SEA, *UNSTRETCHED), self.probe(*SEA, *ALL_PAIRS)
        theirs = table(COMP.with_name("second_order.csv"))
        self.assert_within(1e-3, "second Elv2", ours["height_second"][:, TOP], theirs["Wave1Elv2"])
        # SeaState leaves out Bernoulli's quadratic part, which has no mean at the bed.
        square = first["velocity_x"][:, BED] ** 2 + first["velocity_y"][:, BED] ** 2
        ours["pressure"][:, BED] += 1025 / 2 * (square - square.mean())
        for name in theirs.dtype.names[3:]:
            field, point = CHANNELS[name]
            kept = compared(field, point, first, ours)
            linear = first[field][kept, point]
            self.assert_within(
                1e-3,
                f"second {name}",
                ours[field][kept, point] - linear,
                theirs[name][kept] - linear,
            )

    def test_wheeler_is_the_default_stretching(self):
        """SeaState interpolates between 8 levels."""
        ours, theirs = self.probe(*SEA, "--theory", "linear"), table(COMP.with_name("wheeler.csv"))
        for name in theirs.dtype.names[3:]:
            field, point = CHANNELS[name]
            self.assert_within(0.01, f"Wheeler {name}", ours[field][:, point], theirs[name])


class StreamFunction(DesignTest):
    def test_the_table(self):
        theirs = table(STREAM)
        # Their points on the surface, rounded as they are, may lie in the air.
        levels = np.minimum(theirs["z_m"], theirs["eta_m"] - 2e-5)
        points = np.column_stack([theirs["x_m"], 0 * levels, levels]).tolist()
        wave = ["--theory", "stream", "--regular", "15,14", "--depth", 30, "--time", 0]
        ours = self.probe(*wave, *at(points))
        for field, name in ("height", "eta_m"), ("velocity_x", "u_m_s"), ("velocity_z", "w_m_s"):
            self.assert_within(1e-5, f"stream {name}", ours[field][0], theirs[name])
            worst = np.abs(ours[field][0] - theirs[name]).max()
            self.assertLess(worst, 1e-5 * np.abs(theirs[name]).max())


if __name__ == "__main__":
    if not (COMP.is_file() and STREAM.is_file()):
        print("skipped: no public data; set OCEAN_TEST_DATA to its folder")
        sys.exit(SKIP)
    unittest.main()
